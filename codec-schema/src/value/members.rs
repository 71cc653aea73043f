//! Finding the fields, the variant or the entries in a JSON value, in each spelling.

use std::borrow::Cow;
use std::collections::HashSet;

use codec_core::Error;
use codec_core::engine::{Layout, Member, in_element, in_field};
use serde_json::{Map, Value};

use super::refusal::{expected, invalid, listed, unknown};
use super::{Spelling, is_positional};
use crate::document::{Definition, Field, Variant};
use crate::name::Name;
use crate::types::Types;

pub(super) fn array(json: &Value) -> Result<&[Value], Error> {
    match json {
        Value::Array(items) => Ok(items),
        // Lua has one kind of table, and writes an empty one as an object.
        Value::Object(object) if object.is_empty() => Ok(&[]),
        _ => Err(expected("an array", json)),
    }
}

pub(super) fn array_of(length: usize, json: &Value) -> Result<&[Value], Error> {
    let items = array(json).ok().filter(|items| items.len() == length);
    items.ok_or_else(|| expected(format_args!("an array of {length}"), json))
}

/// What an option holds, if anything.
pub(super) fn item(
    json: &Value,
    spelling: Spelling,
    is_boxed: bool,
) -> Result<Option<&Value>, Error> {
    match (json, spelling) {
        (Value::Null, _) => Ok(None),
        (_, Spelling::Default) => match only_entry(json) {
            Some(("some", item)) => Ok(Some(item)),
            _ => Err(expected(r#"null or {"some": value}"#, json)),
        },
        (Value::Array(_), _) if is_boxed => Ok(array_of(1, json)?.first()),
        // Serde writes `Some(Some(1))` as 1.
        _ => Ok(Some(json)),
    }
}

/// The value that `json` gives each of `fields`, or `None` where it gives none. It may also
/// have the `tag_key` of their enum.
pub(super) fn fields<'j>(
    fields: &[Field],
    json: &'j Value,
    spelling: Spelling,
    tag_key: Option<&str>,
) -> Result<Vec<Option<&'j Value>>, Error> {
    let is_value = spelling == Spelling::Value;
    if is_value && is_positional(fields) {
        return by_position(fields, json);
    }
    match json {
        Value::Object(object) => by_name(fields, object, spelling, tag_key.filter(|_| is_value)),
        // Serde writes a unit struct as `null`, and the data of the variant `Soft()` as `[]`.
        Value::Null if is_value && fields.is_empty() => Ok(Vec::new()),
        Value::Array(items) if is_value && fields.is_empty() && items.is_empty() => Ok(Vec::new()),
        _ => Err(expected("an object", json)),
    }
}

fn by_position<'j>(fields: &[Field], json: &'j Value) -> Result<Vec<Option<&'j Value>>, Error> {
    // The JSON of an older version ends before the fields that were added since.
    let added = fields.iter().rev().take_while(|it| it.since.is_some());
    let fewest = fields.len() - added.count();
    let given = match json {
        _ if fields.len() == 1 => std::slice::from_ref(json),
        Value::Array(items) if (fewest..=fields.len()).contains(&items.len()) => items,
        _ if fewest == 1 && !json.is_array() => std::slice::from_ref(json),
        _ => array_of(fields.len(), json)?,
    };
    Ok((0..fields.len()).map(|at| given.get(at)).collect())
}

fn by_name<'j>(
    fields: &[Field],
    object: &'j Map<String, Value>,
    spelling: Spelling,
    tag_key: Option<&str>,
) -> Result<Vec<Option<&'j Value>>, Error> {
    let mut given = Vec::from_iter(fields.iter().map(|field| object.get(&field.name)));
    let has_tag = tag_key.is_some_and(|key| object.contains_key(key));
    if given.iter().flatten().count() + usize::from(has_tag) == object.len() {
        return Ok(given);
    }
    let mut known: HashSet<&str> = fields.iter().map(|field| &*field.name).collect();
    known.extend(tag_key);
    for (field, given) in fields.iter().zip(&mut given) {
        let former_names = field.former_names.iter();
        for former in former_names.filter(|_| spelling == Spelling::Value) {
            known.insert(former);
            if object
                .get(former)
                .is_some_and(|it| given.replace(it).is_some())
            {
                let message = format_args!("it is given twice, once as {former:?}");
                return in_field(&field.name, Err(invalid(message).with_advice("remove one")));
            }
        }
    }
    match object.keys().find(|key| !known.contains(key.as_str())) {
        Some(key) => {
            let kept = Vec::from_iter(fields.iter().filter(|it| it.until.is_none()));
            Err(unknown("field", key, kept.iter().map(|it| &*it.name)))
        }
        None => Ok(given),
    }
}

