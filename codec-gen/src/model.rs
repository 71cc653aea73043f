//! The model sections of a schema file, as both languages hold them.

use codec_core::engine::is_learned_line;
use codec_schema::engine::{Document, Section, inherited_from, misfits};

use crate::error::{Error, ErrorKind};

/// The characters in one string literal. With a literal for each line, a large model would be a
/// method too long for Mono to compile quickly, and some editors cannot open a single huge line.
pub(crate) const PIECE_LENGTH: usize = 2000;

pub(crate) struct Model {
    pub(crate) version: u8,
    /// One for each slot.
    pub(crate) lines: Vec<String>,
    /// The `@` lines of a learned model with nothing between them, cut into pieces.
    pub(crate) learned: Vec<String>,
    /// An inherited section has no other lines than these.
    pub(crate) inherited: Option<Inherited>,
}

pub(crate) struct Inherited {
    /// The version whose model it uses.
    pub(crate) from: u8,
    /// The lines after `@inherit`.
    pub(crate) lines: Vec<String>,
}

impl Model {
    /// The runtimes read a section with `@` lines without checks, so one that does not fit is
    /// refused here. They refuse any other misfit themselves, and only when its version is used.
    pub(crate) fn all_of(document: &Document) -> Result<Vec<Self>, Error> {
        let learned = document.models.iter().filter(|it| is_learned(it));
        let learned = Vec::from_iter(learned.map(|section| section.version));
        if !learned.is_empty()
            && let Some((_, misfit)) = misfits(document).find(|(it, _)| learned.contains(it))
        {
            return Err(match misfit.kind() {
                codec_schema::ErrorKind::TooLarge => Error::new(
                    ErrorKind::TooLarge,
                    format!("the learned model cannot be checked, as {misfit}"),
                ),
                _ => Error::new(
                    ErrorKind::InvalidSchema,
                    format!("{misfit}; restore the section, or export the schema file again"),
                ),
            });
        }
        Ok(Vec::from_iter(
            document.models.iter().map(|it| Self::new(document, it)),
        ))
    }

    fn new(document: &Document, section: &Section) -> Self {
        if let Some(from) = inherited_from(document, section) {
            let lines = section.lines[1..].to_vec();
            return Self {
                version: section.version,
                lines: Vec::new(),
                learned: Vec::new(),
                inherited: Some(Inherited { from, lines }),
            };
        }
        let (learned, lines): (Vec<_>, Vec<_>) =
            (section.lines.iter().cloned()).partition(|line| is_learned_line(line));
        let learned = Vec::from_iter(learned.concat().chars());
        Self {
            version: section.version,
            lines,
            learned: Vec::from_iter(learned.chunks(PIECE_LENGTH).map(String::from_iter)),
            inherited: None,
        }
    }
}

fn is_learned(section: &Section) -> bool {
    let has_columns = |line: &str| line.split(' ').skip(1).any(|word| word == "learned");
    (section.lines.iter()).any(|line| is_learned_line(line) || has_columns(line))
}
