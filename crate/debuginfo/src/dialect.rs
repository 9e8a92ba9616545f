//! What differs between the JDK releases. The bytes carry no version, so a reader has to be told.

use std::ops::RangeInclusive;

/// The encoding that one JDK feature release uses.
#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub struct Dialect {
    jdk: u32,
}

impl Dialect {
    /// The dialect that [`crate::Recorder`] writes.
    pub const JDK17: Dialect = Dialect { jdk: 17 };

    /// The releases whose encoding is known.
    pub const RELEASES: RangeInclusive<u32> = 8..=25;

    /// The dialect of a release, if it is one of [`Self::RELEASES`].
    pub fn of_jdk(jdk: u32) -> Option<Dialect> {
        Self::RELEASES.contains(&jdk).then_some(Dialect { jdk })
    }

    /// The feature release.
    pub fn jdk(self) -> u32 {
        self.jdk
    }

    /// How many byte values, counting from zero, a uint never contains.
    pub(crate) fn excluded_bytes(self) -> u32 {
        u32::from(self.jdk >= 20)
    }

    /// Whether Location type 7 is `vector`, which moves the two types after it up by one.
    pub(crate) fn has_vector_type(self) -> bool {
        self.jdk >= 16
    }

    /// Whether object definitions have a root byte, and merges exist.
    pub fn has_merges(self) -> bool {
        self.jdk >= 22
    }
}
