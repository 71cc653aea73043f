//! Comparing two layouts in one version.

use super::newtypes::Version;
use super::{Comparison, Mend, Scope, keys, subject};
use crate::describe;
use crate::document::{FieldType, IntegerRange, Levels};
use crate::integer::Integer;
use crate::name::join;

impl<'a> Comparison<'a> {
    /// Compares what follows a type's own version.
    pub(super) fn body(
        &mut self,
        old: &'a FieldType,
        new: &'a FieldType,
        scope: Scope<'a>,
        path: &str,
    ) {
        use FieldType::{Array, Bool, Choice, Float, List, Map, Option, Quantized, Set, String};
        let element = || format!("{path}[]");
        match (old, new) {
            (Bool {}, Bool {}) => {}
            (Float { bits: a }, Float { bits: b }) if a == b => {}
            (Choice { count: a, .. }, Choice { count: b, .. }) if a == b => {}
            (FieldType::Integer(a), FieldType::Integer(b)) if a.is_char() == b.is_char() => {
                self.integers([old, new], a, b, scope, path)
            }
            (Quantized(a), Quantized(b)) => self.levels([old, new], a, b, scope, path),
            (Option { item: a }, Option { item: b }) => self.value(a, b, scope, path),
            (String { .. }, String { .. }) => {
                self.max_len(old, new, scope, path);
                self.words(old, new, scope, path);
            }
            (
                Array {
                    length: a_len,
                    unordered: a_sorts,
                    item: a,
                },
                Array {
                    length: b_len,
                    unordered: b_sorts,
                    item: b,
                },
            ) if a_len == b_len => {
                self.order(*a_sorts, *b_sorts, scope, path);
                self.value(a, b, scope, &element());
            }
            (
                List {
                    unordered: a_sorts,
                    item: a,
                    ..
                },
                List {
                    unordered: b_sorts,
                    item: b,
                    ..
                },
            ) => {
                self.max_len(old, new, scope, path);
                self.order(*a_sorts, *b_sorts, scope, path);
                self.value(a, b, scope, &element());
            }
            (Set { item: a, .. }, Set { item: b, .. }) => {
                self.max_len(old, new, scope, path);
                self.value(a, b, scope, &element());
                self.ranking(a, b, scope, path);
            }
            (
                Map {
                    key: a_key,
                    value: a,
                    ..
                },
                Map {
                    key: b_key,
                    value: b,
                    ..
                },
            ) => {
                self.max_len(old, new, scope, path);
                self.value(a_key, b_key, scope, &join(&element(), "(key)"));
                self.ranking(a_key, b_key, scope, path);
                self.value(a, b, scope, &element());
            }
            _ if !self.is_first_meeting(old, new, Some(scope)) => {}
            _ if self.through_newtype(old, new, Version::Read, scope, path) => {}
            _ if self.members(old, new, scope, path) => {}
            _ => {
                let mend = match (old, new) {
                    (Quantized(levels), Float { .. }) => {
                        let wrap = describe::switch_option("wrap", levels.wrap, false);
                        self.was(old, new, describe::level_options(levels) + &wrap)
                    }
                    (
                        Array { length, item, .. },
                        Array {
                            unordered: false, ..
                        },
                    ) if self.may_grow(item) => self.was(old, new, format!("len = {length}")),
                    _ => Mend::Previous,
                };
                let (old, new) = (
                    describe::layout(old, &self.old),
                    describe::layout(new, &self.new),
                );
                self.broke(
                    scope,
                    format!("{} went from {old} to {new}", subject(path)),
                    mend,
                );
            }
        }
    }

