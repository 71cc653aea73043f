//! The tables of each column and the mixers that they feed: a model, but for weights and samples.

use std::fmt::Write;

use codec_core::engine::learned::{COMMON_INPUTS, TABLE_INPUTS};

use crate::clues::remaining;
use crate::columns::Kind;
use crate::corpus::Corpus;
use crate::grids::Grid;
use crate::lines::{LIKENESSES, Table};
use crate::{links, parallel, records, tables, text, train};

/// A column needs this many values, and several in a sample, to get tables and nets of its own.
const MIN_VALUES_FOR_A_MIXER: usize = 600;
const MAX_MIXERS: usize = 16;
/// About the characters that one such mixer takes, with its column's tables.
const MIXER_SIZE: usize = 8000;

/// How many values are guessed before the range is halved.
const GUESSES: usize = 2;

#[derive(Clone)]
pub(crate) struct Mixer {
    gauges: usize,
    pub(crate) tables: usize,
    /// Whether its first column holds the copies of listed keys.
    pub(crate) asks_for_keys: bool,
}

impl Mixer {
    pub(crate) fn inputs(&self) -> usize {
        COMMON_INPUTS + self.gauges + TABLE_INPUTS * self.tables
    }
}

/// The columns that have no mixer of their own share the one for their sort.
#[derive(Clone, Copy)]
enum Sort {
    Number,
    InList,
    Text,
}

#[derive(Clone)]
pub(crate) struct Design {
    pub(crate) mixers: Vec<Mixer>,
    /// The mixer, the gauges and the tables of each column.
    columns: Vec<(usize, String, Vec<Table>)>,
}

impl Design {
    /// A design that takes about `room` characters at most, if it can be that small.
    pub(crate) fn new(corpus: &Corpus<'_>, has_presets: bool, room: usize) -> Self {
        let mut links = links::find(corpus);
        let all = 0..corpus.columns.len();
        let sort = |column: usize| match &corpus.columns[column] {
            about if about.kind == Kind::Text => Sort::Text,
            about
                if about.kind != Kind::Copies
                    && about.length.is_some()
                    && corpus.facts[column].places > 4 =>
            {
                Sort::InList
            }
            _ => Sort::Number,
        };
        let common = |column: usize, links: &[Vec<_>]| match sort(column) {
            Sort::Number => tables::shared(corpus, column, &links[column]),
            Sort::InList => tables::shared_in_list(corpus, column),
            Sort::Text => text::tables(corpus, column),
        };
        let tables = all.clone().flat_map(|column| common(column, &links));
        let mut size: usize = tables.map(|table| table.0.len()).sum();
        if size > room {
            links.iter_mut().for_each(Vec::clear);
            size = room;
        }
        let mut busy = Vec::from_iter(all.clone().filter(|&column| {
            let facts = &corpus.facts[column];
            facts.asked >= MIN_VALUES_FOR_A_MIXER
                && facts.places > 4
                && !matches!(sort(column), Sort::Text)
        }));
        busy.sort_by(|&a, &b| corpus.facts[b].bits.total_cmp(&corpus.facts[a].bits));
        busy.truncate(MAX_MIXERS.min((room - size) / MIXER_SIZE));
        let keys = records::keys(corpus);
        let mut own = parallel::map(&busy, |&column| match Grid::find(corpus, column) {
            Some(grid) => (
                grid.gauges(),
                tables::of_grid(corpus, column, &grid, has_presets),
            ),
            None => {
                let tables = tables::own(corpus, column, &links[column], &keys, has_presets);
                (gauges(corpus, column), tables)
            }
        });

        let (mut mixers, mut columns) = (Vec::<Mixer>::new(), Vec::new());
        let mut shared = [None; 3];
        for column in all {
            let mut add = |(gauges, tables): &(Vec<String>, Vec<Table>)| {
                let (gauges, tables) = (gauges.len(), tables.len());
                let asks_for_keys = corpus.columns[column].kind == Kind::Copies;
                mixers.push(Mixer {
                    gauges,
                    tables,
                    asks_for_keys,
                });
                mixers.len() - 1
            };
            let common = (gauges(corpus, column), common(column, &links));
            let shared = &mut shared[sort(column) as usize];
            let (mixer, (gauges, tables)) = match busy.iter().position(|&other| other == column) {
                Some(at) => (add(&own[at]), std::mem::take(&mut own[at])),
                None => (*shared.get_or_insert_with(|| add(&common)), common),
            };
            columns.push((mixer, gauges.join(" "), tables));
        }
        Self { mixers, columns }
    }

    /// The tables of the first column of `mixer`. Those of its other columns have the same roles.
    pub(crate) fn tables(&self, mixer: usize) -> &[Table] {
        let first = self.columns.iter().find(|column| column.0 == mixer);
        first.map_or(&[], |column| &column.2)
    }

    /// Drops all tables of `mixer` but those that have the `kept` numbers.
    pub(crate) fn keep(&mut self, mixer: usize, kept: &[usize]) {
        self.mixers[mixer].tables = kept.len();
        for (.., tables) in self.columns.iter_mut().filter(|column| column.0 == mixer) {
            let mut numbers = 0..;
            tables.retain(|_| numbers.next().is_some_and(|it| kept.contains(&it)));
        }
    }

    /// The lines of the design with `nets`, two for each mixer, or with nets that say nothing.
    pub(crate) fn text(&self, nets: Option<&[String]>) -> String {
        let mut text =
            String::from_iter(LIKENESSES.map(|(memory, _)| format!("@likeness {memory}\n")));
        for (number, mixer) in self.mixers.iter().enumerate() {
            let blank = [(); 2].map(|()| train::blank(mixer.inputs()));
            let nets = nets.map_or(&blank[..], |nets| &nets[2 * number..]);
            let inputs = mixer.inputs();
            let _ = writeln!(text, "@mixer {GUESSES} {inputs} {} {}", nets[0], nets[1]);
        }
        for (mixer, gauges, tables) in &self.columns {
            let _ = writeln!(text, "@column {mixer} {gauges}");
            (tables.iter()).for_each(|table| text.extend([&table.0, "\n"]));
        }
        text
    }
}

/// The place of a value, and what remains of its list. A net knows nothing of lists that are longer
/// than those of the samples, so both stop there.
fn gauges(corpus: &Corpus<'_>, column: usize) -> Vec<String> {
    let about = &corpus.columns[column];
    match remaining(corpus, column) {
        Some(remaining) if about.kind != Kind::Copies => {
            let most = corpus.facts[about.anchor].places;
            [corpus.place(column), remaining]
                .map(|it| format!("{it} {most} min"))
                .into()
        }
        remaining => vec![corpus.place(column), remaining.unwrap_or("0".to_string())],
    }
}
