//! Describes a compiled kernel in an ELF file with DWARF 5.
//!
//! The code is the HSAIL text, so an address is a deopt's pc. Registers have the numbers that ScopeDescs give them, and
//! spaces those of BRIG's segments. At a deopt site the locations come from the ScopeDescs themselves.

mod locations;
mod timeline;
mod types;

use std::ops::Range;

use bytecode::{Bci, ClassFile, Code};
use debuginfo::{DebugInfo, MethodName, ScopeValue};
use deopt::FieldShape;
use gimli::constants::*;
use gimli::write::{
    Address, AttributeValue, EndianVec, FileId, LineProgram, LineString, RangeList, Sections, Unit, UnitEntryId, UnitId,
};
use rustc_hash::FxHashMap;

use crate::{Error, Machine};
use timeline::Timeline;

/// How a location names a space.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// `space, address, xderef_size, stack_value`: any DWARF 5 reader can load the value, but none can store it.
    /// A scalar-replaced object is given in its variable's place, for llvm-dwarfdump 19 knows no `implicit_pointer`.
    #[default]
    Standard,
    /// `address, space, LLVM_form_aspace_address`: the place itself. Readers of that also know `implicit_pointer`,
    /// which keeps shared and cyclic scalar-replaced objects exact.
    Amd,
}

/// A bytecode of one of [`KernelSource::scopes`].
#[derive(Copy, Clone, Debug)]
pub struct Position {
    pub scope: usize,
    pub bci: Bci,
}

/// The kernel's own method, or an inlined copy of a method.
pub struct Scope<'a> {
    pub method: &'a MethodName,
    /// It has the lines and the variables' names.
    pub class: &'a ClassFile,
    pub caller: Option<Position>,
}

/// One instruction.
pub struct Instruction {
    /// Where it starts in the text.
    pub pc: u32,
    /// At a deopt site, the bytecode of the innermost ScopeDesc.
    pub origin: Option<Position>,
}

/// Where a local is during a run of instructions.
pub struct Tracked {
    pub scope: usize,
    pub slot: u16,
    pub instructions: Range<usize>,
    pub value: ScopeValue,
}

/// What a compiler knows of a kernel.
pub struct KernelSource<'a> {
    pub hsail: &'a str,
    pub info: &'a DebugInfo,
    /// The root first, and each caller before its callees.
    pub scopes: Vec<Scope<'a>>,
    pub instructions: Vec<Instruction>,
    /// Without these, variables have locations only at deopt sites.
    pub tracked: Vec<Tracked>,
    /// The instance fields of the class with an internal name, in the order that the debug information lists them.
    pub fields: &'a dyn Fn(&str) -> Option<Vec<FieldShape>>,
}

impl Scope<'_> {
    fn code(&self) -> Option<&Code> {
        self.class.method(&self.method.name, &self.method.descriptor)?.code.as_ref()
    }

    fn line(&self, bci: Bci) -> u64 {
        self.code().and_then(|code| code.line_at(bci)).unwrap_or(0).into()
    }

    fn file_name(&self) -> Vec<u8> {
        let named = self.class.source_file.as_deref().filter(|name| !name.is_empty());
        c_string(&named.map_or_else(|| format!("{}.class", self.method.class), str::to_owned))
    }
}

/// A Java name can hold a NUL, which would end a DWARF string.
fn c_string(text: &str) -> Vec<u8> {
    text.replace('\0', "\u{fffd}").into_bytes()
}

/// The bytes of `kernel.elf`.
pub fn write_kernel(source: &KernelSource, style: Style) -> Result<Vec<u8>, Error> {
    let encoding = gimli::Encoding { format: gimli::Format::Dwarf32, version: 5, address_size: 8 };
    let timeline = Timeline::of(source).map_err(failed)?;
    let main_file = source.scopes.first().ok_or_else(|| failed("it has no method"))?.file_name();
    let (folder, file) = (LineString::String(b".".into()), LineString::String(main_file.clone()));
    let mut lines = LineProgram::new(encoding, gimli::LineEncoding::default(), folder, None, file, None);
    let add_file =
        |scope: &Scope| lines.add_file(LineString::String(scope.file_name()), lines.default_directory(), None);
    let files: Vec<FileId> = source.scopes.iter().map(add_file).collect();
    write_lines(source, &files, &mut lines);

    let mut dwarf = gimli::write::Dwarf::new();
    let unit_id = dwarf.units.add(Unit::new(encoding, lines));
    let unit = dwarf.units.get_mut(unit_id);
    let mut writer =
        Writer { source, style, unit, unit_id, types: FxHashMap::default(), objects: FxHashMap::default() };
    writer.describe_unit(main_file);
    writer.describe_scopes(&timeline, &files);
    let mut sections = Sections::new(EndianVec::new(gimli::LittleEndian));
    dwarf.write(&mut sections).map_err(failed)?;
    elf(source.hsail, &sections)
}

fn failed(why: impl ToString) -> Error {
    Error::Write(why.to_string())
}

fn write_lines(source: &KernelSource, files: &[FileId], lines: &mut LineProgram) {
    lines.begin_sequence(Some(Address::Constant(0)));
    let mut last = None;
    for instruction in &source.instructions {
        // Line 0 marks the prologue and the stub, which no source line stands for.
        let place =
            instruction.origin.map_or((files[0], 0), |at| (files[at.scope], source.scopes[at.scope].line(at.bci)));
        if last.replace(place) != Some(place) {
            let row = lines.row();
            (row.address_offset, (row.file, row.line)) = (instruction.pc.into(), place);
            lines.generate_row();
        }
    }
    lines.end_sequence(source.hsail.len() as u64);
}

