//! A `since` default as a value, so that it can be compared across layouts.

use serde::Deserialize;
use serde_json::Value;

use crate::document::{Field, Layout, Levels, Whole};
use crate::integer::Integer;
use crate::name::Name;
use crate::types::Types;

/// A value of a layout.
pub(crate) enum Datum<'a> {
    /// A `bool`, a string or `None`.
    Plain(&'a Value),
    Integer(Integer),
    /// A float that is known to within half a `step`, which is 0 unless it is quantized.
    Float {
        value: f64,
        step: f64,
    },
    /// `Some`, a collection, or the key and value of an entry.
    Sequence(Vec<Datum<'a>>),
    Record(Vec<(Name<'a>, Datum<'a>)>),
    Variant(Name<'a>, Box<Datum<'a>>),
    /// A value of a type that reads versions `first` to `newest` without a migration.
    Versioned {
        first: u8,
        newest: u8,
        body: Box<Datum<'a>>,
    },
}

impl<'a> Datum<'a> {
    /// Reads `json` as a value of the newest version of `layout`.
    pub(crate) fn read(json: &'a Value, layout: &'a Layout, types: &Types<'a>) -> Option<Self> {
        let each = |item, fits: &dyn Fn(usize) -> bool| {
            let items = json.as_array().filter(|items| fits(items.len()))?;
            let items = items.iter().map(|json| Self::read(json, item, types));
            items.collect::<Option<_>>().map(Self::Sequence)
        };
        match layout {
            Layout::Bool {} => json.is_boolean().then_some(Self::Plain(json)),
            Layout::String { max_len } => {
                (json.as_str()?.len() <= *max_len as usize).then_some(Self::Plain(json))
            }
            Layout::Integer(whole) => Self::integer(json, whole),
            Layout::Choice { count, .. } => {
                let index = Integer::deserialize(json).ok()?;
                (Integer::ZERO..*count)
                    .contains(&index)
                    .then_some(Self::Integer(index))
            }
            Layout::Float { bits } => Self::float(json, *bits),
            Layout::Quantized(levels) => Self::level(json.as_f64()?, levels),
            Layout::Option { .. } if json.is_null() => Some(Self::Plain(json)),
            Layout::Option { item } => {
                let (_, some) = only_entry(json).filter(|(key, _)| *key == "some")?;
                Some(Self::Sequence(vec![Self::read(some, item, types)?]))
            }
            Layout::Array { length, item, .. } => each(item, &|len| len == *length as usize),
            Layout::List { max_len, item, .. } | Layout::Set { max_len, item } => {
                each(item, &|len| len <= *max_len as usize)
            }
            Layout::Map {
                max_len,
                key,
                value,
            } => {
                let entries = json.as_array().filter(|it| it.len() <= *max_len as usize)?;
                let entry = |entry: &'a Value| {
                    let [a, b] = &entry.as_array()?[..] else {
                        return None;
                    };
                    let pair = vec![Self::read(a, key, types)?, Self::read(b, value, types)?];
                    Some(Self::Sequence(pair))
                };
                entries
                    .iter()
                    .map(entry)
                    .collect::<Option<_>>()
                    .map(Self::Sequence)
            }
            Layout::Tuple { items } => {
                let parts = json.as_array().filter(|it| it.len() == items.len())?;
                let parts = parts.iter().zip(items).enumerate();
                let part =
                    |(at, (json, item))| Some((Name::position(at), Self::read(json, item, types)?));
                parts.map(part).collect::<Option<_>>().map(Self::Record)
            }
            Layout::Named { .. } => Self::named(json, layout, types),
        }
    }

    fn integer(json: &Value, whole: &Whole) -> Option<Self> {
        let value = Integer::deserialize(json).ok()?;
        let is_refused = whole.non_zero && value == Integer::ZERO;
        ((whole.min..=whole.max).contains(&value) && !is_refused).then_some(Self::Integer(value))
    }

    fn float(json: &Value, bits: u32) -> Option<Self> {
        let Some(text) = json.as_str() else {
            return json.as_f64().map(|value| Self::Float { value, step: 0.0 });
        };
        let digits = text
            .strip_prefix("0x")
            .filter(|it| it.len() == bits as usize / 4)?;
        let pattern = u128::from_str_radix(digits, 16).ok()?;
        Some(Self::Integer(Integer::Natural(pattern)))
    }

    fn level(value: f64, levels: &Levels) -> Option<Self> {
        let step = levels.step();
        let level = ((value - levels.min) / step).round() as u64;
        (levels.min..=levels.max)
            .contains(&value)
            .then(|| Self::Float {
                value: levels.value(level),
                step,
            })
    }

    fn named(json: &'a Value, layout: &'a Layout, types: &Types<'a>) -> Option<Self> {
        let definition = types.definition(layout)?;
        let body = if let Some(fields) = &definition.fields {
            Self::record(json, fields, types)?
        } else {
            let (name, data) = match json.as_str() {
                Some(name) => (name, None),
                None => only_entry(json).map(|(name, data)| (name, Some(data)))?,
            };
            let variant = types.variant(definition, name)?;
            let data = match data {
                Some(data) => Self::record(data, &variant.fields, types)?,
                None => variant
                    .fields
                    .is_empty()
                    .then_some(Self::Record(Vec::new()))?,
            };
            Self::Variant(Name::new(name, &variant.former_names), Box::new(data))
        };
        Some(match definition.version {
            Some(newest) => Self::Versioned {
                first: types.first_version(layout),
                newest,
                body: Box::new(body),
            },
            None => body,
        })
    }

    fn record(json: &'a Value, fields: &'a [Field], types: &Types<'a>) -> Option<Self> {
        let object = json.as_object().filter(|it| it.len() == fields.len())?;
        let member = |field: &'a Field| {
            let value = Self::read(object.get(&field.name)?, &field.layout, types)?;
            Some((Name::new(&field.name, &field.former_names), value))
        };
        fields
            .iter()
            .map(member)
            .collect::<Option<_>>()
            .map(Self::Record)
    }

    /// Whether `new` can be the same value under a later layout, which may have more fields.
    /// `afford` is told the work of each step, and ends the comparison by refusing it.
    pub(crate) fn is_kept_by(&self, new: &Self, afford: &mut impl FnMut(usize) -> bool) -> bool {
        if !afford(1 + self.names() + new.names()) {
            return false;
        }
        match (self, new) {
            (Self::Plain(old), Self::Plain(new)) => old == new,
            (Self::Integer(old), Self::Integer(new)) => old == new,
            (
                &Self::Float {
                    value: a,
                    step: a_step,
                },
                &Self::Float {
                    value: b,
                    step: b_step,
                },
            ) => may_be_one_float((a, a_step), (b, b_step)),
            (Self::Sequence(old), Self::Sequence(new)) => {
                old.len() == new.len() && old.iter().zip(new).all(|(a, b)| a.is_kept_by(b, afford))
            }
            (Self::Variant(a, old), Self::Variant(b, new)) => {
                Name::find_all(&[a], &[b]) == [Some(0)] && old.is_kept_by(new, afford)
            }
            // A migration lies between the two, and what that does cannot be seen.
            (Self::Versioned { newest, .. }, Self::Versioned { first, .. }) if first > newest => {
                true
            }
            (Self::Versioned { body: old, .. }, Self::Versioned { body: new, .. }) => {
                old.is_kept_by(new, afford)
            }
            _ => match (self.paired_with(new), self.wrapped(), new.wrapped()) {
                (Some(pairs), ..) => pairs.iter().all(|(a, b)| a.is_kept_by(b, afford)),
                (_, Some(old), _) => old.is_kept_by(new, afford),
                (.., Some(new)) => self.is_kept_by(new, afford),
                _ => false,
            },
        }
    }

    /// How many names matching its members goes through.
    fn names(&self) -> usize {
        match self {
            Self::Record(members) => members.iter().map(|(name, _)| 1 + name.former.len()).sum(),
            Self::Variant(name, _) => name.former.len(),
            _ => 0,
        }
    }

    /// The value of each member of a record with its value in `new`, if all are still there.
    fn paired_with<'d>(&'d self, new: &'d Self) -> Option<Vec<(&'d Self, &'d Self)>> {
        let (Self::Record(old), Self::Record(new)) = (self, new) else {
            return None;
        };
        let [old_names, new_names] =
            [old, new].map(|it| Vec::from_iter(it.iter().map(|(name, _)| name)));
        let pairs = old.iter().zip(Name::find_all(&old_names, &new_names));
        pairs
            .map(|((_, value), place)| Some((value, &new[place?].1)))
            .collect()
    }

    /// The inside of a newtype.
    fn wrapped(&self) -> Option<&Self> {
        let Self::Record(members) = self else {
            return None;
        };
        members
            .first()
            .filter(|(name, _)| name.now == "0")
            .map(|(_, inner)| inner)
    }
}

/// Whether some number rounds to both values, each on levels that lie its step apart.
fn may_be_one_float((a, a_step): (f64, f64), (b, b_step): (f64, f64)) -> bool {
    if a_step == 0.0 && b_step == 0.0 {
        return a.to_bits() == b.to_bits();
    }
    // Neighbours on one scale share only a tie, and that rounds the same way both times.
    let is_same_scale = (a_step - b_step).abs() <= 1e-6 * a_step;
    let margin = if is_same_scale { 0.999 } else { 1.000_001 };
    (a - b).abs() <= (a_step + b_step) / 2.0 * margin
}

fn only_entry(json: &Value) -> Option<(&str, &Value)> {
    let object = json.as_object().filter(|object| object.len() == 1)?;
    object
        .iter()
        .next()
        .map(|(key, value)| (key.as_str(), value))
}
