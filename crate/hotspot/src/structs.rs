//! vmStructs: the tables in which HotSpot describes its own types, fields and constants for debuggers.

use object::elf::{DT_NULL, DT_STRSZ, DT_STRTAB, DT_SYMTAB, PT_DYNAMIC};
use rustc_hash::FxHashMap;

use crate::Core;
use crate::error::{Error, Result, invalid};
use crate::memory::Address;

/// More rows than any of the tables, or libjvm's dynamic symbols, has.
const MAX_ROWS: u64 = 100_000;
const PREFIX: &str = "gHotSpotVM";

#[derive(Copy, Clone)]
struct Field {
    /// For a static field, its address.
    offset: u64,
    size: u64,
}

/// Reads HotSpot's structures by their C++ names, such as `Method::_constMethod`.
///
/// A name may list alternatives, separated by `|`, where releases differ.
pub(crate) struct Structs<'a> {
    pub core: &'a Core,
    /// Superclass and size.
    types: FxHashMap<&'a str, (Option<&'a str>, u64)>,
    fields: FxHashMap<(&'a str, &'a str), Field>,
    constants: FxHashMap<&'a str, u64>,
}

/// The values of libjvm's `gHotSpotVM` variables, found through its dynamic section as it lies in memory.
fn exported_values(core: &Core) -> Result<FxHashMap<&str, u64>> {
    let Some(base) = core.base_of("libjvm.so") else {
        return invalid("the process had no libjvm.so loaded, so it is not a HotSpot JVM");
    };
    let (headers, count) = (base.plus(core.word(base.plus(32))?), core.number(base.plus(56), 2)?);
    let is_dynamic = |header: &u64| core.number(*header, 4) == Ok(PT_DYNAMIC.into());
    let header = (0..count).map(|index| headers.element(index, 56)).find(is_dynamic).ok_or(Error::Absent(headers))?;
    let dynamic = base.plus(core.word(header.plus(16))?);
    let entry = |wanted: u32| {
        for entry in (0..MAX_ROWS).map(|index| dynamic.element(index, 16)) {
            match core.word(entry)? {
                tag if tag == u64::from(wanted) => return core.word(entry.plus(8)),
                tag if tag == u64::from(DT_NULL) => break,
                _ => {}
            }
        }
        invalid("libjvm.so has no dynamic symbols")
    };
    // glibc's loader relocates these entries, and musl's does not.
    let address = |wanted| entry(wanted).map(|address| if address < base { base.plus(address) } else { address });
    let (symbols, names, names_size) = (address(DT_SYMTAB)?, address(DT_STRTAB)?, entry(DT_STRSZ)?);
    let mut values = FxHashMap::default();
    // The table's length is not recorded. It has ended where an entry's name cannot be one.
    for symbol in (0..MAX_ROWS).map(|index| symbols.element(index, 24)) {
        let offset = core.number(symbol, 4)?;
        if offset >= names_size || symbol == names {
            break;
        }
        if let Some(name) =
            core.text(names.plus(offset))?.strip_prefix(PREFIX).filter(|name| !values.contains_key(name))
        {
            values.insert(name, core.word(base.plus(core.word(symbol.plus(8))?))?);
        }
    }
    Ok(values)
}

/// For each row of the table of `entry`s, the addresses of these columns. A null first column ends the table.
fn rows<const N: usize>(
    core: &Core,
    exported: &FxHashMap<&str, u64>,
    entry: &str,
    columns: [&str; N],
) -> Result<Vec<[u64; N]>> {
    let value = |name: String| exported.get(&*name).copied().ok_or(Error::Undescribed("its structures"));
    let (first, stride) = (value(format!("{entry}s"))?, value(format!("{entry}EntryArrayStride"))?);
    let mut offsets = [0; N];
    for (offset, column) in offsets.iter_mut().zip(columns) {
        *offset = value(format!("{entry}Entry{column}Offset"))?;
    }
    let mut rows = Vec::new();
    for row in (0..MAX_ROWS).map(|index| offsets.map(|offset| first.element(index, stride).plus(offset))) {
        if core.word(row[0])? == 0 {
            break;
        }
        rows.push(row);
    }
    Ok(rows)
}

impl<'a> Structs<'a> {
    pub fn read(core: &'a Core) -> Result<Structs<'a>> {
        let exported = exported_values(core)?;
        let text = |column| core.text(core.word(column)?);
        let (mut types, mut fields, mut constants) = (FxHashMap::default(), FxHashMap::default(), FxHashMap::default());
        for [name, superclass, size] in rows(core, &exported, "Type", ["TypeName", "SuperclassName", "Size"])? {
            types.insert(text(name)?, (text(superclass).ok(), core.word(size)?));
        }
        let columns = ["TypeName", "FieldName", "TypeString", "IsStatic", "Offset", "Address"];
        for [holder, name, ty, is_static, offset, address] in rows(core, &exported, "Struct", columns)? {
            let ty = text(ty).unwrap_or_default().trim_start_matches("volatile ").trim_start_matches("const ");
            let size = types.get(ty).map_or(8, |&(_, size)| size);
            let offset = core.word(if core.number(is_static, 4)? == 0 { offset } else { address })?;
            fields.insert((text(holder)?, text(name)?), Field { offset, size });
        }
        for (entry, size) in [("IntConstant", 4), ("LongConstant", 8)] {
            for [name, value] in rows(core, &exported, entry, ["Name", "Value"])? {
                constants.insert(text(name)?, core.number(value, size)?);
            }
        }
        Ok(Structs { core, types, fields, constants })
    }

    fn field(&self, names: &'static str) -> Result<Field> {
        let find = |name: &'static str| {
            let (holder, name) = name.rsplit_once("::")?;
            let holders = std::iter::successors(Some(holder), |holder| self.types.get(holder)?.0);
            holders.take(16).find_map(|holder| self.fields.get(&(holder, name)).copied())
        };
        names.split('|').find_map(find).ok_or(Error::Undescribed(names))
    }

    pub fn has(&self, name: &'static str) -> bool {
        self.field(name).is_ok()
    }

    /// The address of a field of the structure at `base`.
    pub fn address(&self, base: u64, name: &'static str) -> Result<u64> {
        Ok(base.plus(self.field(name)?.offset))
    }

    /// A field of the structure at `base`, zero-extended.
    pub fn get(&self, base: u64, name: &'static str) -> Result<u64> {
        let Field { offset, size } = self.field(name)?;
        self.core.number(base.plus(offset), size)
    }

    /// A field of the structure at `base`, sign-extended.
    pub fn signed(&self, base: u64, name: &'static str) -> Result<i64> {
        let unused_bits = 64 - 8 * self.field(name)?.size.clamp(1, 8);
        Ok((self.get(base, name)? as i64) << unused_bits >> unused_bits)
    }

    /// A static field.
    pub fn global(&self, name: &'static str) -> Result<u64> {
        self.get(0, name)
    }

    pub fn size_of(&self, ty: &'static str) -> Result<u64> {
        self.types.get(ty).map(|&(_, size)| size).ok_or(Error::Undescribed(ty))
    }

    pub fn constant(&self, name: &'static str) -> Result<u64> {
        self.constants.get(name).copied().ok_or(Error::Undescribed(name))
    }
}
