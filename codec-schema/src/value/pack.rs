//! From a JSON value to its choices.

use codec_core::engine::{
    Advice, Case, Choice, Layout, Member, in_element, in_field, mismatch, put_varint,
};
use codec_core::{Error, ErrorKind};
use serde_json::Value;

use super::numbers::{Float, Integers};
use super::refusal::{expected, invalid};
use super::{Allowance, Converter, Pick, Spelling, indices, members};
use crate::describe::brief;
use crate::document::{Field, FieldType};
use crate::fills::Fallback;

type Packed<T = ()> = Result<T, Error>;

pub(crate) struct Packer<'p, 'a> {
    converter: &'p mut Converter<'a>,
    spelling: Spelling,
    allowance: &'p mut Allowance,
    /// Whether a newer version than the one being written may hold more.
    is_outgrown: bool,
    allows_repeated_keys: bool,
    picks: Vec<Pick>,
    /// The field being written, until its outermost array is reached.
    field: Option<&'a Field>,
}

impl<'p, 'a> Packer<'p, 'a> {
    pub(crate) fn new(
        converter: &'p mut Converter<'a>,
        spelling: Spelling,
        allowance: &'p mut Allowance,
    ) -> Self {
        Self {
            converter,
            spelling,
            allowance,
            is_outgrown: false,
            allows_repeated_keys: false,
            picks: Vec::new(),
            field: None,
        }
    }

    /// Starts with the `version` of an outermost type whose own is `newest`.
    pub(crate) fn start_at(&mut self, version: u8, newest: u8) {
        self.is_outgrown = version < newest;
        self.put(version.into(), Choice::VERSION);
    }

    pub(super) fn allowing_repeated_keys(mut self) -> Self {
        self.allows_repeated_keys = true;
        self
    }

    pub(crate) fn pack(mut self, layout: &Layout, json: &Value) -> Packed<Vec<Pick>> {
        self.value(layout, json).map(|()| self.picks)
    }

    fn put(&mut self, index: u128, choice: Choice) {
        self.picks.push(Pick {
            index,
            choice,
            unrounded: None,
        });
    }

    /// Makes the choice that `layout` starts with.
    fn choose(&mut self, layout: &Layout, index: impl Into<u128>) -> Packed {
        self.put(index.into(), layout.choice().ok_or_else(mismatch)?);
        Ok(())
    }

    /// The choices that `pack` makes, which are not kept.
    fn apart(&mut self, pack: impl FnOnce(&mut Self) -> Packed) -> Packed<Vec<Pick>> {
        let start = self.picks.len();
        pack(self)?;
        Ok(self.picks.drain(start..).collect())
    }

    fn advice(&self, clamp: bool) -> Advice {
        match self.spelling {
            Spelling::Default => Advice::Widen,
            Spelling::Value if self.is_outgrown => Advice::NewerVersion,
            Spelling::Value if clamp => Advice::Widen,
            Spelling::Value => Advice::Usual,
        }
    }

