//! A first schema from sample values. All the values at one place are looked at together.

mod kind;
mod scalars;

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use crate::describe::brief;
use crate::document::{Definition, Document, FIRST_FORMAT, Field, FieldType, Variant};
use crate::json;
use crate::name::join;
use codec_json::Tree;

/// Arrays must have had one length this many times to be taken for fixed.
const FIXED_LENGTH_EVIDENCE: usize = 5;

/// An object with more keys than this is a dictionary, whose keys are data.
const MOST_KEYS: usize = 1024;

/// The text of a schema file, and what its owner should know about the guesses in it.
pub struct Draft {
    /// The file, without the keys that may be left out.
    pub json: String,
    /// Sentences, each about one kind of guess.
    pub notes: Vec<String>,
}

/// A value, with the line on which its sample starts.
type Seen<'a> = (usize, &'a Tree);

/// A schema for `samples`, each with its line, whose outermost type is called after `name`.
/// Its `kind` is none of `taken_kinds`.
///
/// | In the samples | In the schema |
/// | --- | --- |
/// | Whole numbers | An `integer` from 0 to the next number that fills its bits, such as 127 for 100. If any is negative, the range reaches as far below 0 |
/// | Numbers with a decimal point | A `quantized` float up to 1, 2, 5, 10 and so on. It keeps up to four decimals if the range allows. Otherwise it has 1,000 steps or more, with a note |
/// | The same, past 500,000 or all below 0.01 | A 64-bit `float` |
/// | Text | A `string` with room for at least 15 bytes |
/// | 2 to 16 different words in at least 20 values, each seen three times or more | An enum, with a note. A key that contains `name` stays a `string` |
/// | `null`, or a key that some objects lack | An `option` |
/// | At least five arrays, all of one length | An `array` |
/// | Arrays of one length whose elements differ in kind, such as `["gold", 3]` | A `tuple` |
/// | Other arrays | A `list` |
/// | Objects | A struct, with fields in the order of the keys |
/// | Only `null` or empty arrays | `bool` in place of the unknown layout, with a note |
///
/// An integer or a length with fewer than 20 values gets twice the room. So that a dictionary is not
/// taken for a struct, an object with over 1,024 keys, or with keys that count from 0, is refused.
///
/// # Errors
///
/// If one place holds values of different kinds, such as a number and a text, or no
/// `kind` is free.
pub fn draft(name: &str, samples: &[(usize, Tree)], taken_kinds: &[u8]) -> Result<Draft, String> {
    let mut drafter = Drafter::default();
    let is_unnamed = name.is_empty();
    let name = drafter.claim(name);
    let seen = Vec::from_iter(samples.iter().map(|(line, tree)| (*line, tree)));
    // Only a named type can have a version, so anything but an object is wrapped in one.
    let fields = match seen.iter().all(|(_, it)| Kind::of(it) == Kind::Object) {
        true => drafter.fields(&seen, "")?,
        false => vec![Field::new("0", drafter.layout(&seen, false, "item", "")?)],
    };
    // Every unnamed type is called `Value`, so the names of its fields stand in for its own.
    let identity = match is_unnamed {
        true => String::from_iter(fields.iter().map(|field| field.name.as_str())),
        false => name.clone(),
    };
    let kind = kind::pick(&identity, taken_kinds).ok_or(
        "the schema files beside the output use every `kind` from 1 to 30, so codes of a new \
         type would load as one of theirs; write it to another folder",
    )?;
    drafter.types.push(Definition {
        name: name.clone(),
        version: Some(1),
        fields: Some(fields),
        ..Definition::default()
    });
    let notes = drafter.notes();
    let json = json::write(&Document {
        bitpack_schema: FIRST_FORMAT,
        root: FieldType::Named { name },
        kind,
        msb_first: false,
        types: drafter.types,
        models: Vec::new(),
    });
    // Text inside a string has its quotes escaped, so only the keys themselves can match.
    let json = json.replace("  \"msb_first\": false,\n", "");
    let json = json.replace(",\n  \"models\": []", "");
    Ok(Draft { json, notes })
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Null,
    Bool,
    Number,
    Text,
    Array,
    Object,
}

