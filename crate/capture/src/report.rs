//! Records and rebuilt frames in the forms that reports use.

use std::collections::BTreeMap;

use bytecode::{BasicType, java_number_text};
use debuginfo::Pc;
use deopt::{ActionAndReason, Frame, RebuiltSlot, Record, Value};
use serde::Serialize;

use crate::shown::as_map;

/// A frame as a debugger would spell it: primitives as `String.valueOf` gives them, references as `ref` or `null`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ReportFrame {
    pub method: String,
    pub bci: i32,
    pub line: Option<u32>,
    /// The named locals that have a value. If no local has a name, each is called by [`slot_name`].
    #[serde(serialize_with = "as_map")]
    pub locals: Vec<(String, String)>,
    /// The named locals that have none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub optimized_out: Vec<String>,
    pub stack: Vec<String>,
}

/// A variable's or field's name, or else `#` and its number.
pub fn slot_name(slot: &RebuiltSlot<'_>) -> String {
    slot.variable.name.clone().unwrap_or_else(|| format!("#{}", slot.index))
}

fn spell(slot: &RebuiltSlot<'_>) -> String {
    match slot.value {
        Value::Int(int) if slot.variable.ty == Some(BasicType::Boolean) => (int != 0).to_string(),
        Value::Int(int) => int.to_string(),
        Value::Long(long) => long.to_string(),
        Value::Float(bits) => java_number_text(f32::from_bits(bits)),
        Value::Double(bits) => java_number_text(f64::from_bits(bits)),
        Value::Reference(0) => "null".to_owned(),
        Value::Reference(_) => "ref".to_owned(),
        Value::Dead | Value::SecondHalf => "dead".to_owned(),
        Value::Invalid => "invalid".to_owned(),
    }
}

impl ReportFrame {
    pub fn new(frame: &Frame<'_>) -> ReportFrame {
        let has_names = frame.local_slots().any(|slot| slot.variable.name.is_some());
        let listed = frame.local_slots().filter(|slot| slot.variable.name.is_some() == has_names);
        let (dead, live): (Vec<_>, Vec<_>) = listed.partition(|slot| slot.value == Value::Dead);
        ReportFrame {
            method: frame.method.java_name(),
            bci: frame.bci,
            line: frame.line,
            locals: live.iter().map(|slot| (slot_name(slot), spell(slot))).collect(),
            optimized_out: dead.iter().filter_map(|slot| slot.variable.name.clone()).collect(),
            stack: frame.stack_slots().map(|slot| spell(&slot)).collect(),
        }
    }
}

/// The records that one site wrote.
#[derive(Clone, Debug)]
pub struct SiteGroup<'a> {
    pub pc: Pc,
    pub action_and_reason: ActionAndReason,
    /// By rising work-item.
    pub records: Vec<Record<'a>>,
}

/// Groups records by pc, action and reason. The largest group comes first.
pub fn group_by_site<'a>(records: &[Record<'a>]) -> Vec<SiteGroup<'a>> {
    let mut sites = BTreeMap::<_, Vec<Record<'a>>>::new();
    for record in records {
        sites.entry((record.pc, record.action_and_reason)).or_default().push(*record);
    }
    let group = |((pc, action_and_reason), mut records): (_, Vec<Record<'a>>)| {
        records.sort_by_key(|record| record.workitem);
        SiteGroup { pc, action_and_reason, records }
    };
    let mut groups: Vec<_> = sites.into_iter().map(group).collect();
    groups.sort_by_key(|group| std::cmp::Reverse(group.records.len()));
    groups
}