    fn value(&mut self, layout: &Layout, json: &Value) -> Packed {
        let spelling = self.spelling;
        match spelling {
            Spelling::Value => self.allowance.earn(),
            Spelling::Default => self
                .allowance
                .spend(1 + json.as_str().map_or(0, str::len))?,
        }
        match layout {
            Layout::Bool => {
                let flag = json.as_bool();
                self.choose(layout, flag.ok_or_else(|| expected("true or false", json))?)
            }
            &Layout::Integer {
                int,
                range,
                clamp,
                varint,
            } => {
                let index =
                    Integers::new(int, range).index(json, spelling, clamp, self.advice(clamp))?;
                if varint {
                    put_varint(range, index, |index, choice| self.put(index, choice));
                    return Ok(());
                }
                self.choose(layout, index)
            }
            &Layout::Choice { count } => {
                let index = Integers::below(count).index(json, spelling, false, Advice::Widen);
                self.choose(layout, index?)
            }
            &Layout::Float { bits } => {
                let float = Float::read(json, bits, spelling)?;
                if spelling == Spelling::Value && json.is_number() && float.value().is_infinite() {
                    let message = format_args!("{json} is too large for a float of {bits} bits");
                    return Err(Error::new(ErrorKind::OutOfRange, message));
                }
                self.choose(layout, float.pattern)
            }
            &Layout::Quantized {
                bits,
                levels,
                clamp,
            } => {
                let float = Float::read(json, bits, spelling)?;
                // A default that was typed by hand may lie a little over half a step outside.
                let slack = 0.6 * levels.step();
                let is_near = (levels.start - slack..=levels.end + slack).contains(&float.value());
                let is_clamped =
                    clamp || is_near && !levels.wraps && matches!(spelling, Spelling::Default);
                self.picks.push(Pick {
                    index: float.level(levels, is_clamped, self.advice(clamp))?.into(),
                    choice: levels.choice,
                    unrounded: Some(float.value()),
                });
                Ok(())
            }
            Layout::Text { .. } => {
                let text = json.as_str().ok_or_else(|| expected("a text", json))?;
                self.length(layout, text.len(), "bytes of UTF-8")?;
                for byte in text.bytes() {
                    self.put(byte.into(), Choice::of_bits(u8::BITS));
                }
                Ok(())
            }
            Layout::Word { words, other } => {
                let tag = json.as_str().map_or(0, |text| words.tag_of(text));
                self.choose(layout, tag)?;
                match tag {
                    0 => self.value(other, json),
                    _ => Ok(()),
                }
            }
            Layout::Option(item) => {
                let given = members::item(json, spelling, self.converter.is_boxed(item))?;
                self.choose(layout, given.is_some())?;
                given.map_or(Ok(()), |json| self.value(item, json))
            }
            // Serde writes `()` as `null`.
            Layout::Tuple(items)
                if items.is_empty() && json.is_null() && spelling == Spelling::Value =>
            {
                Ok(())
            }
            Layout::Tuple(items) => {
                let parts = items.iter().zip(members::array_of(items.len(), json)?);
                parts.enumerate().try_for_each(|(at, (item, json))| {
                    self.value(item, json)
                        .or_else(|error| in_field(&at.to_string(), Err(error)))
                })
            }
            Layout::Array {
                length,
                unordered,
                item,
            } => self.array(item, *length, *unordered, json),
            Layout::List {
                unordered, item, ..
            } => {
                let elements = members::array(json)?;
                self.length(layout, elements.len(), "elements")?;
                self.elements(item, elements, *unordered)
            }
            Layout::Set { item, .. } => {
                let keys = members::array(json)?;
                self.length(layout, keys.len(), "elements")?;
                self.sorted(item, keys.iter(), false, &in_element).map(drop)
            }
            Layout::Map {
                object, key, value, ..
            } => {
                let entries = members::entries(key, json, spelling)?;
                self.length(layout, entries.len(), "elements")?;
                let within = |at: usize, packed| match entries[at].name.filter(|_| *object) {
                    Some(name) => in_field(&brief(&name), packed),
                    None => in_element(at, packed),
                };
                for (at, entry) in entries.iter().enumerate() {
                    if let Some(name) = entry.name.filter(|_| *object) {
                        within(at, members::require_plain_key(key, name))?;
                    }
                }
                let order = self.sorted(key, entries.iter().map(|it| &*it.key), false, &within)?;
                (order.into_iter())
                    .try_for_each(|at| within(at, self.value(value, entries[at].value)))
            }
            Layout::Record { name, fields } => {
                let defined = self.converter.definition(name)?.fields();
                let given = members::fields(defined, json, spelling, None)?;
                self.fields(fields, defined, given)
            }
            Layout::Enum { name, variants, .. } => self.variant(layout, name, variants, json),
            Layout::Versioned { versions, .. } => {
                self.choose(layout, versions.len() as u128)?;
                let outer = std::mem::replace(&mut self.is_outgrown, false);
                self.value(versions.last().ok_or_else(mismatch)?, json)?;
                self.is_outgrown = outer;
                Ok(())
            }
        }
    }

