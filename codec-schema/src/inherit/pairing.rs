//! Deciding what each part of the new version was in the old one.

use std::collections::{HashMap, HashSet};

use codec_core::engine::Meaning;
use codec_core::engine::inherited::Runs;

use super::entries::{Entry, Rule, Sequence, are_dense};
use super::tree::{Count, Fields, List, Part, Place, RankedKeys};
use super::{fresh, indices};
use crate::document::{Document, Field};
use crate::fills::Fallback;
use crate::value::Converter;

/// A tag, and what follows it.
type Arm = (u128, Part);
type Arms = [Arm];

/// The entries that code `new` by the model of `old`, and the paths that lose their predictions.
pub(super) fn pair(document: &Document, new: &Part, old: &Part) -> (Vec<Entry>, Vec<String>) {
    let mut pairing = Pairing {
        converter: Converter::new(&document.types),
        unpredicted: Vec::new(),
    };
    let entries = pairing.entries(new, old, None, 0);
    let mut seen = HashSet::new();
    pairing.unpredicted.retain(|path| seen.insert(path.clone()));
    (entries, pairing.unpredicted)
}

struct Pairing<'a> {
    converter: Converter<'a>,
    unpredicted: Vec<String>,
}

impl<'a> Pairing<'a> {
    fn entries(
        &mut self,
        new: &Part,
        old: &Part,
        field: Option<&'a Field>,
        depth: usize,
    ) -> Vec<Entry> {
        let mut sequence = Sequence::at(depth);
        self.add(new, old, field, &mut sequence);
        sequence.finish()
    }

    /// `field` is the field that holds `new`, whose array may have grown.
    fn add(&mut self, new: &Part, old: &Part, field: Option<&'a Field>, to: &mut Sequence) {
        if let Part::Choice(place, arms) = old
            && let (Meaning::Version, Some(old)) = (&place.slot.meaning, place.modelled_arm(arms))
        {
            to.pass(place);
            return self.add(new, old, field, to);
        }
        if let Part::Choice(place, arms) = new
            && let Some((tag, arm)) = wrapping_arm(place, arms, old)
        {
            let (mut rule, inner) = (
                Rule::usually(place, *tag),
                self.entries(arm, old, field, to.depth),
            );
            rule.cases.push(*tag);
            return to.push(rule, inner);
        }
        match (new, old) {
            (Part::Choice(place, arms), Part::Choice(old_place, old_arms)) => {
                self.choice((place, arms), (old_place, old_arms), field, to);
            }
            (Part::Fields(new), Part::Fields(old)) => self.fields(new, old, to),
            (Part::Items(new), Part::Items(old)) if new.len() == old.len() => {
                (new.iter().zip(old)).for_each(|(new, old)| self.add(new, old, None, to));
            }
            _ if new.array_length().and(old.array_length()).is_some() => {
                self.array(new, old, field, to)
            }
            (Part::List(new), Part::List(old)) => self.list(new, old, field, to),
            _ => {
                self.lose(old);
                to.pass_all(old);
                fresh::add(new, &mut [].iter(), to);
            }
        }
    }

    fn choice(
        &mut self,
        (new, arms): (&Place, &Arms),
        (old, old_arms): (&Place, &Arms),
        field: Option<&'a Field>,
        to: &mut Sequence,
    ) {
        let pairs = paired_arms(new, arms, old_arms);
        let kept = match new.slot.meaning {
            Meaning::Part => Runs::of(pairs.iter().map(|((tag, _), _)| *tag))
                .filter(|tags| !tags.is_empty() && tags.last_rank() == old.slot.last),
            _ => indices::kept(&new.slot, &old.slot),
        };
        let mut rule = Rule::dense(new);
        match kept {
            Some(kept) => {
                rule.old = old.line;
                rule.usual
                    .extend(Some(kept).filter(|_| old.slot.last < new.slot.last));
            }
            None => {
                self.lose_slot(old);
                to.pass(old);
            }
        }
        let mut inner = Vec::new();
        for ((tag, arm), (old_tag, old_arm)) in pairs {
            let entries = self.entries(arm, old_arm, field, to.depth);
            if !are_dense(&entries) || old.cases.binary_search(old_tag).is_ok() {
                rule.cases.push(*tag);
                inner.extend(entries);
            }
        }
        rule.is_kept = rule.old.is_some() && rule.usual.is_empty() && rule.cases == old.cases;
        to.push(rule, inner);
    }

