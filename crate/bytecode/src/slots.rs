//! What each local and stack slot holds before each instruction: the collector's oop maps, and the rebuild's types.

use crate::flow::{self, Type};
use crate::{Bci, ClassFile, Kind, Method, VerifyError};

#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum SlotKind {
    /// Not assigned on every path, or not with one kind.
    Unusable,
    Int,
    /// The first slot of the two.
    Long,
    Float,
    /// The first slot of the two.
    Double,
    /// A reference: null and objects under construction too.
    Ref,
    /// The second slot of a long or double.
    Half,
}

impl SlotKind {
    /// The kind of the value that starts in this slot.
    pub fn kind(self) -> Option<Kind> {
        match self {
            Self::Int => Some(Kind::Int),
            Self::Long => Some(Kind::Long),
            Self::Float => Some(Kind::Float),
            Self::Double => Some(Kind::Double),
            Self::Ref => Some(Kind::Ref),
            Self::Unusable | Self::Half => None,
        }
    }
}

/// The slot kinds of one method.
#[derive(Clone, Debug)]
pub struct SlotMaps {
    max_locals: usize,
    /// By bci, the range of `kinds` that holds its locals and then its stack.
    ranges: Vec<Option<(u32, u32)>>,
    kinds: Vec<SlotKind>,
}

impl SlotMaps {
    /// Infers the kinds in `method`, which has code. It loads no class.
    pub fn compute(class: &ClassFile, method: &Method) -> Result<Self, VerifyError> {
        let (length, max_locals) = method.code.as_ref().map_or((0, 0), |code| (code.bytes.len(), code.max_locals));
        let mut maps = Self { max_locals: max_locals.into(), ranges: vec![None; length], kinds: Vec::new() };
        flow::analyse(class, method, None, &mut |bci, slots| {
            let start = maps.kinds.len() as u32;
            maps.kinds.extend(slots.iter().map(|slot| match slot {
                Type::Top => SlotKind::Unusable,
                Type::Int => SlotKind::Int,
                Type::Long => SlotKind::Long,
                Type::Float => SlotKind::Float,
                Type::Double => SlotKind::Double,
                Type::Half => SlotKind::Half,
                Type::Null | Type::Class(_) | Type::New(_) | Type::NewThis => SlotKind::Ref,
            }));
            maps.ranges[bci.index()] = Some((start, maps.kinds.len() as u32));
        })?;
        Ok(maps)
    }

    /// The locals and the stack before the instruction at `bci`; `None` if no reachable instruction starts there.
    ///
    /// At a call, the stack still holds the arguments.
    pub fn at(&self, bci: Bci) -> Option<(&[SlotKind], &[SlotKind])> {
        let (start, end) = (*self.ranges.get(bci.index())?)?;
        Some(self.kinds[start as usize..end as usize].split_at(self.max_locals))
    }
}