    fn length(&mut self, layout: &Layout, length: usize, unit: &str) -> Packed {
        let max_len = layout.choice().map_or(0, |choice| choice.last);
        if length as u128 > max_len {
            let kind = ErrorKind::TooManyElements;
            let message = format_args!("{length} {unit} are more than the {max_len} allowed");
            return Err(Error::new(kind, message).with_advice(Advice::Usual.text(kind)));
        }
        self.choose(layout, length as u128)
    }

    /// Packs the `length` elements that this version has. JSON from before an array grew has one of
    /// its former lengths, and the elements that it lacks take their `fill`.
    fn array(&mut self, item: &Layout, length: usize, unordered: bool, json: &Value) -> Packed {
        let field = self.field.take();
        let fills = Vec::from_iter(field.iter().flat_map(|it| it.fills_from(0)));
        let is_former = |len: &usize| fills.iter().any(|(places, _)| places.start == *len);
        let former = json.as_array().map(Vec::len).filter(is_former);
        let newest = fills.last().map_or(0, |(places, _)| places.end).max(length);
        let expected = former.filter(|_| self.spelling == Spelling::Value);
        let given = members::array_of(expected.unwrap_or(newest), json)?;
        self.elements(item, &given[..length.min(given.len())], unordered)?;
        for (places, fill) in fills {
            for at in
                places.start.max(length.min(given.len()))..places.end.min(length.max(given.len()))
            {
                let packed = match given.get(at) {
                    Some(json) => self.omit(fill, json),
                    None => self.fallback(item, fill.json),
                };
                in_element(at, packed)?;
            }
        }
        self.field = field;
        Ok(())
    }

    fn elements(&mut self, item: &Layout, elements: &[Value], unordered: bool) -> Packed {
        if unordered {
            return self
                .sorted(item, elements.iter(), true, &in_element)
                .map(drop);
        }
        let mut numbered = elements.iter().enumerate();
        numbered.try_for_each(|(at, json)| in_element(at, self.value(item, json)))
    }

