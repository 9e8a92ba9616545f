//! The VM on class files from a real javac. Expected output comes from a real JVM.

mod damage;
mod harness;
mod programs;
mod work_items;
