//! `debug-info.json`: all that is needed to turn a kernel's records into frames.

use std::collections::BTreeMap;
use std::sync::Arc;

use debuginfo::{DebugInfo, Dialect};
use deopt::{Classes, FieldShape, Plan};
use serde::{Deserialize, Serialize};

use crate::banks::Registers;
use crate::declarations::{JsonFrame, Recording, fields};
use crate::json::{self, internal_name_of, is_default, java_name_of};
use crate::sites::{self, JsonSite};
use crate::tables::{self, Tables, Text};
use crate::{Declarations, HeapLayout};

const VERSION: u32 = 1;

/// The contents of `debug-info.json`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DebugFile {
    /// The kernel or compiled method, for people.
    pub name: String,
    pub info: Arc<DebugInfo>,
    pub declarations: Declarations,
    pub workitems: Workitems,
    /// Describes `heap.bin`.
    pub heap: Option<HeapLayout>,
}

/// Which of the stream's values each grid id of a dispatch stands for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Workitems {
    /// Grid id 0 is this value, and the others follow.
    Base(i32),
    List(Vec<i32>),
}

impl Default for Workitems {
    fn default() -> Workitems {
        Workitems::Base(0)
    }
}

impl Workitems {
    /// The value of a grid id; the id itself if the list does not reach it.
    pub fn value_of(&self, grid_id: i32) -> i32 {
        match self {
            Workitems::Base(base) => base.wrapping_add(grid_id),
            Workitems::List(values) => values.get(grid_id as usize).copied().unwrap_or(grid_id),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Fields(#[serde(with = "fields")] Vec<FieldShape>);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Json<'a> {
    version: Option<u32>,
    #[serde(default)]
    name: String,
    jdk: Option<u32>,
    registers: Registers,
    #[serde(default)]
    workitems: Workitems,
    #[serde(skip_serializing)]
    sites: Option<Vec<JsonSite>>,
    #[serde(borrow)]
    scopes_pcs: Option<Text<'a>>,
    scopes_data: Option<Text<'a>>,
    #[serde(default)]
    metadata: Vec<Option<Text<'a>>>,
    #[serde(default)]
    oops: Vec<Option<Text<'a>>>,
    #[serde(default)]
    frames: Vec<JsonFrame>,
    #[serde(default)]
    classes: BTreeMap<String, Fields>,
    #[serde(skip_serializing_if = "is_default")]
    heap: Option<HeapLayout>,
}

impl DebugFile {
    /// The file for `info`, with what `classes` knows about each of its sites.
    pub fn record(name: &str, info: Arc<DebugInfo>, classes: &mut dyn Classes) -> DebugFile {
        let mut recording = Recording { classes, declarations: Declarations::default() };
        // A site that does not decode has nothing to declare, and whoever looks it up is told why.
        for site in info.pc_descs().into_iter().flatten().filter_map(|desc| info.site_at(desc.pc, &mut ()).ok()) {
            Plan::new(Arc::clone(&info), site, &mut recording);
        }
        let declarations = recording.declarations;
        DebugFile { name: name.to_owned(), info, declarations, workitems: Workitems::default(), heap: None }
    }

    /// Reads the file. The error names a line and column, or the path of a key.
    pub fn parse(bytes: &[u8]) -> Result<DebugFile, String> {
        let file: Json<'_> = json::parse(bytes)?;
        if let Some(version) = file.version.filter(|&version| version != VERSION) {
            return Err(format!("the file has version {version}, but only version {VERSION} can be read"));
        }
        let dialect = file.jdk.map_or(Ok(Dialect::JDK17), tables::dialect)?;
        let registers = file.registers.into_set(dialect)?;
        let (info, mut declarations) = match (file.sites, file.scopes_pcs, file.scopes_data) {
            (Some(sites), None, None) => sites::record(&sites, registers)?,
            (None, Some(scopes_pcs), Some(scopes_data)) => {
                let tables = Tables { scopes_pcs, scopes_data, metadata: file.metadata, oops: file.oops };
                (tables.decode(dialect, registers.into())?, Declarations::default())
            }
            _ => return Err("give either \"sites\", or both \"scopes_pcs\" and \"scopes_data\"".to_owned()),
        };
        declarations.frames.extend(file.frames.into_iter().map(JsonFrame::into_entry));
        declarations.classes.extend(file.classes.into_iter().map(|(name, fields)| (internal_name_of(&name), fields.0)));
        file.heap.as_ref().map_or(Ok(()), HeapLayout::check).map_err(|why| format!("heap.{why}"))?;
        Ok(DebugFile { name: file.name, info: info.into(), declarations, workitems: file.workitems, heap: file.heap })
    }

    /// The file's text, with the debug information as HotSpot's bytes.
    pub fn to_json(&self) -> String {
        let Tables { scopes_pcs, scopes_data, metadata, oops } = Tables::of(&self.info);
        let Declarations { frames, classes } = &self.declarations;
        let file = Json {
            version: Some(VERSION),
            name: self.name.clone(),
            jdk: Some(self.info.dialect.jdk()),
            registers: Registers::of(&self.info.registers, self.info.dialect),
            workitems: self.workitems.clone(),
            sites: None,
            scopes_pcs: Some(scopes_pcs),
            scopes_data: Some(scopes_data),
            metadata,
            oops,
            frames: frames.iter().map(|(&key, frame)| JsonFrame::new(key, frame)).collect(),
            classes: classes.iter().map(|(name, fields)| (java_name_of(name), Fields(fields.clone()))).collect(),
            heap: self.heap.clone(),
        };
        serde_json::to_string_pretty(&file).expect("every key is a string") + "\n"
    }
}
