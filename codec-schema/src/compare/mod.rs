//! Comparing two schemas version by version, by what their data means.

mod defaults;
mod forms;
mod growth;
mod keys;
mod layouts;
mod members;
mod models;
mod moves;
mod newtypes;
mod pairing;
mod parts;
mod removals;
mod report;
mod words;

use std::collections::HashSet;

use newtypes::Version;
pub use report::Break;
use report::{Change, Mend, Report};

use crate::document::{Document, FieldType};
use crate::origin::Origin;
use crate::types::Types;
use crate::value::Converter;
use crate::words::CommonWords;

/// Remembering a pair of types counts as this much work, which bounds the memory for it.
const MEETING_WORK: usize = 16;

pub(crate) fn breaks(old: &Document, new: &Document, origin: Origin) -> Vec<Break> {
    let mut comparison = Comparison {
        old: Types::new(&old.types),
        new: Types::new(&new.types),
        old_values: Converter::new(&old.types),
        new_values: Converter::new(&new.types),
        compared: HashSet::new(),
        site: None,
        common_words: CommonWords::default(),
        moves: moves::Moves::default(),
        report: Report::default(),
    };
    comparison.header(old, new);
    comparison.versions(&old.root, &new.root, None, "");
    comparison.report_moves();
    comparison.models(old, &new.models);
    comparison.report.finish(origin)
}

/// The version of the nearest enclosing type that declares one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Scope<'a> {
    version: u8,
    /// The new type's own version.
    newest: u8,
    /// The name of that type, unless it is the root.
    nested: Option<&'a str>,
    /// Whether both schemas fill in what this version added from defaults, and not by a migration.
    uses_defaults: bool,
    /// Whether the new schema describes this version by a type behind `previous`.
    is_retired: bool,
}

struct Comparison<'a> {
    old: Types<'a>,
    new: Types<'a>,
    old_values: Converter<'a>,
    new_values: Converter<'a>,
    /// The pairs of named types that are done, within a scope or in all their own versions.
    compared: HashSet<(&'a str, &'a str, Option<Scope<'a>>)>,
    site: Option<growth::Site<'a>>,
    common_words: CommonWords,
    moves: moves::Moves<'a>,
    report: Report,
}

/// How a break names `path`.
fn subject(path: &str) -> String {
    match path {
        "" => "the value".to_owned(),
        _ => format!("`{path}`"),
    }
}

/// The advice to give a type's option its released value again.
fn put_back(option: &str, value: u8) -> Mend {
    Mend::ByOrigin {
        exported: format!("put back `{option} = {value}`"),
        hand_written: format!("put back `\"{option}\": {value}`"),
    }
}

impl<'a> Comparison<'a> {
    fn broke(&mut self, scope: Scope<'_>, what: String, mend: impl Into<Mend>) {
        let (mend, of, newest) = (mend.into(), scope.nested.map(str::to_owned), scope.newest);
        self.report.add(
            Change {
                what,
                mend,
                of,
                newest,
            },
            Some(scope.version),
        );
    }

    fn broke_all_versions(&mut self, what: String, mend: impl Into<Mend>) {
        self.report.add(
            Change {
                what,
                mend: mend.into(),
                of: None,
                newest: 0,
            },
            None,
        );
    }

    /// Whether this is the first time that the two types meet in `scope`.
    fn is_first_meeting(
        &mut self,
        old: &'a FieldType,
        new: &'a FieldType,
        scope: Option<Scope<'a>>,
    ) -> bool {
        match (old, new) {
            (FieldType::Named { name: old }, FieldType::Named { name: new }) => {
                self.report.afford(MEETING_WORK) && self.compared.insert((old, new, scope))
            }
            _ => true,
        }
    }

