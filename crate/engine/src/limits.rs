//! What is refused as too large. docs/command-line.md lists the same figures.

/// Bytes in all of a program's files, and in what a jar or a link unpacks to.
pub const INPUT_BYTES: usize = 64 << 20;

/// Files in a program, counting each class of a jar.
pub const INPUT_FILES: usize = 20_000;

/// Characters in a link that browsers, chat programs and bug trackers all carry. A longer one is saved as a file.
pub const LINK_LENGTH: usize = 30_000;
