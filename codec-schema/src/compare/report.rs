//! Breaks, gathered so that one edit is listed once however many versions it touches.

use std::collections::HashMap;
use std::fmt::{self, Display};

const MAX_BREAKS: usize = 1000;

/// A field in one version counts as a few units. A small file can describe trillions of fields.
const MAX_WORK: usize = 1 << 24;

/// One change that would misread or refuse saved data. It displays as what changed, and then how
/// to mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Break {
    change: Change,
    /// Rising. Empty for a change that is not of any one version.
    versions: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Change {
    pub(super) what: String,
    pub(super) mend: Mend,
    /// The nested type whose versions these are.
    pub(super) of: Option<String>,
    /// The version that the new type has reached.
    pub(super) newest: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Mend {
    /// A `was` with these options, or a migration if the field has not grown.
    Was {
        options: String,
        /// The version of the `was` that the field has for this data.
        existing: Option<u8>,
        has_grown: bool,
    },
    Since,
    /// Putting it back, or a new version with a migration.
    Previous,
    Other(String),
}

impl From<&str> for Mend {
    fn from(advice: &str) -> Self {
        Self::Other(advice.to_owned())
    }
}

impl Display for Break {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Change {
            what,
            mend,
            of,
            newest,
        } = &self.change;
        f.write_str(what)?;
        let plural = if self.versions.len() > 1 { "s" } else { "" };
        for (at, run) in self.versions.chunk_by(|a, b| a + 1 == *b).enumerate() {
            match at {
                0 => write!(f, " in version{plural} {}", run[0])?,
                _ => write!(f, ", {}", run[0])?,
            }
            if let [_, .., last] = run {
                write!(f, " to {last}")?;
            }
        }
        if let Some(name) = of {
            write!(f, " of `{name}`")?;
        }
        let last = self.versions.last().copied().unwrap_or_default();
        let raise = if *newest > last {
            ""
        } else {
            "raise the version and "
        };
        match mend {
            Mend::Was {
                options, existing, ..
            } if *existing == Some(last) => {
                write!(
                    f,
                    ": correct its `was` for version {last}, which needs `{options}`"
                )
            }
            Mend::Was {
                options,
                has_grown: true,
                ..
            } => write!(
                f,
                ": {raise}add `was`, as in `#[bitpack(was(version = {last}, {options}))]`"
            ),
            Mend::Since => write!(
                f,
                ": {raise}mark it `#[bitpack(since = {})]`",
                (last + 1).max(*newest)
            ),
            Mend::Was { .. } | Mend::Previous => {
                write!(f, ": undo that, or {raise}keep the old type as `previous`")
            }
            Mend::Other(advice) => write!(f, ": {advice}"),
        }
    }
}

#[derive(Default)]
pub(super) struct Report {
    breaks: Vec<Break>,
    places: HashMap<Change, usize>,
    work: usize,
}

impl Report {
    pub(super) fn add(&mut self, change: Change, version: Option<u8>) {
        if !self.afford(change.what.len() / 16) {
            return;
        }
        let place = *self.places.entry(change).or_insert_with_key(|change| {
            let (change, versions) = (change.clone(), Vec::new());
            self.breaks.push(Break { change, versions });
            self.breaks.len() - 1
        });
        let versions = &mut self.breaks[place].versions;
        if let Some(version) = version
            && let Err(at) = versions.binary_search(&version)
        {
            versions.insert(at, version);
        }
    }

    /// Counts `work`, and says whether the comparison may go on.
    pub(super) fn afford(&mut self, work: usize) -> bool {
        self.work = self.work.saturating_add(work);
        self.work <= MAX_WORK && self.breaks.len() < MAX_BREAKS
    }

    pub(super) fn finish(mut self) -> Vec<Break> {
        let (what, mend) = match self.afford(0) {
            true => return self.breaks,
            false if self.work > MAX_WORK => (
                "the schemas are too large to compare in full",
                "lock their parts one by one",
            ),
            false => ("there may be more breaks", "mend these first"),
        };
        let change = Change {
            what: what.to_owned(),
            mend: mend.into(),
            of: None,
            newest: 0,
        };
        self.breaks.push(Break {
            change,
            versions: Vec::new(),
        });
        self.breaks
    }
}