fn elf(hsail: &str, sections: &Sections<EndianVec<gimli::LittleEndian>>) -> Result<Vec<u8>, Error> {
    use object::{Architecture, BinaryFormat, Endianness, SectionKind};
    const MACHINE_FIELD: Range<usize> = 18..20;
    // The crate has no GPU. The file has no relocations, so only the header's machine field tells it from x86-64's.
    let mut file = object::write::Object::new(BinaryFormat::Elf, Architecture::X86_64, Endianness::Little);
    let mut add = |name: &str, kind, bytes: &[u8]| {
        if !bytes.is_empty() {
            let section = file.add_section(Vec::new(), name.into(), kind);
            file.append_section_data(section, bytes, 1);
        }
        Ok::<_, Error>(())
    };
    add(".text", SectionKind::Text, hsail.as_bytes())?;
    sections.for_each(|id, data| add(id.name(), SectionKind::Debug, data.slice()))?;
    let mut bytes = file.write().map_err(failed)?;
    bytes[MACHINE_FIELD].copy_from_slice(&Machine::ELF_HSAIL.to_le_bytes());
    Ok(bytes)
}

struct Writer<'w> {
    source: &'w KernelSource<'w>,
    style: Style,
    unit: &'w mut Unit,
    unit_id: UnitId,
    types: FxHashMap<types::Key, UnitEntryId>,
    /// The nameless variable that stands for a scalar-replaced object of the site with an index.
    objects: FxHashMap<(usize, debuginfo::ObjectId), UnitEntryId>,
}

fn name(text: &str) -> (DwAt, AttributeValue) {
    (DW_AT_name, AttributeValue::String(c_string(text)))
}

fn number(attribute: DwAt, value: impl Into<u64>) -> (DwAt, AttributeValue) {
    (attribute, AttributeValue::Udata(value.into()))
}

fn of_type(ty: UnitEntryId) -> (DwAt, AttributeValue) {
    (DW_AT_type, AttributeValue::UnitRef(ty))
}

impl Writer<'_> {
    fn set(&mut self, entry: UnitEntryId, attributes: impl IntoIterator<Item = (DwAt, AttributeValue)>) {
        attributes.into_iter().for_each(|(name, value)| self.unit.get_mut(entry).set(name, value));
    }

    fn add(
        &mut self,
        parent: UnitEntryId,
        tag: DwTag,
        attributes: impl IntoIterator<Item = (DwAt, AttributeValue)>,
    ) -> UnitEntryId {
        let entry = self.unit.add(parent, tag);
        self.set(entry, attributes);
        entry
    }

    fn all_code(&self) -> [(DwAt, AttributeValue); 2] {
        [
            (DW_AT_low_pc, AttributeValue::Address(Address::Constant(0))),
            number(DW_AT_high_pc, self.source.hsail.len() as u64),
        ]
    }

    fn describe_unit(&mut self, file: Vec<u8>) {
        let attributes = [
            (DW_AT_producer, AttributeValue::String(concat!("deoptscope ", env!("CARGO_PKG_VERSION")).into())),
            (DW_AT_language, AttributeValue::Language(DW_LANG_Java)),
            (DW_AT_name, AttributeValue::String(file)),
            (DW_AT_comp_dir, AttributeValue::String(b".".into())),
        ];
        self.set(self.unit.root(), attributes.into_iter().chain(self.all_code()));
    }

    fn describe_scopes(&mut self, timeline: &Timeline, files: &[FileId]) {
        let (source, root) = (self.source, self.unit.root());
        let mut entries: Vec<Option<UnitEntryId>> = Vec::new();
        let mut abstract_entries = FxHashMap::default();
        for (index, (scope, history)) in source.scopes.iter().zip(&timeline.scopes).enumerate() {
            let declaration = [
                name(&scope.method.java_name()),
                (DW_AT_decl_file, AttributeValue::FileIndex(Some(files[index]))),
                number(DW_AT_decl_line, scope.line(Bci(0))),
            ];
            let entry = match scope.caller {
                None => Some(self.add(root, DW_TAG_subprogram, declaration.into_iter().chain(self.all_code()))),
                Some(call) => entries[call.scope].filter(|_| !history.code.is_empty()).map(|parent| {
                    let inline = (DW_AT_inline, AttributeValue::Inline(DW_INL_inlined));
                    let declare = || self.add(root, DW_TAG_subprogram, declaration.into_iter().chain([inline]));
                    let origin = *abstract_entries.entry(scope.method).or_insert_with(declare);
                    let range = |pcs: &Range<u64>| gimli::write::Range::OffsetPair { begin: pcs.start, end: pcs.end };
                    let ranges = self.unit.ranges.add(RangeList(history.code.iter().map(range).collect()));
                    let attributes = [
                        (DW_AT_abstract_origin, AttributeValue::UnitRef(origin)),
                        (DW_AT_ranges, AttributeValue::RangeListRef(ranges)),
                        (DW_AT_call_file, AttributeValue::FileIndex(Some(files[call.scope]))),
                        number(DW_AT_call_line, source.scopes[call.scope].line(call.bci)),
                    ];
                    self.add(parent, DW_TAG_inlined_subroutine, attributes)
                }),
            };
            entries.push(entry);
            if let Some(entry) = entry {
                history.variables.iter().for_each(|variable| self.describe_variable(entry, variable, &timeline.sites));
            }
        }
        if self.style == Style::Amd {
            self.describe_objects(&timeline.sites);
        }
    }
}
