//! The columns of a frame type.
//!
//! Two things can change while a frame's version stays: the version of a nested type, and which
//! variants with data a `tag_bits` enum has. A replay stores them as *pins*, so that a later
//! release can work out the same columns.

use std::collections::BTreeMap;

use codec_core::engine::{Arm, Keys, Length, Meaning, Plan, Slot, Step, mismatch};

use super::described::Described;
use super::fingerprint::{self, HeaderShape, Scale};
use super::node::{Node, fill_row, read_row};
use super::packed::Packed;
use crate::container::head::{FIRST_FORMAT_VERSION, FrameId, Head};
use crate::model::Range;
use crate::{Column, Error, ErrorKind, Limit, Limits, TickRate};

/// The label of a type's own version. That of a nested type has the field's path in front.
const VERSION_LABEL: &str = "(version)";

/// The number of nested versions that count as one column towards `Limits::columns`. A version takes
/// no column, so a schema file's arrays of arrays could otherwise fill the memory with versions.
const VERSIONS_PER_COLUMN: u128 = 256;

/// The columns of one layout of a frame type, and where each choice of a frame goes in them.
#[derive(Clone)]
pub struct RowMap {
    id: FrameId,
    columns: Vec<Column>,
    nodes: Vec<Node>,
    /// The row of a frame that makes no choices. Columns that a frame does not reach are at rest.
    at_rest: Vec<u64>,
    slots: Vec<usize>,
    versions: Vec<Versioned>,
}

/// The frame type or a type in it, if it declares a version.
#[derive(Clone)]
pub struct Versioned {
    /// As `(version)` or `aim.(version)`.
    pub label: String,
    /// The version that the columns are those of.
    pub version: u8,
    /// The newest version of the type.
    pub newest: u8,
}

/// Why a type cannot read a replay's frames.
pub struct Misfit {
    /// The error that a game gets.
    pub error: Error,
    /// The type's own columns, if it has a layout with the replay's version and pins.
    pub columns: Option<Vec<Column>>,
}

impl RowMap {
    /// The layout that a recorder gives `frame` under `header`. `older` lists the types that are not
    /// at their newest version, by their [`Versioned::label`].
    pub fn newest(
        frame: &dyn Described,
        header: &Packed,
        older: &[(&str, u8)],
        limits: &Limits,
    ) -> Result<Self, Error> {
        Self::build(frame, header, None, older.to_vec(), limits)
    }

    /// The layout of a replay with this `id`, and with these `columns` unless it is bare.
    pub(crate) fn recorded(
        frame: &dyn Described,
        header: &Packed,
        id: &FrameId,
        columns: Option<&[Column]>,
        limits: &Limits,
    ) -> Result<Self, Misfit> {
        let map = Self::build(frame, header, Some(id), Vec::new(), limits);
        let map = map.map_err(|error| Misfit {
            error,
            columns: None,
        })?;
        let fits = |columns: &[Column]| columns.iter().map(Column::indices).eq(map.ranges());
        if map.id == *id && columns.is_none_or(fits) {
            return Ok(map);
        }
        Err(Misfit {
            error: wrong_type(frame, id.version),
            columns: (map.id.pins == id.pins).then_some(map.columns),
        })
    }

    /// The layout of a struct with one integer for each column. Such a struct can therefore play a
    /// table back.
    pub(crate) fn of_table(columns: Vec<Column>) -> Self {
        let ranges = columns.iter().map(Column::indices).enumerate();
        let nodes =
            Vec::from_iter(ranges.map(|(column, Range { last, .. })| Node::Value { column, last }));
        let scales = Vec::from_iter(columns.iter().map(Scale::of_column));
        let id = FrameId {
            version: 1,
            pins: Vec::new(),
            fingerprint: fingerprint::of_frame(0, &nodes, &scales, &HeaderShape::default()),
        };
        Self {
            id,
            at_rest: at_rest(&columns),
            columns,
            nodes,
            slots: Vec::new(),
            versions: Vec::new(),
        }
    }

