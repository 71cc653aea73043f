//! From choices to a value in its newest shape.

use std::collections::HashSet;
use std::ops::Range;

use codec_core::engine::{
    self as core, Advice, Case, Choice, Layout, OUT_OF_ORDER, Take, in_element, in_field, mismatch,
    newer_version, take_varint,
};
use codec_core::{Error, ErrorKind};

use super::datum::{RecordForm, SequenceForm};
use super::numbers::{Float, Integers};
use super::{Allowance, Converter, Datum, Member, Spelling, is_positional};
use crate::document::Field;
use crate::name::Name;
use crate::types::Types;

type Unpacked<'a> = Result<Datum<'a>, Error>;

pub(crate) struct Unpacker<'u, 'a> {
    converter: &'u mut Converter<'a>,
    source: Take<'u>,
    allowance: &'u mut Allowance,
    /// Whether a quantized float comes as the bits of an `f64`, and not as its level.
    is_unrounded: bool,
    /// Whether a version that only Rust can convert is an error.
    must_convert: bool,
    /// The choices so far, by which sorted elements are compared.
    taken: Vec<u128>,
    /// How many values so far were of an older nested version, or of a removed field.
    older_values: usize,
    /// The field being read, until its outermost array is reached.
    field: Option<&'a Field>,
}

impl<'u, 'a> Unpacker<'u, 'a> {
    pub(crate) fn new(
        converter: &'u mut Converter<'a>,
        source: Take<'u>,
        allowance: &'u mut Allowance,
    ) -> Self {
        Self {
            converter,
            source,
            allowance,
            is_unrounded: false,
            must_convert: true,
            taken: Vec::new(),
            older_values: 0,
            field: None,
        }
    }

    pub(super) fn unrounded(mut self) -> Self {
        self.is_unrounded = true;
        self
    }

    /// Reads a version that needs a migration as the type that it was, which is enough to check it.
    pub(crate) fn without_migrating(mut self) -> Self {
        self.must_convert = false;
        self
    }

