//! Whether each released section of the model is still as it was.

use std::cell::LazyCell;

use codec_core::engine::is_learned_line;

use super::Comparison;
use crate::describe::brief;
use crate::document::{Document, Section};
use crate::{ErrorKind, model};

impl Comparison<'_> {
    pub(super) fn models(&mut self, old: &Document, new: &[Section]) {
        // No code was ever made with a section that did not fit, so mending it breaks none.
        let unused = LazyCell::new(|| {
            let misfits = model::misfits(old).filter(|(_, it)| it.kind() != ErrorKind::TooLarge);
            Vec::from_iter(misfits.map(|(version, _)| version))
        });
        for Section { version, lines } in &old.models {
            let kept = new.iter().find(|it| it.version == *version);
            let (what, advice) = match kept.map(|kept| first_edit(lines, &kept.lines)) {
                Some(None) => continue,
                Some(Some(edit)) => (
                    format!("the model of version {version} was edited ({edit})"),
                    "put the section back, and raise the version to fit a new one",
                ),
                None => (
                    format!(
                        "the model lost its section for version {version}, so the codes that used \
                         it cannot be read"
                    ),
                    "put it back; the old schema file has its lines",
                ),
            };
            if !unused.contains(version) {
                self.broke_all_versions(what, advice);
            }
        }
    }
}

/// The first difference between two sections that codes depend on, in a few words.
fn first_edit(old: &[String], new: &[String]) -> Option<String> {
    let mut pairs = (1..).zip(old.iter().zip(new));
    let edited = pairs.find(|(_, (old, new))| model::meaning(old) != model::meaning(new));
    let Some((number, (old, new))) = edited else {
        let (old, new) = (old.len(), new.len());
        return (old != new).then(|| format!("{old} lines became {new}"));
    };
    // The start of a long line need not show what changed, and learned data is not for reading.
    Some(if is_learned_line(old) || brief(old) == brief(new) {
        let first_word = brief(&old.split(' ').next().unwrap_or_default());
        format!("line {number} of its section, which starts with `{first_word}`")
    } else {
        format!("`{}` became `{}`", brief(old), brief(new))
    })
}