    /// Takes the version and the pins from `recorded`, or else from `older` and the newest.
    fn build(
        frame: &dyn Described,
        header: &Packed,
        recorded: Option<&FrameId>,
        mut older: Vec<(&str, u8)>,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let (name, newest) = (frame.name(), frame.version());
        let version = match (recorded, frame.declared_version()) {
            (Some(id), _) => id.version,
            (None, Some(_)) => take_version(&mut older, VERSION_LABEL, newest),
            (None, None) => newest,
        };
        if version > newest {
            return Err(Error::too_new(format_args!(
                "its frames are version {version}, and `{name}` reads only up to {newest}"
            )));
        }
        let plan = frame.plan(version);
        let plan = plan.map_err(|error| Error::codec(error).at(name))?;
        let own = frame.declared_version().map(|newest| Versioned {
            label: VERSION_LABEL.to_owned(),
            version,
            newest,
        });
        let mut nodes = Vec::from_iter(own.iter().map(|_| Node::Version(version)));
        let mut builder = Builder {
            plan: &plan,
            limits,
            mismatch: wrong_type(frame, version),
            recorded_pins: recorded.map(|id| &id.pins[..]),
            older,
            pins: Vec::new(),
            pinned: BTreeMap::new(),
            versions: Vec::from_iter(own),
            version_nodes: 0,
            columns: Vec::new(),
            slots: Vec::new(),
            indices: Vec::new(),
        };
        builder.steps(&plan.steps, &mut nodes)?;
        let scales = Vec::from_iter(builder.slots.iter().map(|&at| Scale::of(&plan.slots[at])));
        let id = FrameId {
            version,
            pins: builder.pins,
            fingerprint: fingerprint::of_frame(frame.kind(), &nodes, &scales, &header.shape),
        };
        Ok(Self {
            id,
            at_rest: at_rest(&builder.columns),
            columns: builder.columns,
            nodes,
            slots: builder.slots,
            versions: builder.versions,
        })
    }

    /// The head of a new replay in this layout.
    pub(crate) fn head(&self, header: &Packed, rate: TickRate) -> Head {
        Head {
            format_version: FIRST_FORMAT_VERSION,
            rate,
            frame: self.id.clone(),
            header: header.bytes.clone(),
            columns: Some(self.columns.clone()),
        }
    }

    pub(crate) fn ranges(&self) -> Vec<Range> {
        self.columns.iter().map(Column::indices).collect()
    }

    /// Makes `row` that of the frame of `tick`, which makes these `choices`.
    pub(crate) fn fill(
        &self,
        mut choices: &[u128],
        tick: u64,
        row: &mut Vec<u64>,
    ) -> Result<(), Error> {
        row.clone_from(&self.at_rest);
        match fill_row(&self.nodes, &mut choices, row) {
            Some(()) if choices.is_empty() => Ok(()),
            _ => Err(Error::codec(mismatch()).at_tick(tick)),
        }
    }

    /// The version of the frame type.
    pub fn version(&self) -> u8 {
        self.id.version
    }

    /// The pins, as a replay stores them.
    pub fn pins(&self) -> &[u64] {
        &self.id.pins
    }

    /// The columns.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// For each column, its slot in the plan of [`version`](Self::version).
    pub fn slots(&self) -> &[usize] {
        &self.slots
    }

    /// The types that declare a version, in wire order.
    pub fn versions(&self) -> &[Versioned] {
        &self.versions
    }

    /// Calls `visit` for each choice of the frame in `row`, with its first column and its index. A
    /// version has no column. `row` has the index in each column.
    pub fn choices(&self, row: &[u64], mut visit: impl FnMut(Option<usize>, u128)) {
        read_row(&self.nodes, row, &mut visit);
    }
}