    /// Fields are matched by name. Within one definition a field has one name in every version.
    fn fields(&mut self, new: &Fields, old: &Fields, to: &mut Sequence) {
        let types = self.converter.types();
        let definition = types.named(&new.type_name);
        let defined = match &new.variant {
            Some(name) => definition.and_then(|it| Some(&types.variant(it, name)?.fields[..])),
            None => definition.map(|it| it.fields()),
        };
        let stored = new.members.iter().filter(|(_, part)| part.is_some());
        let stored: HashSet<_> = stored.map(|(name, _)| name).collect();
        let old_members = Vec::from_iter(
            old.members
                .iter()
                .filter_map(|(name, part)| Some((name, part.as_ref()?))),
        );
        let places: HashMap<_, _> = (old_members.iter().enumerate())
            .map(|(at, it)| (it.0, at))
            .collect();
        let mut next_old = 0;
        let mut pass_removed = |end: usize, to: &mut Sequence| {
            let between = old_members.get(next_old..end).unwrap_or_default().iter();
            between
                .filter(|it| !stored.contains(it.0))
                .for_each(|it| to.pass_all(it.1));
            next_old = next_old.max(end);
        };
        for (at, (name, part)) in new.members.iter().enumerate() {
            let (Some(part), field) = (part, defined.and_then(|fields| fields.get(at))) else {
                continue;
            };
            if let Some(&place) = places.get(name) {
                pass_removed(place, to);
                self.add(part, old_members[place].1, field, to);
            } else {
                let default = self.choices(field.and_then(Field::fallback));
                fresh::add(part, &mut default.iter(), to);
            }
        }
        pass_removed(old_members.len(), to);
    }

    /// Pairs two arrays element by element. Either may give each element slots of its own.
    fn array(&mut self, new: &Part, old: &Part, field: Option<&'a Field>, to: &mut Sequence) {
        let old_length = old.array_length().unwrap_or(0);
        let (mut index, mut runs) = (0, Vec::new());
        while let Some((element, count)) = new.element(index) {
            let mut own = Sequence::at(to.depth + 1);
            let is_shared = matches!(new, Part::List(_));
            let to = if is_shared { &mut own } else { &mut *to };
            let alike = match old.element(index) {
                Some((old, alike)) => {
                    self.add(element, old, None, to);
                    alike
                }
                None => {
                    let fill = field
                        .and_then(|it| it.fills_from(old_length).find(|it| it.0.contains(&index)));
                    let choices = self.choices(fill.as_ref().map(|(_, fill)| *fill));
                    fresh::add(element, &mut choices.iter(), to);
                    fill.map_or(count, |(places, _)| places.end - index)
                }
            };
            runs.extend(is_shared.then(|| (count.min(alike), own.finish())));
            index += count.min(alike);
        }
        to.push_elements(runs);
    }

    fn list(&mut self, new: &List, old: &List, field: Option<&'a Field>, to: &mut Sequence) {
        match (&new.length, &old.length) {
            (Count::Stored(new), Count::Stored(old)) => {
                self.choice((new, &[]), (old, &[]), None, to)
            }
            (Count::Stored(new), Count::Fixed(_)) => to.push(Rule::dense(new), Vec::new()),
            (Count::Fixed(_), _) => {}
        }
        let (keys, depth) = (new.key.as_ref().zip(old.key.as_ref()), to.depth + 1);
        let kept = match (keys, &new.ranked, &old.ranked) {
            (Some(keys), Some(ranked), Some(old_ranked)) => {
                let rule = self.ranked(keys, ranked, old_ranked);
                rule.map(|rule| to.push(rule, Vec::new()))
            }
            (Some((new, old)), None, None) => {
                to.push_elements(vec![(1, self.entries(new, old, None, depth))]);
                Some(())
            }
            _ => None,
        };
        if kept.is_none() {
            old.ranked.iter().for_each(|it| self.lose_slot(&it.place));
            old.key.iter().for_each(|it| self.lose(it));
            fresh::add_keys(new, 0, &mut [].iter(), to);
        }
        match (&new.value, &old.value) {
            (Some(new), Some(old)) => {
                to.push_elements(vec![(1, self.entries(new, old, field, depth))])
            }
            (Some(new), None) => fresh::add_elements(new, 0, &mut [].iter(), to),
            (None, old) => old.iter().for_each(|it| self.lose(it)),
        }
    }

