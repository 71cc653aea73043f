//! The lines that declare tables and likenesses in a section.

use codec_core::engine::learned::MAX_WORDS;

/// The line of a table.
#[derive(Clone)]
pub(crate) struct Table(pub(crate) String);

impl Table {
    /// Whether its formula has no more words than a formula may have.
    pub(crate) fn fits(&self) -> bool {
        let before = if self.0.starts_with("@recent") { 3 } else { 2 };
        self.0.split(' ').count() <= before + MAX_WORDS
    }

    pub(crate) fn is_votes(&self) -> bool {
        self.0.starts_with("@votes")
    }

    /// About how long a look takes in a model of `stored` samples, if that in a `@recent` takes 1.
    pub(crate) fn lookup_time(&self, stored: usize) -> f64 {
        match self.0.split(' ').next() {
            Some("@votes") => 0.5 + stored as f64 / 100.0,
            // Loading the model fills these, and a game's first code waits for that.
            Some("@counts") => 2.0,
            _ => 1.0,
        }
    }

    pub(crate) fn counts(say: u32, formula: &str) -> Self {
        Self(format!("@counts {say} {formula}"))
    }

    pub(crate) fn recent(say: u32, keep: usize, formula: &str) -> Self {
        Self(format!("@recent {say} {keep} {formula}"))
    }

    /// Votes that leave the likeness as it is, since another table rewards the same agreement.
    pub(crate) fn votes_only(likeness: Likeness) -> Self {
        Self(format!("@votes 8 {} 0 0", likeness as usize))
    }

    pub(crate) fn votes(say: u32, likeness: Likeness, reach: i32) -> Self {
        let (_, gain) = LIKENESSES[likeness as usize];
        Self(format!("@votes {say} {} {gain} {reach}", likeness as usize))
    }
}

/// The ways in which a stored sample can be like a code, in the order of their lines.
#[derive(Clone, Copy)]
pub(crate) enum Likeness {
    /// It has had the same values all along, as a preset has.
    Overall,
    /// It had the same last few values, as a swatch of a colour has.
    Lately,
    /// It has had values near the code's.
    Roughly,
}

/// For each `Likeness`: how slowly it forgets, and what a sample gains by agreeing.
pub(crate) const LIKENESSES: [(u32, u32); 3] = [(12, 16), (3, 64), (5, 8)];
