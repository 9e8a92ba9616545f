//! Decodes a raw deopt buffer into its header and records. See [`crate::layout`] for the bytes.

use std::ops::Range;

use debuginfo::{Observer, Pc, Place, SaveArea};

use crate::layout::{header, record};
use crate::{Access, ActionAndReason, Event, RecordField, SaveCounts, Saved, SavedState, Unsaved};

/// A fault in a buffer, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("deopt buffer, byte {offset:#x}: {kind}")]
pub struct BufferError {
    pub offset: usize,
    pub kind: BufferErrorKind,
}

/// What is wrong with a buffer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BufferErrorKind {
    #[error("{what} needs {needed} bytes but {left} remain; the buffer is truncated, so dump all of it again")]
    Truncated { what: &'static str, needed: usize, left: usize },
    #[error("{field} is {value}, which cannot be; is this a deopt buffer in Sumatra's final layout?")]
    BadHeader { field: &'static str, value: i32 },
    #[error("a record of {} s registers, {} d registers and {} stack words takes {} bytes, but the span is {span}",
        .counts.s, .counts.d, .counts.stack, .counts.span())]
    BadCounts { counts: SaveCounts, span: usize },
    #[error("overflow: {claimed} work-items claimed {slots} slots, and those that found none{} lost their state",
        .workitem.map(|id| format!(", such as work-item {id},")).unwrap_or_default())]
    Overflow { claimed: u32, slots: u32, workitem: Option<i32> },
    #[error("{:#010x} is no known action and reason", .0.0)]
    UnknownActionAndReason(ActionAndReason),
}

fn take<'a>(bytes: &'a [u8], start: usize, needed: usize, what: &'static str) -> Result<&'a [u8], BufferError> {
    let rest = bytes.get(start..).unwrap_or_default();
    let kind = BufferErrorKind::Truncated { what, needed, left: rest.len() };
    rest.get(..needed).ok_or(BufferError { offset: start, kind })
}

fn array_at<const N: usize>(bytes: &[u8], offset: usize) -> [u8; N] {
    *bytes[offset..].first_chunk().expect("the length was checked")
}

/// The fields of a buffer's header that deoptimization uses.
#[derive(Copy, Clone, Debug, Default, PartialEq, Eq)]
pub struct Header {
    /// The address of the safepoint flag.
    pub notice_safepoints: u64,
    pub deopt_occurred: i32,
    pub next_index: u32,
    pub num_slots: u32,
    pub span: u32,
    pub work_index: u32,
    /// The address of the never-ran array.
    pub never_ran_array: u64,
}

impl Header {
    /// The header with which a dispatch starts.
    pub fn new(counts: SaveCounts, num_slots: u32, notice_safepoints: u64, never_ran_array: u64) -> Header {
        Header { notice_safepoints, num_slots, span: counts.span() as u32, never_ran_array, ..Header::default() }
    }

    /// The header's bytes. Fields that this type lacks are zero.
    pub fn to_bytes(self) -> [u8; header::SIZE] {
        let mut bytes = [0; header::SIZE];
        let mut put = |offset: usize, field: &[u8]| bytes[offset..][..field.len()].copy_from_slice(field);
        put(header::NOTICE_SAFEPOINTS, &self.notice_safepoints.to_le_bytes());
        put(header::DEOPT_OCCURRED, &self.deopt_occurred.to_le_bytes());
        put(header::NEXT_INDEX, &self.next_index.to_le_bytes());
        put(header::NUM_SLOTS, &self.num_slots.to_le_bytes());
        put(header::SPAN, &self.span.to_le_bytes());
        put(header::WORK_INDEX, &self.work_index.to_le_bytes());
        put(header::NEVER_RAN_ARRAY, &self.never_ran_array.to_le_bytes());
        bytes
    }

