//! `deoptscope dwarf`.

mod json;
mod text;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use capture::Capture;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use deopt::Buffer;
use dwarf::{Block, Filter, Numbering, Object, Overrides, Reader, Space, State, Variable, parse_number};

use crate::{dumps, output};

/// List a GPU object's variables with their address spaces, and read their values from saved state
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deoptscope dwarf kernel.hsaco --name pG
  deoptscope dwarf kernel.cubin --pc 0x140
  deoptscope dwarf kernel.o --state wave.json --steps
  deoptscope dwarf captures/1 --workitem 37")]
pub struct Args {
    /// An amdgcn .o or .hsaco, a cubin, a kernel.elf, or a capture folder, which is then the state too
    object: PathBuf,

    /// Only variables with this name
    #[arg(long)]
    name: Option<String>,

    /// Only variables of this function, inlined or not
    #[arg(long, value_name = "NAME")]
    function: Option<String>,

    /// Only variables in scope at this address [default: the state's pc]
    #[arg(long, value_name = "ADDRESS", value_parser = parse_number)]
    pc: Option<u64>,

    /// Print values from a JSON file of pc, lane, registers and memory, or from a capture folder
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,

    /// The work-item whose record in the capture is the state [default: the first record's]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    workitem: Option<i32>,

    /// Show each step of the expressions' stack machine
    #[arg(long, conflicts_with = "json")]
    steps: bool,

    /// What the numbers of spaces mean [default: by the producer]
    #[arg(long, value_parser = PossibleValuesParser::new(Numbering::ALL.map(Numbering::name)).try_map(|name| name.parse::<Numbering>()))]
    numbering: Option<Numbering>,

    /// Whether `litN, swap, xderef` only names a space, or loads [default: tag for clang, else load]
    #[arg(long, value_parser = PossibleValuesParser::new(["tag", "load"]).map(|reading| reading == "tag"))]
    xderef: Option<bool>,

    /// Lanes in a wave [default: from the object's metadata]
    #[arg(long, value_name = "LANES", value_parser = PossibleValuesParser::new(["32", "64"]).try_map(|lanes| lanes.parse::<u32>()))]
    wave_size: Option<u32>,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// What is to be printed.
struct Listing<'a> {
    object: &'a Object<'a>,
    reader: &'a Reader<'a>,
    filter: Filter<'a>,
    state: Option<State<'a>>,
}

impl<'a> Listing<'a> {
    /// Visits the wanted variables. One that is asked for by name is listed even where it is out of scope.
    fn each(&self, mut visit: impl FnMut(&Variable<'a>) -> Result<()>) -> Result<usize> {
        let mut count = 0;
        let falls_back = self.state.is_some() && (self.filter.name.is_some() || self.filter.function.is_some());
        for filter in [self.filter].into_iter().chain(falls_back.then_some(Filter { pc: None, ..self.filter })) {
            if count == 0 {
                self.reader.variables(filter, |variable| {
                    count += 1;
                    visit(variable)
                })?;
            }
        }
        Ok(count)
    }
}

pub fn run(args: Args) -> Result<()> {
    let state_path = args.state.as_deref().or(args.object.is_dir().then_some(&args.object));
    let capture = state_path.filter(|path| path.is_dir()).map(dumps::read_capture).transpose()?;
    ensure!(capture.is_some() || args.workitem.is_none(), "--workitem needs a capture folder");
    ensure!(state_path.is_some() || !args.steps, "--steps needs --state");
    let path = if args.object.is_dir() { args.object.join("kernel.elf") } else { args.object.clone() };
    let (bytes, name) = (dumps::read(&path)?, || path.display().to_string());
    let object = Object::parse(&bytes).with_context(name)?;
    let overrides = Overrides { numbering: args.numbering, xderef_is_tag: args.xderef, wave_size: args.wave_size };
    let reader = Reader::new(&object, overrides).with_context(name)?;

    let load = |path: &Path| {
        let mut state = match &capture {
            Some(capture) => state_of_capture(capture, args.workitem),
            None => State::from_json(&dumps::read(path)?, reader.target()).map_err(Into::into),
        }
        .with_context(|| path.display().to_string())?;
        state.pc = args.pc.or(state.pc);
        reader.complete(&mut state);
        anyhow::Ok(state)
    };
    let state = state_path.map(load).transpose()?;
    let pc = state.as_ref().map_or(args.pc, |state| state.pc);
    let filter = Filter { name: args.name.as_deref(), function: args.function.as_deref(), pc };
    let listing = Listing { object: &object, reader: &reader, filter, state };
    let printed =
        output::print(
            |out| if args.json { json::print(&listing, out) } else { text::print(&listing, args.steps, out) },
        );
    printed.map_err(|error| if error.is::<dwarf::Error>() { error.context(name()) } else { error })
}

fn state_of_capture(capture: &Capture, workitem: Option<i32>) -> Result<State<'_>> {
    let is_wanted =
        |record: &deopt::Record| workitem.is_none_or(|it| it == capture.debug.workitems.value_of(record.workitem));
    let record = Buffer::parse(&capture.buffer)?.records().find(|record| record.as_ref().map_or(true, is_wanted));
    let which = workitem.map(|workitem| format!(" of work-item {workitem}")).unwrap_or_default();
    let record = record.ok_or_else(|| anyhow!("the buffer has no record{which}; `deoptscope decode` lists them"))??;
    let mut state = State::of_record(&record, &capture.debug.info.registers);
    let mut heap = &capture.heap[..];
    for segment in capture.debug.heap.iter().flat_map(|layout| &layout.segments) {
        let bytes = heap.split_off(..segment.size as usize).unwrap_or_default().into();
        state.memory.push(Block { space: Space::Global, address: segment.address, bytes });
    }
    Ok(state)
}
