//! The story of one deopt.

pub mod view;
