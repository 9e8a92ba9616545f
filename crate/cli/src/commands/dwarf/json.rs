//! The listing as JSON, written one variable to a line as they are found.

use std::io::Write;

use anyhow::Result;
use dwarf::{Declaration, Shown, Summary, Variable};
use serde::Serialize;
use serde_json::json;

use super::Listing;

pub fn print<'a>(listing: &Listing<'a>, out: &mut dyn Write) -> Result<()> {
    let (mut units, mut line) = (Vec::new(), Vec::new());
    write!(out, "{{\"variables\":[")?;
    let listed = listing.each(|variable| {
        line.clear();
        line.extend_from_slice(if units.is_empty() { b"\n" } else { b",\n" });
        if units.last() != Some(&variable.unit()) {
            units.push(variable.unit());
        }
        row(listing, variable, units.len() - 1, &mut line)?;
        Ok(out.write_all(&line)?)
    });
    let unit = |&index: &u32| {
        let dwarf::Unit { name, producer, target, reason } = listing.reader.unit(index);
        json!({
            "name": name, "producer": producer, "machine": target.machine.name(), "wave_size": target.wave_size,
            "numbering": target.numbering.name(), "reason": reason,
            "xderef": if target.xderef_is_tag { "tag" } else { "load" },
        })
    };
    let code: Vec<_> =
        listing.object.code.iter().map(|(name, start)| json!({"section": name, "start": start})).collect();
    // What was sound in a damaged object is still whole JSON.
    writeln!(out, "\n],\"units\":{},\"code\":{}}}", json!(units.iter().map(unit).collect::<Vec<_>>()), json!(code))?;
    listed.map(drop)
}

/// Appends `prefix`, which is JSON already, and then `value`.
fn put(out: &mut Vec<u8>, prefix: &str, value: impl Serialize) -> serde_json::Result<()> {
    out.extend_from_slice(prefix.as_bytes());
    serde_json::to_writer(out, &value)
}

/// Appends `prefix`, and an array with what `write` gives for each item.
fn put_all<T>(
    out: &mut Vec<u8>,
    prefix: &str,
    items: &[T],
    write: impl Fn(&mut Vec<u8>, &T) -> serde_json::Result<()>,
) -> serde_json::Result<()> {
    out.extend_from_slice(prefix.as_bytes());
    out.push(b'[');
    for (index, item) in items.iter().enumerate() {
        out.extend((index > 0).then_some(b','));
        write(out, item)?;
    }
    out.push(b']');
    Ok(())
}

fn row<'a>(listing: &Listing<'a>, variable: &Variable<'a>, unit: usize, out: &mut Vec<u8>) -> serde_json::Result<()> {
    let Summary { declaration, storage_number, storage, homes, problem, .. } =
        listing.reader.summary_at(variable, listing.filter.pc);
    let Declaration { before_name, after_name, pointers } = &*declaration;
    put(out, "{\"name\":", &variable.name)?;
    put(out, ",\"function\":", &variable.function)?;
    put(out, ",\"storage_space\":", storage_number)?;
    put_all(out, ",\"pointee_classes\":", pointers, |out, pointer| put(out, "", pointer.class))?;
    put(out, ",\"ranges\":", homes.len())?;
    put(out, ",\"unit\":", unit)?;
    put(out, ",\"declaration\":", [before_name, &*variable.name, after_name].concat())?;
    put(out, ",\"storage\":", storage.map(|space| space.name()))?;
    put_all(out, ",\"pointers\":", pointers, |out, pointer| {
        put(out, "{\"space\":", pointer.space.name())?;
        put(out, ",\"bytes\":", pointer.size).map(|()| out.push(b'}'))
    })?;
    put_all(out, ",\"locations\":", &homes, |out, (pcs, home)| {
        put(out, "{\"place\":", &home.place)?;
        if let Some(pcs) = pcs {
            put(out, ",\"start\":", pcs.start).and(put(out, ",\"end\":", pcs.end))?;
        }
        out.push(b'}');
        Ok(())
    })?;
    if let Some(problem) = problem {
        put(out, ",\"problem\":", problem.to_string())?;
    }
    match listing.state.as_ref().map(|state| listing.reader.value(variable, state)) {
        Some(Shown::Missing(why)) => put(out, ",\"value\":null,\"missing\":", why.to_string())?,
        Some(value) => put(out, ",\"value\":", value.to_string())?,
        None => {}
    }
    out.push(b'}');
    Ok(())
}