impl Kind {
    fn of(tree: &Tree) -> Self {
        match tree {
            Tree::Scalar(Value::Bool(_)) => Self::Bool,
            Tree::Scalar(Value::Number(_)) => Self::Number,
            Tree::Scalar(Value::String(_)) => Self::Text,
            Tree::Scalar(_) => Self::Null,
            Tree::Array(_) => Self::Array,
            Tree::Object(_) => Self::Object,
        }
    }

    fn words(self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Bool => "true or false",
            Self::Number => "a number",
            Self::Text => "text",
            Self::Array => "an array",
            Self::Object => "an object",
        }
    }
}

#[derive(Default)]
struct Drafter {
    types: Vec<Definition>,
    taken_names: HashSet<String>,
    /// How many types have asked for each name.
    namesakes: HashMap<String, usize>,
    /// The paths that each of the notes is about.
    enums: Vec<String>,
    rounded: Vec<String>,
    unseen: Vec<String>,
}

impl Drafter {
    /// The layout of the place `path`, which is under the key `key`.
    fn layout(
        &mut self,
        all: &[Seen<'_>],
        is_ever_missing: bool,
        key: &str,
        path: &str,
    ) -> Result<FieldType, String> {
        let seen = Vec::from_iter(present(all));
        if is_ever_missing || seen.len() < all.len() {
            let item = Box::new(self.layout(&seen, false, key, path)?);
            return Ok(FieldType::Option { item });
        }
        if let Some([(line, first), (other_line, other)]) = clash(&seen) {
            return Err(format!(
                "line {other_line}: {} is {}, but on line {line} it is {}; make the samples agree, \
                 or write this part of the schema by hand",
                shown(path),
                Kind::of(other).words(),
                Kind::of(first).words(),
            ));
        }
        let scalars = seen.iter().filter_map(|(_, tree)| match tree {
            Tree::Scalar(value) => Some(value),
            _ => None,
        });
        Ok(match seen.first().map_or(Kind::Null, |it| Kind::of(it.1)) {
            Kind::Null => {
                self.unseen.push(shown(path));
                FieldType::Bool {}
            }
            Kind::Bool => FieldType::Bool {},
            Kind::Number => {
                let numbers = Vec::from_iter(scalars.filter_map(Value::as_number));
                let (layout, is_exact) = scalars::number(&numbers);
                self.rounded.extend((!is_exact).then(|| shown(path)));
                layout
            }
            Kind::Text => {
                let texts = Vec::from_iter(scalars.filter_map(Value::as_str));
                self.text(&texts, key, path)
            }
            Kind::Array => self.sequence(&seen, key, path)?,
            Kind::Object => {
                let fields = Some(self.fields(&seen, path)?);
                let definition = Definition {
                    fields,
                    ..Definition::default()
                };
                self.define(key, definition)
            }
        })
    }

    fn text(&mut self, texts: &[&str], key: &str, path: &str) -> FieldType {
        let Some(words) = scalars::closed_set(texts, key) else {
            return scalars::string(texts);
        };
        self.enums.push(shown(path));
        let variants = words.into_iter().map(|word| Variant {
            name: word.to_owned(),
            ..Variant::default()
        });
        let definition = Definition {
            variants: Some(variants.collect()),
            ..Definition::default()
        };
        self.define(key, definition)
    }

    fn sequence(&mut self, seen: &[Seen<'_>], key: &str, path: &str) -> Result<FieldType, String> {
        let arrays = Vec::from_iter(seen.iter().filter_map(|(line, tree)| match tree {
            Tree::Array(items) => Some(Vec::from_iter(items.iter().map(|it| (*line, it)))),
            _ => None,
        }));
        let longest = arrays.iter().map(Vec::len).max().unwrap_or(0);
        let has_one_length = arrays.iter().all(|it| it.len() == longest);
        let elements = arrays.concat();
        if has_one_length && clash(&elements).is_some() {
            let items = (0..longest).map(|at| {
                let column = Vec::from_iter(arrays.iter().map(|it| it[at]));
                self.layout(&column, false, key, &format!("{path}[{at}]"))
            });
            let items = items.collect::<Result<_, _>>()?;
            return Ok(FieldType::Tuple { items });
        }
        let item = Box::new(self.layout(&elements, false, key, &format!("{path}[]"))?);
        let unordered = false;
        let is_fixed = has_one_length && longest > 0 && arrays.len() >= FIXED_LENGTH_EVIDENCE;
        Ok(match u32::try_from(longest) {
            Ok(length) if is_fixed => FieldType::Array {
                length,
                unordered,
                item,
            },
            _ => FieldType::List {
                max_len: scalars::max_len(longest, arrays.len()),
                unordered,
                item,
            },
        })
    }

    /// A field for each key, in the order in which the samples first have them.
    fn fields(&mut self, objects: &[Seen<'_>], path: &str) -> Result<Vec<Field>, String> {
        let (mut keys, mut columns) = (Vec::new(), HashMap::<&str, Vec<Seen<'_>>>::new());
        for (line, object) in objects {
            let Tree::Object(entries) = object else {
                continue;
            };
            for (key, value) in entries {
                let column = columns.entry(key).or_default();
                keys.extend(column.is_empty().then_some(key.as_str()));
                column.push((*line, value));
            }
        }
        let is_numbered = (0..).zip(&keys).all(|(at, key)| *key == at.to_string());
        // A struct whose fields are numbered from 0 is a tuple, and its value is an array.
        if let [.., last] = keys[..]
            && (is_numbered || keys.len() > MOST_KEYS)
        {
            return Err(format!(
                "line {}: the keys of {} look like data, and not like the names of fields; save it \
                 as an array of [key, value] pairs",
                columns[last][0].0,
                shown(path),
            ));
        }
        let field = |key: &str| {
            let column = &columns[key];
            let is_ever_missing = column.len() < objects.len();
            let layout = self.layout(column, is_ever_missing, key, &brief(&join(path, key)))?;
            Ok(Field::new(key, layout))
        };
        keys.into_iter().map(field).collect()
    }

    fn define(&mut self, key: &str, mut definition: Definition) -> FieldType {
        let name = self.claim(key);
        definition.name.clone_from(&name);
        self.types.push(definition);
        FieldType::Named { name }
    }

    /// An unused type name for `key`: `HairColor` for `hair_color`, and then `HairColor2`.
    fn claim(&mut self, key: &str) -> String {
        let words = key.split(|it: char| !it.is_ascii_alphanumeric());
        let mut stem = String::new();
        for (first, rest) in words.filter_map(|word| word.split_at_checked(1)) {
            stem += &(first.to_ascii_uppercase() + rest);
        }
        if !stem.starts_with(char::is_alphabetic) {
            stem.insert_str(0, "Value");
        }
        stem.truncate(64);
        let count = self.namesakes.entry(stem.clone()).or_default();
        let mut name = stem.clone();
        while !self.taken_names.insert(name.clone()) {
            *count += 1;
            name = format!("{stem}{}", *count + 1);
        }
        name
    }

    fn notes(&self) -> Vec<String> {
        const MOST_PATHS: usize = 10;
        let notes = [
            (
                &self.enums,
                "a few words repeat in",
                "each became an enum that takes no other word; add any that the samples lack",
            ),
            (
                &self.rounded,
                "there are many decimals in",
                "a code rounds those numbers; raise `levels` to keep more of them",
            ),
            (
                &self.unseen,
                "no sample has a value for",
                "the schema has `bool` there; write the right layout",
            ),
        ];
        let notes = notes.into_iter().filter(|(paths, ..)| !paths.is_empty());
        let note = |(paths, cause, effect): (&Vec<String>, _, _)| {
            let list = paths[..paths.len().min(MOST_PATHS)].join(", ");
            let more = if paths.len() > MOST_PATHS {
                " and more"
            } else {
                ""
            };
            format!("{cause} {list}{more}, so {effect}")
        };
        notes.map(note).collect()
    }
}

fn present<'a>(all: &[Seen<'a>]) -> impl Iterator<Item = Seen<'a>> {
    all.iter()
        .copied()
        .filter(|it| Kind::of(it.1) != Kind::Null)
}

/// Two values that no one layout holds.
fn clash<'a>(all: &[Seen<'a>]) -> Option<[Seen<'a>; 2]> {
    let mut present = present(all);
    let first = present.next()?;
    let other = present.find(|it| Kind::of(it.1) != Kind::of(first.1))?;
    Some([first, other])
}

fn shown(path: &str) -> String {
    match path {
        "" => "the value".to_owned(),
        _ => format!("`{path}`"),
    }
}