    /// The rule for ranked keys, if the usual ones are exactly the old ones.
    fn ranked(
        &mut self,
        (key, old_key): (&Part, &Part),
        new: &RankedKeys,
        old: &RankedKeys,
    ) -> Option<Rule> {
        let mut usual = Vec::new();
        if new.lasts != old.lasts {
            for entry in self.entries(key, old_key, None, 0) {
                let Entry::Slot(mut part) = entry else {
                    return None;
                };
                usual.push(part.usual.pop().unwrap_or(Runs::between(0, part.last)));
            }
            let counts =
                |lasts: Vec<u128>| Vec::from_iter(lasts.into_iter().filter(|&last| last > 0));
            let kept = counts(usual.iter().map(Runs::last_rank).collect());
            if usual.len() != new.lasts.len() || kept != counts(old.lasts.clone()) {
                return None;
            }
        }
        (new.repeats == old.repeats).then(|| Rule {
            old: old.place.line,
            is_kept: old.place.line.is_some() && usual.is_empty(),
            usual,
            ..Rule::dense(&new.place)
        })
    }

    /// The choices of a default or a fill. Without one there are none, and the part is dense.
    fn choices(&mut self, fallback: Option<Fallback<'a>>) -> Vec<u128> {
        let picks = fallback.and_then(|it| self.converter.default_picks(it).ok());
        Vec::from_iter(picks.iter().flatten().map(|pick| pick.index))
    }

    fn lose_slot(&mut self, old: &Place) {
        self.unpredicted
            .extend(old.line.map(|_| old.slot.label.clone()));
    }

    /// Notes that the model no longer predicts `old`, by the path of its first slot.
    fn lose(&mut self, old: &Part) {
        old.first_place()
            .into_iter()
            .for_each(|place| self.lose_slot(place));
    }
}

/// The arm of a new branch that holds all of `old`: the newest version of a nested type, the other
/// text of a string that was given words, or one part of a `varint`.
fn wrapping_arm<'p>(new: &Place, arms: &'p Arms, old: &Part) -> Option<&'p Arm> {
    match new.slot.meaning {
        Meaning::Version => arms.last(),
        Meaning::Word(_) if matches!(old, Part::List(_)) => arms.first(),
        Meaning::Part => arms.iter().find(|(_, arm)| indices::holds(arm, old)),
        _ => None,
    }
}

/// Each arm of the branch `new` that was there before, with the arm that it was.
fn paired_arms<'p>(new: &Place, arms: &'p Arms, old: &'p Arms) -> Vec<(&'p Arm, &'p Arm)> {
    let name = |arm: &'p Arm| match &arm.1 {
        Part::Fields(fields) => fields.variant.as_ref(),
        _ => None,
    };
    let by_name: HashMap<_, _> = old.iter().map(|arm| (name(arm), arm)).collect();
    let old_arm = |arm: &'p Arm| match new.slot.meaning {
        Meaning::Variant(_) => by_name.get(&name(arm)).copied(),
        Meaning::Part => old.iter().find(|old| indices::holds(&arm.1, &old.1)),
        _ => old.iter().find(|old| old.0 == arm.0),
    };
    Vec::from_iter(arms.iter().filter_map(|arm| Some((arm, old_arm(arm)?))))
}
