//! A frame type's columns as people see them. They are the replay's own, except that the columns
//! of a `varint` show as one number.

use anyhow::Result;
use codec_core::ErrorKind;
use codec_core::engine::{Meaning, OUT_OF_ORDER, Plan};
use codec_schema::engine::first_fault;
use replay_format::Column;
use replay_format::engine::{Described, RowMap};

use super::notation::Notation;
use super::types::Type;

pub struct Sheet {
    pub frame: Type,
    pub map: RowMap,
    pub fields: Vec<Field>,
    /// For each stored column, the field that shows it.
    field_of: Vec<usize>,
    /// For each stored column, whether it is half of a number that is wider than 64 bits.
    is_half: Vec<bool>,
}

pub struct Field {
    pub column: Column,
    pub notation: Notation,
    /// Whether a value out of range moves to the nearer end.
    pub clamps: bool,
    stored: Stored,
}

/// A stored column. If it has `parts`, it says which of them holds the number.
struct Stored {
    column: usize,
    parts: Vec<Stored>,
}

/// Why a row is no frame.
pub enum Fault {
    /// The frame needs this field, and the row has no value for it.
    Missing(usize),
    /// The row has a value for this field, and the frame has no use for it.
    Unused(usize),
    /// The type refuses the frame when it reaches this field.
    Refused(usize, Box<codec_core::Error>),
}

impl Fault {
    pub fn field(&self) -> usize {
        let (Self::Missing(field) | Self::Unused(field) | Self::Refused(field, _)) = self;
        *field
    }

    /// Whether the elements of a set, the keys of a map or an `unordered` list do not rise.
    pub fn is_out_of_order(&self) -> bool {
        matches!(self, Self::Refused(_, error) if error.problem() == OUT_OF_ORDER)
    }

    /// What is wrong. The library's advice is left out, as it is for a game's own code.
    pub fn problem(&self) -> String {
        match self {
            Self::Missing(_) => "the frame needs a value here".to_owned(),
            Self::Unused(_) => "the frame does not reach this column".to_owned(),
            Self::Refused(_, error) if error.kind() == ErrorKind::SchemaMismatch => {
                "the replay has no columns for this variant".to_owned()
            }
            Self::Refused(_, error) => error.clone().with_advice("").to_string(),
        }
    }
}

impl Sheet {
    pub fn new(frame: &Type, map: RowMap) -> Result<Self> {
        let plan = frame.plan(map.version())?;
        let is_wide = |&slot: &usize| u64::try_from(plan.slots[slot].last).is_err();
        let is_half = Vec::from_iter(map.slots().iter().map(is_wide));
        let (mut fields, mut field_of) = (Vec::new(), Vec::new());
        while let Some(first) = map.columns().get(field_of.len()) {
            let column = field_of.len();
            let merged = Stored::at(column, &map, &plan).and_then(|stored| {
                let name = first.name().trim_end_matches("(part)");
                let name = name.strip_suffix('.').unwrap_or("value");
                let range = stored.range(&map);
                let merged = Column::new(name, range).ok()?;
                Some((stored, merged)).filter(|(stored, _)| !stored.parts.is_empty())
            });
            let parts = Vec::new();
            let (stored, shown) = merged.unwrap_or((Stored { column, parts }, first.clone()));
            let slot = &plan.slots[map.slots()[column]];
            let notation = match &slot.meaning {
                &Meaning::Level(levels, bits) => Notation::Fraction { levels, bits },
                &Meaning::Float(bits) => Notation::Float(bits),
                Meaning::Variant(names) => Notation::Variant(names.clone()),
                Meaning::Word(words) => Notation::Word(words.clone()),
                _ => Notation::Integer,
            };
            // A half of a number, or a part that stands alone, has a range of its own.
            let is_piece = is_half[column] || matches!(slot.meaning, Meaning::Part);
            let clamps = slot.clamps && (!is_piece || !stored.parts.is_empty());
            field_of.resize(stored.last_column() + 1, fields.len());
            fields.push(Field {
                column: shown,
                notation,
                clamps,
                stored,
            });
        }
        Ok(Self {
            frame: frame.clone(),
            map,
            fields,
            field_of,
            is_half,
        })
    }

    /// The value of each field in a stored `row`.
    pub fn show(&self, row: &[i128]) -> Result<Vec<i128>, Fault> {
        let (choices, is_reached) = self.follow(row);
        self.check(&choices)?;
        let value = |field: &Field| match is_reached[field.stored.column] {
            true => field.stored.read(row),
            false => at_rest(&field.column),
        };
        Ok(self.fields.iter().map(value).collect())
    }

