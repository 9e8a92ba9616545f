//! Share links. The fragment holds everything, so no server sees or stores it.
//!
//! ```text
//! fragment = "v1." base64url(zlib(header "\n" file...))
//! header   = JSON: {"files": [[name, length]...], "position": text, "project": {...}}
//! ```
//!
//! zlib's checksum tells a damaged link from a whole one.

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

use crate::{File, Project, limits};

const VERSION: u32 = 1;

/// What a share link holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Link {
    pub project: Project,
    /// The step to open at, named by meaning; empty for the first.
    pub position: String,
}

/// Why a link does not open.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("this is not a deoptscope link: the part after # should start with v{VERSION}.")]
    NotALink,
    #[error("this link is in format {0}, from a newer deoptscope; update to open it")]
    Newer(u32),
    #[error("this link is cut short after {0} characters; copy all of it again")]
    Cut(usize),
    #[error("this link is damaged: some of its characters were changed; copy it again")]
    Damaged,
    #[error("this link holds something that this deoptscope does not know ({0}); update to open it")]
    Unknown(String),
    #[error("this link unpacks to more than {} MB, which is the limit", limits::INPUT_BYTES >> 20)]
    TooLarge,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    files: Vec<(String, usize)>,
    position: String,
    project: Project,
}

impl Link {
    /// The ending of a file that holds a link too long to paste.
    pub const FILE_ENDING: &str = ".deoptscope";

    /// The text that goes after `#`.
    pub fn to_fragment(&self) -> String {
        let files = &self.project.files;
        let header = Header {
            files: files.iter().map(|file| (file.name.clone(), file.bytes.len())).collect(),
            position: self.position.clone(),
            project: self.project.clone(),
        };
        let mut plain = serde_json::to_vec(&header).expect("the header has only strings for keys");
        plain.push(b'\n');
        files.iter().for_each(|file| plain.extend(&file.bytes));
        format!("v{VERSION}.{}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&plain, 9)))
    }

    /// Whether `text` is meant as a link, whole or not.
    pub fn looks_like(text: &str) -> bool {
        text.starts_with("http://") || text.starts_with("https://") || versioned(text).is_some()
    }

    /// Reads a whole URL, or its fragment alone. Line breaks that a mail program put in do no harm.
    pub fn parse(text: &str) -> Result<Link, LinkError> {
        let (version, payload) = versioned(text).ok_or(LinkError::NotALink)?;
        if version != VERSION {
            return Err(if version > VERSION { LinkError::Newer(version) } else { LinkError::NotALink });
        }
        let payload: String = payload.split_whitespace().collect();
        let plain = unpack(&payload)?;
        let end = plain.iter().position(|&byte| byte == b'\n').ok_or(LinkError::Damaged)?;
        let Header { files, position, mut project } =
            serde_json::from_slice(&plain[..end]).map_err(|error| LinkError::Unknown(error.to_string()))?;
        let mut rest = &plain[end + 1..];
        for (name, length) in files {
            let bytes = rest.split_off(..length).ok_or(LinkError::Damaged)?;
            project.files.push(File { name, bytes: bytes.to_vec() });
        }
        Ok(Link { project, position })
    }
}

fn versioned(text: &str) -> Option<(u32, &str)> {
    let fragment = text.rsplit_once('#').map_or(text, |(_, fragment)| fragment);
    let (version, payload) = fragment.trim_start_matches(['\u{feff}', ' ']).strip_prefix('v')?.split_once('.')?;
    Some((version.parse().ok()?, payload))
}

fn unpack(payload: &str) -> Result<Vec<u8>, LinkError> {
    // A cut may fall inside a group of four characters. The groups before it then show that it is a cut.
    let whole_groups = &payload.as_bytes()[..payload.len() / 4 * 4];
    let packed = URL_SAFE_NO_PAD.decode(payload).or_else(|_| URL_SAFE_NO_PAD.decode(whole_groups));
    let packed = packed.map_err(|_| LinkError::Damaged)?;
    decompress_to_vec_zlib_with_limit(&packed, limits::INPUT_BYTES).map_err(|error| match error.status {
        TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => LinkError::Cut(payload.len()),
        TINFLStatus::HasMoreOutput => LinkError::TooLarge,
        _ => LinkError::Damaged,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ByteEdit, EditTarget, ForcedGuard, Registers};

    fn sample() -> Link {
        let mut project = Project::of_source("Größe.java", "void main() { IO.println(\"<b>\\n\"); }\r\n");
        project.files.push(File { name: "A.class".into(), bytes: vec![0xca, 0xfe, b'\n', 0] });
        project.args = vec!["a b".into()];
        project.options.registers = Registers::new(4, 6).unwrap();
        project.options.force_deopt = Some(u64::MAX);
        let (method, reason) = ("A.f".into(), "NullCheckException".into());
        project.forced.push(ForcedGuard { launch: 1, workitem: -3, method, bci: 9, reason });
        project.edits.push(ByteEdit { launch: 0, workitem: 37, target: EditTarget::Scopes, offset: 5, byte: 255 });
        Link { project, position: "0/37/rebuild/f0.local4".into() }
    }

    #[test]
    fn a_link_keeps_everything() {
        let fragment = sample().to_fragment();
        assert_eq!(Link::parse(&fragment), Ok(sample()));
        let (head, tail) = fragment.split_at(40);
        assert_eq!(Link::parse(&format!("https://example.org/a/?embed#{head}\r\n {tail}\n")), Ok(sample()));
    }

    #[test]
    fn every_cut_is_called_a_cut() {
        let fragment = sample().to_fragment();
        for length in 3..fragment.len() {
            assert_eq!(Link::parse(&fragment[..length]), Err(LinkError::Cut(length - 3)));
        }
    }

    #[test]
    fn no_changed_character_opens_something_else() {
        let fragment = sample().to_fragment();
        for (at, other) in (3..fragment.len()).flat_map(|at| ["A", "é"].map(|other| (at, other))) {
            let damaged = format!("{}{other}{}", &fragment[..at], &fragment[at + 1..]);
            assert!(Link::parse(&damaged).ok().is_none_or(|link| link == sample()), "character {at}");
        }
    }

    #[test]
    fn other_versions_and_other_text_are_named() {
        assert_eq!(Link::parse("#v7.AAAA"), Err(LinkError::Newer(7)));
        assert_eq!(Link::parse("https://example.org/#top"), Err(LinkError::NotALink));
    }
}
