//! The avatar as JSON: its version, then one key for each field.

use std::ops::RangeInclusive;

use codec_core::BitPack;

use super::keys::{SeenKeys, unknown_key};
use super::{Document, Form, JsonError, JsonErrorKind, Node, blends, color};
use crate::names::same_name;
use crate::{Avatar, BodyBlends, Color, Key, KeyTable};

const VERSION_KEY: &str = "version";
const NEWEST_VERSION: u32 = Avatar::SCHEMA.version() as u32;
/// The first version that has all of today's keys, so that older games read what they can hold.
const WRITTEN_VERSION: u32 = 1;
const ITEMS: RangeInclusive<u8> = 0..=7;

/// Other names that are read, each with the key it stands for.
const ALIASES: [(&str, &str); 2] = [
    ("versioncode", VERSION_KEY),
    ("acccolor", "accessory_color"),
];

enum Field<'a> {
    Flag(&'a mut bool),
    Item(&'a mut u8),
    Color(&'a mut Color),
    Blends(&'a mut BodyBlends),
}

/// Every field with its key. The pattern has no `..`, so a new field does not compile until it is
/// listed here.
fn fields(avatar: &mut Avatar) -> Vec<(&'static str, Field<'_>)> {
    macro_rules! list {
        ($($name:ident: $kind:ident,)+) => {{
            let Avatar { $($name),+ } = avatar;
            vec![$((stringify!($name), Field::$kind($name))),+]
        }};
    }
    list! {
        gender: Flag,
        skin_color: Color,
        hair: Item,
        hair_color: Color,
        hair_color2: Color,
        top: Item,
        top_color: Color,
        bottom: Item,
        bottom_color: Color,
        accessory: Item,
        accessory_color: Color,
        body_blends: Blends,
        face: Item,
        nose: Item,
        eye: Item,
        eye_color: Color,
        lips: Item,
        lips_color: Color,
    }
}

impl Form for Avatar {
    const BLENDS: &'static [Key] = BodyBlends::KEYS;
    const BLENDS_PATH: &'static str = "body_blends";

    fn read(node: &Node) -> Result<Document<Self>, JsonError> {
        let entries = node.entries("one avatar, as an object such as {\"hair\": 3}")?;
        // First, because a newer document's other keys would fail for the wrong reason.
        for &(spelling, value) in &entries {
            if spells(spelling, VERSION_KEY) {
                check_version(value).map_err(|error| error.inside(spelling))?;
            }
        }

        let mut known = Avatar::default();
        let mut unknown = Vec::new();
        let mut fields = fields(&mut known);
        let keys: Vec<_> = [VERSION_KEY]
            .into_iter()
            .chain(fields.iter().map(|field| field.0))
            .collect();
        let mut seen = SeenKeys::default();
        for (spelling, value) in entries {
            let key = *keys
                .iter()
                .find(|key| spells(spelling, key))
                .ok_or_else(|| unknown_key(spelling, &keys))?;
            seen.insert(key, spelling)?;
            if let Some((_, field)) = fields.iter_mut().find(|field| field.0 == key) {
                read_field(value, field, &mut unknown).map_err(|error| error.inside(spelling))?;
            }
        }
        Ok(Document { known, unknown })
    }

    fn write(document: &Document<Self>) -> Node {
        let mut entries = vec![(
            VERSION_KEY.to_owned(),
            Node::Integer(WRITTEN_VERSION.into()),
        )];
        for (key, field) in fields(&mut document.known.clone()) {
            let value = match field {
                Field::Flag(flag) => Node::Bool(*flag),
                Field::Item(item) => Node::Integer((*item).into()),
                Field::Color(color) => color::write(*color),
                Field::Blends(table) => blends::write(table, &document.unknown),
            };
            entries.push((key.to_owned(), value));
        }
        Node::Object(entries)
    }
}

fn read_field(
    value: &Node,
    field: &mut Field<'_>,
    unknown: &mut Vec<(String, f64)>,
) -> Result<(), JsonError> {
    match field {
        Field::Flag(flag) => **flag = value.bool()?,
        Field::Item(item) => **item = value.item(ITEMS)?,
        Field::Color(color) => color::read(value, color)?,
        Field::Blends(table) => *unknown = blends::read(value, *table)?,
    }
    Ok(())
}

fn spells(spelling: &str, key: &str) -> bool {
    same_name(spelling, key)
        || ALIASES
            .iter()
            .any(|&(alias, meant)| meant == key && same_name(spelling, alias))
}

fn check_version(value: &Node) -> Result<(), JsonError> {
    const EXPECTED: &str = "a version number, 1 or more";
    match u32::try_from(value.whole(EXPECTED)?) {
        Ok(0) | Err(_) => Err(value.is_not(EXPECTED)),
        Ok(found) if found > NEWEST_VERSION => Err(JsonError::new(
            JsonErrorKind::NewerVersion {
                found,
                supported: NEWEST_VERSION,
            },
            format!(
                "this avatar was saved by a newer version ({found}), and this build reads up to \
                 version {NEWEST_VERSION}; update to load it"
            ),
        )),
        Ok(_) => Ok(()),
    }
}
