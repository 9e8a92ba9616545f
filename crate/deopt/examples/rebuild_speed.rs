//! Times the decoding and rebuilding of records of four inlined frames, and prints the nanoseconds for one.

use std::hint::black_box;
use std::time::Instant;

use debuginfo::{
    Location, LocationType, MethodName, Pc, PcFlags, Recorder, RegisterSet, SaveArea, ScopeDesc, ScopeValue, Site,
};
use deopt::layout::{SUMATRA_SLOTS, record};
use deopt::{Buffer, Frames, Header, Rebuilder, SaveCounts, SymbolicHeap};

const SITES: u32 = 16;

/// Each frame has six locals (two references, two ints and a long) and two stack slots.
fn site(pc: Pc, recorder: &mut Recorder) -> Site {
    let registers = RegisterSet::hsail();
    let at = |area, index, ty| ScopeValue::Location(Location::register(registers.saved_in(area, index).unwrap(), ty));
    let scope = |depth: u32| {
        let int = |index| at(SaveArea::S, 4 * depth + index, LocationType::Normal);
        let oop = |index| at(SaveArea::D, 3 * depth + index, LocationType::Oop);
        let long = ScopeValue::Location(Location::stack(8 * depth, LocationType::Lng));
        ScopeDesc {
            method: recorder.method(MethodName::new("Kernel", &format!("level{depth}"), "()V")),
            bci: pc.0,
            locals: vec![oop(0), oop(1), int(0), int(1), ScopeValue::FILLER, long],
            stack: vec![oop(2), int(2)],
            monitors: Vec::new(),
        }
    };
    Site { pc, flags: PcFlags::REEXECUTE, objects: Vec::new(), scopes: (0..4).map(scope).collect() }
}

fn main() {
    let mut recorder = Recorder::new(RegisterSet::hsail());
    for pc in 0..SITES {
        let site = site(Pc(pc as i32), &mut recorder);
        recorder.record(&site);
    }
    let info = recorder.finish(SITES);

    let counts = SaveCounts { s: 16, d: 12, stack: 4 };
    let header = Header { next_index: SUMATRA_SLOTS, ..Header::new(counts, SUMATRA_SLOTS, 0, 0) };
    let mut bytes = header.to_bytes().to_vec();
    for workitem in 0..SUMATRA_SLOTS {
        bytes.extend([workitem, u32::MAX, workitem % SITES, counts.word()].map(u32::to_le_bytes).as_flattened());
        bytes.extend((record::SAVE_AREA..counts.span()).map(|index| index as u8));
    }

    // Each round starts with no plans, as a new kernel does.
    let round = |_| {
        let start = Instant::now();
        let (mut rebuilder, mut frames) = (Rebuilder::new(info.clone()), Frames::default());
        for record in Buffer::parse(black_box(&bytes)).unwrap().records() {
            let record = record.unwrap();
            let plan = rebuilder.plan(record.pc, &mut (), &mut ()).unwrap();
            plan.rebuild(&record, &mut SymbolicHeap::default(), &mut frames, &mut ()).unwrap();
            black_box(&frames);
        }
        start.elapsed()
    };
    let mut times: Vec<_> = (0..51).map(round).collect();
    times.sort();
    println!("{} ns", times[times.len() / 2].as_nanos() / u128::from(SUMATRA_SLOTS));
}
