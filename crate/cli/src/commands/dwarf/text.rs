//! The listing for people.

use std::io::Write;

use anyhow::Result;
use dwarf::expression::{Step, disassemble};
use dwarf::{Filter, Machine, Missing, Summary, Unit, Variable};

use super::Listing;

pub fn print(listing: &Listing, shows_steps: bool, out: &mut dyn Write) -> Result<()> {
    if listing.object.code.len() > 1 {
        let sections: Vec<_> =
            listing.object.code.iter().map(|(name, start)| format!("{name} at {start:#x}")).collect();
        writeln!(out, "Code: {}", sections.join(", "))?;
    }
    let (mut unit, mut function, mut lines) = (None, None, Vec::new());
    let count = listing.each(|variable| {
        lines.clear();
        if unit.replace(variable.unit()) != unit {
            heading(listing.reader.unit(variable.unit()), &mut lines)?;
            function = None;
        }
        if function.replace(variable.function_offset()) != function {
            let inlined = if variable.inline_depth > 0 { " (inlined)" } else { "" };
            writeln!(lines, "\n{}{inlined}", variable.function.as_deref().unwrap_or("(file scope)"))?;
        }
        describe(listing, variable, &mut lines);
        if let Some(state) = listing.state.as_ref().filter(|_| shows_steps) {
            let mut steps = Vec::<Step>::new();
            listing.reader.place(variable, state, &mut steps);
            let (expression, target) =
                (listing.reader.expression_at(variable, state.pc), &listing.reader.unit(variable.unit()).target);
            for Step { bytes, sentence, .. } in steps {
                writeln!(lines, "        {:<28} {sentence}", disassemble(&expression.clone()?[bytes], target))?;
            }
        }
        Ok(out.write_all(&lines)?)
    })?;
    let Filter { name, function, pc } = listing.filter;
    if count == 0 && name.or(function).is_none() && pc.is_none() {
        writeln!(
            out,
            "The object describes no variables. Compile it with -g, without -gline-tables-only or -gsplit-dwarf."
        )?;
    } else if count == 0 {
        let pc = pc.map(|pc| format!(" in scope at pc {pc:#x}")).unwrap_or_default();
        writeln!(out, "No variable{pc} matches.")?;
    }
    Ok(())
}

fn heading(Unit { name, producer, target, reason }: &Unit, out: &mut Vec<u8>) -> Result<()> {
    let wave = if target.machine == Machine::Amdgpu { format!(", wave{}", target.wave_size) } else { String::new() };
    let producer = if producer.is_empty() { "no producer" } else { producer };
    writeln!(out, "{name}: {}{wave}, {producer}", target.machine.name())?;
    writeln!(out, "Assumed numbering: {}, because {reason}.", target.describe_numbering())?;
    if target.xderef_is_tag && target.machine == Machine::Amdgpu {
        writeln!(out, "xderef is read as clang's tag, which loads nothing.")?;
    }
    Ok(())
}

/// This runs millions of times on a large object, so it copies strings and formats almost nothing.
fn describe<'a>(listing: &Listing<'a>, variable: &Variable<'a>, out: &mut Vec<u8>) {
    let Summary { declaration, homes, is_constant, problem, .. } =
        listing.reader.summary_at(variable, listing.filter.pc);
    let mut put = |parts: &[&str]| parts.iter().for_each(|part| out.extend_from_slice(part.as_bytes()));
    put(&["  ", &declaration.before_name, &variable.name, &declaration.after_name]);
    if let Some(state) = &listing.state {
        put(&[" = ", &listing.reader.value(variable, state).to_string()]);
    }
    for (index, pointer) in declaration.pointers.iter().enumerate() {
        put(&[if index == 0 { "  (" } else { " to " }, &"012345678"[pointer.size.into()..][..1], "-byte pointer"]);
    }
    put(&[if declaration.pointers.is_empty() { "\n" } else { ")\n" }]);
    let only_at = listing.filter.pc.filter(|_| listing.state.is_some() && listing.filter.name.is_none());
    for (pcs, home) in
        homes.iter().filter(|(pcs, _)| pcs.as_ref().zip(only_at).is_none_or(|(pcs, pc)| pcs.contains(&pc)))
    {
        put(&["      "]);
        if let Some(pcs) = pcs {
            let mark = if listing.filter.pc.is_some_and(|pc| pcs.contains(&pc)) { "  <- pc" } else { "" };
            put(&[hex(pcs.start, &mut [0; 18]), "..", hex(pcs.end, &mut [0; 18]), "  ", &home.place, mark, "\n"]);
        } else {
            put(&[&home.place, "\n"]);
        }
    }
    match problem {
        Some(problem) => put(&["      ", &Missing::to_string(&problem), "\n"]),
        None if homes.is_empty() && listing.state.is_none() => {
            put(&[if is_constant { "      a constant\n" } else { "      no location\n" }])
        }
        None => {}
    }
}

/// What `{:#x}` gives, several times as fast.
fn hex(value: u64, buffer: &mut [u8; 18]) -> &str {
    let digits = value.max(1).ilog2() as usize / 4 + 1;
    buffer[..2].copy_from_slice(b"0x");
    for (place, digit) in buffer[2..][..digits].iter_mut().rev().enumerate() {
        *digit = b"0123456789abcdef"[(value >> (4 * place)) as usize & 15];
    }
    str::from_utf8(&buffer[..2 + digits]).unwrap_or_default()
}
