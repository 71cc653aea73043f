//! One version of a type with every attribute applied, whether it came from the derive or a file.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::vec::Vec;

use super::words::Words;
use crate::choice::Choice;
use crate::schema::Shape;
use crate::schema::integer::{IntLayout, IntType};
use crate::schema::quantizer::Quantizer;
use crate::schema::rules::Rules;
use crate::schema::varint::Parts;
use crate::schema::word_list::{ListedWords, WordList};
use crate::{Field, Schema};

/// The name of a type, field or variant. Only those from a schema file are allocated.
pub type Name = Cow<'static, str>;

/// What one version of a type stores. The type's own version is not part of it.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Layout {
    /// A `bool`.
    Bool,
    /// An integer or a `char`. With `clamp`, a value out of range moves to the nearer end.
    Integer {
        int: IntType,
        range: IntLayout,
        clamp: bool,
        varint: bool,
    },
    /// A float that is stored as its 32 or 64 `bits`.
    Float { bits: u32 },
    /// A float of 32 or 64 `bits` that is stored as one of its `levels`.
    Quantized {
        bits: u32,
        levels: Quantizer,
        clamp: bool,
    },
    /// A hand-written choice among `count` alternatives.
    Choice { count: u64 },
    /// A struct.
    Record { name: Name, fields: Vec<Member> },
    /// An enum, with the variants that this version has, by rising tag.
    Enum {
        name: Name,
        tag_bits: Option<u32>,
        variants: Vec<Case>,
    },
    /// A nested type that stores a version of its own, with its layouts from version 1 on. The
    /// layout of a version that `previous` describes is that of the previous type.
    Versioned { name: Name, versions: Vec<Layout> },
    /// A tuple.
    Tuple(Vec<Layout>),
    /// An `Option`.
    // Beside a second public `Option`, the compiler writes out the path of std's in a game's errors.
    #[cfg_attr(not(doc), doc(hidden))]
    Option(Box<Layout>),
    /// An array.
    Array {
        length: usize,
        unordered: bool,
        item: Box<Layout>,
    },
    /// A `Vec`.
    List {
        max_len: u32,
        unordered: bool,
        item: Box<Layout>,
    },
    /// A set.
    Set { max_len: u32, item: Box<Layout> },
    /// A map. With `object`, its JSON is an object and not an array of pairs.
    Map {
        max_len: u32,
        object: bool,
        key: Box<Layout>,
        value: Box<Layout>,
    },
    /// A `String` of at most `max_len` bytes.
    Text { max_len: u32 },
    /// A `String` that is one of `words`, or else `other`, which is a `Text`.
    Word { words: Words, other: Box<Layout> },
}

/// A field of a struct or variant. Every field is listed, in wire order.
#[derive(Clone, Debug)]
pub struct Member {
    /// Its name, or its position in a tuple struct.
    pub name: Name,
    /// What it stores, or `None` if this version lacks the field.
    pub layout: Option<Layout>,
}

/// A variant of an enum.
#[derive(Clone, Debug)]
pub struct Case {
    /// Its name.
    pub name: Name,
    /// The index that selects it.
    pub tag: u128,
    /// Its fields.
    pub fields: Vec<Member>,
}

impl Member {
    /// Whether `fields` are those of a newtype, whose one field has no name in a path.
    pub fn are_newtype(fields: &[Self]) -> bool {
        matches!(fields, [only] if only.name == "0")
    }
}

impl Layout {
    /// The layout of `schema` at `version`, which is at most its own.
    pub fn of(schema: &Schema, version: u8) -> Self {
        body(
            schema.owner_of(version),
            Rules::NONE,
            version,
            &mut Vec::new(),
        )
    }

    /// The choice that a value makes before those of its parts: a number, a tag, a version or a
    /// length. Structs, tuples and arrays make none of their own.
    pub fn choice(&self) -> Option<Choice> {
        Some(match self {
            Self::Bool | Self::Option(_) => Choice::up_to(1),
            Self::Integer {
                range,
                varint: true,
                ..
            } => Parts::of(*range).map_or(range.choice, Parts::choice),
            Self::Integer { range, .. } => range.choice,
            Self::Quantized { levels, .. } => levels.choice,
            Self::Float { bits } => Choice::of_bits(*bits),
            Self::Choice { count } => Choice::up_to(count.saturating_sub(1).into()),
            Self::Enum {
                tag_bits, variants, ..
            } => match tag_bits {
                Some(bits) => Choice::of_bits(*bits),
                None => Choice::up_to(variants.len().saturating_sub(1) as u128),
            },
            Self::Versioned { .. } => Choice::VERSION,
            Self::Word { words, .. } => words.choice(),
            Self::List { max_len, .. }
            | Self::Set { max_len, .. }
            | Self::Map { max_len, .. }
            | Self::Text { max_len } => Choice::up_to((*max_len).into()),
            Self::Record { .. } | Self::Tuple(_) | Self::Array { .. } => return None,
        })
    }
}

