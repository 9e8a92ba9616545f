//! The two tables of a cubin that gimli cannot read, because their register numbers are wider than 16 bits.
#![allow(non_upper_case_globals, reason = "gimli's constants are matched by their DWARF names")]

use std::collections::BTreeMap;

use gimli::constants::*;
use gimli::{EndianSlice, LittleEndian, Reader as _};

use super::{Bytes, Object, text};
use crate::{Contents, Place, Register, Space, State, Target};

/// Adds to `state` each PTX register that the hardware registers or spill slots in it hold at its pc.
///
/// The map is, repeated: a function's name, a count, and that many times `part, PTX name, location, start, end`.
pub fn add_ptx_registers(object: &Object, state: &mut State, target: &Target) -> gimli::Result<()> {
    let mut input = EndianSlice::new(object.register_map, LittleEndian);
    let mut parts = BTreeMap::new();
    while !input.is_empty() {
        let section = format!(".text.{}", text(input.read_null_terminated_slice()?.slice()));
        let base = object.code.iter().find(|(name, _)| *name == section).map(|&(_, base)| base);
        let pc = base.and_then(|base| state.pc?.checked_sub(base));
        for _ in 0..input.read_u32()? {
            let (part, name, location) = (input.read_u32()?, input.read_null_terminated_slice()?, input.read_u32()?);
            let pcs = u64::from(input.read_u32()?)..input.read_u32()?.into();
            if let Some(word) = pc.filter(|pc| pcs.contains(pc)).and_then(|_| hardware_word(location, state, target)) {
                parts.entry((text(name.slice()).into_owned(), part)).or_insert(word);
            }
        }
    }
    for ((name, _), &low) in parts.iter().filter(|((_, part), _)| *part == 0) {
        let is_wide = ["%rd", "%fd", "%SP"].iter().any(|prefix| name.starts_with(prefix));
        if let Some(high) = if is_wide { parts.get(&(name.clone(), 1)).copied() } else { Some(0) } {
            state.registers.entry(name.clone()).or_insert(Contents::One(high << 32 | low));
        }
    }
    Ok(())
}

/// The 32 bits at `class << 24 | index`.
fn hardware_word(location: u32, state: &State, target: &Target) -> Option<u64> {
    const REGISTER: u32 = 5 << 24;
    let register =
        |number: u32| state.register(Register(number.into()), state.lane, target).ok().map(|bits| bits as u32);
    let private = |address: u32| Place::memory(Space::Private, address.into(), target).read(32, state, target).ok();
    Some(match location >> 24 {
        6 => private(location & 0xff_ffff)? as u64,
        7 => private(register(REGISTER | location >> 16 & 0xff)?.wrapping_add(location & 0xffff))? as u64,
        _ => register(location)?.into(),
    })
}

/// An entry of `.debug_frame`: the offset of its CIE unless it is one, and the rest of it.
fn frame_entry<'a>(input: &mut Bytes<'a>) -> gimli::Result<(Option<usize>, Bytes<'a>)> {
    let (length, format) = input.read_initial_length()?;
    let mut entry = input.split(length)?;
    let id = entry.read_uint(format.word_size().into())?;
    Ok(((id != u64::MAX >> (64 - 8 * format.word_size())).then_some(id as usize), entry))
}

/// The register and offset whose sum is the canonical frame address at `pc`.
pub fn call_frame_rule(debug_frame: &[u8], pc: u64) -> gimli::Result<Option<(Register, u64)>> {
    let section = EndianSlice::new(debug_frame, LittleEndian);
    let mut input = section;
    while !input.is_empty() {
        let (Some(cie_offset), mut fde) = frame_entry(&mut input)? else { continue };
        let (start, length) = (fde.read_u64()?, fde.read_u64()?);
        let Some(distance) = pc.checked_sub(start).filter(|&distance| distance < length) else { continue };
        let mut at_cie = section;
        at_cie.skip(cie_offset)?;
        let (_, mut cie) = frame_entry(&mut at_cie)?;
        let (_version, _augmentation) = (cie.read_u8()?, cie.read_null_terminated_slice()?);
        let (code_alignment, _data_alignment, _return) =
            (cie.read_uleb128()?, cie.read_sleb128()?, cie.read_uleb128()?);
        let (mut rule, steps) = (None, distance / code_alignment.max(1));
        run_frame_program(cie, u64::MAX, &mut rule)?;
        run_frame_program(fde, steps, &mut rule)?;
        return Ok(rule);
    }
    Ok(None)
}

/// Follows the rule for the CFA until the program advances by more than `steps`.
fn run_frame_program(mut input: Bytes, mut steps: u64, rule: &mut Option<(Register, u64)>) -> gimli::Result<()> {
    while !input.is_empty() {
        let (code, mut advance) = (input.read_u8()?, 0);
        match DwCfa(if code >= 0x40 { code & 0xc0 } else { code }) {
            DW_CFA_nop | DW_CFA_restore => {}
            DW_CFA_advance_loc => advance = u64::from(code & 0x3f),
            DW_CFA_advance_loc1 => advance = input.read_uint(1)?,
            DW_CFA_advance_loc2 => advance = input.read_uint(2)?,
            DW_CFA_advance_loc4 => advance = input.read_uint(4)?,
            DW_CFA_def_cfa => *rule = Some((Register(input.read_uleb128()?), input.read_uleb128()?)),
            DW_CFA_def_cfa_register => *rule = Some((Register(input.read_uleb128()?), rule.map_or(0, |rule| rule.1))),
            DW_CFA_def_cfa_offset => *rule = rule.map(|rule| rule.0).zip(Some(input.read_uleb128()?)),
            DW_CFA_offset | DW_CFA_restore_extended | DW_CFA_undefined | DW_CFA_same_value => input.skip_leb128()?,
            DW_CFA_offset_extended | DW_CFA_offset_extended_sf | DW_CFA_register => {
                input.skip_leb128().and_then(|()| input.skip_leb128())?;
            }
            DW_CFA_expression | DW_CFA_val_expression => {
                input.skip_leb128()?;
                input.read_uleb128_u32().and_then(|length| input.skip(length as usize))?;
            }
            unknown => return Err(gimli::Error::UnknownCallFrameInstruction(unknown)),
        }
        let Some(left) = steps.checked_sub(advance) else { break };
        steps = left;
    }
    Ok(())
}