    /// The stored row for the `values` of the fields, each of which is within its column's range.
    pub fn store(&self, values: &[Option<i128>]) -> Result<Vec<i128>, Fault> {
        let columns = self.map.columns();
        let mut row = Vec::from_iter(columns.iter().map(at_rest));
        for (field, value) in self.fields.iter().zip(values) {
            if let Some(value) = *value {
                field.stored.write(value, &self.map, &mut row);
            }
        }
        let (choices, is_reached) = self.follow(&row);
        let is_needed = |at: usize| is_reached[self.fields[at].stored.column];
        let is_set =
            |at: usize| values[at].is_some_and(|it| it != at_rest(&self.fields[at].column));
        if let Some(at) = (0..values.len()).find(|&at| is_needed(at) && values[at].is_none()) {
            return Err(Fault::Missing(at));
        }
        // A bad tag leaves the columns after it unused, and is the fault to report.
        self.check(&choices)?;
        if let Some(at) = (0..values.len()).find(|&at| !is_needed(at) && is_set(at)) {
            return Err(Fault::Unused(at));
        }
        for at in (0..row.len()).filter(|&at| !is_reached[at]) {
            row[at] = at_rest(&columns[at]);
        }
        Ok(row)
    }

    /// The frame in a stored `row`, as JSON of the type's newest version.
    pub fn json(&self, row: &[i128]) -> Result<String, codec_core::Error> {
        self.frame.json(&self.follow(row).0.indices)
    }

    /// The choices of the frame in a stored `row`, and whether it reaches each stored column.
    fn follow(&self, row: &[i128]) -> (Choices, Vec<bool>) {
        let index = |(column, value): (&Column, &i128)| (value - column.range().start()) as u64;
        let row = Vec::from_iter(self.map.columns().iter().zip(row).map(index));
        let (mut choices, mut is_reached) = (Choices::default(), vec![false; row.len()]);
        let mut field = 0;
        self.map.choices(&row, |column, index| {
            if let Some(column) = column {
                is_reached[column..=column + usize::from(self.is_half[column])].fill(true);
                field = self.field_of[column];
            }
            choices.indices.push(index);
            choices.fields.push(field);
        });
        (choices, is_reached)
    }

    fn check(&self, choices: &Choices) -> Result<(), Fault> {
        let Some((at, error)) = first_fault(&self.frame.codec, &choices.indices) else {
            return Ok(());
        };
        let field = choices.fields.get(at).or(choices.fields.last());
        Err(Fault::Refused(field.copied().unwrap_or(0), error.into()))
    }
}

#[derive(Default)]
struct Choices {
    indices: Vec<u128>,
    /// The field that shows each.
    fields: Vec<usize>,
}

/// What a column holds while the frame does not reach it.
fn at_rest(column: &Column) -> i128 {
    let (min, max) = column.range().into_inner();
    0.clamp(min, max)
}

impl Stored {
    /// The integer that starts at `column`, unless a part of it is wider than a column.
    fn at(column: usize, map: &RowMap, plan: &Plan) -> Option<Self> {
        let slot = &plan.slots[map.slots()[column]];
        let parts = Vec::new();
        let mut stored = Self { column, parts };
        match slot.meaning {
            Meaning::Part => {
                for _ in 0..=slot.last {
                    let part = Self::at(stored.last_column() + 1, map, plan)?;
                    stored.parts.push(part);
                }
            }
            Meaning::Integer(..) if u64::try_from(slot.last).is_ok() => {}
            _ => return None,
        }
        Some(stored)
    }

    fn last_column(&self) -> usize {
        self.parts.last().map_or(self.column, Self::last_column)
    }

    fn range(&self, map: &RowMap) -> std::ops::RangeInclusive<i128> {
        match (self.parts.first(), self.parts.last()) {
            (Some(first), Some(last)) => *first.range(map).start()..=*last.range(map).end(),
            _ => map.columns()[self.column].range(),
        }
    }

    fn read(&self, row: &[i128]) -> i128 {
        match &self.parts[..] {
            [] => row[self.column],
            parts => parts[row[self.column] as usize].read(row),
        }
    }

    fn write(&self, value: i128, map: &RowMap, row: &mut [i128]) {
        let holds = |part: &Self| part.range(map).contains(&value);
        match self.parts.iter().position(holds) {
            None => row[self.column] = value,
            Some(part) => {
                row[self.column] = part as i128;
                self.parts[part].write(value, map, row);
            }
        }
    }
}
