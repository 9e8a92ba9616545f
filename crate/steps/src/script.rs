//! A story as it is written down: moments in order, and tables whose rows change from moment to moment.
//!
//! A fine step is one moment. A coarse step is a beat: a run of moments with a sentence of its own. Every row keeps
//! its history, so any step can be drawn without replaying the ones before it.

use std::ops::{Range, RangeInclusive};

use crate::view::{Editable, ObjectView, Phase, Row, RowState, Section, SourceLine, Way};

/// An index into [`Script::moments`].
pub type MomentId = usize;

/// An index into [`Script::ways`].
pub type WayId = u32;

/// The lines of code that a moment is at.
#[derive(Clone, Default)]
pub struct Spot {
    pub source: Option<SourceLine>,
    pub bytecode: Option<u32>,
    pub hsail: Option<u32>,
}

/// What a step says.
#[derive(Clone)]
pub struct Caption {
    /// Names the step within its phase.
    pub item: String,
    pub sentence: String,
    pub value: Option<WayId>,
}

pub struct Moment {
    pub phase: Phase,
    pub caption: Caption,
    pub alarm: bool,
    pub spot: Spot,
    /// The entry of the device's trace that has just been executed.
    pub executed: Option<usize>,
}

pub struct Beat {
    pub moments: RangeInclusive<MomentId>,
    pub caption: Caption,
    /// It touches too many rows for any to be worth marking.
    pub calm: bool,
}

#[derive(Copy, Clone, PartialEq)]
pub enum Pane {
    Registers,
    Buffer,
    Scopes,
    Frames,
}

#[derive(Copy, Clone, PartialEq)]
pub struct TableId(usize);

#[derive(Copy, Clone, PartialEq)]
pub struct RowId(usize);

/// The part of a row that changes.
#[derive(Clone, Default)]
pub struct Content {
    pub bytes: Vec<u8>,
    pub name: String,
    pub text: String,
    pub presence: Presence,
    /// The row has been overwritten, and no longer holds the value that was rebuilt into it.
    pub off_way: bool,
}

#[derive(Copy, Clone, Default, PartialEq)]
pub enum Presence {
    #[default]
    Pending,
    Filled,
    Gone,
}

/// Versions of something, each in force from its moment on.
struct History<T>(Vec<(MomentId, T)>);

impl<T> History<T> {
    fn at(&self, moment: MomentId) -> Option<&(MomentId, T)> {
        self.0[..self.0.partition_point(|(from, _)| *from <= moment)].last()
    }

    fn latest(&self) -> &T {
        &self.0.last().expect("a history starts with one version").1
    }
}

struct Table {
    pane: Pane,
    /// Title and note.
    heading: History<(String, String)>,
    shown: Range<MomentId>,
    /// The moment that is about the table as a whole.
    marked: Option<MomentId>,
    rows: Vec<RowId>,
}

struct Line {
    label: String,
    /// The flag says that the moment was about this row.
    history: History<(Content, bool)>,
    ways: Vec<WayId>,
    editable: Option<Editable>,
}

/// Everything that is written with `&mut self` happens at the latest moment.
#[derive(Default)]
pub struct Script {
    /// The phase of the moments to come.
    pub phase: Phase,
    /// The spot of the moments to come.
    pub spot: Spot,
    /// Some instructions have no moment.
    pub is_skimmed: bool,
    pub moments: Vec<Moment>,
    pub beats: Vec<Beat>,
    pub ways: Vec<Way>,
    tables: Vec<Table>,
    lines: Vec<Line>,
    objects: Vec<History<ObjectView>>,
}

impl Script {
    /// The latest moment.
    pub fn now(&self) -> MomentId {
        self.moments.len().saturating_sub(1)
    }

    /// Starts a moment.
    pub fn moment(&mut self, item: &str, sentence: String) -> &mut Moment {
        let caption = Caption { item: item.to_owned(), sentence, value: None };
        self.moments.push(Moment { phase: self.phase, caption, alarm: false, spot: self.spot.clone(), executed: None });
        let now = self.now();
        &mut self.moments[now]
    }

    /// The moments that no beat covers yet.
    pub fn open_moments(&self) -> Range<MomentId> {
        self.beats.last().map_or(0, |beat| beat.moments.end() + 1)..self.moments.len()
    }

    /// Replaces the sentence of the latest moment.
    pub fn reword(&mut self, sentence: String) {
        let now = self.now();
        self.moments[now].caption.sentence = sentence;
    }

    fn push_beat(&mut self, caption: Caption, calm: bool) {
        let open = self.open_moments();
        if !open.is_empty() {
            self.beats.push(Beat { moments: open.start..=open.end - 1, caption, calm });
        }
    }

    /// Makes a beat of the open moments, if there are any.
    pub fn beat(&mut self, item: &str, sentence: String) {
        self.push_beat(Caption { item: item.to_owned(), sentence, value: None }, false);
    }

    /// A beat that marks no row.
    pub fn calm_beat(&mut self, item: &str, sentence: String) {
        self.push_beat(Caption { item: item.to_owned(), sentence, value: None }, true);
    }

    /// A beat with the name of its first moment.
    pub fn beat_named_as_first(&mut self, sentence: String) {
        let item = self.moments[self.open_moments().start].caption.item.clone();
        self.beat(&item, sentence);
    }

    /// Makes a beat of the open moments that says what the last of them says.
    pub fn close(&mut self) {
        if let Some(last) = self.moments.last() {
            self.push_beat(last.caption.clone(), false);
        }
    }

    /// Starts a moment that also ends a beat.
    pub fn step(&mut self, item: &str, sentence: String) -> &mut Moment {
        self.moment(item, sentence);
        self.close();
        let now = self.now();
        &mut self.moments[now]
    }

