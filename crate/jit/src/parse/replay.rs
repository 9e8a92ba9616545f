//! Following an inline list, which another VM may have written.

use vm::Method;

use super::{Activation, name_of};

/// What C2 compiles as intrinsics, and so never lists, but our `Math` has as Java.
const C2_MATH_INTRINSICS: [&str; 16] = [
    "exp",
    "log",
    "log10",
    "pow",
    "sin",
    "cos",
    "tan",
    "round",
    "signum",
    "copySign",
    "multiplyExact",
    "multiplyHigh",
    "unsignedMultiplyHigh",
    "negateExact",
    "incrementExact",
    "decrementExact",
];

impl Activation<'_, '_, '_> {
    /// Whether the VM made `method`, for an `invokedynamic`.
    fn is_glue(&self, method: &Method) -> bool {
        method.is_hidden || self.ci.class(method.class).is_hidden
    }

    /// Whether a list has a say in this call. It has none in instrumentation, nor in the insides of our library and
    /// glue, which differ from any other VM's.
    pub(super) fn is_replayable(&self, callee: &Method) -> bool {
        let is_ours = |method: &Method| self.is_glue(method) || self.ci.class(method.class).is_library;
        let is_intrinsic = &**callee.class_name() == "java/lang/Math" && C2_MATH_INTRINSICS.contains(&&*callee.name);
        let is_inserted = self.methods().chain([callee.id]).any(|method| self.ci.vm().is_access_wrapper(method));
        !(is_ours(&self.method) && is_ours(callee) || is_intrinsic || is_inserted)
    }

    /// Whether the list has this call; `None` if there is no list or it has no say. Glue has another name in each
    /// VM, so for that the place is enough.
    pub(super) fn replayed(&self, callee: &Method) -> Option<bool> {
        let unit = &self.parser.unit;
        let calls = unit.request.replay.filter(|_| self.is_replayable(callee))?;
        let (depth, name, is_glue) = (unit.tree[self.scope].depth + 1, name_of(callee), self.is_glue(callee));
        Some(calls.iter().any(|call| call.depth == depth && call.bci == self.bci && (is_glue || call.callee == name)))
    }
}
