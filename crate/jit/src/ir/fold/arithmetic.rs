//! Constant arithmetic, algebraic identities and the ranges of integer results.

use super::as_float;
use crate::ir::{Binary, Graph, Node, Op, Range, Stamp, Storage, Type, Unary, Value};

pub fn unary(graph: &mut Graph, op: Unary, node: &mut Node) -> Option<Value> {
    let (arg, ty) = (node.args[0], node.ty);
    let from = graph[arg].ty;
    if from.is_integer() && ty.is_integer() {
        let range = graph.range(arg);
        let result = match op {
            Unary::Narrow(storage) if range.is_within(Range::of_storage(storage)) => return Some(arg),
            Unary::Abs if range.low >= 0 => return Some(arg),
            Unary::Convert if graph[arg].op == node.op && graph[graph[arg].args[0]].ty == ty && ty == Type::Int => {
                return Some(graph.resolve(graph[arg].args[0]));
            }
            Unary::Narrow(storage) => Some(Range::of_storage(storage)),
            Unary::Convert => Some(range).filter(|range| range.is_within(Range::of_type(ty))),
            Unary::BitCount | Unary::LeadingZeros | Unary::TrailingZeros => Some(Range::new(0, width(from).into())),
            _ => None,
        };
        node.stamp = result.map_or(Stamp::Unknown, Stamp::Integer);
    }

    if (op, ty, graph[arg].op) == (Unary::Convert, Type::Float, Op::Unary(Unary::Sqrt)) {
        // `(float) Math.sqrt(aFloat)` is the float's own square root.
        let widened = &graph[graph[arg].args[0]];
        if widened.op == node.op && graph[widened.args[0]].ty == ty {
            (node.op, node.args[0]) = (graph[arg].op, graph.resolve(widened.args[0]));
            return None;
        }
    }

    let bits = graph.as_constant(arg)?;
    if op == Unary::Reinterpret {
        return Some(graph.constant(ty, bits));
    }
    if let Some(number) = as_float(graph, arg) {
        return match (op, ty) {
            (Unary::Convert, Type::Int) => Some(graph.int(number as i32)),
            (Unary::Convert, Type::Long) => Some(graph.constant(ty, number as i64)),
            (Unary::Convert, _) => float(graph, ty, number),
            (Unary::Neg, _) => float(graph, ty, -number),
            (Unary::Sqrt, _) => float(graph, ty, number.sqrt()),
            _ => None,
        };
    }
    let result = match (op, ty) {
        (Unary::Convert, Type::Float) => (bits as f32).to_bits().into(),
        (Unary::Convert, Type::Double) => (bits as f64).to_bits() as i64,
        (Unary::Convert, _) => bits,
        (Unary::Neg, _) => bits.wrapping_neg(),
        (Unary::Abs, _) => bits.wrapping_abs(),
        (Unary::Narrow(Storage::Byte), _) => (bits as i8).into(),
        (Unary::Narrow(Storage::Char), _) => (bits as u16).into(),
        (Unary::Narrow(Storage::Short), _) => (bits as i16).into(),
        _ => return None,
    };
    Some(graph.constant(ty, result))
}

pub fn binary(graph: &mut Graph, op: Binary, node: &mut Node) -> Option<Value> {
    let ty = node.ty;
    if ty.is_float() {
        // A double has more than twice a float's digits, so rounding twice gives a float's own result.
        let (a, b) = (as_float(graph, node.args[0])?, as_float(graph, node.args[1])?);
        return match op {
            Binary::Add => float(graph, ty, a + b),
            Binary::Sub => float(graph, ty, a - b),
            Binary::Mul => float(graph, ty, a * b),
            Binary::Div => float(graph, ty, a / b),
            _ => None,
        };
    }
    let order = |value: Value| (graph.as_constant(value).is_some(), value);
    if op.is_commutative() && order(node.args[0]) > order(node.args[1]) {
        node.args.swap(0, 1);
    }
    let (a, b) = (node.args[0], node.args[1]);
    let range = graph.range(a);
    node.stamp = result_range(op, ty, range, graph.range(b)).map_or(Stamp::Unknown, Stamp::Integer);

    let constant = graph.as_constant(b)?;
    if let Some(first) = graph.as_constant(a) {
        return Some(graph.constant(ty, evaluate(op, ty, first, constant)?));
    }
    let is_power_of_two = constant > 0 && constant.count_ones() == 1 && range.low >= 0;
    match (op, constant) {
        (Binary::Add | Binary::Sub | Binary::Or | Binary::Xor, 0) => return Some(a),
        (Binary::Shl | Binary::Shr | Binary::Ushr, _) if shift_count(ty, constant) == 0 => return Some(a),
        (Binary::Mul | Binary::Div, 1) | (Binary::And, -1) => return Some(a),
        (Binary::Div, _) if is_power_of_two => {
            (node.op, node.args[1]) = (Op::Binary(Binary::Shr), graph.int(constant.trailing_zeros() as i32));
        }
        (Binary::Rem, _) if is_power_of_two => {
            (node.op, node.args[1]) = (Op::Binary(Binary::And), graph.constant(ty, constant - 1));
        }
        _ => {}
    }
    None
}