/// The word lists so far, so that all the fields and versions that use a list share one copy.
type Lists = Vec<(&'static WordList, Words)>;

fn words_of(ListedWords { list, count }: ListedWords, lists: &mut Lists) -> Words {
    if let Some((_, words)) = lists.iter().find(|(known, _)| core::ptr::eq(*known, list)) {
        return words.first(count);
    }
    let words = Words::from_iter(list.words.iter().copied());
    lists.push((list, words.clone()));
    words.first(count)
}

/// A nested value, which follows the enclosing `version` unless it declares its own.
fn nested(schema: &Schema, rules: Rules, version: u8, lists: &mut Lists) -> Layout {
    let Some(newest) = schema.options.version else {
        return body(schema, rules, version, lists);
    };
    let mut versions = Vec::new();
    for version in 1..=newest {
        versions.push(body(schema.owner_of(version), Rules::NONE, version, lists));
    }
    let name = schema.name().into();
    Layout::Versioned { name, versions }
}

fn body(schema: &Schema, rules: Rules, version: u8, lists: &mut Lists) -> Layout {
    let (schema, rules) = schema.adapt(rules);
    let (name, shape, clamp) = (schema.name().into(), schema.shape, rules.clamps());
    let (max_len, unordered) = (rules.length().last as u32, rules.sorts(shape));
    let mut part = |part| Box::new(nested(part, rules.inside(shape), version, lists));
    match shape {
        Shape::Bool => Layout::Bool,
        Shape::Int(int) => Layout::Integer {
            int,
            range: int.layout(rules),
            clamp,
            varint: rules.varint,
        },
        Shape::Float(bits) => match Quantizer::new(rules, bits) {
            Some(levels) => Layout::Quantized {
                bits,
                levels,
                clamp,
            },
            None => Layout::Float { bits },
        },
        Shape::Choice(count) => Layout::Choice { count },
        Shape::Record(fields) => Layout::Record {
            name,
            fields: members(fields, version, lists),
        },
        Shape::Enum {
            fields,
            variants: all,
            tag_bits,
        } => {
            let mut present = Vec::from_iter(all.iter().filter(|it| it.since <= version));
            present.sort_unstable_by_key(|variant| variant.discriminant);
            let mut variants = Vec::new();
            for (rank, variant) in (0..).zip(present) {
                variants.push(Case {
                    name: variant.name.into(),
                    tag: tag_bits.map_or(rank, |_| variant.discriminant as u128),
                    fields: members(variant.fields_in(fields), version, lists),
                });
            }
            Layout::Enum {
                name,
                tag_bits,
                variants,
            }
        }
        Shape::Tuple(parts) => Layout::Tuple(parts.iter().map(|&item| *part(item)).collect()),
        Shape::Option(item) => Layout::Option(part(item)),
        Shape::Array(item, length) => Layout::Array {
            length: rules.array_len(length),
            unordered,
            item: part(item),
        },
        Shape::Flags(Some(length)) => Layout::Array {
            length,
            unordered,
            item: Box::new(Layout::Bool),
        },
        Shape::List(item) => Layout::List {
            max_len,
            unordered,
            item: part(item),
        },
        Shape::Flags(None) => Layout::List {
            max_len,
            unordered,
            item: Box::new(Layout::Bool),
        },
        Shape::Set(item) => Layout::Set {
            max_len,
            item: part(item),
        },
        Shape::Map(key, value) => Layout::Map {
            max_len,
            object: rules.is_object(),
            key: part(key),
            value: part(value),
        },
        Shape::Text => match rules.listed_words() {
            Some(listed) => Layout::Word {
                words: words_of(listed, lists),
                other: Box::new(Layout::Text { max_len }),
            },
            None => Layout::Text { max_len },
        },
    }
}

fn members(fields: &[Field], version: u8, lists: &mut Lists) -> Vec<Member> {
    let member = |field: &Field| Member {
        name: field.name().into(),
        layout: (field.since <= version && field.until.is_none_or(|until| version <= until))
            .then(|| nested(field.schema(), field.rules_at(version), version, lists)),
    };
    fields.iter().map(member).collect()
}
