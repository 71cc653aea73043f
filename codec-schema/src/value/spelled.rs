//! The JSON of a value that has been read.

use serde::ser::{Error, Serialize, SerializeMap, Serializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::Spelling;
use super::datum::{Datum, Member, RecordForm, SequenceForm};
use super::numbers::{Float, integer_json};

/// How many digits a number is written with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Digits {
    /// An `f32` has the fewest that tell it apart. What a `serde_json::Value` lacks is a string.
    Fewest,
    /// For a file with `all_digits`: an `f32` has those of the double that it equals.
    AllInValue,
    /// The same in text, where an integer of any size and an infinity are numbers too.
    AllInText,
}

impl Datum<'_> {
    pub(crate) fn spelled(&self, spelling: Spelling) -> impl Serialize {
        Spelled(self, spelling, Digits::Fewest)
    }

    /// The datum as programs write it.
    pub(crate) fn with_digits(&self, digits: Digits) -> impl Serialize {
        Spelled(self, Spelling::Value, digits)
    }
}

#[derive(Clone, Copy)]
struct Spelled<'d, 'a>(&'d Datum<'a>, Spelling, Digits);

impl<'d, 'a> Spelled<'d, 'a> {
    fn part(self, datum: &'d Datum<'a>) -> Self {
        Self(datum, self.1, self.2)
    }

    /// An object of `members`, after the key and name of its variant if it has such a `tag`.
    fn object<S: Serializer>(
        self,
        tag: Option<(&str, &str)>,
        members: &'d [Member<'a>],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        if let Some((key, name)) = tag {
            object.serialize_entry(key, name)?;
        }
        for member in members {
            let value = match &member.value {
                Datum::Sequence(option, _) if member.is_optional => option.first(),
                value => Some(value),
            };
            if let Some(value) = value {
                object.serialize_entry(&member.name.now, &self.part(value))?;
            }
        }
        object.end()
    }
}

fn bare<S: Serializer>(number: String, serializer: S) -> Result<S::Ok, S::Error> {
    let raw = RawValue::from_string(number).map_err(Error::custom)?;
    raw.serialize(serializer)
}

impl Serialize for Spelled<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(datum, spelling, digits) = *self;
        let spelled = |datum| self.part(datum);
        let is_default = spelling == Spelling::Default;
        match datum {
            Datum::Bool(value) => value.serialize(serializer),
            Datum::Text(text) => text.serialize(serializer),
            &Datum::Integer { value, is_char } => match integer_json(value, is_char, spelling) {
                Value::String(text) if digits == Digits::AllInText && !is_char => {
                    bare(text, serializer)
                }
                json => json.serialize(serializer),
            },
            Datum::Float(float) => match (digits, float.value()) {
                (Digits::AllInText, f64::INFINITY) => bare("1e99999".to_owned(), serializer),
                (Digits::AllInText, f64::NEG_INFINITY) => bare("-1e99999".to_owned(), serializer),
                (Digits::AllInText | Digits::AllInValue, value) if value.is_finite() => {
                    Float::nearest(value, 64)
                        .json(spelling)
                        .serialize(serializer)
                }
                _ => float.json(spelling).serialize(serializer),
            },
            Datum::Sequence(items, form) => match (form, items.first().map(spelled)) {
                (SequenceForm::Object, _) if !is_default => serializer.collect_map(
                    items
                        .iter()
                        .filter_map(|pair| match pair {
                            Datum::Sequence(pair, _) => Some((pair.first()?, pair.last()?)),
                            _ => None,
                        })
                        .map(|(key, value)| (key.spelled(spelling), spelled(value))),
                ),
                (
                    SequenceForm::Collection
                    | SequenceForm::Array
                    | SequenceForm::Sorted
                    | SequenceForm::Object,
                    _,
                ) => serializer.collect_seq(items.iter().map(spelled)),
                (_, None) => serializer.serialize_unit(),
                (_, Some(item)) if is_default => serializer.collect_map([("some", item)]),
                (SequenceForm::BoxedOption, Some(item)) => serializer.collect_seq([item]),
                (SequenceForm::Option, Some(item)) => item.serialize(serializer),
            },
            Datum::Record(members, form, _) => {
                let values = members.iter().map(|member| spelled(&member.value));
                match (form, &members[..]) {
                    (RecordForm::Tuple, _) => serializer.collect_seq(values),
                    _ if is_default => {
                        // Another crate can turn on serde_json's `preserve_order`, which must not
                        // change a schema file.
                        let names = members.iter().map(|it| &it.name.now);
                        let mut entries = Vec::from_iter(names.zip(values));
                        entries.sort_by_key(|&(name, _)| name);
                        serializer.collect_map(entries)
                    }
                    (RecordForm::Named, _) => self.object(None, members, serializer),
                    (RecordForm::Positional, [only]) => spelled(&only.value).serialize(serializer),
                    (RecordForm::Positional, _) => serializer.collect_seq(values),
                }
            }
            Datum::Variant {
                chosen,
                data,
                tag_key,
                ..
            } => match (tag_key, &**data) {
                (Some(key), Datum::Record(members, ..)) if !is_default => {
                    self.object(Some((key, &chosen.name)), members, serializer)
                }
                _ if chosen.fields.is_empty() => chosen.name.serialize(serializer),
                _ => serializer.collect_map([(&chosen.name, spelled(data))]),
            },
            Datum::Versioned { body, .. } => spelled(body).serialize(serializer),
        }
    }
}