    fn integers(
        &mut self,
        [from, to]: [&FieldType; 2],
        old: &IntegerRange,
        new: &IntegerRange,
        scope: Scope<'_>,
        path: &str,
    ) {
        let form = |it: &IntegerRange| match it.twos_complement {
            true => "two's complement",
            false => "a distance from its lowest value",
        };
        let varint = describe::switch_option("varint", old.varint, new.varint);
        let (change, mend) = if (old.min, old.max) != (new.min, new.max) {
            let change = match (describe::whole_bits(old), describe::whole_bits(new)) {
                (Some(a), Some(b)) if a != b => format!("went from {a} to {b} bits"),
                _ => format!(
                    "went from {} to {}",
                    describe::range(old),
                    describe::range(new)
                ),
            };
            // `bits` means another range on a type of the other sign.
            let keeps_sign = old.rust.starts_with('i') == new.rust.starts_with('i');
            let options = match keeps_sign {
                true => describe::whole_options(old),
                false => format!("range = {}", describe::range(old)),
            };
            (change, self.was(from, to, options + &varint))
        } else if old.varint != new.varint {
            let change = if new.varint { "became" } else { "is no longer" };
            // A signed range that is no `varint` can be stored in two ways.
            let options = describe::whole_options(old) + &varint;
            (format!("{change} a `varint`"), self.was(from, to, options))
        } else if old.twos_complement != new.twos_complement {
            (
                format!("went from {} to {} in bytes", form(old), form(new)),
                self.was(from, to, describe::whole_options(old)),
            )
        } else if new.non_zero && !old.non_zero && (old.min..=old.max).contains(&Integer::ZERO) {
            ("no longer reads 0".to_owned(), Mend::Previous)
        } else {
            return;
        };
        self.broke(scope, format!("{} {change}", subject(path)), mend);
    }

    fn levels(
        &mut self,
        [from, to]: [&FieldType; 2],
        old: &Levels,
        new: &Levels,
        scope: Scope<'_>,
        path: &str,
    ) {
        if (old.min, old.max, old.levels, old.wrap) == (new.min, new.max, new.levels, new.wrap) {
            return;
        }
        let (before, after) = (describe::levels(old), describe::levels(new));
        let (change, mend) = if before == after && old.rust == new.rust {
            let change = format!(
                "had the ends of its range moved from {} and {} to {} and {}",
                old.min, old.max, new.min, new.max
            );
            (
                change,
                "put back `min`, `max` and `rust` as they were".into(),
            )
        } else if before == after {
            (
                format!(
                    "went from `{}` to `{}`, which moves the ends of its range",
                    old.rust, new.rust
                ),
                Mend::Previous,
            )
        } else {
            (
                format!("went from {before} to {after}"),
                self.was(
                    from,
                    to,
                    describe::level_options(old)
                        + &describe::switch_option("wrap", old.wrap, new.wrap),
                ),
            )
        };
        self.broke(scope, format!("{} {change}", subject(path)), mend);
    }

    fn max_len(&mut self, from: &FieldType, to: &FieldType, scope: Scope<'_>, path: &str) {
        if let (Some(old), Some(new)) = (from.max_len(), to.max_len())
            && old != new
        {
            let what = format!("{} went from a `max_len` of {old} to {new}", subject(path));
            let option = self.max_len_option(old);
            let mend = self.was(from, to, option);
            self.broke(scope, what, mend);
        }
    }

    fn order(&mut self, old: bool, new: bool, scope: Scope<'_>, path: &str) {
        if old != new {
            let change = if new { "became" } else { "is no longer" };
            self.broke(
                scope,
                format!("{} {change} `unordered`", subject(path)),
                Mend::Previous,
            );
        }
    }

    fn ranking(&mut self, old: &'a FieldType, new: &'a FieldType, scope: Scope<'_>, path: &str) {
        let [old, new] = [(old, &self.old), (new, &self.new)]
            .map(|(key, types)| keys::are_ranked(key, scope.version, types, &mut self.report));
        if old != new {
            let way = |ranked| {
                if ranked {
                    "ranked together"
                } else {
                    "coded in turn"
                }
            };
            let what = format!(
                "the keys of {} went from being {} to being {}",
                subject(path),
                way(old),
                way(new)
            );
            let advice = "keys are ranked while they are one fixed run of at most 128 bits, so \
                          change that only in a new version, with `since` on a variant with data";
            self.broke(scope, what, advice);
        }
    }
}
