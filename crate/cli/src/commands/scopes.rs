//! `deoptscope scopes`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use capture::nmethods::{Dump, LineWriter, MAX_TEXT, Nmethod};
use capture::{Capture, DebugFile};
use debuginfo::{DebugInfo, DecodeError, DecodeEvent, PcDesc, Site};

use crate::dumps::{self, Faults};
use crate::output;

/// Decode the PcDescs and ScopeDescs of a real JVM's nmethods, or of a capture
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deoptscope core core.1234 --nmethods nmethods.json
  deoptscope scopes nmethods.json --list
  deoptscope scopes nmethods.json --method Workload.locks --pc 152 --bytes")]
pub struct Args {
    /// A dump of nmethods, a debug-info.json, a capture folder, or - for standard input
    #[arg(value_name = "FILE")]
    input: PathBuf,

    /// Only the nmethods whose name contains this
    #[arg(long, value_name = "TEXT")]
    method: Option<String>,

    /// Only the PcDesc at this offset from the start of the code
    #[arg(long, value_name = "N")]
    pc: Option<i32>,

    /// Print one line for each nmethod, with its counts
    #[arg(long, group = "form")]
    list: bool,

    /// Show each byte of the stream as it is read, with its meaning
    #[arg(long, group = "form")]
    bytes: bool,

    /// Print one line of JSON for each nmethod
    #[arg(long, group = "form")]
    json: bool,

    /// The JDK that wrote the nmethods, 8 to 25 [default: as the file says]
    #[arg(long, value_name = "N")]
    jdk: Option<u32>,

    /// Whose register names to use: x86_64 or aarch64 [default: as the file says]
    #[arg(long, value_name = "NAME")]
    arch: Option<String>,
}

/// Output is handed on in pieces of about this size, which stay in the processor's cache.
const CHUNK: usize = 1 << 16;

pub fn run(args: Args) -> Result<()> {
    let path = if args.input.is_dir() { args.input.join(Capture::DEBUG_INFO) } else { args.input.clone() };
    let bytes = dumps::read(&path)?;
    let in_file = |why: String| anyhow!("{}: {why}", path.display());
    ensure!(!bytes.starts_with(b"\x7fELF"), in_file("to get a core file's nmethods, use core --nmethods".to_owned()));
    match Dump::parse(&bytes, args.jdk, args.arch.as_deref()) {
        Ok(dump) => print(&args, &dump),
        Err(_) if String::from_utf8_lossy(&bytes).contains("\"registers\"") => {
            let DebugFile { name, info, .. } = DebugFile::parse(&bytes).map_err(in_file)?;
            print(&args, &Dump::of(&name, &info))
        }
        Err(why) => Err(in_file(why)),
    }
}

fn print(args: &Args, dump: &Dump<'_>) -> Result<()> {
    // Names have slashes between packages, and people type dots.
    let wanted = args.method.as_ref().map(|text| text.replace('/', "."));
    let is_wanted = |name: &str| wanted.as_ref().is_none_or(|wanted| name.replace('/', ".").contains(wanted));
    let (mut faults, mut has_shown) = (Faults::default(), false);
    output::print(|out| {
        let (mut text, mut lines) = (Vec::with_capacity(4 * CHUNK), LineWriter::default());
        for (index, name) in dump.names().enumerate().filter(|(_, name)| is_wanted(name)) {
            let written = match args.json {
                true => lines.write(dump, index, args.pc, &mut text),
                false => {
                    dump.nmethod(index).and_then(|it| args.write_text(&it, &mut text).map_err(|it| it.to_string()))
                }
            };
            written.unwrap_or_else(|why| faults.add(format!("nmethod {index} ({name}): {why}")));
            has_shown |= !text.is_empty();
            if text.len() >= CHUNK {
                out.write_all(&text)?;
                text.clear();
            }
        }
        Ok(out.write_all(&text)?)
    })?;
    faults.finish(&args.input)?;
    ensure!(has_shown || args.method.is_none() && args.pc.is_none(), "no nmethod matches; --list shows what there is");
    Ok(())
}

impl Args {
    /// Writes the sites up to the first that does not decode.
    fn write_text(&self, nmethod: &Nmethod, out: &mut Vec<u8>) -> Result<(), DecodeError> {
        let info = &nmethod.info;
        let descs: Vec<_> = info.pc_descs()?.filter(|desc| self.pc.is_none_or(|pc| pc == desc.pc.0)).collect();
        if self.pc.is_some() && descs.is_empty() {
            return Ok(());
        }
        let (mut site, mut sites, mut scopes, mut objects) = (Site::default(), String::new(), 0, 0);
        let decoded = descs.iter().try_for_each(|&desc| {
            if self.bytes {
                let mut events = Vec::new();
                let decoded = info.decode_into(desc, &mut site, &mut events);
                write_reads(info, desc, &events, &mut sites);
                decoded?;
            } else {
                info.decode_into(desc, &mut site, &mut ())?;
                if !self.list {
                    info.write_site(&site, &mut sites);
                }
            }
            (scopes, objects) = (scopes + site.scopes.len(), objects + site.objects.len());
            if sites.len() > MAX_TEXT { Err(DecodeError::TextTooLong(MAX_TEXT >> 20)) } else { Ok(()) }
        });
        let compiler = match nmethod.level {
            0 => String::new(),
            level => format!("{} level {level}, ", if level == 4 { "C2" } else { "C1" }),
        };
        let osr = if nmethod.entry_bci < 0 { String::new() } else { format!("OSR at bci {}, ", nmethod.entry_bci) };
        let counts = format!("PcDescs {}, scopes {scopes}, pool objects {objects}", descs.len());
        let gap = if self.list { "" } else { "\n" };
        let _ = write!(out, "nmethod {}: {compiler}{osr}{counts}\n{sites}{gap}", nmethod.name);
        decoded
    }
}

/// One line for each number that the decoder read: its offset, its bytes, what it belongs to and what it says.
fn write_reads(info: &DebugInfo, desc: PcDesc, events: &[DecodeEvent], out: &mut String) {
    let PcDesc { pc, scope_offset, object_pool_offset, flags } = desc;
    *out +=
        &format!("PcDesc pc {pc}: scope at {scope_offset:#x}, pool at {object_pool_offset:#x}, flags {}\n", flags.0);
    for event in events {
        if let DecodeEvent::Read { bytes, slot, meaning, .. } = event {
            let hex: String = info.scopes_data[bytes.clone()].iter().map(|byte| format!("{byte:02x} ")).collect();
            *out += &format!("  {:#06x}  {hex:16}{:22} {}\n", bytes.start, slot.to_string(), info.explain(*meaning));
        }
    }
}
