//! The lines that declare tables and likenesses in a section.

/// The line of a table.
pub(crate) struct Table(pub(crate) String);

impl Table {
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
