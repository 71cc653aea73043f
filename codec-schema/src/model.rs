//! The model sections of a document. `codec-core` knows their grammar, and whether they fit.

use codec_core::engine::inherited::{self, Ancestor};
use codec_core::engine::{ancestor_of, check_fit, is_learned_line, is_model_line};

use crate::document::{Document, Section};
use crate::types::Types;
use crate::{Error, ErrorKind, resolve};

/// A problem can quote a word of its line, and a learned section has words of many kilobytes.
const MAX_PROBLEM_CHARACTERS: usize = 400;

/// Lines with their numbers.
type Lines<'a> = Vec<(usize, &'a str)>;

/// The words of `line` that codes depend on: all but a slot's label, which is only for people.
pub(crate) fn meaning(line: &str) -> &str {
    match line.split_once(' ') {
        Some((_, odds)) if !is_learned_line(line) => odds,
        _ => line,
    }
}

pub(crate) fn is_learned(section: &Section) -> bool {
    !is_inherited(section) && section.lines.iter().any(|line| is_learned_line(line))
}

pub(crate) fn is_inherited(section: &Section) -> bool {
    (section.lines.first()).is_some_and(|line| inherited::is_inherited(line))
}

/// The version whose model an inherited `section` uses, if `document` has that model.
pub fn inherited_from(document: &Document, section: &Section) -> Option<u8> {
    Some(ancestor(document, section).ok()??.0)
}

/// The version that `section` inherits from and that version's lines, or `None` for another kind
/// of section.
pub(crate) fn ancestor<'a>(
    document: &'a Document,
    section: &Section,
) -> Result<Option<(u8, Lines<'a>)>, String> {
    let section_of = |version| document.models.iter().find(|it| it.version == version);
    ancestor_of(&numbered(section), section.version, |older| {
        section_of(older).map(numbered)
    })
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
pub(crate) fn numbered(section: &Section) -> Lines<'_> {
    (1..)
        .zip(section.lines.iter().map(String::as_str))
        .collect()
}

/// Each section of a validated `document` that does not fit the fields of its version, with the
/// reason. The kind is `TooLarge` where the version is too large to tell.
pub fn misfits(document: &Document) -> impl Iterator<Item = (u8, Error)> {
    let (types, mut budget) = (Types::new(&document.types), resolve::budget());
    let mut plan =
        move |version| Ok(resolve::planned(&types, &document.root, version, &mut budget)?.1);
    // Versions in a row inherit from the same one, whose plan is charged to the budget once.
    let mut last_ancestor = None;
    let mut check = move |section: &Section| {
        let misfit =
            |problem: String| Error::new(ErrorKind::InvalidFile, misfit(section.version, &problem));
        let older = ancestor(document, section).map_err(misfit)?;
        if let Some((version, _)) = older
            && last_ancestor
                .as_ref()
                .is_none_or(|(last, _)| *last != version)
        {
            last_ancestor = Some((version, plan(version)?));
        }
        let ancestor = older.as_ref().zip(last_ancestor.as_ref());
        let ancestor = ancestor.map(|((_, section), (_, plan))| Ancestor { section, plan });
        check_fit(&numbered(section), &plan(section.version)?, ancestor).map_err(misfit)
    };
    (document.models.iter())
        .filter_map(move |section| Some((section.version, check(section).err()?)))
}
