//! Takes class files apart into the tables that `src/layout.rs` describes.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;
use std::{fs, io};

use crate::layout::{Entry, HEADER_SIZE, UTF8_TAG, constant_size, constant_slots, push_shifted, u16_at};

#[derive(Default)]
pub struct Packer {
    numbers: HashMap<Vec<u8>, u16>,
    names: Vec<u8>,
    texts: Vec<u8>,
    uses: Vec<u8>,
    pools: Vec<u8>,
    bodies: Vec<u8>,
    entries: Vec<Entry>,
}

fn append(table: &mut Vec<u8>, bytes: &[u8]) -> Range<u32> {
    let start = table.len() as u32;
    table.extend_from_slice(bytes);
    start..table.len() as u32
}

impl Packer {
    pub fn add(&mut self, name: &str, class: &[u8]) {
        let (first_new_text, uses) = (self.next_number(), self.uses.len() as u32);
        let (header, mut rest) = class.split_at(HEADER_SIZE);
        let mut pool = header.to_vec();
        let mut index = 1;
        while index < u16_at(header, HEADER_SIZE - 2) {
            let constant;
            (constant, rest) = rest.split_at(constant_size(rest));
            if constant[0] == UTF8_TAG {
                pool.push(UTF8_TAG);
                self.use_text(constant);
            } else {
                push_shifted(&mut pool, constant, index.wrapping_neg());
            }
            index += constant_slots(constant[0]);
        }
        self.entries.push(Entry {
            name: append(&mut self.names, name.as_bytes()),
            first_new_text,
            uses,
            pool: append(&mut self.pools, &pool),
            body: append(&mut self.bodies, rest),
        });
    }

    fn next_number(&self) -> u16 {
        u16::try_from(self.numbers.len() + 1).expect("the library has fewer than 65,536 texts")
    }

    fn use_text(&mut self, constant: &[u8]) {
        let known = self.numbers.get(constant).copied();
        if known.is_none() {
            self.numbers.insert(constant.to_vec(), self.next_number());
            self.texts.extend_from_slice(constant);
        }
        self.uses.extend(known.unwrap_or(0).to_be_bytes());
    }

    /// Writes the tables, and the entries sorted by name as a Rust array.
    pub fn write(mut self, out: &Path) -> io::Result<()> {
        self.entries.sort_by_key(|entry| &self.names[entry.name.start as usize..entry.name.end as usize]);
        fs::write(out.join("entries.rs"), format!("&{:?}", self.entries))?;
        let tables = [self.names, self.texts, self.uses, self.pools, self.bodies];
        let files = ["names.txt", "texts.bin", "uses.bin", "pools.bin", "bodies.bin"];
        files.into_iter().zip(tables).try_for_each(|(file, table)| fs::write(out.join(file), table))
    }
}
