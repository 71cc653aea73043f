//! The layout of one version as a table.

use codec_core::engine::{Size, Words};

use crate::document::{Definition, Document, Field, FieldType};
use crate::integer::{Integer, bits_for};
use crate::name::join;
use crate::types::Types;
use crate::{Error, ErrorKind, describe};

/// A small file can describe an enormous layout, by types that each hold the last one twice.
const MAX_BYTES: usize = 16 << 20;
/// A longer path pushes its own row to the right, and not all the others.
const MAX_PATH_WIDTH: usize = 48;
/// What visiting a field counts against `MAX_BYTES` besides its text: the padding of a row.
const ROW_BYTES: usize = 64;
/// A row names this many words, and counts the others.
const SHOWN_WORDS: usize = 5;
const VERSION_BITS: u32 = 7;

pub(crate) fn of(document: &Document, version: u8) -> Result<String, Error> {
    let types = Types::new(&document.types);
    let root = &document.root;
    let newest = types.version(root).unwrap_or(1);
    let name = types.definition(root).map_or("The value", |it| &it.name);
    if !(1..=newest).contains(&version) {
        let message = format_args!("there is no version {version}; choose from 1 to {newest}");
        return Err(Error::new(ErrorKind::NoSuchVersion, message));
    }
    let mut table = Table {
        types,
        rows: Vec::new(),
        bytes_left: MAX_BYTES,
    };
    let bits = table.at_version(root, version, "").ok_or_else(|| {
        let message = "the table would take more than 16 MiB; read the file itself";
        Error::new(ErrorKind::TooLarge, message)
    })?;

    let order = if document.msb_first { "most" } else { "least" };
    let model = if document.models.iter().any(|it| it.version == version) {
        "with a"
    } else {
        "no"
    };
    let size = match bits {
        u128::MAX => "More than 2^128 bits".to_owned(),
        _ => format!("At most {bits} bits ({} bytes)", bits.div_ceil(8)),
    };
    Ok(format!(
        "{name}, version {version} of {newest}: kind {}, {order} significant bit first, {model} \
         model\n\n{}\n{size}\n",
        document.kind,
        table.text(),
    ))
}

struct Row {
    path: String,
    bits: String,
    values: String,
}

/// Each method adds rows, and returns the most bits that they take, or `None` past `MAX_BYTES`.
struct Table<'a> {
    types: Types<'a>,
    rows: Vec<Row>,
    bytes_left: usize,
}

impl<'a> Table<'a> {
    fn text(&self) -> String {
        let widths = self.rows.iter().map(|row| row.path.chars().count());
        let width = widths
            .max()
            .unwrap_or(0)
            .clamp("Field".len(), MAX_PATH_WIDTH);
        let line =
            |path: &str, bits: &str, values: &str| format!("{path:width$}  {bits:>4}  {values}\n");
        let rows = self
            .rows
            .iter()
            .map(|row| line(&row.path, &row.bits, &row.values));
        std::iter::once(line("Field", "Bits", "Values"))
            .chain(rows)
            .collect()
    }

    fn spend(&mut self, bytes: usize) -> Option<()> {
        self.bytes_left = self.bytes_left.checked_sub(ROW_BYTES + bytes)?;
        Some(())
    }

    fn row(&mut self, path: &str, bits: u32, values: String) -> Option<u128> {
        self.spend(path.len() + values.len())?;
        self.rows.push(Row {
            path: if path.is_empty() { "(value)" } else { path }.to_owned(),
            bits: if bits == 0 {
                String::new()
            } else {
                bits.to_string()
            },
            values,
        });
        Some(bits.into())
    }

    /// A type at one of its own versions.
    fn at_version(&mut self, layout: &'a FieldType, version: u8, path: &str) -> Option<u128> {
        let prefix = match self.types.version(layout) {
            Some(_) => self.row(&join(path, "(version)"), VERSION_BITS, version.to_string())?,
            None => 0,
        };
        let body = self.body(self.types.owner(layout, version), version, path)?;
        Some(body.saturating_add(prefix))
    }

    fn value(&mut self, layout: &'a FieldType, version: u8, path: &str) -> Option<u128> {
        self.spend(path.len())?;
        match self.types.version(layout) {
            Some(newest) => self.at_version(layout, newest, path),
            None => self.body(layout, version, path),
        }
    }

