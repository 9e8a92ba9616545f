//! How the classes are stored, which the build script writes and the library reads.
//!
//! Constant pools are most of a class file and say the same things again and again, so each class is taken apart:
//!
//! | Table | Holds |
//! |---|---|
//! | texts | every distinct `CONSTANT_Utf8` once, as in a class file, in the order of first use |
//! | uses | for each text of each pool, its number as a `u16`; 0 stands for the next text not used before |
//! | pools | the header and the other constants; a text is only its tag, and references are relative |
//! | bodies | the rest of the file, unchanged |

use std::ops::Range;

/// The magic number, the version and the length of the pool.
pub const HEADER_SIZE: usize = 10;
pub const UTF8_TAG: u8 = 1;

/// Where the parts of one class are.
#[derive(Debug)]
pub struct Entry {
    pub name: Range<u32>,
    /// The number of the first text that this class is the first to use. Numbers start at 1.
    pub first_new_text: u16,
    pub uses: u32,
    pub pool: Range<u32>,
    pub body: Range<u32>,
}

pub fn u16_at(bytes: &[u8], at: usize) -> u16 {
    u16::from_be_bytes([bytes[at], bytes[at + 1]])
}

/// The size of the constant that `bytes` starts with.
pub fn constant_size(bytes: &[u8]) -> usize {
    match bytes[0] {
        UTF8_TAG => 3 + usize::from(u16_at(bytes, 1)),
        7 | 8 | 16 => 3,
        15 => 4,
        5 | 6 => 9,
        _ => 5,
    }
}

/// The pool indices that a constant takes up: two for a long or a double.
pub fn constant_slots(tag: u8) -> u16 {
    if matches!(tag, 5 | 6) { 2 } else { 1 }
}

/// Appends a constant other than a text, with `offset` added to the indices of the constants that it refers to.
pub fn push_shifted(out: &mut Vec<u8>, constant: &[u8], offset: u16) {
    let references = match constant[0] {
        3..=6 => constant.len(),
        15 => 2,
        17 | 18 => 3,
        _ => 1,
    };
    out.extend_from_slice(&constant[..references]);
    for at in (references..constant.len()).step_by(2) {
        out.extend(u16_at(constant, at).wrapping_add(offset).to_be_bytes());
    }
}
