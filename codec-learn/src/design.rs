//! The tables of each column and the mixers that they feed: a model, but for weights and samples.

use std::cmp::Reverse;
use std::fmt::Write;

use codec_core::engine::learned::{COMMON_INPUTS, TABLE_INPUTS};

use crate::clues::remaining;
use crate::columns::Kind;
use crate::corpus::Corpus;
use crate::lines::{LIKENESSES, Table};
use crate::tables;
use crate::{links, parallel, text, train};

/// A column needs this many values, and several in a sample, to get tables and nets of its own.
const MIN_VALUES_FOR_A_MIXER: usize = 600;
const MAX_MIXERS: usize = 16;
/// About the characters that one such mixer takes, with its column's tables.
const MIXER_SIZE: usize = 8000;
/// A code may have this many predicted values, or twice as many as the longest sample.
const MIN_BUDGET: usize = 16_384;
/// The gauges of every column: its place, and what remains of its list.
const GAUGES: usize = 2;

/// How many values are guessed before the range is halved.
const GUESSES: usize = 2;

pub(crate) struct Mixer {
    pub(crate) tables: usize,
}

impl Mixer {
    pub(crate) fn inputs(&self) -> usize {
        COMMON_INPUTS + GAUGES + TABLE_INPUTS * self.tables
    }
}

pub(crate) struct Design {
    pub(crate) mixers: Vec<Mixer>,
    /// The lines before the mixers' lines, and those after them.
    head: String,
    columns: String,
}

impl Design {
    /// A design that takes about `room` characters at most, if it can be that small.
    pub(crate) fn new(corpus: &Corpus<'_>, room: usize) -> Self {
        let mut links = links::find(corpus);
        let all = 0..corpus.columns.len();
        let is_text = |column: usize| corpus.columns[column].kind == Kind::Text;
        let common = |column: usize, links: &[Vec<_>]| match is_text(column) {
            true => text::tables(corpus, column),
            false => tables::shared(corpus, column, &links[column]),
        };
        let linked_size = |column| {
            common(column, &links)
                .iter()
                .map(|table| table.0.len())
                .sum::<usize>()
        };
        let mut size: usize = all.clone().map(linked_size).sum();
        if size > room {
            links.iter_mut().for_each(Vec::clear);
            size = room;
        }
        let mut busy: Vec<_> = all
            .clone()
            .filter(|&column| {
                let facts = &corpus.facts[column];
                facts.asked >= MIN_VALUES_FOR_A_MIXER && facts.places > 4 && !is_text(column)
            })
            .collect();
        busy.sort_by_key(|&column| Reverse(corpus.facts[column].asked));
        busy.truncate(MAX_MIXERS.min((room - size) / MIXER_SIZE));
        let own = parallel::map(&busy, |&column| tables::own(corpus, column, &links[column]));

        let (mut mixers, mut columns) = (Vec::<Mixer>::new(), String::new());
        // The other columns share one mixer for numbers, and one for text.
        let mut shared = [None; 2];
        for column in all {
            let mut add = |tables: &[Table]| {
                mixers.push(Mixer {
                    tables: tables.len(),
                });
                mixers.len() - 1
            };
            let common = common(column, &links);
            let shared = &mut shared[usize::from(is_text(column))];
            let (mixer, tables) = match busy.iter().position(|&other| other == column) {
                Some(at) => (add(&own[at]), &own[at]),
                None => (*shared.get_or_insert_with(|| add(&common)), &common),
            };
            let remaining = remaining(corpus, column).unwrap_or("0".to_string());
            let _ = writeln!(
                columns,
                "@column {mixer} {} {remaining}",
                corpus.place(column)
            );
            tables
                .iter()
                .for_each(|table| columns.extend([&table.0, "\n"]));
        }
        let longest = corpus
            .samples
            .iter()
            .map(|sample| sample.len())
            .max()
            .unwrap_or(0);
        let budget = (2 * longest).clamp(MIN_BUDGET, 1 << 23);
        let mut head = format!("@budget {budget}\n");
        head.extend(LIKENESSES.map(|(memory, _)| format!("@likeness {memory}\n")));
        Self {
            mixers,
            head,
            columns,
        }
    }

    /// The lines of the design with `nets`, two for each mixer, or with nets that say nothing.
    pub(crate) fn text(&self, nets: Option<&[String]>) -> String {
        let mut text = self.head.clone();
        for (number, mixer) in self.mixers.iter().enumerate() {
            let blank = [(); 2].map(|()| train::blank(mixer.inputs()));
            let nets = nets.map_or(&blank[..], |nets| &nets[2 * number..]);
            let _ = writeln!(
                text,
                "@mixer {GUESSES} {} {} {}",
                mixer.inputs(),
                nets[0],
                nets[1]
            );
        }
        text + &self.columns
    }
}