fn at_rest(columns: &[Column]) -> Vec<u64> {
    columns.iter().map(|it| it.indices().zero).collect()
}

fn wrong_type(frame: &dyn Described, version: u8) -> Error {
    let name = frame.name();
    Error::new(
        ErrorKind::WrongType,
        format_args!(
            "the replay has another header, or other frames than `{name}` at version {version}"
        ),
        "open it with the types that recorded it, and raise `version` whenever a layout changes",
    )
}

/// The version that is listed first for `label`, or else `newest`. Labels repeat where one newtype
/// holds another, so each entry is used once.
fn take_version(older: &mut Vec<(&str, u8)>, label: &str, newest: u8) -> u8 {
    let at = older.iter().position(|(each, _)| *each == label);
    let listed = at.map(|at| older.remove(at).1);
    listed
        .filter(|version| (1..=newest).contains(version))
        .unwrap_or(newest)
}

struct Builder<'a> {
    plan: &'a Plan,
    limits: &'a Limits,
    mismatch: Error,
    /// The pins that are still to be used, when following a replay.
    recorded_pins: Option<&'a [u64]>,
    /// The older versions that are still to be used, when not following a replay.
    older: Vec<(&'a str, u8)>,
    pins: Vec<u64>,
    /// The arms of each branch so far. The elements of a list share their pins.
    pinned: BTreeMap<usize, Vec<&'a Arm>>,
    versions: Vec<Versioned>,
    version_nodes: u128,
    columns: Vec<Column>,
    /// One for each column.
    slots: Vec<usize>,
    /// The list elements that the builder is in.
    indices: Vec<usize>,
}

impl<'a> Builder<'a> {
    fn steps(&mut self, steps: &'a [Step], nodes: &mut Vec<Node>) -> Result<(), Error> {
        steps.iter().try_for_each(|step| match step {
            Step::Leaf(slot) => self.value(*slot, nodes).map(drop),
            Step::Branch { slot, arms } => self.branch(*slot, arms, nodes),
            Step::List {
                length,
                keys,
                values,
            } => {
                let (column, count) = match *length {
                    Length::Fixed(count) => (None, count),
                    Length::Stored(slot) => (
                        Some(self.value(slot, nodes)?),
                        self.plan.slots[slot].last as usize,
                    ),
                };
                self.elements(column, count, nodes, |this, nodes| match keys {
                    Keys::InTurn(keys) => this.steps(keys, nodes),
                    Keys::Ranked(ranked) => ranked
                        .parts
                        .iter()
                        .try_for_each(|&part| this.value(part, nodes).map(drop)),
                })?;
                self.elements(column, count, nodes, |this, nodes| {
                    this.steps(values, nodes)
                })
            }
        })
    }

    /// Adds the column of `slot`, or two for a wide one, and returns the first.
    fn value(&mut self, at: usize, nodes: &mut Vec<Node>) -> Result<usize, Error> {
        let (slot, column) = (&self.plan.slots[at], self.columns.len());
        let name = match slot.path(&self.indices) {
            path if path.is_empty() => "value".to_owned(),
            path => path,
        };
        if let Ok(last) = u64::try_from(slot.last) {
            nodes.push(Node::Value { column, last });
            self.columns
                .push(Column::of_choice(name, lowest(slot), last));
        } else {
            nodes.push(Node::Wide {
                column,
                last: slot.last,
            });
            let halves = [("high", (slot.last >> 64) as u64), ("low", u64::MAX)];
            let halves =
                halves.map(|(half, last)| Column::of_choice(format!("{name}.({half})"), 0, last));
            self.columns.extend(halves);
        }
        self.slots.resize(self.columns.len(), at);
        self.limits
            .check(Limit::Columns, self.columns.len() as u128)?;
        Ok(column)
    }

