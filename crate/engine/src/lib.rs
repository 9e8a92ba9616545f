//! Runs a Java program whose parallel lambdas go to a device, and resumes the work-items that deoptimize there.
//!
//! A [`Project`] says what to run. [`Program::build`] turns its files into classes, and a [`Run`] executes them in
//! slices of fuel, telling a [`Watcher`] what happens. The engine has no files, clock or threads.

#[allow(dead_code)]
mod jar;
pub mod limits;
mod link;
mod project;

pub use link::{Link, LinkError};
pub use project::*;
