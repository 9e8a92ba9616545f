//! The graph as text, for `show ir`.

use std::fmt::{self, Write};

use vm::ci::Ci;

use super::{Block, Cfg, FrameState, Graph, Node, Op, Place, Type, Value};
use crate::InlineTree;

/// Each reachable block with its nodes, and under each node its frame state.
pub fn print(graph: &Graph, tree: &InlineTree, ci: &Ci) -> String {
    let mut printer = Printer { graph, tree, ci, out: String::new() };
    for block in Cfg::of(graph).order {
        printer.block(block).expect("writing to a string cannot fail");
    }
    printer.out
}

/// One node that is not a terminator.
pub fn print_node(graph: &Graph, tree: &InlineTree, ci: &Ci, value: Value) -> String {
    let mut printer = Printer { graph, tree, ci, out: String::new() };
    printer.node(value, &[]).expect("writing to a string cannot fail");
    printer.out
}

struct Printer<'a, 'vm> {
    graph: &'a Graph,
    tree: &'a InlineTree,
    ci: &'a Ci<'vm>,
    out: String,
}

/// `BitCount` as `bit_count`.
fn snake_case(name: impl fmt::Debug) -> String {
    let mut text = String::new();
    for letter in format!("{name:?}").chars() {
        if letter.is_ascii_uppercase() && text.ends_with(char::is_alphabetic) {
            text.push('_');
        }
        text.push(letter.to_ascii_lowercase());
    }
    text
}

impl Printer<'_, '_> {
    fn block(&mut self, block: Block) -> fmt::Result {
        let data = &self.graph[block];
        let params: Vec<String> = data.params.iter().map(|&param| self.definition(param)).collect();
        if params.is_empty() {
            writeln!(self.out, "{block}:")?;
        } else {
            writeln!(self.out, "{block}({}):", params.join(", "))?;
        }
        data.nodes.iter().try_for_each(|&value| self.node(value, &data.successors))
    }

    fn node(&mut self, value: Value, successors: &[Block]) -> fmt::Result {
        let node = &self.graph[value];
        let result = if node.ty == Type::Void { String::new() } else { self.definition(value) + " = " };
        let operation = self.operation(node, successors);
        writeln!(self.out, "  {result}{}", operation.trim_end())?;
        node.state.as_deref().filter(|_| node.op.can_deopt()).map_or(Ok(()), |state| self.state(state))
    }

    fn definition(&self, value: Value) -> String {
        format!("{value}: {}", snake_case(self.graph[value].ty))
    }

    fn value(&self, value: Value) -> String {
        match (self.graph[value].op, self.graph[value].ty) {
            (Op::Const(_), Type::Ref) => "null".into(),
            (Op::Const(bits), Type::Long) => format!("{bits}L"),
            (Op::Const(bits), Type::Float) => format!("{:?}f", f32::from_bits(bits as u32)),
            (Op::Const(bits), Type::Double) => format!("{:?}", f64::from_bits(bits as u64)),
            (Op::Const(bits), _) => bits.to_string(),
            (Op::Object(constant), _) => format!("constant{}", constant.index()),
            (Op::Dead, _) => "_".into(),
            (Op::Virtual(index), _) => format!("object{index}"),
            _ => value.to_string(),
        }
    }

    fn list(&self, values: &[Value]) -> String {
        values.iter().map(|&value| self.value(value)).collect::<Vec<_>>().join(", ")
    }

    fn place(&self, place: Place) -> String {
        match place {
            Place::Field(field) | Place::Static(field) => self.ci.field(field.id).name.to_string(),
            Place::Element(storage) => snake_case(storage) + "[]",
        }
    }

    fn operation(&self, node: &Node, successors: &[Block]) -> String {
        let test = |cond| {
            let [a, b] = [0, 1].map(|index| self.value(node.args[index]));
            if self.graph[node.args[0]].ty.is_float() { format!("{a} {cond:#} {b}") } else { format!("{a} {cond} {b}") }
        };
        let class = |class| self.ci.class(class);
        let args = self.list(&node.args);
        let name = match node.op {
            Op::Select(cond) => return format!("{} ? {}", test(cond), self.list(&node.args[2..]).replace(',', " :")),
            Op::Guard(cond, trap) => return format!("guard {} else {}", test(cond), self.graph.traps[trap].reason),
            Op::Branch(cond) => return format!("if {} then {} else {}", test(cond), successors[0], successors[1]),
            Op::Jump if args.is_empty() => return format!("jump {}", successors[0]),
            Op::Jump => return format!("jump {}({args})", successors[0]),
            Op::Switch(id) => {
                let cases = self.graph.switches[id].iter().map(|&(key, to)| format!("{key}: {}, ", successors[to]));
                return format!(
                    "switch {args} [{}default: {}]",
                    cases.collect::<String>(),
                    successors[successors.len() - 1]
                );
            }
            Op::Deopt(trap) => format!("deopt {}: {}", self.graph.traps[trap].reason, self.graph.traps[trap].why),
            Op::Argument(index) => format!("argument {index}"),
            Op::Unary(op) => snake_case(op),
            Op::Binary(op) => snake_case(op),
            Op::Compare(_) => "compare".into(),
            Op::InstanceOf { class: id, if_null: false } => format!("instance_of {}", class(id)),
            Op::InstanceOf { class: id, if_null: true } => format!("null_or_instance_of {}", class(id)),
            Op::Load(place) => format!("load {}", self.place(place)),
            Op::Store(place) => format!("store {}", self.place(place)),
            Op::Atomic(op, _) => format!("atomic_{}", snake_case(op)),
            Op::Invoke(method) => format!("invoke {}", self.ci.method(method)),
            Op::ArrayCopy(_) => "array_copy".into(),
            Op::New(id) | Op::NewArray(id, _) => format!("new {}", class(id)),
            Op::Box(id, ..) => format!("box {}", class(id)),
            op => snake_case(op),
        };
        format!("{name} {args}")
    }

    fn state(&mut self, state: &FrameState) -> fmt::Result {
        for frame in state.frame_values() {
            let method = &self.tree[frame.position.scope].name.name;
            let mut line = format!("{method} @ {}: locals [{}]", frame.position.bci, self.list(frame.locals));
            for (name, values) in [("stack", frame.stack), ("locks", frame.monitors)] {
                if !values.is_empty() {
                    write!(line, ", {name} [{}]", self.list(values))?;
                }
            }
            writeln!(self.out, "      | {line}")?;
        }
        for (index, (object, fields)) in state.object_values().enumerate() {
            let (class, fields) = (self.ci.class(object.class), self.list(fields));
            writeln!(self.out, "      | object{index} = {class} {{{fields}}}")?;
        }
        Ok(())
    }
}
