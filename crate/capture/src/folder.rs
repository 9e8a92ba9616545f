//! A capture folder: the files of one dispatch that deoptimized.

use std::collections::BTreeMap;

use bytecode::ClassFile;

use crate::{CaptureHeap, DebugFile, Program, hex_dump};

/// What is wrong with a capture, and in which of its files.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}: {why}")]
pub struct CaptureError {
    pub file: String,
    pub why: String,
}

/// The contents of a capture folder. Only the buffer and the debug information are required.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Capture {
    pub buffer: Vec<u8>,
    pub debug: DebugFile,
    /// One byte for each grid id, which is not 0 if that work-item never ran.
    pub never_ran: Vec<u8>,
    pub heap: Vec<u8>,
    pub hsail: Option<String>,
    pub elf: Option<Vec<u8>>,
    /// Class files by internal name.
    pub classes: BTreeMap<String, Vec<u8>>,
}

impl Capture {
    pub const BUFFER: &str = "buffer.bin";
    pub const DEBUG_INFO: &str = "debug-info.json";
    const HEX_BUFFERS: [&str; 2] = ["buffer.hex", "buffer.txt"];
    const NEVER_RAN: &str = "never-ran.bin";
    const HEAP: &str = "heap.bin";
    const HSAIL: &str = "kernel.hsail";
    const ELF: &str = "kernel.elf";

    /// A capture with nothing optional in it.
    pub fn new(buffer: Vec<u8>, debug: DebugFile) -> Capture {
        let (never_ran, heap) = (Vec::new(), Vec::new());
        Capture { buffer, debug, never_ran, heap, hsail: None, elf: None, classes: BTreeMap::new() }
    }

    /// Whether a file of this name, without its folders, is part of a capture.
    pub fn has_use_for(name: &str) -> bool {
        let fixed = [Self::BUFFER, Self::DEBUG_INFO, Self::NEVER_RAN, Self::HEAP, Self::HSAIL, Self::ELF];
        fixed.contains(&name) || Self::HEX_BUFFERS.contains(&name) || name.ends_with(".class")
    }

    /// Reads a capture from its files' paths and bytes. Folders in the paths do not matter, nor do other files.
    pub fn from_files(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Result<Capture, CaptureError> {
        let fail = |file: &str, why: String| CaptureError { file: file.to_owned(), why };
        let (mut named, mut classes) = (BTreeMap::new(), BTreeMap::new());
        for (path, bytes) in files {
            let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
            let name = if Self::HEX_BUFFERS.contains(&name) { Self::BUFFER } else { name };
            if name.ends_with(".class") {
                let class = ClassFile::parse(&bytes).map_err(|error| fail(&path, error.to_string()))?;
                classes.insert(class.name.to_string(), bytes);
            } else if Self::has_use_for(name) && named.insert(name.to_owned(), bytes).is_some() {
                return Err(fail(&path, format!("this is a second {name}; open one capture at a time")));
            }
        }
        let mut required = |name| named.remove(name).ok_or_else(|| fail(name, "a capture needs this file".to_owned()));
        let buffer = hex_dump::raw_bytes(required(Self::BUFFER)?).map_err(|why| fail(Self::BUFFER, why))?;
        let debug = DebugFile::parse(&required(Self::DEBUG_INFO)?).map_err(|why| fail(Self::DEBUG_INFO, why))?;
        let heap = named.remove(Self::HEAP).unwrap_or_default();
        if let Some(layout) = debug.heap.as_ref().filter(|it| !heap.is_empty() && it.size() != heap.len() as u64) {
            let why = format!("it has {} bytes, but {} describes {}", heap.len(), Self::DEBUG_INFO, layout.size());
            return Err(fail(Self::HEAP, why));
        }
        let never_ran = named.remove(Self::NEVER_RAN).unwrap_or_default();
        let hsail = named.remove(Self::HSAIL).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ok(Capture { buffer, debug, never_ran, heap, hsail, elf: named.remove(Self::ELF), classes })
    }

    /// The files, with paths relative to the capture's folder.
    pub fn to_files(&self) -> Vec<(String, Vec<u8>)> {
        let fixed = [
            (Self::BUFFER, self.buffer.clone()),
            (Self::DEBUG_INFO, self.debug.to_json().into_bytes()),
            (Self::NEVER_RAN, self.never_ran.clone()),
            (Self::HEAP, self.heap.clone()),
            (Self::HSAIL, self.hsail.clone().unwrap_or_default().into_bytes()),
            (Self::ELF, self.elf.clone().unwrap_or_default()),
        ];
        let present = fixed.into_iter().filter(|(_, bytes)| !bytes.is_empty());
        // One flat folder: a class's name then cannot lead outside it, and a file dialog can pick all of them.
        let file_name = |class: &str| format!("{}.class", class.replace(['/', '\\', ':'], "."));
        let classes = self.classes.iter().map(|(name, bytes)| (file_name(name), bytes.clone()));
        present.map(|(name, bytes)| (name.to_owned(), bytes)).chain(classes).collect()
    }

    /// The classes, for [`deopt::Rebuilder::plan`].
    pub fn program(&self) -> Program<'_> {
        Program { declarations: &self.debug.declarations, class_files: &self.classes }
    }

    /// The heap, for [`deopt::Plan::rebuild`] and for an [`crate::Inspector`].
    pub fn memory(&self) -> CaptureHeap<'_> {
        self.debug.heap.as_ref().map(|layout| CaptureHeap::new(layout, &self.heap)).unwrap_or_default()
    }
}