/// A NaN is left to the device, because its bits would depend on the machine that compiles.
fn float(graph: &mut Graph, ty: Type, number: f64) -> Option<Value> {
    let bits = if ty == Type::Float { (number as f32).to_bits().into() } else { number.to_bits() as i64 };
    (!number.is_nan()).then(|| graph.constant(ty, bits))
}

fn width(ty: Type) -> u32 {
    if ty == Type::Int { 32 } else { 64 }
}

fn shift_count(ty: Type, count: i64) -> u32 {
    count as u32 % width(ty)
}

/// The caller cuts the result to the type's width.
fn evaluate(op: Binary, ty: Type, a: i64, b: i64) -> Option<i64> {
    Some(match op {
        Binary::Div | Binary::Rem if b == 0 => return None,
        Binary::Add => a.wrapping_add(b),
        Binary::Sub => a.wrapping_sub(b),
        Binary::Mul => a.wrapping_mul(b),
        Binary::Div => a.wrapping_div(b),
        Binary::Rem => a.wrapping_rem(b),
        Binary::Min => a.min(b),
        Binary::Max => a.max(b),
        Binary::And => a & b,
        Binary::Or => a | b,
        Binary::Xor => a ^ b,
        Binary::Shl => a << shift_count(ty, b),
        Binary::Shr => a >> shift_count(ty, b),
        Binary::Ushr => ((a as u64 & u64::MAX >> (64 - width(ty))) >> shift_count(ty, b)) as i64,
    })
}

fn result_range(op: Binary, ty: Type, a: Range, b: Range) -> Option<Range> {
    let count = (b.low == b.high).then(|| shift_count(ty, b.low));
    match op {
        Binary::Add => a.combine(b, ty, i64::checked_add),
        Binary::Sub => a.combine(b, ty, i64::checked_sub),
        Binary::Mul => a.combine(b, ty, i64::checked_mul),
        Binary::Div if !b.contains(0) => a.combine(b, ty, i64::checked_div),
        Binary::Rem => {
            let most = (b.low.unsigned_abs().max(b.high.unsigned_abs()).max(1) - 1) as i64;
            Some(Range::new(a.low.clamp(-most, 0), a.high.clamp(0, most)))
        }
        Binary::Min => Some(Range::new(a.low.min(b.low), a.high.min(b.high))),
        Binary::Max => Some(Range::new(a.low.max(b.low), a.high.max(b.high))),
        Binary::And => {
            [a, b].iter().filter(|range| range.low >= 0).map(|range| range.high).min().map(|high| Range::new(0, high))
        }
        Binary::Or | Binary::Xor if a.low >= 0 && b.low >= 0 => {
            Some(Range::new(0, i64::MAX >> ((a.high | b.high).leading_zeros() - 1)))
        }
        Binary::Shl => {
            let factor = 1i64 << count.filter(|&count| count < 63)?;
            a.combine(Range::new(factor, factor), ty, i64::checked_mul)
        }
        Binary::Ushr if a.low < 0 => Some(Range::new(0, Range::of_type(ty).high >> count?.checked_sub(1)?)),
        Binary::Shr | Binary::Ushr => Some(Range::new(a.low >> count?, a.high >> count?)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::Cond;

    /// Calls `check` with pairs of ranges between edge values of `ty`, and each pair of edge values in them.
    fn for_edges(ty: Type, mut check: impl FnMut([Range; 2], [i64; 2])) {
        let Range { low, high } = Range::of_type(ty);
        let edges = [low, low + 1, -65, -1, 0, 1, 2, 31, 63, high - 1, high];
        let spans = || (0..edges.len()).flat_map(|first| (first..edges.len()).map(move |last| first..=last));
        for (a, b) in spans().flat_map(|a| spans().map(move |b| (a.clone(), b))) {
            let ranges = [&a, &b].map(|span| Range::new(edges[*span.start()], edges[*span.end()]));
            edges[a].iter().for_each(|&x| edges[b.clone()].iter().for_each(|&y| check(ranges, [x, y])));
        }
    }

    #[test]
    fn a_result_lies_in_its_range() {
        use Binary::*;
        for ty in [Type::Int, Type::Long] {
            for op in [Add, Sub, Mul, Div, Rem, Min, Max, And, Or, Xor, Shl, Shr, Ushr] {
                for_edges(ty, |[a, b], [x, y]| {
                    if let Some((range, result)) = result_range(op, ty, a, b).zip(evaluate(op, ty, x, y)) {
                        let result = if ty == Type::Int { (result as i32).into() } else { result };
                        assert!(range.contains(result), "{x} {op:?} {y} is outside {range:?}");
                    }
                });
            }
        }
    }

    #[test]
    fn a_test_that_ranges_decide_has_that_outcome() {
        let conds = [Cond::EQ, Cond::LT, Cond::GT, Cond::BELOW, Cond::BELOW.swap()];
        for cond in conds.into_iter().flat_map(|cond| [cond, cond.negate()]) {
            for_edges(Type::Long, |[a, b], [x, y]| {
                let order = if cond.is_unsigned() { (x as u64).cmp(&(y as u64)) } else { x.cmp(&y) };
                assert_ne!(a.decide(cond, b), Some(!cond.holds(Some(order))), "{x} {cond} {y} in {a:?} and {b:?}");
            });
        }
    }
}