    /// Packs `keys` in the order of their choices, and returns their places in that order.
    /// `within` adds the key at a place to the path of an error.
    fn sorted<'j>(
        &mut self,
        layout: &Layout,
        keys: impl Iterator<Item = &'j Value>,
        repeats: bool,
        within: &dyn Fn(usize, Packed) -> Packed,
    ) -> Packed<Vec<usize>> {
        let pack = |(at, json)| Ok((at, self.apart(|it| within(at, it.value(layout, json)))?));
        let mut packed: Vec<_> = keys.enumerate().map(pack).collect::<Packed<_>>()?;
        packed.sort_by(|(_, a), (_, b)| indices(a).cmp(indices(b)));
        let is_twice = |pair: &&[(usize, Vec<Pick>)]| indices(&pair[0].1).eq(indices(&pair[1].1));
        if !(repeats || self.allows_repeated_keys)
            && let Some(pair) = packed.windows(2).find(is_twice)
        {
            let twice = invalid("two keys are stored alike").with_advice("remove one");
            within(pair[1].0, Err(twice))?;
        }
        self.picks
            .extend(packed.iter().flat_map(|(_, picks)| picks));
        Ok(packed.into_iter().map(|(at, _)| at).collect())
    }

    fn variant(&mut self, layout: &Layout, name: &str, cases: &[Case], json: &Value) -> Packed {
        let definition = self.converter.definition(name)?;
        let (variant, data) =
            members::variant(&self.converter.types, definition, json, self.spelling)?;
        let name = variant.name.as_str();
        let Some(case) = cases.iter().find(|case| case.name == name) else {
            let since = variant.since.unwrap_or(1);
            let message = format_args!("`{name}` needs version {since}");
            return Err(
                Error::new(ErrorKind::NotInVersion, message).with_advice("write that version")
            );
        };
        self.choose(layout, case.tag)?;
        let tag_key = definition.tag_key.as_deref();
        let fields = |data| members::fields(&variant.fields, data, self.spelling, tag_key);
        let given = match data {
            Some(data) => in_field(name, fields(data))?,
            None => vec![None; variant.fields.len()],
        };
        in_field(name, self.fields(&case.fields, &variant.fields, given))
    }

    fn fields(
        &mut self,
        stored: &[Member],
        defined: &'a [Field],
        given: Vec<Option<&Value>>,
    ) -> Packed {
        let is_newtype = Member::are_newtype(stored);
        for ((member, field), json) in stored.iter().zip(defined).zip(given) {
            let outer = self.field.replace(field);
            let packed = match (&member.layout, json) {
                (Some(layout), Some(json)) => self.given(layout, field, json),
                (Some(layout), None) => self.missing(layout, field),
                (None, _) if field.until.is_some() => self.allowance.spend(1),
                (None, Some(_)) if field.optional && self.spelling == Spelling::Value => {
                    Err(only_default_fits(field.since.unwrap_or(1)))
                }
                (None, Some(json)) => self.omit(field.fallback().ok_or_else(mismatch)?, json),
                (None, None) => self.allowance.spend(1),
            };
            self.field = outer;
            in_field(if is_newtype { "" } else { &field.name }, packed)?;
        }
        Ok(())
    }

    /// Packs a field that the JSON gives.
    fn given(&mut self, layout: &Layout, field: &Field, json: &Value) -> Packed {
        match layout {
            Layout::Option(item) if field.optional && self.spelling == Spelling::Value => {
                self.choose(layout, true)?;
                self.value(item, json).map_err(|error| match json {
                    Value::Null => error.with_advice("leave the key out"),
                    _ => error,
                })
            }
            _ => self.value(layout, json),
        }
    }

    /// Packs a field that the JSON does not give.
    fn missing(&mut self, layout: &Layout, field: &Field) -> Packed {
        let is_option = matches!(field.layout, FieldType::Option { .. });
        let may_lack = self.spelling == Spelling::Value || field.until.is_some();
        let json = match (&field.default, field.until) {
            (Some(default), _) if may_lack => default,
            (None, _) if may_lack && is_option => &Value::Null,
            (_, Some(until)) => {
                let message = format_args!("the versions up to {until} store this removed field");
                let error = Error::new(ErrorKind::NotInVersion, message);
                return Err(error.with_advice("give it a `default` to write there"));
            }
            _ => return Err(invalid("the field is missing").with_advice("add it")),
        };
        self.fallback(layout, json)
    }

    /// A default is spelled in the newest shape, as a value is, so it packs in any version.
    fn fallback(&mut self, layout: &Layout, json: &Value) -> Packed {
        let outer = std::mem::replace(&mut self.spelling, Spelling::Default);
        let packed = self.value(layout, json);
        self.spelling = outer;
        packed
    }

    /// Leaves out a field or an element that this version lacks, unless that would lose its value.
    fn omit(&mut self, fallback: Fallback<'a>, json: &Value) -> Packed {
        let layout = self.converter.newest_layout(fallback.layout)?;
        let outer = std::mem::replace(&mut self.is_outgrown, false);
        let given = self.apart(|it| it.value(&layout, json))?;
        self.is_outgrown = outer;
        let default = self
            .converter
            .default_picks_within(fallback, self.allowance)?;
        if indices(&given).eq(indices(&default)) {
            return Ok(());
        }
        Err(only_default_fits(fallback.since))
    }
}

fn only_default_fits(since: u8) -> Error {
    let message = format_args!("only its default fits a version before {since}");
    Error::new(ErrorKind::NotInVersion, message).with_advice("write a newer version")
}
