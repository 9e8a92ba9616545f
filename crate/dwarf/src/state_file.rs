//! The JSON form of a [`State`], which docs/dwarf.md describes.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};

use crate::{Block, Contents, Error, Register, Space, State, Target};

/// A decimal or `0x` integer. A negative one gives its two's complement.
pub fn parse_number(text: &str) -> Result<u64, String> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let hex = digits.strip_prefix("0x").or_else(|| digits.strip_prefix("0X"));
    let magnitude = u64::from_str_radix(hex.unwrap_or(digits), if hex.is_some() { 16 } else { 10 });
    let magnitude = magnitude.map_err(|_| format!("{text:?} is not a 64-bit number such as 64 or 0x40"))?;
    Ok(if text.starts_with('-') { magnitude.wrapping_neg() } else { magnitude })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StateFile {
    pc: Option<Number>,
    lane: Option<Number>,
    #[serde(default)]
    registers: BTreeMap<String, Contents>,
    #[serde(default)]
    memory: Vec<Block<'static>>,
    #[serde(default)]
    apertures: BTreeMap<SpaceName, Number>,
    #[serde(default)]
    addresses: BTreeMap<String, Number>,
}

#[derive(Deserialize)]
#[serde(try_from = "Contents")]
struct Number(u64);

impl TryFrom<Contents> for Number {
    type Error = &'static str;

    fn try_from(contents: Contents) -> Result<Number, Self::Error> {
        if let Contents::One(bits) = contents { Ok(Number(bits)) } else { Err("expected a number, not a list") }
    }
}

#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "String")]
struct SpaceName(Space);

impl TryFrom<String> for SpaceName {
    type Error = String;

    fn try_from(name: String) -> Result<SpaceName, String> {
        name.parse().map(SpaceName)
    }
}

impl<'de> Deserialize<'de> for Contents {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Contents, D::Error> {
        deserializer.deserialize_any(ContentsVisitor)
    }
}

struct ContentsVisitor;

