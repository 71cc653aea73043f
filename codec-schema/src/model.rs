//! The model sections of a document. `codec-core` knows their grammar, and whether they fit.

use codec_core::engine::{Plan, check_fit, is_learned_line, is_model_line};

use crate::document::{Document, Section};
use crate::types::Types;
use crate::{Error, ErrorKind, resolve};

/// A problem can quote a word of its line, and a learned section has words of many kilobytes.
const MAX_PROBLEM_CHARACTERS: usize = 400;

/// The words of `line` that codes depend on: all but a slot's label, which is only for people.
pub(crate) fn meaning(line: &str) -> &str {
    match line.split_once(' ') {
        Some((_, odds)) if !is_learned_line(line) => odds,
        _ => line,
    }
}

pub(crate) fn is_learned(section: &Section) -> bool {
    section.lines.iter().any(|line| is_learned_line(line))
}

/// The message for a section that does not fit `version`.
pub(crate) fn misfit(version: u8, problem: &str) -> String {
    format!("the model does not fit version {version}: {problem:.MAX_PROBLEM_CHARACTERS$}")
}

/// Whether `line` is well formed, with single spaces and no comment.
pub(crate) fn is_valid(line: &str) -> bool {
    let is_stray = |c: char| c.is_control() || c.is_whitespace() || c == '#';
    let is_word = |word: &str| !word.is_empty() && !word.contains(is_stray);
    line.split(' ').all(is_word) && is_model_line(line)
}

/// The lines of `section`, numbered from 1.
pub(crate) fn numbered(section: &Section) -> Vec<(usize, &str)> {
    (1..)
        .zip(section.lines.iter().map(String::as_str))
        .collect()
}

/// Each section of a validated `document` that does not fit the fields of its version, with the
/// reason. The kind is `TooLarge` where the version is too large to tell.
pub fn misfits(document: &Document) -> impl Iterator<Item = (u8, Error)> {
    let (types, mut budget) = (Types::new(&document.types), resolve::budget());
    document.models.iter().filter_map(move |section| {
        let version = section.version;
        let plan = resolve::layout(&types, &document.root, version, &mut budget)
            .and_then(|layout| Plan::within(&layout, &mut budget));
        let Ok(plan) = plan else {
            return Some((version, resolve::too_large(version)));
        };
        let problem = check_fit(&numbered(section), &plan).err()?;
        Some((
            version,
            Error::new(ErrorKind::InvalidFile, misfit(version, &problem)),
        ))
    })
}
