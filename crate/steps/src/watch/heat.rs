//! The built-in probe's heat map, for drawing.

use engine::{Accesses, HeatMap, Race};

use crate::view::ArrayHeat;
use crate::words::count;

pub fn view(accesses: &Accesses) -> Vec<ArrayHeat> {
    let HeatMap { arrays, more_arrays, dropped } = HeatMap::of(accesses);
    let mut arrays: Vec<_> = arrays.into_iter().map(array_view).collect();
    if let Some(last) = arrays.last_mut() {
        last.notes.extend((more_arrays > 0).then(|| format!("Not drawn: {}.", count(more_arrays, "more array"))));
        last.notes.extend((dropped > 0).then(|| format!("The probe's log was full, and lacks {dropped} accesses.")));
    }
    arrays
}

fn array_view(array: engine::ArrayHeat) -> ArrayHeat {
    let engine::ArrayHeat { name, elements_per_cell, reads, writes, raced_elements, races } = array;
    let note = |&Race { index, writer, other, other_writes }: &Race| {
        let verb = if other_writes { "writes" } else { "reads" };
        format!("Data race: work-item {writer} writes element {index}, and work-item {other} {verb} it.")
    };
    let more =
        (raced_elements > races.len()).then(|| format!("There are races on {}.", count(raced_elements, "element")));
    let raced_cells = races.iter().map(|race| race.index as u32 / elements_per_cell).collect();
    ArrayHeat {
        name,
        elements_per_cell,
        reads,
        writes,
        raced_cells,
        notes: races.iter().map(note).chain(more).collect(),
    }
}