    fn header(&mut self, old: &Document, new: &Document) {
        if old.kind != new.kind {
            let what = format!(
                "`kind` went from {} to {}, so every saved code fails its check",
                old.kind, new.kind
            );
            self.broke_all_versions(what, put_back("kind", old.kind));
        }
        if old.msb_first != new.msb_first {
            let what = "the bit order changed, so saved bytes would be misread".to_owned();
            let advice = if old.msb_first {
                "put back `msb_first`"
            } else {
                "remove `msb_first`"
            };
            self.broke_all_versions(what, advice);
        }
        match (self.old.version(&old.root), self.new.version(&new.root)) {
            (None, Some(_)) => self.broke_all_versions(
                "the type declares a version late, so its codes survive but its saved bytes, which \
                 start with no version, do not".to_owned(),
                Mend::ByOrigin {
                    exported: "remove `version`, or if no bytes were ever saved, mend any other break \
                               and then delete the schema file and write it again".to_owned(),
                    hand_written: "remove `version`, or if only codes were ever saved, give the \
                                   released file `\"version\": 1` too".to_owned(),
                },
            ),
            (Some(version), None) => self.broke_all_versions(
                "the type no longer declares a version, which its saved bytes start with".to_owned(),
                put_back("version", version),
            ),
            _ => {}
        }
    }

    /// Compares each version that `old` has.
    fn versions(
        &mut self,
        old: &'a FieldType,
        new: &'a FieldType,
        nested: Option<&'a str>,
        path: &str,
    ) {
        let (released, declared) = (self.old.version(old).unwrap_or(1), self.new.version(new));
        let newest = declared.unwrap_or(1);
        if newest < released && declared.is_some() {
            let of = nested.map(|_| format!(" of `{path}`")).unwrap_or_default();
            self.broke_all_versions(
                format!("the version{of} went down from {released} to {newest}, so what later versions saved cannot be read"),
                Mend::Other(format!("put back version {released}, and undo a change in a new version")),
            );
        }
        for version in 1..=released.min(newest) {
            // Finding the owners walks down both chains of `previous`.
            if !self
                .report
                .afford(usize::from(released.max(newest) - version))
            {
                return;
            }
            let (old, new) = (self.old.owner(old, version), self.new.owner(new, version));
            let first = self.old.first_version(old).max(self.new.first_version(new));
            if version > 1
                && self.old.first_version(old) == version
                && self.new.first_version(new) != version
            {
                self.lost_migration(old, version, nested, path);
            }
            let scope = Scope {
                version,
                newest,
                nested,
                uses_defaults: first < version,
                is_retired: self.new.version(new).unwrap_or(1) < newest,
            };
            self.body(old, new, scope, path);
        }
    }

    /// Reports that older data no longer passes through the migration into `version` of `old`.
    fn lost_migration(&mut self, old: &FieldType, version: u8, nested: Option<&str>, path: &str) {
        let of = nested.map(|_| format!(" of `{path}`")).unwrap_or_default();
        let previous = self.old.definition(old).and_then(|it| it.previous.as_ref());
        let which = match previous.and_then(moves::rust_name) {
            Some(name) => format!("`previous = {name}`"),
            None => "`previous`".to_owned(),
        };
        self.broke_all_versions(
            format!(
                "the migration from version {} to {version}{of} is gone, so older data would load \
                 without it",
                version - 1
            ),
            Mend::ByOrigin {
                exported: format!(
                    "put back {which} and its conversion, on the type that reads version {version}"
                ),
                hand_written: format!(
                    "put back `previous` on the type that reads version {version}"
                ),
            },
        );
    }

    /// Compares nested values: their own version, if they declare one, and their bodies.
    fn value(&mut self, old: &'a FieldType, new: &'a FieldType, scope: Scope<'a>, path: &str) {
        if !self.report.afford(1 + path.len() / 16) {
            return;
        }
        self.note_place(old, new, scope, path);
        let name = self.new.definition(new).map(|it| it.name.as_str());
        let (what, advice) = match (self.old.version(old), self.new.version(new)) {
            (None, None) => return self.body(old, new, scope, path),
            (Some(_), Some(_)) => {
                if self.is_first_meeting(old, new, None) {
                    self.versions(old, new, name, path);
                }
                return;
            }
            _ if self.through_newtype(old, new, Version::Ahead, scope, path) => return,
            (None, Some(_)) => (
                "gained a version of its own",
                "remove its `version` and count its `since` and `was` in the enclosing type's \
                 versions, or keep the old enclosing type as `previous`",
            ),
            (Some(_), None) => (
                "lost the version that its data starts with",
                "put back its `version`",
            ),
        };
        self.broke(scope, format!("{} {what}", subject(path)), advice);
    }
}
