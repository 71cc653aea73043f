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
    pub(super) fixed: Vec<String>,
    pub(super) wide: Vec<String>,
    /// With the step of each.
    pub(super) stepped: Vec<(String, f64)>,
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
                "the schema lists those words, and other text costs its letters; anyone who has the \
                 schema can read them, so delete any that people typed from `word_lists`",
            ),
            (
                list(&self.maps, MOST_PATHS),
                "keys are data in",
                "the schema has a map there, which takes new keys",
            ),
            (
                list(&self.tagged, MOST_PATHS),
                "the kinds of object differ in",
                "the schema has an enum there; add any kind that the samples lack",
            ),
            (
                list(&self.fixed, MOST_PATHS),
                "every sample has the same length in",
                "the schema has an `array` there; make it a `list` if the length can vary",
            ),
            (
                list(&self.wide, MOST_PATHS),
                "there are numbers past 2^53 in",
                "JavaScript's `JSON.parse` rounds them; give them to TypeScript as bigints or text",
            ),
            (
                joined(
                    self.stepped
                        .iter()
                        .map(|(path, step)| format!("{step} in {}", shown(path))),
                    MOST_PATHS,
                ),
                "the step is",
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
    joined(paths.iter().map(|it| shown(it)), most)
}

fn joined(items: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let more = if items.len() > most { " and more" } else { "" };
    Vec::from_iter(items.take(most)).join(", ") + more
}