    fn body(&mut self, layout: &'a FieldType, version: u8, path: &str) -> Option<u128> {
        let words = describe::layout(layout, &self.types);
        let element = format!("{path}[]");
        let (bits, count) = match layout {
            FieldType::Named { .. } => {
                return self.named(self.types.definition(layout)?, version, path);
            }
            FieldType::Tuple { items } => {
                return items
                    .iter()
                    .enumerate()
                    .try_fold(0u128, |bits, (at, item)| {
                        let path = join(path, &at.to_string());
                        Some(bits.saturating_add(self.value(item, version, &path)?))
                    });
            }
            FieldType::Option { item } => {
                let flag = self.row(&format!("{path}?"), 1, "None, Some".to_owned())?;
                return Some(self.value(item, version, path)?.saturating_add(flag));
            }
            &FieldType::String { max_len, .. } => {
                return match layout.words() {
                    Some(words) => self.word(&words, max_len, path),
                    None => self.string(max_len, path),
                };
            }
            FieldType::Bool {} => return self.row(path, 1, "false, true".to_owned()),
            FieldType::Integer(whole) if whole.varint => {
                let most = Size::varint(whole.layout()).most_bits();
                return self.row(path, most as u32, words + ", with fewer bits near 0");
            }
            FieldType::Integer(whole) if !whole.is_char() => {
                return self.row(path, bits_for(whole.last()), describe::range(whole));
            }
            FieldType::Integer(whole) => (bits_for(whole.last()), 0),
            FieldType::Float { bits } => (*bits, 0),
            FieldType::Quantized(levels) => (bits_for(levels.last().into()), 0),
            FieldType::Choice { count, .. } => {
                (bits_for(Integer::Natural(1).distance_to(*count)), 0)
            }
            FieldType::Array { length, .. } => (0, *length),
            FieldType::List { max_len, .. }
            | FieldType::Set { max_len, .. }
            | FieldType::Map { max_len, .. } => (bits_for((*max_len).into()), *max_len),
        };
        let own = self.row(path, bits, words)?;
        let each = match layout.parts()[..] {
            [item] => self.value(item, version, &element)?,
            [key, value] => {
                let key = self.value(key, version, &join(&element, "(key)"))?;
                key.saturating_add(self.value(value, version, &element)?)
            }
            _ => 0,
        };
        Some(each.saturating_mul(count.into()).saturating_add(own))
    }

    /// The tag of a string with `words`, and the text that follows the tag 0.
    fn word(&mut self, words: &Words, max_len: u32, path: &str) -> Option<u128> {
        let mut values = "0 other text".to_owned();
        for (tag, word) in (1..=SHOWN_WORDS).zip(words.as_slice()) {
            values += &format!(", {tag} {}", describe::word(word));
        }
        if words.as_slice().len() > SHOWN_WORDS {
            values += &format!(" and so on to {}", words.as_slice().len());
        }
        let tag = self.row(path, bits_for(words.choice().last), values)?;
        Some(
            self.string(max_len, &join(path, "(text)"))?
                .saturating_add(tag),
        )
    }

    fn string(&mut self, max_len: u32, path: &str) -> Option<u128> {
        let values = describe::layout(&FieldType::string(max_len), &self.types);
        let length = self.row(path, bits_for(max_len.into()), values)?;
        let byte = self.row(&format!("{path}[]"), 8, "a byte of UTF-8".to_owned())?;
        Some(length + byte * u128::from(max_len))
    }

    fn named(&mut self, definition: &'a Definition, version: u8, path: &str) -> Option<u128> {
        let Some(variants) = &definition.variants else {
            return self.fields(definition.fields(), version, path);
        };
        self.spend(variants.len())?;
        let names = definition
            .variants_at(version)
            .map(|(tag, it)| format!("{tag} {}", it.name));
        let tag = self.row(
            path,
            definition.tag_bits_at(version),
            Vec::from_iter(names).join(", "),
        )?;
        let mut largest = 0;
        for (_, variant) in definition
            .variants_at(version)
            .filter(|(_, it)| !it.fields.is_empty())
        {
            let bits = self.fields(&variant.fields, version, &join(path, &variant.name))?;
            largest = bits.max(largest);
        }
        Some(largest.saturating_add(tag))
    }

    fn fields(&mut self, fields: &'a [Field], version: u8, path: &str) -> Option<u128> {
        self.spend(fields.len())?;
        let is_newtype = matches!(fields, [only] if only.name == "0");
        let mut bits = 0u128;
        for field in fields.iter().filter(|field| field.is_in(version)) {
            let path = join(path, if is_newtype { "" } else { &field.name });
            let first_row = self.rows.len();
            bits = bits.saturating_add(self.value(field.layout_at(version), version, &path)?);
            let history = history(field);
            self.spend(history.len())?;
            if let Some(row) = self.rows.get_mut(first_row) {
                row.values.push_str(&history);
            }
        }
        Some(bits)
    }
}

/// What follows the values in a field's first row.
fn history(field: &Field) -> String {
    let name = &field.name;
    let added = field.since.zip(field.default.as_ref());
    let added_or_removed = match field.until {
        Some(until) => Some(format!("; {name} is removed after version {until}")),
        None => {
            added.map(|(since, default)| format!("; {name} is {default} before version {since}"))
        }
    };
    let renamed = field
        .former_names
        .iter()
        .map(|former| format!("; {name} was {former}"));
    let history: String = added_or_removed.into_iter().chain(renamed).collect();
    history.replace(char::is_control, "\u{FFFD}")
}
