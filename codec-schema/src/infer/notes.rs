//! What the owner of a new schema should know about the guesses in it.

use super::place::shown;

/// The levels that the note suggests. The count is odd so that 0 is a level of a signed range.
pub(super) const SUGGESTED_LEVELS: u32 = 10_001;

const MOST_PATHS: usize = 10;

/// The paths that each note is about.
#[derive(Default)]
pub(super) struct Notes {
    pub(super) listed: Vec<String>,
    pub(super) maps: Vec<String>,
    pub(super) tagged: Vec<String>,
    pub(super) stepped: Vec<String>,
    pub(super) stepless: Vec<String>,
    pub(super) recursive: Vec<String>,
    pub(super) unseen: Vec<String>,
    /// In all samples together, by rounding the numbers in `stepless`.
    pub(super) bits_saved_by_levels: f64,
}

impl Notes {
    pub(super) fn sentences(&self, samples: usize, levels: Option<u32>) -> Vec<String> {
        let characters = self.bits_saved_by_levels / 36_f64.log2() / samples as f64;
        let rounding = match levels {
            Some(levels) => format!("codes round them to {levels} levels"),
            None => format!(
                "they stay exact; `--levels {SUGGESTED_LEVELS}` would round them, and save about \
                 {characters:.0} base 36 characters in a code without a model"
            ),
        };
        let notes = [
            (
                // The words are public once the game ships, so every such field is named.
                list(&self.listed, usize::MAX),
                "text repeats in",
                "the schema lists those words, and anyone who has it can read them; other text \
                 still fits, at the cost of its letters",
            ),
            (
                list(&self.maps, MOST_PATHS),
                "keys are data in",
                "each is a map, which takes new keys",
            ),
            (
                list(&self.tagged, MOST_PATHS),
                "the kinds of object differ in",
                "each is an enum that takes no other kind; add any that the samples lack",
            ),
            (
                list(&self.stepped, MOST_PATHS),
                "every number lies on a step in",
                "a later number between two steps is rounded; raise `levels` if the game makes any",
            ),
            (
                list(&self.stepless, MOST_PATHS),
                "the numbers have no short step in",
                &rounding,
            ),
            (
                list(&self.recursive, 1),
                "a type holds itself in",
                "the schema, which cannot say that, takes it only as deep as the samples go",
            ),
            (
                list(&self.unseen, MOST_PATHS),
                "no sample has a value for",
                "the schema has `bool` there; write the right layout",
            ),
        ];
        let notes = notes.into_iter().filter(|(paths, ..)| !paths.is_empty());
        let mut notes =
            Vec::from_iter(notes.map(|(at, cause, so)| format!("{cause} {at}, so {so}")));
        if levels.is_some() && self.stepless.is_empty() {
            notes.push(
                "every number is whole or lies on a step, so --levels rounds none".to_owned(),
            );
        }
        notes
    }
}

fn list(paths: &[String], most: usize) -> String {
    let more = if paths.len() > most { " and more" } else { "" };
    Vec::from_iter(paths.iter().take(most).map(|it| shown(it))).join(", ") + more
}
