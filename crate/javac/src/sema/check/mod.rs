//! The rules that declarations must obey, and the bridges that their overriding needs.

mod annotations;
mod bridges;
mod class;
mod member;
mod overriding;

pub(super) use annotations::Site;

use super::Sema;
use super::scope::Env;
use crate::source::Span;
use crate::syntax::modifiers::Flags;

impl<'a> Sema<'a> {
    /// Reports a modifier that is not `allowed`, or two that exclude each other.
    fn check_modifiers(&self, written: Flags, allowed: Flags, conflicts: &[(Flags, Flags)], env: Env<'a>, span: Span) {
        let access = [(Flags::PUBLIC, Flags::PRIVATE | Flags::PROTECTED), (Flags::PRIVATE, Flags::PROTECTED)];
        let illegal = written.without(allowed);
        if illegal != Flags::NONE {
            self.error(env, span, format!("modifier {illegal} not allowed here"));
        } else if let Some(&(a, b)) = conflicts.iter().chain(&access).find(|(a, b)| written.has(*a) && written.has(*b))
        {
            self.error(env, span, format!("illegal combination of modifiers: {} and {}", written & a, written & b));
        }
    }
}
