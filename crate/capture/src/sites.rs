//! The `sites` of `debug-info.json`: frame states spelled out, for compilers that do not write HotSpot's stream.
//!
//! They are recorded into that stream, so that the same decoder reads them as reads any other.

use std::collections::BTreeSet;

use bytecode::{BasicType, Kind};
use debuginfo::{
    DebugInfo, Location, LocationType, MethodName, MonitorValue, ObjectId, ObjectValue, Oop, Pc, PcFlags, Place,
    Recorder, RegisterSet, ScopeDesc, ScopeValue, Site,
};
use deopt::{Access, FieldShape, FrameType, Value, Variable};
use serde::Deserialize;
use serde_json::Value as Json;

use crate::Declarations;
use crate::declarations::variable;
use crate::json::{descriptor_of, internal_name_of, parse_number};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct JsonSite {
    pc: i32,
    reexecute: Option<bool>,
    #[serde(default)]
    objects: Vec<JsonObject>,
    /// Innermost first.
    scopes: Vec<JsonScope>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct JsonScope {
    method: String,
    bci: i32,
    line: Option<u32>,
    #[serde(default)]
    locals: Vec<Option<JsonValue>>,
    #[serde(default)]
    stack: Vec<Option<JsonValue>>,
    #[serde(default)]
    monitors: Vec<JsonMonitor>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct JsonObject {
    id: u32,
    class: String,
    #[serde(default, alias = "elements")]
    fields: Vec<Option<JsonValue>>,
    #[serde(default)]
    auto_box: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct JsonMonitor {
    owner: JsonValue,
    #[serde(default)]
    eliminated: bool,
}

/// With none of `in`, `constant` and `object`, the variable is dead.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct JsonValue {
    name: Option<String>,
    #[serde(rename = "type")]
    ty: Option<String>,
    #[serde(rename = "in")]
    place: Option<String>,
    #[serde(default)]
    compressed: bool,
    #[serde(default, deserialize_with = "even_if_null")]
    constant: Option<Json>,
    object: Option<u32>,
}

fn even_if_null<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<Json>, D::Error> {
    Json::deserialize(deserializer).map(Some)
}

/// Any unknown word would pass for a class, so one that does not look like a class is taken to be a mistake.
fn check_type(java_type: Option<&str>) -> Result<(), String> {
    let element = java_type.unwrap_or("ref").trim_end_matches("[]");
    let is_class = element.contains(['.', '/']) || element.starts_with(|first: char| !first.is_ascii_lowercase());
    if is_class || element == "ref" || BasicType::of(&descriptor_of(element)) != BasicType::Ref {
        return Ok(());
    }
    Err(format!(
        "{element:?} is no Java type; give a primitive such as \"int\", a class such as \"pkg.Point\", or \"ref\""
    ))
}

/// Records `sites`, and gives the names and types that they declare.
pub(crate) fn record(sites: &[JsonSite], registers: RegisterSet) -> Result<(DebugInfo, Declarations), String> {
    let mut writer = Writer {
        recorder: Recorder::new(registers.clone()),
        registers,
        declarations: Declarations::default(),
        ids: BTreeSet::new(),
    };
    let mut pcs = BTreeSet::new();
    for (index, site) in sites.iter().enumerate() {
        if site.pc < 0 || !pcs.insert(site.pc) {
            return Err(format!("sites[{index}].pc: {} is negative, or is the pc of an earlier site", site.pc));
        }
        writer.site(site).map_err(|why| format!("sites[{index}].{why}"))?;
    }
    Ok((writer.recorder.finish(0), writer.declarations))
}

/// Its errors start with the rest of the path to the key at fault.
struct Writer {
    recorder: Recorder,
    registers: RegisterSet,
    declarations: Declarations,
    /// The objects of the current site.
    ids: BTreeSet<u32>,
}

impl Writer {
    fn site(&mut self, json: &JsonSite) -> Result<(), String> {
        self.ids = json.objects.iter().map(|object| object.id).collect();
        if self.ids.len() < json.objects.len() {
            return Err("objects: two have the same id".to_owned());
        } else if json.scopes.is_empty() {
            return Err("scopes: a site has at least one".to_owned());
        }
        let flags = if json.reexecute.unwrap_or(true) { PcFlags::REEXECUTE } else { PcFlags::default() };
        let mut site = Site { pc: Pc(json.pc), flags, ..Site::default() };
        for (index, object) in json.objects.iter().enumerate() {
            site.objects.push(self.object(object).map_err(|why| format!("objects[{index}].{why}"))?);
        }
        for (depth, scope) in (0..).zip(&json.scopes) {
            site.scopes.push(self.scope(scope, (site.pc, depth)).map_err(|why| format!("scopes[{depth}].{why}"))?);
        }
        self.recorder.record(&site);
        Ok(())
    }

    fn object(&mut self, json: &JsonObject) -> Result<ObjectValue, String> {
        let class = internal_name_of(&json.class);
        let element = json.class.strip_suffix("[]");
        let (values, variables) = self.list("fields", &json.fields, element)?;
        if element.is_none() {
            let field = |(index, variable): (usize, Variable)| FieldShape {
                name: variable.name.unwrap_or_else(|| format!("#{index}")),
                descriptor: variable.descriptor.unwrap_or_else(|| BasicType::Ref.descriptor().to_owned()),
                offset: 0,
            };
            let fields: Vec<_> = variables.into_iter().enumerate().map(field).collect();
            let known = self.declarations.classes.entry(class.clone()).or_insert_with(|| fields.clone());
            let kind = |field: &FieldShape| BasicType::of(&field.descriptor);
            if !known.iter().map(kind).eq(fields.iter().map(kind)) {
                return Err(format!("fields: an earlier {} has other fields", json.class));
            }
        }
        Ok(ObjectValue::new(ObjectId(json.id), self.recorder.oop(Oop::Mirror(class)), values, json.auto_box))
    }

    fn scope(&mut self, json: &JsonScope, key: (Pc, u32)) -> Result<ScopeDesc, String> {
        let (locals, local_types) = self.list("locals", &json.locals, None)?;
        let (stack, stack_types) = self.list("stack", &json.stack, None)?;
        let mut monitors = Vec::new();
        for (index, monitor) in json.monitors.iter().enumerate() {
            let owner = self.value(&monitor.owner, Some(BasicType::Ref));
            let owner = owner.map_err(|why| format!("monitors[{index}].owner: {why}"))?;
            monitors.push(MonitorValue { lock: Location::DEAD, owner, eliminated: monitor.eliminated });
        }
        let [local_types, stack_types] = [local_types, stack_types].map(Variable::with_second_halves);
        let frame = FrameType { line: json.line, locals: local_types, stack: Some(stack_types), sizes: None };
        self.declarations.frames.insert(key, frame);
        let method = self.recorder.method(MethodName::parse(&json.method));
        Ok(ScopeDesc { method, bci: json.bci, locals, stack, monitors })
    }

    /// The stream's entries, fillers included, and one variable for each entry of `list`.
    fn list(
        &mut self,
        key: &str,
        list: &[Option<JsonValue>],
        default_type: Option<&str>,
    ) -> Result<(Vec<ScopeValue>, Vec<Variable>), String> {
        let (mut values, mut variables, dead) = (Vec::new(), Vec::new(), JsonValue::default());
        for (index, json) in list.iter().enumerate() {
            let json = json.as_ref().unwrap_or(&dead);
            check_type(json.ty.as_deref()).map_err(|why| format!("{key}[{index}]: {why}"))?;
            let variable = variable(json.name.as_deref(), json.ty.as_deref().or(default_type));
            let value = self.value(json, variable.ty).map_err(|why| format!("{key}[{index}]: {why}"))?;
            if variable.is_wide() {
                values.push(if value.is_dead() { ScopeValue::DEAD } else { ScopeValue::FILLER });
            }
            values.push(value);
            variables.push(variable);
        }
        Ok((values, variables))
    }

    fn value(&mut self, json: &JsonValue, ty: Option<BasicType>) -> Result<ScopeValue, String> {
        let kind = || ty.map(BasicType::kind).ok_or("it needs a \"type\", such as \"int\" or \"float[]\"");
        match (&json.place, &json.constant, json.object) {
            (None, None, None) => Ok(ScopeValue::DEAD),
            (None, None, Some(id)) if self.ids.contains(&id) => Ok(ScopeValue::Object(ObjectId(id))),
            (None, None, Some(id)) => Err(format!("the site's \"objects\" have no id {id}")),
            (None, Some(constant), None) => {
                let refuse = || format!("{constant} is not a constant of this type");
                let fits = |value: &ScopeValue| match (*value, ty) {
                    (ScopeValue::Int(int), Some(BasicType::Boolean)) => matches!(int, 0 | 1),
                    (ScopeValue::Int(int), Some(ty)) => Value::from_bits(ty, int as u64).bits() as i32 == int,
                    _ => true,
                };
                self.constant(constant, kind()?).filter(fits).ok_or_else(refuse)
            }
            (Some(place), None, None) => {
                let ty = match kind()? {
                    Kind::Int | Kind::Float => LocationType::Normal,
                    Kind::Long => LocationType::Lng,
                    Kind::Double => LocationType::Dbl,
                    Kind::Ref if json.compressed => LocationType::NarrowOop,
                    Kind::Ref => LocationType::Oop,
                };
                let location = Location { place: self.place(place)?, ty };
                let access = Access::new(location, &self.registers);
                if access.slot.is_some_and(|slot| slot.area.size() < access.size()) {
                    let why = if ty == LocationType::Oop {
                        "is taken as a reference, which has 8 unless it is \"compressed\""
                    } else {
                        "has 8"
                    };
                    return Err(format!(
                        "{place} has 4 bytes, but type {:?} {why}",
                        json.ty.as_deref().unwrap_or("ref")
                    ));
                }
                Ok(ScopeValue::Location(location))
            }
            _ => Err("give only one of \"in\", \"constant\" and \"object\"".to_owned()),
        }
    }

    fn place(&self, text: &str) -> Result<Place, String> {
        let RegisterSet { name, stack_base, .. } = &self.registers;
        if let Some(offset) = text.strip_prefix(stack_base).and_then(|rest| rest.strip_prefix('+')) {
            let fits = |offset: &u64| offset.is_multiple_of(4) && offset / 4 <= Location::MAX_NUMBER.into();
            let offset = parse_number(offset).filter(fits).ok_or("a stack offset is a multiple of 4 bytes")?;
            return Ok(Place::Stack(offset as u32));
        }
        let unknown =
            || format!("{text:?} is neither a register of the set {name:?} nor a slot such as {stack_base}+8");
        self.registers.find(text).map(Place::Register).ok_or_else(unknown)
    }

    /// Numbers may be strings, which is the only way to write NaN.
    fn constant(&mut self, json: &Json, kind: Kind) -> Option<ScopeValue> {
        let text = match json {
            Json::String(text) => text.clone(),
            Json::Bool(truth) if kind == Kind::Int => u8::from(*truth).to_string(),
            other => other.to_string(),
        };
        Some(match kind {
            Kind::Int => ScopeValue::Int(text.parse().ok()?),
            Kind::Long => ScopeValue::Long(text.parse().ok()?),
            Kind::Float => ScopeValue::Int(text.parse::<f32>().ok()?.to_bits() as i32),
            Kind::Double => ScopeValue::Double(text.parse::<f64>().ok()?.to_bits()),
            Kind::Ref if json.is_null() => ScopeValue::NULL,
            Kind::Ref => ScopeValue::Oop(self.recorder.oop(Oop::Address(parse_number(&text)?))),
        })
    }
}
