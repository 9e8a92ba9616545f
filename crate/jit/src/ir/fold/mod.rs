//! Simplifies one node by looking at its arguments. The parser and the passes share these rules.

mod arithmetic;
mod test;

use vm::ClassId;
use vm::ci::{Ci, Constant};

pub use test::Test;

use super::{Graph, Node, Op, Range, RefStamp, Stamp, Type, Value};

/// Gives a value that makes `node` needless, or else improves `node` and its stamp in place.
pub fn simplify(graph: &mut Graph, ci: &Ci, node: &mut Node) -> Option<Value> {
    if let Some(cond) = node.op.cond_mut() {
        let test = Test { cond: *cond, a: node.args[0], b: node.args[1] }.canonical(graph);
        (*cond, node.args[0], node.args[1]) = (test.cond, test.a, test.b);
    }
    let known = match node.op {
        Op::Unary(op) => arithmetic::unary(graph, op, node),
        Op::Binary(op) => arithmetic::binary(graph, op, node),
        Op::Compare(unordered) => {
            node.stamp = Stamp::Integer(Range::new(-1, 1));
            let relation = test::constant_relation(graph, node.args[0], node.args[1])?;
            Some(graph.int(relation.map_or(unordered.into(), |relation| relation as i32)))
        }
        Op::Select(_) => {
            node.stamp = graph.common_stamp([node.args[2], node.args[3]]);
            let holds = Test::of(node)?.decide(graph).or((node.args[2] == node.args[3]).then_some(true))?;
            Some(node.args[if holds { 2 } else { 3 }])
        }
        Op::InstanceOf { class, if_null } => {
            node.stamp = Stamp::Integer(Range::new(0, 1));
            let object = node.args[0];
            let is_null = graph.as_constant(object).map(|_| if_null);
            let holds = is_null.or_else(|| instance_of(ci, graph.ref_stamp(object), class, if_null))?;
            Some(graph.int(holds.into()))
        }
        Op::CanStore => {
            node.stamp = Stamp::Integer(Range::new(0, 1));
            if graph.as_constant(node.args[1]).is_some() {
                return Some(graph.int(1));
            }
            let class = ci.class(graph.ref_stamp(node.args[0]).exact_class()?).component()?;
            node.op = Op::InstanceOf { class, if_null: true };
            node.args.remove(0);
            simplify(graph, ci, node)
        }
        Op::Length => {
            node.stamp = Stamp::Integer(Range::new(0, i32::MAX.into()));
            match graph[node.args[0]].op {
                Op::NewArray(..) => Some(graph.resolve(graph[node.args[0]].args[0])),
                Op::Object(array) => Some(graph.int(ci.length_of(array)? as i32)),
                _ => None,
            }
        }
        Op::ClassOf => Some(graph.int(graph.ref_stamp(node.args[0]).exact_class()?.narrow_klass() as i32)),
        Op::Mirror => {
            let mirror = ci.mirror(graph.ref_stamp(node.args[0]).exact_class()?).ok()?;
            Some(graph.known(ci, Constant::Object(mirror)))
        }
        _ => None,
    };
    known.or_else(|| match node.stamp {
        Stamp::Integer(range) if range.low == range.high && node.op.is_pure() => {
            Some(graph.constant(node.ty, range.low))
        }
        _ => None,
    })
}

/// The outcome of an instance test on a reference of which `stamp` is known, if it is always the same.
pub fn instance_of(ci: &Ci, stamp: RefStamp, class: ClassId, if_null: bool) -> Option<bool> {
    let is_subtype =
        stamp.class.map_or_else(|| &*ci.class(class).name == "java/lang/Object", |known| ci.is_subtype(known, class));
    ((is_subtype || stamp.exact) && (stamp.non_null || is_subtype == if_null)).then_some(is_subtype)
}

/// A constant `float` or `double`, widened.
fn as_float(graph: &Graph, value: Value) -> Option<f64> {
    let bits = graph.as_constant(value)?;
    match graph[value].ty {
        Type::Float => Some(f32::from_bits(bits as u32).into()),
        Type::Double => Some(f64::from_bits(bits as u64)),
        _ => None,
    }
}