impl<'de> Visitor<'de> for ContentsVisitor {
    type Value = Contents;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an integer, or a string such as \"0x40\"")
    }

    fn visit_u64<E>(self, value: u64) -> Result<Contents, E> {
        Ok(Contents::One(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Contents, E> {
        Ok(Contents::One(value as u64))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Contents, E> {
        parse_number(text).map(Contents::One).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Contents, A::Error> {
        let lanes = std::iter::from_fn(|| items.next_element::<Number>().transpose());
        lanes.map(|lane| Ok(lane?.0)).collect::<Result<_, _>>().map(Contents::Lanes)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BlockFile {
    space: SpaceName,
    address: Number,
    bytes: Option<String>,
    u32: Option<Vec<Number>>,
    u64: Option<Vec<Number>>,
    f32: Option<Vec<f32>>,
    f64: Option<Vec<f64>>,
}

fn from_hex(text: &str) -> Result<Vec<u8>, String> {
    let byte =
        |pair: &[u8]| Some((char::from(pair[0]).to_digit(16)? << 4 | char::from(*pair.get(1)?).to_digit(16)?) as u8);
    let pairs = text.split_whitespace().flat_map(|word| word.as_bytes().chunks(2));
    pairs
        .map(byte)
        .collect::<Option<_>>()
        .ok_or_else(|| "\"bytes\" must be pairs of hex digits, such as \"2a 00\"".to_owned())
}

fn fits_32_bits(bits: u64) -> bool {
    u32::try_from(bits).is_ok() || i32::try_from(bits as i64).is_ok()
}

fn from_words(words: Vec<Number>) -> Result<Vec<u8>, String> {
    match words.iter().find(|word| !fits_32_bits(word.0)) {
        Some(word) => Err(format!("{:#x} does not fit \"u32\"", word.0)),
        None => Ok(words.iter().flat_map(|word| (word.0 as u32).to_le_bytes()).collect()),
    }
}

impl<'de> Deserialize<'de> for Block<'static> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let block = BlockFile::deserialize(deserializer)?;
        if block.space.0 == Space::Generic {
            return Err(de::Error::custom(
                "generic memory is a view of other spaces; give their blocks and \"apertures\"",
            ));
        }
        let forms = [
            block.bytes.as_deref().map(from_hex),
            block.u32.map(from_words),
            block.u64.map(|words| Ok(words.iter().flat_map(|word| word.0.to_le_bytes()).collect())),
            block.f32.map(|reals| Ok(reals.iter().flat_map(|real| real.to_le_bytes()).collect())),
            block.f64.map(|reals| Ok(reals.iter().flat_map(|real| real.to_le_bytes()).collect())),
        ];
        let mut given = forms.into_iter().flatten();
        let (Some(bytes), None) = (given.next(), given.next()) else {
            return Err(de::Error::custom(
                "a block needs exactly one of \"bytes\", \"u32\", \"u64\", \"f32\" and \"f64\"",
            ));
        };
        Ok(Block { space: block.space.0, address: block.address.0, bytes: bytes.map_err(de::Error::custom)?.into() })
    }
}

impl State<'static> {
    /// Reads a state file for `target`.
    pub fn from_json(bytes: &[u8], target: &Target) -> Result<State<'static>, Error> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let file: StateFile = serde_json::from_slice(bytes).map_err(|error| Error::Text(error.to_string()))?;
        let lane = file.lane.map_or(0, |lane| lane.0);
        if lane >= target.wave_size.into() {
            return Err(Error::Text(format!("\"lane\" is {lane}, but a wave has {} lanes", target.wave_size)));
        }
        let mut registers = BTreeMap::new();
        for (name, contents) in file.registers {
            let Some(register) = Register::named(&name, target) else {
                let examples = ["SGPR33 or VGPR0", "%r1 or R4", "$s0 or $d1", "reg6"][target.machine as usize];
                return Err(Error::Text(format!("\"registers\" has {name:?}, but names here are like {examples}")));
            };
            let values = match &contents {
                Contents::One(bits) => std::slice::from_ref(bits),
                Contents::Lanes(lanes) => lanes,
            };
            if let Some(bits) = values.iter().find(|&&bits| register.size(target) == 4 && !fits_32_bits(bits)) {
                return Err(Error::Text(format!("{name} has 32 bits, and {bits:#x} does not fit")));
            }
            registers.insert(register.name(target), contents);
        }
        Ok(State {
            pc: file.pc.map(|pc| pc.0),
            lane: lane as u32,
            registers,
            memory: file.memory,
            apertures: file.apertures.into_iter().map(|(space, base)| (space.0, base.0)).collect(),
            addresses: file.addresses.into_iter().map(|(name, address)| (name, address.0)).collect(),
        })
    }
}

impl State<'_> {
    /// The state as a file, with one register or block to a line.
    pub fn to_json(&self) -> String {
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        let hex = |number: &u64| format!("\"{number:#x}\"");
        let register = |(name, contents): (&String, &Contents)| match contents {
            Contents::One(bits) => format!("{}: {}", quoted(name), hex(bits)),
            Contents::Lanes(lanes) => {
                format!("{}: [{}]", quoted(name), lanes.iter().map(hex).collect::<Vec<_>>().join(", "))
            }
        };
        let block = |Block { space, address, bytes }: &Block| {
            let bytes: Vec<_> = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
            format!(r#"{{"space": "{}", "address": {}, "bytes": "{}"}}"#, space.name(), hex(address), bytes.join(" "))
        };
        let named = |name: &str, number| format!("{}: {}", quoted(name), hex(number));
        let groups: [(_, Vec<String>, _); 4] = [
            ("\"registers\": {", self.registers.iter().map(register).collect(), '}'),
            ("\"apertures\": {", self.apertures.iter().map(|(space, base)| named(&space.name(), base)).collect(), '}'),
            ("\"addresses\": {", self.addresses.iter().map(|(name, address)| named(name, address)).collect(), '}'),
            ("\"memory\": [", self.memory.iter().map(block).collect(), ']'),
        ];
        let groups = groups.iter().filter(|(_, items, _)| !items.is_empty());
        let groups = groups.map(|(open, items, close)| format!("{open}\n    {}\n  {close}", items.join(",\n    ")));
        let scalars = self.pc.iter().map(|pc| named("pc", pc)).chain([format!("\"lane\": {}", self.lane)]);
        format!("{{\n  {}\n}}\n", scalars.chain(groups).collect::<Vec<_>>().join(",\n  "))
    }
}