    /// Reads the header at the start of `buffer`.
    pub fn parse(buffer: &[u8]) -> Result<Header, BufferError> {
        let bytes = take(buffer, 0, header::SIZE, "the header")?;
        let int = |offset| i32::from_le_bytes(array_at(bytes, offset));
        let checked = |offset, field, is_sane: fn(i32) -> bool| match int(offset) {
            value if is_sane(value) => Ok(value as u32),
            value => Err(BufferError { offset, kind: BufferErrorKind::BadHeader { field, value } }),
        };
        Ok(Header {
            notice_safepoints: u64::from_le_bytes(array_at(bytes, header::NOTICE_SAFEPOINTS)),
            deopt_occurred: checked(header::DEOPT_OCCURRED, "_deopt_occurred", |value| value <= 1)? as i32,
            next_index: checked(header::NEXT_INDEX, "_deopt_next_index", |value| value >= 0)?,
            num_slots: checked(header::NUM_SLOTS, "_num_slots", |value| value >= 0)?,
            span: checked(header::SPAN, "_deopt_span", |value| (16..1 << 20).contains(&value) && value % 4 == 0)?,
            work_index: int(header::WORK_INDEX) as u32,
            never_ran_array: u64::from_le_bytes(array_at(bytes, header::NEVER_RAN_ARRAY)),
        })
    }

    /// How many slots hold a record.
    pub fn record_count(self) -> u32 {
        self.next_index.min(self.num_slots)
    }

    /// Where a slot is in the buffer.
    pub fn slot_bytes(self, slot: u32) -> Range<usize> {
        let start = |slot: usize| slot.saturating_mul(self.span as usize).saturating_add(header::SIZE);
        start(slot as usize)..start(slot as usize + 1)
    }

    /// How many bytes the header and the records take. The unclaimed slots after them mean nothing.
    pub fn used_size(self) -> usize {
        self.slot_bytes(self.record_count()).start
    }

    /// The error to report if some work-item found no slot. The records are whole all the same.
    pub fn overflow(self) -> Option<BufferError> {
        let workitem = (self.deopt_occurred < 0).then_some(!self.deopt_occurred);
        let kind = BufferErrorKind::Overflow { claimed: self.next_index, slots: self.num_slots, workitem };
        let offset = if workitem.is_some() { header::DEOPT_OCCURRED } else { header::NEXT_INDEX };
        (workitem.is_some() || self.next_index > self.num_slots).then_some(BufferError { offset, kind })
    }
}

/// A buffer whose header has been read.
#[derive(Copy, Clone, Debug)]
pub struct Buffer<'a> {
    pub header: Header,
    bytes: &'a [u8],
}

impl<'a> Buffer<'a> {
    /// Reads the header. `bytes` may go on past the buffer's end.
    pub fn parse(bytes: &'a [u8]) -> Result<Buffer<'a>, BufferError> {
        Ok(Buffer { header: Header::parse(bytes)?, bytes })
    }

    /// The record in `slot`.
    #[inline]
    pub fn record(&self, slot: u32, observer: &mut impl Observer<Event>) -> Result<Record<'a>, BufferError> {
        let offset = self.header.slot_bytes(slot).start;
        Record::parse(take(self.bytes, offset, self.header.span as usize, "a record")?, offset, observer)
    }

    /// The records in slot order, which is not work-item order. The first that is cut short is the last item.
    pub fn records(&self) -> impl Iterator<Item = Result<Record<'a>, BufferError>> + use<'a> {
        let whole = (self.bytes.len() - header::SIZE) / self.header.span as usize;
        let buffer = *self;
        (0..self.header.record_count()).take(whole + 1).map(move |slot| buffer.record(slot, &mut ()))
    }
}

/// One work-item's saved state.
#[derive(Copy, Clone, Debug)]
pub struct Record<'a> {
    /// Where the record starts in its buffer.
    pub offset: usize,
    /// The grid id.
    pub workitem: i32,
    pub action_and_reason: ActionAndReason,
    pub pc: Pc,
    pub counts: SaveCounts,
    bytes: &'a [u8],
}