    fn elements(
        &mut self,
        length_column: Option<usize>,
        count: usize,
        nodes: &mut Vec<Node>,
        element: impl Fn(&mut Self, &mut Vec<Node>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut elements = Vec::new();
        for index in 0..count {
            let mut inside = Vec::new();
            self.indices.push(index);
            element(self, &mut inside)?;
            self.indices.pop();
            if inside.is_empty() {
                return Ok(());
            }
            elements.push(inside);
            self.limits.check(Limit::Columns, elements.len() as u128)?;
        }
        match length_column {
            Some(column) if count > 0 => nodes.push(Node::Elements { column, elements }),
            _ => nodes.extend(elements.into_iter().flatten()),
        }
        Ok(())
    }

    fn branch(&mut self, slot: usize, arms: &'a [Arm], nodes: &mut Vec<Node>) -> Result<(), Error> {
        let arms = match self.pinned.get(&slot) {
            Some(arms) => arms.clone(),
            None => self.pin_arms(&self.plan.slots[slot], arms)?,
        };
        self.pinned.insert(slot, arms.clone());
        if let (Meaning::Version, [only]) = (&self.plan.slots[slot].meaning, &arms[..]) {
            nodes.push(Node::Version(only.tag as u8));
            self.version_nodes += 1;
            self.limits
                .check(Limit::Columns, self.version_nodes / VERSIONS_PER_COLUMN)?;
            return self.steps(&only.steps, nodes);
        }
        let column = self.value(slot, nodes)?;
        let mut built = Vec::new();
        for arm in arms {
            let mut inside = Vec::new();
            self.steps(&arm.steps, &mut inside)?;
            built.push((arm.tag as u64, inside));
        }
        if !built.is_empty() {
            nodes.push(Node::Arms {
                column,
                arms: built,
            });
        }
        Ok(())
    }

    /// The arms that the replay has columns for.
    fn pin_arms(&mut self, slot: &Slot, arms: &'a [Arm]) -> Result<Vec<&'a Arm>, Error> {
        let with_data: Vec<&Arm> = arms.iter().filter(|arm| !arm.steps.is_empty()).collect();
        let (what, tags) = if matches!(slot.meaning, Meaning::Version) {
            let newest = arms.len() as u8;
            let listed = take_version(&mut self.older, &slot.label, newest);
            let version = self.pin(listed.into())?;
            self.versions.push(Versioned {
                label: slot.label.clone(),
                version: version as u8,
                newest,
            });
            ("version", vec![version])
        } else if slot.open {
            let count = self.pin(with_data.len() as u64)?;
            let newest = |at| with_data.get(at as usize).map_or(0, |arm| arm.tag as u64);
            let tags = (0..count).map(|at| self.pin(newest(at)));
            ("variant", tags.collect::<Result<_, _>>()?)
        } else {
            return Ok(with_data);
        };
        if !tags.is_sorted_by(|a, b| a < b) {
            return Err(self.mismatch.clone());
        }
        let known = |&tag: &u64| {
            let arm = arms.iter().find(|arm| arm.tag == tag.into());
            let field = slot
                .label
                .trim_end_matches(VERSION_LABEL)
                .trim_end_matches('.');
            arm.ok_or_else(|| {
                Error::too_new(format_args!("`{field}` in its frames has {what} {tag}"))
            })
        };
        tags.iter().map(known).collect()
    }

    /// The next pin of the replay, or `newest` when recording.
    fn pin(&mut self, newest: u64) -> Result<u64, Error> {
        let pin = match &mut self.recorded_pins {
            Some(pins) => *pins
                .split_off_first()
                .ok_or_else(|| self.mismatch.clone())?,
            None => newest,
        };
        self.pins.push(pin);
        Ok(pin)
    }
}

/// The value that tools show for index 0. Levels count from the one nearest to 0.
fn lowest(slot: &Slot) -> i128 {
    match slot.meaning {
        Meaning::Integer(_, layout) => layout.min,
        Meaning::Level(levels, _) => -(levels.choice.zero as i128),
        _ => 0,
    }
}
