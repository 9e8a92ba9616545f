//! The code installer: writes each site's frame state as a PcDesc and ScopeDescs whose Locations name the device's
//! registers.

use debuginfo::{
    DebugInfo, Location, LocationType, MethodIndex, MonitorValue, ObjectId, ObjectValue, Oop, Pc, PcFlags, Recorder,
    RegisterSet, SaveArea, ScopeDesc, ScopeValue,
};
use hsail::{Kernel, RegClass, Text};
use rustc_hash::{FxHashMap, FxHashSet};

use super::allocation::{Allocation, Home};
use super::exits::Exit;
use crate::ir::{FrameValues, Graph, Op, Type, Value};
use crate::{ScopeId, Site, Unit};

pub fn location(registers: &RegisterSet, home: Home, ty: Type) -> Location {
    let ty = match ty {
        Type::Long => LocationType::Lng,
        Type::Double => LocationType::Dbl,
        Type::Ref => LocationType::Oop,
        _ => LocationType::Normal,
    };
    match home {
        Home::Spill(offset) => Location::stack(offset, ty),
        Home::Register(register) => {
            let area = if register.class == RegClass::S { SaveArea::S } else { SaveArea::D };
            let number = registers.saved_in(area, register.index.into());
            Location::register(number.unwrap_or_else(|| panic!("{} has no {register}", registers.name)), ty)
        }
    }
}

/// Where the values of the frame state of `node` are.
pub fn saved_homes(graph: &Graph, allocation: &Allocation, node: Value) -> impl Iterator<Item = (Value, Home)> {
    let named: FxHashSet<&Value> = graph[node].state_values().iter().collect();
    allocation.homes(node).filter(move |home| named.contains(&home.0))
}

pub struct Installer<'i, 'a, 'vm> {
    pub unit: &'i Unit<'a, 'vm>,
    pub allocation: &'i Allocation,
    recorder: Recorder,
    methods: FxHashMap<ScopeId, MethodIndex>,
    /// Those of the site that is being written.
    homes: FxHashMap<Value, Home>,
}

impl<'i, 'a, 'vm> Installer<'i, 'a, 'vm> {
    pub fn new(unit: &'i Unit<'a, 'vm>, allocation: &'i Allocation) -> Self {
        let recorder = Recorder::new(unit.request.options.registers.clone());
        Installer { unit, allocation, recorder, methods: FxHashMap::default(), homes: FxHashMap::default() }
    }

    pub fn site(&mut self, exit: Exit, kernel: &Kernel, text: &Text) -> Site {
        let Exit { node, kind, trap, label, branch } = exit;
        let (unit, pc) = (self.unit, Pc(text.pc(label) as i32));
        let state = unit.graph[node].state.as_ref().expect("a node that can deoptimize has a state");
        self.homes.clear();
        self.homes.extend(self.allocation.homes(node));

        let mut scopes: Vec<ScopeDesc> = state.frame_values().map(|frame| self.scope(frame)).collect();
        scopes.reverse();
        let describe = |((object, fields), id): ((crate::ir::VirtualObject, &[Value]), u32)| {
            let klass = self.recorder.oop(Oop::Mirror(unit.ci.class(object.class).name.to_string()));
            ObjectValue::new(ObjectId(id), klass, self.entries(fields, false), object.auto_box)
        };
        let objects = state.object_values().zip(0..).map(describe).collect();
        self.recorder.record(&debuginfo::Site { pc, flags: PcFlags::REEXECUTE, objects, scopes });

        let (position, reason) = (state.position(), trap.reason);
        let speculation = unit.speculation(position, reason, trap.receivers);
        Site {
            pc,
            kind,
            reason,
            action: trap.action,
            why: trap.why,
            position,
            speculation,
            branch,
            entry: kernel.target(label),
        }
    }

    pub fn finish(self, text: &Text) -> DebugInfo {
        self.recorder.finish(text.text.len() as u32)
    }

    fn scope(&mut self, frame: FrameValues) -> ScopeDesc {
        let scope = frame.position.scope;
        let method =
            *self.methods.entry(scope).or_insert_with(|| self.recorder.method(self.unit.tree[scope].name.clone()));
        let monitor = |owner| MonitorValue { lock: Location::DEAD, owner, eliminated: true };
        ScopeDesc {
            method,
            bci: frame.position.bci.0.into(),
            locals: self.entries(frame.locals, true),
            stack: self.entries(frame.stack, true),
            monitors: self.entries(frame.monitors, true).into_iter().map(monitor).collect(),
        }
    }

    /// HotSpot writes a `long` or `double` after a filler. In a frame, the graph has it before a dead slot.
    fn entries(&mut self, values: &[Value], are_slots: bool) -> Vec<ScopeValue> {
        let mut entries = Vec::with_capacity(values.len());
        let mut values = values.iter();
        while let Some(&value) = values.next() {
            if self.unit.graph[value].ty.is_wide() {
                entries.push(ScopeValue::FILLER);
                if are_slots {
                    values.next();
                }
            }
            let entry = self.describe(value, self.homes.get(&value).copied());
            entries.push(entry.unwrap_or(ScopeValue::DEAD));
        }
        entries
    }

    /// A constant as itself, and any other value by its `home`.
    pub fn describe(&mut self, value: Value, home: Option<Home>) -> Option<ScopeValue> {
        let node = &self.unit.graph[value];
        Some(match (node.op, node.ty) {
            (Op::Const(_), Type::Ref) => ScopeValue::NULL,
            (Op::Const(bits), Type::Long) => ScopeValue::Long(bits),
            (Op::Const(bits), Type::Double) => ScopeValue::Double(bits as u64),
            (Op::Const(bits), _) => ScopeValue::Int(bits as i32),
            (Op::Object(constant), _) => ScopeValue::Oop(self.recorder.oop(Oop::Handle(constant.address()))),
            (Op::Virtual(index), _) => ScopeValue::Object(ObjectId(index)),
            (_, ty) => ScopeValue::Location(location(&self.unit.request.options.registers, home?, ty)),
        })
    }
}