impl<'a> Record<'a> {
    /// Decodes one slot's `bytes`, which lie at `offset` in their buffer or are a copy of those that do.
    #[inline]
    pub fn parse(bytes: &'a [u8], offset: usize, observer: &mut impl Observer<Event>) -> Result<Self, BufferError> {
        take(bytes, 0, record::SAVE_AREA, "a record").map_err(|error| BufferError { offset, ..error })?;
        let mut word = |field, at: usize| {
            let value = i32::from_le_bytes(array_at(bytes, at));
            observer.observe(|| Event::Record { field, bytes: offset + at..offset + at + 4, value });
            value
        };
        let workitem = word(RecordField::Workitem, record::WORKITEM);
        let action_and_reason = ActionAndReason(word(RecordField::ActionAndReason, record::ACTION_AND_REASON));
        let pc = Pc(word(RecordField::Pc, record::PC));
        let counts = SaveCounts::from_word(word(RecordField::Counts, record::COUNTS) as u32);
        if counts.span() > bytes.len() {
            let kind = BufferErrorKind::BadCounts { counts, span: bytes.len() };
            return Err(BufferError { offset: offset + record::COUNTS, kind });
        }
        Ok(Record { offset, workitem, action_and_reason, pc, counts, bytes })
    }

    /// The whole slot.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The action and the reason, if both are known.
    pub fn request(&self) -> Result<(crate::Action, crate::Reason), BufferError> {
        let word = self.action_and_reason;
        let kind = BufferErrorKind::UnknownActionAndReason(word);
        word.action().zip(word.reason()).ok_or(BufferError { offset: self.offset + record::ACTION_AND_REASON, kind })
    }

    /// The 4-byte registers. Those that the site does not name hold rubbish.
    pub fn s_registers(&self) -> impl Iterator<Item = u32> + use<'a> {
        let area = &self.bytes[self.counts.s_offset(0)..self.counts.d_offset(0)];
        area.as_chunks().0.iter().copied().map(u32::from_le_bytes)
    }

    /// The 8-byte registers.
    pub fn d_registers(&self) -> impl Iterator<Item = u64> + use<'a> {
        self.words(self.counts.d_offset(0)..self.counts.stack_offset(0))
    }

    /// The words of the spill segment, lowest address first.
    pub fn stack_words(&self) -> impl Iterator<Item = u64> + use<'a> {
        self.words(self.counts.stack_offset(0)..self.counts.span())
    }

    fn words(&self, range: Range<usize>) -> impl Iterator<Item = u64> + use<'a> {
        self.bytes[range].as_chunks().0.iter().copied().map(u64::from_le_bytes)
    }

    /// Where this record keeps the bytes of `access`, from the start of the buffer.
    #[inline]
    pub fn offset_of(&self, access: Access) -> Result<usize, Unsaved> {
        let counts = self.counts;
        let within = match (access.location.place, access.slot) {
            (Place::Stack(byte), _) => {
                let fits = u64::from(byte) + u64::from(access.size()) <= 8 * u64::from(counts.stack);
                fits.then(|| counts.stack_offset(byte))
            }
            (Place::Register(_), None) => return Err(Unsaved::NeverSaved),
            (Place::Register(_), Some(slot)) if slot.area.size() < access.size() => return Err(Unsaved::TooNarrow),
            (Place::Register(_), Some(slot)) => match slot.area {
                SaveArea::S => (slot.index < counts.s.into()).then(|| counts.s_offset(slot.index)),
                SaveArea::D => (slot.index < counts.d.into()).then(|| counts.d_offset(slot.index)),
            },
        };
        within.map(|at| self.offset + at).ok_or(Unsaved::OutsideSaveArea { record: self.offset, counts })
    }
}

impl SavedState for Record<'_> {
    #[inline]
    fn read(&self, access: Access) -> Result<Saved, Unsaved> {
        let at = self.offset_of(access)?;
        let bits = match access.size() {
            4 => u32::from_le_bytes(array_at(self.bytes, at - self.offset)).into(),
            _ => u64::from_le_bytes(array_at(self.bytes, at - self.offset)),
        };
        Ok(Saved { bits, at: at as u64 })
    }
}
