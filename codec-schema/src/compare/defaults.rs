//! Comparing `since` defaults, whose layouts may have changed around them.

use std::collections::{HashSet, VecDeque};

use super::{Comparison, Report, Scope, subject};
use crate::describe::brief;
use crate::document::Field;
use crate::fills::Fallback;
use crate::name::Name;
use crate::value::{Datum, Float, Member, SequenceForm};

impl<'a> Comparison<'a> {
    /// A default gives its meaning to the versions before `since`. It is compared where the field
    /// first appears, and reported under the version before.
    pub(super) fn defaults(
        &mut self,
        old: &'a Field,
        new: &'a Field,
        scope: Scope<'a>,
        path: &str,
    ) {
        if let (Some(old), Some(new)) = (old.fallback(), new.fallback()) {
            self.fallbacks("default", old, new, scope, path);
        }
        let [old, new] = [old, new].map(|field| {
            let mut fills = field.fills_from(0).map(|(_, fill)| fill);
            fills.find(|fill| fill.since == scope.version)
        });
        if let (Some(old), Some(new)) = (old, new) {
            self.fallbacks("fill", old, new, scope, path);
        }
    }

    /// Compares the values of `key`, which is `default` or `fill`.
    fn fallbacks(
        &mut self,
        key: &str,
        old: Fallback<'a>,
        new: Fallback<'a>,
        scope: Scope<'a>,
        path: &str,
    ) {
        if !scope.uses_defaults || old.since != scope.version {
            return;
        }
        let (before, after) = (old.json, new.json);
        let (old_text, new_text) = (before.to_string(), after.to_string());
        if !self.report.afford(old_text.len() + new_text.len()) {
            return;
        }
        let old = self.old_values.default_datum(old).ok();
        let outcome = match old.zip(self.new_values.default_datum(new).ok()) {
            Some((old, new)) => compare(&old, &new, Between::Nothing, &mut self.report),
            // A type is too large to lay out, so only the spellings can be compared.
            None if before == after => Ok(()),
            None => Err(Between::Nothing),
        };
        let more = match outcome {
            Ok(()) => return,
            Err(Between::Nothing) => "",
            Err(Between::Migration) => {
                "; if the migration gives a field or variant another meaning, give that a new name \
                 too"
            }
        };
        let what = format!(
            "the {key} of {} went from {} to {}",
            subject(path),
            brief(&old_text),
            brief(&new_text)
        );
        let scope = Scope {
            version: scope.version - 1,
            ..scope
        };
        let advice = format!("older data loads with it, so put the old value in `{key}`{more}");
        self.broke(scope, what, advice.as_str());
    }
}

/// What lies between the types of two values.
#[derive(Clone, Copy, PartialEq)]
enum Between {
    /// At most `since` and `was`, so the new value has all that the old one has.
    Nothing,
    /// A `previous`, after which only what keeps its name and its kind can be compared.
    Migration,
}

/// Fails, with what lies between them there, where `new` is another value than `old`.
fn compare(
    old: &Datum<'_>,
    new: &Datum<'_>,
    between: Between,
    report: &mut Report,
) -> Result<(), Between> {
    let require = |is_same: bool| is_same.then_some(()).ok_or(between);
    require(report.afford(1 + names(old) + names(new)))?;
    match (old, new) {
        (Datum::Bool(old), Datum::Bool(new)) => require(old == new),
        (Datum::Text(old), Datum::Text(new)) => require(old == new),
        (Datum::Integer { value: old, .. }, Datum::Integer { value: new, .. }) => {
            require(old == new)
        }
        (Datum::Float(old), Datum::Float(new)) => {
            // One literal is two numbers as an `f32` and as an `f64`.
            let narrow = |float: &Float| match old.bits.min(new.bits) {
                32 => f64::from(float.value() as f32),
                _ => float.value(),
            };
            require(narrow(old).to_bits() == narrow(new).to_bits())
        }
        (
            Datum::Sequence(old, SequenceForm::Sorted | SequenceForm::Object),
            Datum::Sequence(new, SequenceForm::Sorted | SequenceForm::Object),
        ) => {
            // New words and removed fields change the order in which equal elements are stored.
            require(old.len() == new.len())?;
            let mut left = VecDeque::from_iter(new);
            for old in old {
                let mut outcomes = left.iter().map(|new| compare(old, new, between, report));
                let first = outcomes.next().unwrap_or(Ok(()));
                let later = |fault| {
                    outcomes
                        .position(|it| it.is_ok())
                        .map(|at| at + 1)
                        .ok_or(fault)
                };
                let at = first.map(|()| 0).or_else(later)?;
                left.remove(at);
            }
            Ok(())
        }
        (Datum::Sequence(old, before), Datum::Sequence(new, after)) => {
            // The elements that an array has gained had no value before.
            let are_arrays = [*before, *after] == [SequenceForm::Array; 2];
            require(old.len() == new.len() || (are_arrays && old.len() < new.len()))?;
            old.iter()
                .zip(new)
                .try_for_each(|(a, b)| compare(a, b, between, report))
        }
        (
            Datum::Variant {
                chosen: a,
                data: old,
                ..
            },
            Datum::Variant {
                chosen: b,
                data: new,
                among,
                ..
            },
        ) => {
            let [a, b] = [a, b].map(|it| Name::new(&it.name, &it.former_names));
            if Name::find_all(&[&a], &[&b]) == [Some(0)] {
                return compare(old, new, between, report);
            }
            let is_gone = among.iter().all(|it| {
                Name::new(&it.name, &it.former_names)
                    .all()
                    .all(|name| name != a.now)
            });
            let names = among.iter().map(|it| 1 + it.former_names.len());
            require(report.afford(names.sum()) && is_gone && between == Between::Migration)
        }
        (
            Datum::Versioned {
                newest, body: old, ..
            },
            Datum::Versioned {
                first, body: new, ..
            },
        ) => {
            let between = if first > newest {
                Between::Migration
            } else {
                between
            };
            compare(old, new, between, report)
        }
        _ => match (
            paired(old, new, between),
            wrapped(old),
            wrapped(new),
            old,
            new,
        ) {
            (Some(pairs), ..) => pairs
                .iter()
                .try_for_each(|(a, b)| compare(a, b, between, report)),
            // A struct that has gained fields is taken for a newtype only if the other is none.
            (_, Some(_), Some(inside), ..) if has_one_member(new) && !has_one_member(old) => {
                compare(old, inside, between, report)
            }
            (_, Some(old), ..) => compare(old, new, between, report),
            (_, _, Some(new), ..) => compare(old, new, between, report),
            (.., Datum::Versioned { body: old, .. }, _) => compare(old, new, between, report),
            (.., Datum::Versioned { body: new, .. }) => compare(old, new, between, report),
            _ => require(between == Between::Migration),
        },
    }
}