    /// Ends the story with a diagnosis.
    pub fn alarm(&mut self, sentence: String) {
        self.step("diagnosis", sentence).alarm = true;
    }

    pub fn table(&mut self, pane: Pane, title: String, note: String) -> TableId {
        let heading = History(vec![(self.now(), (title, note))]);
        self.tables.push(Table { pane, heading, shown: self.now()..MomentId::MAX, marked: None, rows: Vec::new() });
        TableId(self.tables.len() - 1)
    }

    pub fn set_note(&mut self, table: TableId, note: String) {
        let (now, heading) = (self.now(), &mut self.tables[table.0].heading);
        heading.0.push((now, (heading.latest().0.clone(), note)));
    }

    /// Makes the moment be about a table as a whole.
    pub fn mark_table(&mut self, table: TableId) {
        self.tables[table.0].marked = Some(self.now());
    }

    pub fn remove_table(&mut self, table: TableId) {
        self.tables[table.0].shown.end = self.now();
    }

    pub fn row(&mut self, table: TableId, label: String, content: Content) -> RowId {
        let history = History(vec![(self.now(), (content, false))]);
        self.lines.push(Line { label, history, ways: Vec::new(), editable: None });
        let row = RowId(self.lines.len() - 1);
        self.tables[table.0].rows.push(row);
        row
    }

    pub fn content(&self, row: RowId) -> &Content {
        &self.lines[row.0].history.latest().0
    }

    /// Changes a row without drawing attention to it.
    pub fn amend(&mut self, row: RowId, change: &dyn Fn(&mut Content)) {
        self.new_version(row, change, false);
    }

    /// Fills or changes a row, which the moment is about.
    pub fn write(&mut self, row: RowId, change: &dyn Fn(&mut Content)) {
        self.fill(row, true, change);
    }

    /// Fills or changes a row, and marks it or not.
    pub fn fill(&mut self, row: RowId, marked: bool, change: &dyn Fn(&mut Content)) {
        let fill = |content: &mut Content| {
            content.presence = Presence::Filled;
            change(content);
        };
        self.new_version(row, &fill, marked);
    }

    /// Makes the moment be about a row, if it has been filled.
    pub fn touch(&mut self, row: RowId) {
        self.new_version(row, &|_| (), true);
    }

    /// Takes the mark off a row that an earlier moment of the same beat was about.
    pub fn unmark(&mut self, row: RowId) {
        self.amend(row, &|_| ());
    }

    fn new_version(&mut self, row: RowId, change: &dyn Fn(&mut Content), current: bool) {
        let mut content = self.content(row).clone();
        change(&mut content);
        let now = self.now();
        self.lines[row.0].history.0.push((now, (content, current)));
    }

    pub fn set_editable(&mut self, row: RowId, editable: Editable) {
        self.lines[row.0].editable = Some(editable);
    }

    /// Starts a value's way, which the moment is about.
    pub fn way(&mut self, way: Way) -> WayId {
        let (id, now) = (self.ways.len() as WayId, self.now());
        self.ways.push(way);
        self.moments[now].caption.value = Some(id);
        id
    }

    /// Leads a way through a row, at all moments.
    pub fn lead(&mut self, way: WayId, row: RowId) {
        self.lines[row.0].ways.push(way);
    }

    /// Adds an object to the drawn heap, or changes it. `change` gets `fresh` if the address is new.
    pub fn draw(&mut self, fresh: ObjectView, change: &dyn Fn(&mut ObjectView)) {
        let now = self.now();
        let known = self.objects.iter().position(|history| history.latest().address == fresh.address);
        let index = known.unwrap_or_else(|| {
            self.objects.push(History(vec![(now, fresh)]));
            self.objects.len() - 1
        });
        let mut object = self.objects[index].latest().clone();
        change(&mut object);
        self.objects[index].0.push((now, object));
    }

    /// A pane as it is after `moments`, with the rows that they are about marked.
    pub fn sections(&self, pane: Pane, moments: &RangeInclusive<MomentId>, calm: bool) -> Vec<Section> {
        let last = *moments.end();
        let section = |table: &Table| {
            let (title, note) = table.heading.at(last)?.1.clone();
            let rows = table.rows.iter().filter_map(|row| self.lines[row.0].view(moments, calm)).collect();
            Some(Section { title, note, rows, current: table.marked.is_some_and(|moment| moments.contains(&moment)) })
        };
        self.tables
            .iter()
            .filter(|table| table.pane == pane && table.shown.contains(&last))
            .filter_map(section)
            .collect()
    }

    /// The drawn heap as it is after `moments`.
    pub fn heap(&self, moments: &RangeInclusive<MomentId>) -> Vec<ObjectView> {
        let versions = self.objects.iter().filter_map(|history| history.at(*moments.end()));
        versions.map(|(since, object)| ObjectView { current: moments.contains(since), ..object.clone() }).collect()
    }
}

impl Line {
    fn view(&self, moments: &RangeInclusive<MomentId>, calm: bool) -> Option<Row> {
        let (since, (content, marked)) = self.history.at(*moments.end())?;
        let is_current = *marked && !calm && moments.contains(since);
        let state = match content.presence {
            Presence::Gone => return None,
            Presence::Pending => RowState::Pending,
            Presence::Filled if is_current => RowState::Current,
            Presence::Filled => RowState::Done,
        };
        Some(Row {
            label: self.label.clone(),
            bytes: content.bytes.clone(),
            name: content.name.clone(),
            text: content.text.clone(),
            state,
            values: if content.off_way { Vec::new() } else { self.ways.clone() },
            right: None,
            editable: self.editable.clone(),
        })
    }
}
