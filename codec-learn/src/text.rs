//! How text is predicted: by the presets' text, by the code's own, and by made-up letters.

use codec_core::engine::Plan;
use codec_core::engine::learned::{Random, Typist};

use crate::clues::remaining;
use crate::columns::{Column, Kind};
use crate::corpus::Corpus;
use crate::lines::{Likeness, Table};
use crate::sample::{self, Sample};

/// The most made-up letters that a model stores for one column, and for all together.
const MAX_LETTERS: usize = 1024;
const MAX_LETTERS_IN_ALL: usize = 16_384;

/// The tables of a column of text. Each has the same role in all such columns, which share a mixer.
pub(crate) fn tables(corpus: &Corpus<'_>, column: usize) -> Vec<Table> {
    let place = match (corpus.columns[column].length, remaining(corpus, column)) {
        (Some(length), Some(remaining)) => format!("{length} -1 at {remaining}"),
        _ => corpus.place(column),
    };
    let previous = format!("{column} -1 at");
    vec![
        // These three follow the text of a preset.
        Table::counts(4, &format!("0 {place}")),
        Table::votes(8, Likeness::Overall, 0),
        Table::counts(16, &format!("0 {place} {previous}")),
        Table::counts(2, "0"),
        // Marks, capitals, small letters and each sort of byte in UTF-8 have their own blocks of 32.
        Table::counts(2, &format!("0 {previous} 32 / 1 max 8 min")),
        Table::recent(1, 256, "0"),
        Table::recent(8, 1024, &format!("0 {previous} {column} -2 at")),
    ]
}

/// A `@sample` line of about `room` characters at most, with made-up letters for each column of text.
pub(crate) fn letters_line(plan: &Plan, columns: &[Column], room: usize) -> Option<String> {
    let texts = (0..columns.len()).filter(|&column| columns[column].kind == Kind::Text);
    // A letter takes two characters, and the jump back to its column is written once.
    let count = (room / 2).min(MAX_LETTERS_IN_ALL);
    let count = count.checked_div(texts.clone().count())?.min(MAX_LETTERS);
    Some(sample::line_of(texts.flat_map(|column| {
        let (mut typist, mut random) = (Typist::default(), Random::default());
        let slot = &plan.slots[columns[column].slot];
        (0..count).map(move |_| (column, typist.letter(slot, &mut random) as i32))
    })))
}

/// Gives `sample` other made-up text of the same lengths.
pub(crate) fn retype(sample: &mut Sample, plan: &Plan, columns: &[Column], random: &mut Random) {
    let mut typist = Typist::default();
    for event in sample {
        let column = &columns[event.column];
        match column.kind {
            Kind::Text => event.value = typist.letter(&plan.slots[column.slot], random) as i32,
            _ => typist = Typist::default(),
        }
    }
}