/// How many names matching the members of `value` goes through.
fn names(value: &Datum<'_>) -> usize {
    match value {
        Datum::Record(members, _, fields) => {
            members.len()
                + fields
                    .iter()
                    .map(|it| 1 + it.former_names.len())
                    .sum::<usize>()
        }
        Datum::Variant { chosen, .. } => chosen.former_names.len(),
        _ => 0,
    }
}

/// The members of a record that hold anything.
fn members<'d, 'a>(value: &'d Datum<'a>) -> Option<Vec<&'d Member<'a>>> {
    let Datum::Record(members, ..) = value else {
        return None;
    };
    let is_marker =
        |it: &Member<'_>| matches!(&it.value, Datum::Record(parts, _, []) if parts.is_empty());
    Some(members.iter().filter(|it| !is_marker(it)).collect())
}

/// The value of each member of the record `old` with its value in `new`. `None` if one is gone
/// without `until`, which only a migration can account for.
fn paired<'d, 'a>(
    old: &'d Datum<'a>,
    new: &'d Datum<'a>,
    between: Between,
) -> Option<Vec<(&'d Datum<'a>, &'d Datum<'a>)>> {
    let has_newtype = wrapped(old).or(wrapped(new)).is_some();
    let removed = removed_names(new);
    let (mut old, mut new) = (members(old)?, members(new)?);
    old.retain(|it| !removed.contains(&*it.name.now));
    let is_migrated = between == Between::Migration;
    if old.iter().chain(&new).all(|it| it.name.is_position()) {
        let newest = old.iter().map(|it| it.since).max().unwrap_or(0);
        new.retain(|it| is_migrated || it.since <= newest);
        if old.len() == new.len() {
            return Some(
                old.iter()
                    .zip(new)
                    .map(|(a, b)| (&a.value, &b.value))
                    .collect(),
            );
        }
        return (is_migrated && !has_newtype).then(Vec::new);
    }
    let [old_names, new_names] =
        [&old, &new].map(|all| Vec::from_iter(all.iter().map(|it| &it.name)));
    let places = old.iter().zip(Name::find_all(&old_names, &new_names));
    let pairs =
        Vec::from_iter(places.filter_map(|(old, place)| Some((&old.value, &new[place?].value))));
    let may_be_wrapped = pairs.is_empty() && has_newtype;
    (pairs.len() == old.len() || (is_migrated && !may_be_wrapped)).then_some(pairs)
}

/// The names, and the former names, of the fields that `until` has removed from a record.
fn removed_names<'a>(value: &Datum<'a>) -> HashSet<&'a str> {
    let Datum::Record(_, _, fields) = value else {
        return HashSet::new();
    };
    let removed = fields.iter().filter(|it| it.until.is_some());
    let names = removed.flat_map(|it| it.former_names.iter().chain([&it.name]));
    names.map(String::as_str).collect()
}

/// The inside of a newtype, which may have gained more fields since.
fn wrapped<'d, 'a>(value: &'d Datum<'a>) -> Option<&'d Datum<'a>> {
    let members = members(value)?;
    let first = members.iter().min_by_key(|it| it.since)?;
    let is_alone = members.iter().filter(|it| it.since == first.since).count() == 1;
    (is_alone && first.name.is_position()).then_some(&first.value)
}

fn has_one_member(value: &Datum<'_>) -> bool {
    members(value).is_some_and(|it| it.len() == 1)
}
