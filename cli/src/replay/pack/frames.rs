//! CSV as the frames of a schema file's type.

use std::collections::{HashMap, VecDeque};

use anyhow::{Context, Result, anyhow, bail};
use replay_format::Limits;
use replay_format::engine::{Packed, RowMap};

use super::cells;
use crate::replay::csv;
use crate::replay::limits::reworded;
use crate::replay::typed::{Fault, Sheet, Type};
use crate::text::{counted, listed, quoted};

/// The end of the name of a column that gives a type's version.
const VERSION_LABEL: &str = "(version)";

pub struct Frames<'a> {
    pub sheet: Sheet,
    csv: csv::Reader<'a>,
    /// Whether `csv` is at a row that has not been given out.
    has_row: bool,
    /// For each of the sheet's fields, its column in the CSV.
    places: Vec<Option<usize>>,
    /// The CSV's columns that give a version, each with that version.
    versions: Vec<(usize, u8)>,
    /// The last row's values and how they are stored. Most rows repeat the one before.
    last: Option<(Vec<Option<i128>>, Vec<i128>)>,
    /// How many cells were out of range and were moved into it, and where the first is.
    moved: Option<(u64, String)>,
}

/// The newest layout of `frame`, but for the `older` versions.
pub fn sheet(frame: &Type, header: &Packed, older: &[(&str, u8)], limits: Limits) -> Result<Sheet> {
    let map = RowMap::newest(frame, header, older, &limits);
    let map = map.map_err(|error| anyhow!("{}: {}", frame.file, reworded(&error)))?;
    Sheet::new(frame, map)
}

/// `names`, each spelled as the one field that has it in any letter case, if there is just one.
fn in_the_type_s_case<'a>(names: &[&'a str], sheet: &'a Sheet) -> Vec<&'a str> {
    let mut spellings = HashMap::new();
    for name in sheet.fields.iter().map(|it| it.column.name()) {
        let only = spellings.entry(name.to_lowercase()).or_insert(Some(name));
        only.take_if(|other| *other != name);
    }
    let respelled = |name: &str| spellings.get(&name.to_lowercase()).copied().flatten();
    Vec::from_iter(names.iter().map(|&name| respelled(name).unwrap_or(name)))
}

impl<'a> Frames<'a> {
    /// Matches the columns of `csv` to those of `frame`, at the versions that its first row gives.
    pub fn new(
        mut csv: csv::Reader<'a>,
        frame: &Type,
        header: &Packed,
        limits: Limits,
    ) -> Result<Self> {
        let has_row = csv.next_row()?;
        let names = csv.names();
        let is_version = |&at: &usize| names[at].ends_with(VERSION_LABEL);
        let version = |at| {
            let version = has_row.then(|| cells::integer(&csv.cell(at), csv.delimiter()).ok());
            let version = version.flatten().and_then(|it| u8::try_from(it).ok());
            (names[at], version.unwrap_or(0))
        };
        let older = Vec::from_iter((0..names.len()).filter(is_version).map(version));
        let sheet = sheet(frame, header, &older, limits)?;

        // A name can stand for several columns, as those of an `Option` in an `Option` do.
        let mut unmatched = HashMap::<_, VecDeque<_>>::new();
        for (at, name) in in_the_type_s_case(&names, &sheet).into_iter().enumerate() {
            unmatched.entry(name).or_default().push_back(at);
        }
        let mut place = |name: &str| unmatched.get_mut(name)?.pop_front();
        let places = Vec::from_iter(sheet.fields.iter().map(|it| place(it.column.name())));
        let versions = sheet.map.versions().iter();
        let versions = versions.filter_map(|it| Some((place(&it.label)?, it.version)));
        let versions = Vec::from_iter(versions);
        if let Some(&extra) = unmatched.values().flatten().min() {
            let lacking = sheet.fields.iter().zip(&places);
            let lacking = lacking.filter(|(_, place)| place.is_none());
            let lacking = lacking.map(|(field, _)| quoted(field.column.name()));
            let advice = match lacking.clone().count() {
                0 => "remove it".to_owned(),
                count => format!(
                    "rename it (the CSV lacks {})",
                    listed(lacking.take(8), count)
                ),
            };
            let repeated = names[..extra].contains(&names[extra]);
            bail!(
                "{}: {} has no {}column of this name; {advice}, or pick the others with --columns",
                csv.place_of_name(extra),
                frame.file,
                if repeated { "second " } else { "" },
            );
        }
        Ok(Self {
            sheet,
            csv,
            has_row,
            places,
            versions,
            last: None,
            moved: None,
        })
    }

    /// The next tick, as the values of the replay's columns.
    pub fn next(&mut self) -> Result<Option<&[i128]>> {
        if !(std::mem::take(&mut self.has_row) || self.csv.next_row()?) {
            return Ok(None);
        }
        self.check_versions()?;
        let values = (0..self.places.len()).map(|field| self.value(field));
        let values: Vec<_> = values.collect::<Result<_>>()?;
        if self.last.as_ref().is_none_or(|(last, _)| *last != values) {
            let row = self.sheet.store(&values).map_err(|it| self.refusal(&it))?;
            self.last = Some((values, row));
        }
        Ok(self.last.as_ref().map(|(_, row)| &row[..]))
    }

    /// What was guessed or changed, for the user to check.
    pub fn into_notes(self) -> Vec<String> {
        let moved = self.moved.map(|(count, first)| {
            format!(
                "`clamp` or `wrap` brought {} into range, first on {first}",
                counted(count, "value")
            )
        });
        self.csv.into_notes().into_iter().chain(moved).collect()
    }

    fn check_versions(&self) -> Result<()> {
        for &(at, version) in &self.versions {
            let text = self.csv.cell(at);
            if cells::integer(&text, self.csv.delimiter()).ok() != Some(version.into()) {
                bail!(
                    "{}: {} is not {version}; give every row the same version, and one that {} has",
                    self.csv.place(at),
                    quoted(&text),
                    self.sheet.frame.file
                );
            }
        }
        Ok(())
    }

    fn value(&mut self, field: usize) -> Result<Option<i128>> {
        let Some(at) = self.places[field] else {
            return Ok(None);
        };
        let text = self.csv.cell(at);
        if text.is_empty() {
            return Ok(None);
        }
        let reading = cells::read(&text, self.csv.delimiter(), &self.sheet.fields[field])
            .map_err(|problem| anyhow!("{} {problem}", quoted(&text)))
            .with_context(|| self.csv.place(at))?;
        if reading.was_moved {
            self.moved.get_or_insert_with(|| (0, self.csv.place(at))).0 += 1;
        }
        Ok(Some(reading.value))
    }

    fn refusal(&self, fault: &Fault) -> anyhow::Error {
        let problem = fault.problem();
        let Some(at) = self.places[fault.field()] else {
            let name = quoted(self.sheet.fields[fault.field()].column.name());
            let line = self.csv.line();
            return anyhow!("line {line}: the frame needs a column {name}; add it to the CSV");
        };
        let advice = match fault {
            Fault::Missing(_) => "; fill the empty cell",
            Fault::Unused(_) => {
                "; empty the cell, or change the option, variant or length before it"
            }
            Fault::Refused(..) if fault.is_out_of_order() => "; list the elements in rising order",
            Fault::Refused(..) => "",
        };
        anyhow!("{}: {problem}{advice}", self.csv.place(at))
    }
}
