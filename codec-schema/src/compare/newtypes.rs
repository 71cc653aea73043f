//! Looking through a newtype that only one schema has. It stores nothing of its own.

use std::collections::HashSet;

use super::parts::{Part, is_marker, parts};
use super::{Comparison, Report, Scope};
use crate::document::FieldType;
use crate::types::Types;

pub(super) fn is_newtype(parts: &[Part<'_>]) -> bool {
    matches!(parts, [only] if only.name.now == "0" || only.name.is_position())
}

/// `parts` without each `()`, bare or in newtypes, that `others` lacks. Such a part stores nothing.
pub(super) fn without_wrapped_markers<'a>(
    parts: &[Part<'a>],
    others: &[Part<'a>],
    types: &Types<'a>,
) -> Vec<Part<'a>> {
    let inside = |layout: &&'a FieldType| {
        let definition = types.definition(layout).filter(|it| it.version.is_none())?;
        match definition.fields() {
            [only] if only.name == "0" && only.was.is_empty() => Some(&only.layout),
            _ => None,
        }
    };
    let names: HashSet<_> = others.iter().flat_map(|it| it.name.all()).collect();
    let is_needed = |part: &&Part<'a>| {
        !std::iter::successors(Some(part.layout), inside).any(is_marker)
            || part.name.all().any(|name| names.contains(name))
    };
    parts.iter().filter(is_needed).cloned().collect()
}

/// Where a comparison stands in a type that has a version of its own.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Version {
    Ahead,
    /// Only the type's fields are left, so a newtype around the type would store the version twice.
    Read,
}

/// A layout of one schema, in one version.
struct Side<'a> {
    layout: &'a FieldType,
    /// A type with a version of its own is no mere wrapper, and its parts are of another scope.
    has_version: bool,
    parts: Vec<Part<'a>>,
}

impl<'a> Side<'a> {
    fn new(layout: &'a FieldType, version: u8, types: &Types<'a>, report: &mut Report) -> Self {
        let is_affordable = report.afford(width(layout, types));
        let parts = is_affordable.then(|| parts(layout, version, types));
        Self {
            layout,
            has_version: types.version(layout).is_some(),
            parts: parts.flatten().unwrap_or_default(),
        }
    }

    /// The only part of a newtype.
    fn inside(&self) -> Option<&Part<'a>> {
        (!self.has_version && is_newtype(&self.parts)).then(|| &self.parts[0])
    }

    /// The only part, if this is a newtype around what `other` is.
    ///
    /// Where `other` has a field 0 as well, it may instead be this same struct after an edit, as
    /// when `Lap(Time)` has become `Lap(Time, bool)`. What the newtype holds tells the two apart.
    fn around(
        &self,
        other: &Self,
        version: u8,
        types: &Types<'a>,
        report: &mut Report,
    ) -> Option<&Part<'a>> {
        let only = self.inside()?;
        let is_first = |it: &Part<'_>| it.name.is_position() || it.name.all().any(|it| it == "0");
        if !other.parts.first().is_some_and(is_first) {
            return Some(only);
        }
        if other
            .parts
            .iter()
            .any(|it| are_named_alike(it.layout, only.layout))
        {
            return None;
        }
        let mut held = Self::new(only.layout, version, types, report);
        while let Some(next) = held.inside()
            && !are_named_alike(held.layout, other.layout)
        {
            held = Self::new(next.layout, version, types, report);
        }
        let is_alike = match other.has_version {
            true => held.has_version,
            false => held.parts.len() > 1 && other.parts.len() > 1,
        };
        (is_alike || are_named_alike(held.layout, other.layout)).then_some(only)
    }
}

/// How many members a look inside `layout` passes.
fn width(layout: &FieldType, types: &Types<'_>) -> usize {
    match (layout, types.definition(layout)) {
        (FieldType::Tuple { items }, _) => items.len(),
        (_, Some(it)) => it.variants.as_ref().map_or(it.fields().len(), Vec::len),
        _ => 0,
    }
}

fn are_named_alike(a: &FieldType, b: &FieldType) -> bool {
    matches!(a, FieldType::Named { .. }) && a == b
}

impl<'a> Comparison<'a> {
    /// Compares with the inside of a newtype that only one side has. Returns whether there was one.
    pub(super) fn through_newtype(
        &mut self,
        old: &'a FieldType,
        new: &'a FieldType,
        own_version: Version,
        scope: Scope<'a>,
        path: &str,
    ) -> bool {
        let (version, report) = (scope.version, &mut self.report);
        let before = Side::new(old, version, &self.old, report);
        let after = Side::new(new, version, &self.new, report);
        if !report.afford(0) {
            return true;
        }
        if own_version == Version::Read && (before.has_version || after.has_version) {
            return false;
        }
        if let Some(inside) = before.around(&after, version, &self.old, report) {
            self.value(inside.layout, new, scope, path);
        } else if let Some(inside) = after.around(&before, version, &self.new, report) {
            self.part(old, inside, scope, path);
        } else {
            return false;
        }
        true
    }
}