    pub(crate) fn types(&self) -> &Types<'a> {
        self.converter.types()
    }

    fn take(&mut self, choice: Choice) -> Result<u128, Error> {
        (self.source)(choice).inspect(|&index| self.taken.push(index))
    }

    /// Reads a version, which is 1 to `newest`.
    pub(crate) fn version(&mut self, newest: u8) -> Result<u8, Error> {
        match self.take(Choice::VERSION)? as u8 {
            0 => Err(damaged("there is no version 0")),
            found if found > newest => Err(newer_version(found, newest)),
            found => Ok(found),
        }
    }

    /// Reads what follows the `version` of the type `name`.
    pub(crate) fn versioned(&mut self, name: &str, version: u8, layout: &Layout) -> Unpacked<'a> {
        let definition = self.converter.definition(name)?;
        let first = self.converter.types.first_version_of(definition);
        let newest = definition.version.unwrap_or(1);
        // First, so that damaged data is not taken for old data.
        let body = Box::new(self.value(layout)?);
        if version < first && self.must_convert {
            let message = format_args!(
                "this was made by version {version} of `{name}`, which only the game's migration \
                 can convert"
            );
            return Err(
                Error::new(ErrorKind::NeedsMigration { found: version }, message)
                    .with_advice("load it in the game and save it again"),
            );
        }
        self.older_values += usize::from(version < newest);
        Ok(Datum::Versioned {
            first,
            newest,
            body,
        })
    }

    pub(crate) fn value(&mut self, layout: &Layout) -> Unpacked<'a> {
        self.allowance.spend(1)?;
        let index = match layout {
            Layout::Versioned { versions, .. } => self.version(versions.len() as u8)?.into(),
            &Layout::Integer {
                range,
                varint: true,
                ..
            } => take_varint(range, |choice| self.take(choice))?,
            Layout::Quantized { .. } if self.is_unrounded => self.take(Choice::of_bits(64))?,
            _ => layout.choice().map_or(Ok(0), |choice| self.take(choice))?,
        };
        let integer = |integers: Integers| {
            let is_char = integers.int.is_char;
            integers
                .value(index)
                .map(|value| Datum::Integer { value, is_char })
        };
        let collection = |items| Datum::Sequence(items, SequenceForm::Collection);
        let unless_sorted = |unordered, form| match unordered {
            true => SequenceForm::Sorted,
            false => form,
        };
        let count = index as usize;
        Ok(match layout {
            Layout::Bool => Datum::Bool(index == 1),
            &Layout::Integer { int, range, .. } => integer(Integers::new(int, range))?,
            &Layout::Choice { count } => integer(Integers::below(count))?,
            &Layout::Float { bits } => Datum::Float(Float {
                pattern: index as u64,
                bits,
            }),
            &Layout::Quantized { bits, levels, .. } => {
                let value = match self.is_unrounded {
                    true => f64::from_bits(index as u64),
                    false => levels.value(index as u64),
                };
                Datum::Float(Float::nearest(value, bits))
            }
            Layout::Text { .. } => {
                let bytes = self.each(count, |it| Ok(it.take(Choice::of_bits(u8::BITS))? as u8))?;
                self.allowance.spend(count)?;
                Datum::Text(String::from_utf8(bytes).map_err(|_| damaged("the text is not UTF-8"))?)
            }
            Layout::Word { words, other } => match words.word(index) {
                Some(word) => {
                    self.allowance.spend_on_name(word)?;
                    Datum::Text(word.to_owned())
                }
                None => match self.value(other)? {
                    Datum::Text(text) if words.tag_of(&text) > 0 => {
                        return Err(damaged("a listed word is spelled out"));
                    }
                    text => text,
                },
            },
            Layout::Option(item) => {
                let form = match self.converter.is_boxed(item) {
                    true => SequenceForm::BoxedOption,
                    false => SequenceForm::Option,
                };
                Datum::Sequence(
                    if index == 1 {
                        vec![self.value(item)?]
                    } else {
                        Vec::new()
                    },
                    form,
                )
            }
            Layout::Tuple(items) => {
                let part = |(at, item)| {
                    let name = Name::position(at);
                    let value = in_field(&name.now, self.value(item))?;
                    Ok(Member {
                        name,
                        since: 1,
                        is_optional: false,
                        value,
                    })
                };
                let parts = items.iter().enumerate().map(part);
                Datum::Record(parts.collect::<Result<_, Error>>()?, RecordForm::Tuple, &[])
            }
            Layout::Array {
                length,
                unordered,
                item,
            } => {
                let field = self.field.take();
                let mut elements = self.elements(item, *length, *unordered)?;
                for (places, fill) in field.iter().flat_map(|it| it.fills_from(*length)) {
                    for at in places {
                        let added = self.converter.default_datum_within(fill, self.allowance);
                        elements.push(in_element(at, added)?);
                    }
                }
                self.field = field;
                Datum::Sequence(elements, unless_sorted(*unordered, SequenceForm::Array))
            }
            Layout::List {
                unordered, item, ..
            } => {
                let form = unless_sorted(*unordered, SequenceForm::Collection);
                Datum::Sequence(self.elements(item, count, *unordered)?, form)
            }
            Layout::Set { item, .. } => {
                Datum::Sequence(self.keys(item, count)?, SequenceForm::Sorted)
            }
            Layout::Map {
                object, key, value, ..
            } => {
                let keys = self.keys(key, count)?.into_iter();
                let entries = keys.zip(self.each(count, |it| it.value(value))?);
                let pairs = entries.map(|(key, value)| collection(vec![key, value]));
                let form = match object {
                    true => SequenceForm::Object,
                    false => SequenceForm::Sorted,
                };
                Datum::Sequence(pairs.collect(), form)
            }
            Layout::Record { name, fields } => {
                let defined = self.converter.definition(name)?.fields();
                self.fields(fields, defined)?
            }
            Layout::Enum {
                name,
                variants,
                tag_bits,
            } => match variants.binary_search_by_key(&index, |it| it.tag) {
                Ok(at) => self.variant(name, &variants[at])?,
                Err(_) if tag_bits.is_none() => {
                    return Err(damaged("there is nothing to choose from"));
                }
                Err(_) => {
                    return Err(advised(
                        ErrorKind::UnknownVariant,
                        &format!("no variant has the tag {index}"),
                    ));
                }
            },
            Layout::Versioned { name, versions } => {
                self.versioned(name, index as u8, &versions[count - 1])?
            }
        })
    }

    /// Reserves nothing on the word of `count`, which may be billions.
    fn each<T>(
        &mut self,
        count: usize,
        mut unpack: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        (0..count).map(|at| in_element(at, unpack(self))).collect()
    }

    fn elements(
        &mut self,
        item: &Layout,
        count: usize,
        unordered: bool,
    ) -> Result<Vec<Datum<'a>>, Error> {
        match unordered {
            true => self.sorted(item, count, true),
            false => self.each(count, |it| it.value(item)),
        }
    }

    fn sorted(
        &mut self,
        item: &Layout,
        count: usize,
        repeats: bool,
    ) -> Result<Vec<Datum<'a>>, Error> {
        let mut before: Option<Range<usize>> = None;
        self.each(count, |it| {
            let start = it.taken.len();
            let element = it.value(item)?;
            let order = (before.replace(start..it.taken.len()))
                .map(|before| it.taken[before].cmp(&it.taken[start..]));
            // The bits of floats are not in the order of their levels.
            if !it.is_unrounded
                && order.is_some_and(|order| order.is_gt() || (order.is_eq() && !repeats))
            {
                return Err(damaged(OUT_OF_ORDER));
            }
            Ok(element)
        })
    }

    fn keys(&mut self, key: &Layout, count: usize) -> Result<Vec<Datum<'a>>, Error> {
        let older_before = self.older_values;
        let keys = self.sorted(key, count, false)?;
        // Keys that differ only in a nested version or a removed field are stored apart, but load as one.
        let mut seen = HashSet::new();
        let is_merged = |key: &Datum<'_>| {
            !seen.insert(serde_json::to_string(&key.spelled(Spelling::Value)).ok())
        };
        if self.older_values > older_before
            && let Some(at) = keys.iter().position(is_merged)
        {
            let message = "two keys of different versions load as the same one";
            return in_element(at, Err(Error::new(ErrorKind::Rejected, message)));
        }
        Ok(keys)
    }

    fn variant(&mut self, name: &str, case: &Case) -> Unpacked<'a> {
        let definition = self.converter.definition(name)?;
        let chosen = self
            .converter
            .types
            .variant(definition, &case.name)
            .ok_or_else(mismatch)?;
        self.allowance.spend_on_object([&*case.name])?;
        Ok(Datum::Variant {
            chosen,
            data: Box::new(in_field(
                &case.name,
                self.fields(&case.fields, &chosen.fields),
            )?),
            tag_key: definition.tag_key.as_deref(),
            among: definition.variants.as_deref().unwrap_or_default(),
        })
    }

    fn fields(&mut self, stored: &[core::Member], defined: &'a [Field]) -> Unpacked<'a> {
        let form = match is_positional(defined) {
            true => RecordForm::Positional,
            false => RecordForm::Named,
        };
        if form == RecordForm::Named && !defined.is_empty() {
            self.allowance
                .spend_on_object(defined.iter().map(|field| &*field.name))?;
        }
        let is_newtype = core::Member::are_newtype(stored);
        let mut members = Vec::with_capacity(defined.len());
        for (member, field) in stored.iter().zip(defined) {
            if field.until.is_some() {
                in_field(&field.name, self.pass_over(member))?;
                continue;
            }
            let outer = self.field.replace(field);
            let value = match &member.layout {
                Some(layout) => self.value(layout),
                None => self
                    .converter
                    .default_datum_within(field.fallback().ok_or_else(mismatch)?, self.allowance),
            };
            self.field = outer;
            members.push(Member {
                name: Name::new(&field.name, &field.former_names),
                since: field.since.unwrap_or(1),
                is_optional: field.optional,
                value: in_field(if is_newtype { "" } else { &field.name }, value)?,
            });
        }
        Ok(Datum::Record(members, form, defined))
    }

    /// Reads a removed field if this version has it. Its value is dropped, so it needs no migration.
    fn pass_over(&mut self, member: &core::Member) -> Result<(), Error> {
        let Some(layout) = &member.layout else {
            return self.allowance.spend(1);
        };
        let outer = (self.field.take(), std::mem::take(&mut self.must_convert));
        self.value(layout)?;
        (self.field, self.must_convert) = outer;
        self.older_values += 1;
        Ok(())
    }
}

fn advised(kind: ErrorKind, problem: &str) -> Error {
    Error::new(kind, problem).with_advice(Advice::Usual.text(kind))
}

fn damaged(problem: &str) -> Error {
    advised(ErrorKind::InvalidValue, problem)
}