/// The variant of `definition` that `json` names, and its data if `json` is more than the name.
pub(super) fn variant<'a, 'j>(
    types: &Types<'a>,
    definition: &'a Definition,
    json: &'j Value,
    spelling: Spelling,
) -> Result<(&'a Variant, Option<&'j Value>), Error> {
    let all = definition.variants.as_deref().unwrap_or_default();
    let names = all.iter().map(|variant| variant.name.as_str());
    let one_of = |json| expected(format_args!("one of {}", listed(names.clone())), json);
    let tag_key = (definition.tag_key.as_deref()).filter(|_| spelling == Spelling::Value);
    let (name, data) = match (tag_key, json.as_str(), only_entry(json)) {
        // In the plain form, a variant may have the name of the key.
        (Some(key), ..) if json.get(key).is_some_and(|it| !it.is_object()) => {
            let tag = &json[key];
            (
                in_field(key, tag.as_str().ok_or_else(|| one_of(tag)))?,
                Some(json),
            )
        }
        // JSON from before the enum had its `tag_key` has these two forms too.
        (_, Some(name), _) => (name, None),
        (None, _, Some((name, data))) => (name, Some(data)),
        (Some(_), _, Some((name, data))) if data.is_object() => (name, Some(data)),
        (Some(key), ..) => {
            let wanted = format_args!("an object whose {key:?} is one of {}", listed(names));
            return Err(expected(wanted, json));
        }
        _ => return Err(one_of(json)),
    };
    let had_name = |it: &&Variant| {
        spelling == Spelling::Value
            && Name::new(&it.name, &it.former_names)
                .all()
                .any(|it| it == name)
    };
    let found = (types.variant(definition, name)).or_else(|| all.iter().find(had_name));
    let variant = found.ok_or_else(|| unknown("variant", name, names))?;
    // In the JSON of an older version, a variant whose fields were all added since is a name.
    let may_lack = |it: &Field| {
        spelling == Spelling::Value && (it.since.is_some() || it.optional) || it.until.is_some()
    };
    if data.is_none() && !variant.fields.iter().all(may_lack) {
        return Err(expected(format_args!("{{{:?}: ...}}", variant.name), json));
    }
    Ok((variant, data))
}

/// A key of a map, with its value.
pub(super) struct Entry<'j> {
    /// The key as an object spells it, if the map was given as one.
    pub(super) name: Option<&'j str>,
    pub(super) key: Cow<'j, Value>,
    pub(super) value: &'j Value,
}

/// The entries of a map whose keys have the layout `key`.
pub(super) fn entries<'j>(
    key: &Layout,
    json: &'j Value,
    spelling: Spelling,
) -> Result<Vec<Entry<'j>>, Error> {
    let Some(object) = json.as_object().filter(|_| spelling == Spelling::Value) else {
        let entry = |(at, entry)| {
            in_element(at, array_of(2, entry)).map(|pair| Entry {
                name: None,
                key: Cow::Borrowed(&pair[0]),
                value: &pair[1],
            })
        };
        return array(json)?.iter().enumerate().map(entry).collect();
    };
    let mut entries = Vec::from_iter(object.iter().map(|(name, value)| Entry {
        name: Some(name),
        key: Cow::Owned(unquoted(key, name)),
        value,
    }));
    // An object has no order, so a path counts its entries as Rust counts those of a `BTreeMap`.
    entries.sort_by_cached_key(|Entry { key, .. }| {
        let number = key.as_number().and_then(serde_json::Number::as_i128);
        (number, key.as_str().map(str::to_owned))
    });
    Ok(entries)
}

/// Refuses `name` as an integer key of a map that stays an object, if it would come back in another
/// spelling, as "007" would.
pub(super) fn require_plain_key(key: &Layout, name: &str) -> Result<(), Error> {
    let digits = name.strip_prefix('-').unwrap_or(name);
    let is_plain = matches!(digits.as_bytes(), [b'1'..=b'9', rest @ ..] if rest.iter().all(u8::is_ascii_digit));
    match key {
        Layout::Integer { int, .. } if !(int.is_char || is_plain || name == "0") => {
            let error = expected(r#"a key in plain digits, such as "7""#, &name.into());
            Err(error.with_advice("write it so, or give the map a `string` key"))
        }
        _ => Ok(()),
    }
}

/// The value of `layout` that `text` stands for as the key of an object, where it must be quoted.
fn unquoted(layout: &Layout, text: &str) -> Value {
    let parsed = || text.parse::<Value>().ok();
    let inside = |inner: Option<&Layout>| inner.map(|inner| unquoted(inner, text));
    let value = match layout {
        Layout::Integer { int, .. } if int.is_char => None,
        // A number past 64 bits keeps its digits only as text.
        Layout::Integer { .. } | Layout::Choice { .. } => parsed().filter(|it| !it.is_f64()),
        Layout::Bool | Layout::Float { .. } | Layout::Quantized { .. } => parsed(),
        Layout::Record { fields, .. } if Member::are_newtype(fields) => {
            inside(fields[0].layout.as_ref())
        }
        Layout::Versioned { versions, .. } => inside(versions.last()),
        Layout::Option(item) => inside(Some(item)),
        Layout::Text { .. }
        | Layout::Word { .. }
        | Layout::Enum { .. }
        | Layout::Record { .. }
        | Layout::Tuple(_)
        | Layout::Array { .. }
        | Layout::List { .. }
        | Layout::Set { .. }
        | Layout::Map { .. } => None,
    };
    value.unwrap_or_else(|| text.into())
}

fn only_entry(json: &Value) -> Option<(&str, &Value)> {
    let object = json.as_object().filter(|object| object.len() == 1)?;
    let (key, value) = object.iter().next()?;
    Some((key, value))
}
