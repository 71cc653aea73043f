//! Giving objects of the same shape one type, whose limits hold the values of them all.

use std::collections::HashMap;
use std::mem::take;

use super::numbers;
use super::place::{Member, Place, Shape};

/// Moves each record inside `members` to the list that it returns, where a record comes after those
/// that it holds.
pub(super) fn share<'a>(members: &mut [Member<'a>]) -> Vec<Place<'a>> {
    let mut shared = Shared::default();
    (members.iter_mut()).for_each(|member| drop(shared.visit(&mut member.place)));
    shared.records
}

#[derive(Default)]
struct Shared<'a> {
    records: Vec<Place<'a>>,
    /// The position of the record that has each signature.
    positions: HashMap<String, usize>,
}

impl<'a> Shared<'a> {
    /// Shares the records at and inside `place`. Places that give the same text can be joined.
    fn visit(&mut self, place: &mut Place<'a>) -> String {
        let parts = Vec::from_iter(place.parts_mut().into_iter().map(|it| self.visit(it)));
        let own = match &place.shape {
            Shape::Unseen => "unseen",
            Shape::Bool => "bool",
            Shape::Numbers(seen) if numbers::has_wide_integer(seen) => "wide",
            Shape::Numbers(_) => "number",
            // A catalogue would lose its words beside a person's text.
            Shape::Texts { is_personal, .. } if *is_personal => "personal",
            Shape::Texts { .. } => "text",
            Shape::Ids(_) => "id",
            Shape::Nullable(_) => "nullable",
            Shape::List(..) => "list",
            Shape::Tuple(_) => "tuple",
            Shape::Map(..) => "map",
            Shape::Record(members) => &record_signature(members),
            Shape::Tagged(key, variants) => {
                let variants = variants.iter().map(|it| (it.0, record_signature(&it.1)));
                &format!("{key:?}{:?}", Vec::from_iter(variants))
            }
            Shape::Shared(position) => &position.to_string(),
        };
        let signature = format!("{own}({})", parts.join(","));
        if !matches!(place.shape, Shape::Record(_) | Shape::Tagged(..)) {
            return signature;
        }
        let position = *self
            .positions
            .entry(signature)
            .or_insert(self.records.len());
        match self.records.get_mut(position) {
            Some(record) => absorb(record, place),
            None => self.records.push(take(place)),
        }
        place.shape = Shape::Shared(position);
        position.to_string()
    }
}

/// A cell of a grid and a position in the world both have `x` and `y`, but only one has decimals.
fn record_signature(members: &[Member<'_>]) -> String {
    let mut keys = Vec::from_iter(members.iter().map(|it| (it.name, it.is_optional)));
    keys.sort_unstable();
    let has_decimals = members.iter().any(|member| match &member.place.shape {
        Shape::Numbers(seen) => numbers::has_decimal_point(seen),
        _ => false,
    });
    format!("{keys:?}{has_decimals}")
}

/// Moves what `other` has seen to `place`, which has the same signature.
fn absorb<'a>(place: &mut Place<'a>, other: &mut Place<'a>) {
    place.paths.append(&mut other.paths);
    match (&mut place.shape, &mut other.shape) {
        (Shape::Numbers(seen), Shape::Numbers(more)) => seen.append(more),
        (Shape::Texts { seen, .. }, Shape::Texts { seen: more, .. }) => seen.append(more),
        (Shape::Ids(seen), Shape::Ids(more)) => seen.append(more),
        (Shape::List(seen, _), Shape::List(more, _))
        | (Shape::Map(seen, _), Shape::Map(more, _)) => seen.append(more),
        _ => {}
    }
    for (part, other) in place.parts_mut().into_iter().zip(other.parts_mut()) {
        absorb(part, other);
    }
}
