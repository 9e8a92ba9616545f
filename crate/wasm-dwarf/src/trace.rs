//! Turns an evaluation into steps, and lays the spaces side by side with what each step read.

use std::collections::BTreeMap;
use std::ops::Range;

use dwarf::expression::{self, operations};
use dwarf::{Place, Shown, Space, State, Target};

use crate::view::{Column, Line, Operation, Step, Trace, Word};

const MAX_STEPS: usize = 300;
/// Of a large space, only the start and what was read are shown.
const LINES_OF_A_SPACE: usize = 12;
const LINE_SIZE: usize = 8;

pub struct Evaluated<'a> {
    pub expression: &'a [u8],
    pub target: Target,
    pub state: &'a State<'a>,
    pub steps: Vec<expression::Step>,
    pub place: Place,
    /// The variable's, in bytes.
    pub size: u64,
    pub value: Shown,
}

/// Memory that a step read.
struct Read {
    step: usize,
    space: Space,
    addresses: Range<u64>,
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" ")
}

pub fn trace(evaluated: &Evaluated) -> Trace {
    let Evaluated { expression, ref target, state, ref place, size, ref value, .. } = *evaluated;
    let ops = operations(expression, target);
    let (mut steps, mut reads) = (Vec::new(), Vec::new());
    let mut add = |operations, sentence, stack, read: Option<(Space, u64)>, size: u64| {
        let read = read.map(|(space, address)| state.resolve(space, address));
        reads.extend(read.map(|(space, start)| Read {
            step: steps.len(),
            space,
            addresses: start..start.saturating_add(size.min(256)),
        }));
        steps.push(Step { operations, sentence, stack });
    };
    for step in evaluated.steps.iter().take(MAX_STEPS) {
        let ran = (0..ops.len()).filter(|&index| step.bytes.contains(&ops[index].0.start)).collect();
        let stack = step.stack.iter().rev().map(|entry| entry.describe(target)).collect();
        let (loaded, size) = step.loaded.as_ref().map_or((None, 0), |(place, size)| (place.address(), *size));
        add(ran, step.sentence.clone(), stack, loaded, size);
    }
    let head = |value: &Shown| match value {
        Shown::Pointer { place, .. } => format!("the pointer {place}"),
        _ => value.to_string(),
    };
    let sentence = match value {
        Shown::Missing(why) => format!("There is no value: {why}."),
        _ => format!("Read the variable from {}. It holds {}.", place.describe(target), head(value)),
    };
    add(Vec::new(), sentence, Vec::new(), place.address(), size);
    let mut value = value;
    while let Shown::Pointer { place, address, target: Some(pointee) } = value {
        let sentence = match address {
            Some(_) => format!("The pointer's type gives its space. At {place} is {}.", head(pointee)),
            None => format!("The object was never allocated. Its pieces give {}.", head(pointee)),
        };
        add(Vec::new(), sentence, Vec::new(), *address, 4);
        value = pointee;
    }
    let operations = ops.into_iter().map(|(bytes, text)| Operation { bytes: hex(&expression[bytes]), text }).collect();
    Trace { operations, steps, spaces: columns(state, target, &reads) }
}

fn columns(state: &State, target: &Target, reads: &[Read]) -> Vec<Column> {
    let mut blocks: Vec<_> = state.memory.iter().collect();
    blocks.sort_by_key(|block| block.address);
    let mut spaces = BTreeMap::<Space, Vec<Line>>::new();
    for block in blocks {
        let lines = spaces.entry(block.space).or_default();
        let steps_in = |start: u64, bytes: &[u8]| {
            let overlaps = |read: &&Read| {
                read.addresses.start < start.saturating_add(bytes.len() as u64) && start < read.addresses.end
            };
            reads
                .iter()
                .filter(|read| read.space == block.space)
                .filter(overlaps)
                .map(|read| read.step)
                .collect::<Vec<_>>()
        };
        for (index, bytes) in block.bytes.chunks(LINE_SIZE).enumerate() {
            let address = block.address.wrapping_add((index * LINE_SIZE) as u64);
            if lines.len() < LINES_OF_A_SPACE || !steps_in(address, bytes).is_empty() {
                let word =
                    |(offset, bytes)| Word { bytes: hex(bytes), steps: steps_in(address.wrapping_add(offset), bytes) };
                lines.push(Line {
                    address: format!("{address:#x}"),
                    words: [0, 4].into_iter().zip(bytes.chunks(4)).map(word).collect(),
                });
            }
        }
    }
    let column = |(space, lines): (Space, Vec<Line>)| Column { name: target.space_name(space).into_owned(), lines };
    spaces.into_iter().filter(|(_, lines)| !lines.is_empty()).map(column).collect()
}
