//! The reader and the evaluator, on real compilers' output and on generated expressions.

mod damage;
mod expressions;
mod gimli_agrees;
mod objects;

fn case(name: &str) -> Vec<u8> {
    std::fs::read(oracle::root().join("tests/cases/dwarf").join(name)).unwrap()
}
