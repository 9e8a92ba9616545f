//! The stream's integers (UNSIGNED5).
//!
//! A uint is one to five bytes. It ends at a byte below 0xC0, and its value is the sum of `(byte - X) * 64^i`, where
//! X is 1 from JDK 20 on and 0 before. HotSpot packs oop maps, line tables and field tables the same way.

use crate::{Dialect, StreamFault};

const FIRST_HIGH_BYTE: u32 = 192;
const MAX_LENGTH: u32 = 5;

/// Reads the uint at `*position` and moves past it.
#[inline]
pub fn read_uint(bytes: &[u8], position: &mut usize, dialect: Dialect) -> Result<u32, StreamFault> {
    // Nearly all are one byte.
    match bytes.get(*position).map(|&byte| u32::from(byte)) {
        Some(byte) if (dialect.excluded_bytes()..FIRST_HIGH_BYTE).contains(&byte) => {
            *position += 1;
            Ok(byte - dialect.excluded_bytes())
        }
        _ => read_any_uint(bytes, position, dialect),
    }
}

fn read_any_uint(bytes: &[u8], position: &mut usize, dialect: Dialect) -> Result<u32, StreamFault> {
    let mut sum = 0u32;
    for i in 0..MAX_LENGTH {
        let byte = u32::from(*bytes.get(*position).ok_or(StreamFault::Truncated)?);
        let digit = byte.checked_sub(dialect.excluded_bytes()).ok_or(StreamFault::ExcludedByte)?;
        *position += 1;
        sum = sum.wrapping_add(digit << (6 * i));
        if byte < FIRST_HIGH_BYTE {
            break;
        }
    }
    Ok(sum)
}

/// Appends a uint.
pub fn write_uint(out: &mut Vec<u8>, mut value: u32, dialect: Dialect) {
    let low_values = FIRST_HIGH_BYTE - dialect.excluded_bytes();
    for _ in 1..MAX_LENGTH {
        if value < low_values {
            break;
        }
        value -= low_values;
        out.push((FIRST_HIGH_BYTE + value % 64) as u8);
        value /= 64;
    }
    out.push((value + dialect.excluded_bytes()) as u8);
}

/// The uint that stands for a signed value: 0, -1, 1, -2 and so on count up from zero.
pub fn zigzag(value: i32) -> u32 {
    ((value << 1) ^ (value >> 31)) as u32
}

/// The inverse of [`zigzag`].
pub fn unzigzag(value: u32) -> i32 {
    (value >> 1) as i32 ^ -((value & 1) as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(jdk: u32, value: u32, bytes: &[u8]) {
        let dialect = Dialect::of_jdk(jdk).unwrap();
        let mut written = Vec::new();
        write_uint(&mut written, value, dialect);
        assert_eq!(written, bytes);
        let mut position = 0;
        assert_eq!(read_uint(bytes, &mut position, dialect), Ok(value));
        assert_eq!(position, bytes.len());
        assert_eq!(read_uint(&bytes[..bytes.len() - 1], &mut 0, dialect), Err(StreamFault::Truncated));
    }

    #[test]
    fn uints_have_hotspots_bytes() {
        check(17, 0, &[0]);
        check(17, 191, &[0xbf]);
        check(17, 192, &[0xc0, 0]);
        check(17, 12480, &[0xc0, 0xc0, 0]);
        check(17, u32::MAX, &[0xff, 0xfc, 0xfc, 0xfc, 0xfc]);
        check(21, 0, &[1]);
        check(21, 191, &[0xc0, 1]);
        check(21, 338, &[0xd3, 3]);
        check(21, u32::MAX, &[0xc0, 0xfe, 0xfd, 0xfd, 0xfd]);
    }
}
