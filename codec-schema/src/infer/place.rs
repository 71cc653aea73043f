//! What the samples hold at one place, such as `team[].species`.

use codec_json::Tree;
use serde_json::Value;

/// Something from a sample, after the number of that sample.
pub(super) type Seen<T> = (usize, T);

#[derive(Default)]
pub(super) struct Place<'a> {
    /// The key that it lies under, which names its type or its word list.
    pub(super) key: &'a str,
    /// Its path, and those of the places that were joined to it.
    pub(super) paths: Vec<String>,
    pub(super) shape: Shape<'a>,
}

#[derive(Default)]
pub(super) enum Shape<'a> {
    /// No sample has a value here.
    #[default]
    Unseen,
    Bool,
    Numbers(Vec<Seen<&'a Tree>>),
    Texts {
        seen: Vec<Seen<&'a str>>,
        is_personal: bool,
    },
    /// The keys of a dictionary, which are all whole numbers.
    Ids(Vec<i64>),
    Nullable(Box<Place<'a>>),
    List(Lengths, Box<Place<'a>>),
    Tuple(Vec<Place<'a>>),
    /// The keys and the values of a dictionary.
    Map(Lengths, Box<[Place<'a>; 2]>),
    Record(Vec<Member<'a>>),
    /// Objects that have other members for each value of their tag key.
    Tagged(&'a str, Vec<(&'a str, Vec<Member<'a>>)>),
    /// A record that has moved to this position among the shared ones.
    Shared(usize),
}

pub(super) struct Member<'a> {
    pub(super) name: &'a str,
    /// Whether some object lacks the key.
    pub(super) is_optional: bool,
    pub(super) place: Place<'a>,
}

/// The length of each collection at a place.
pub(super) type Lengths = Vec<usize>;

impl<'a> Place<'a> {
    /// The places directly inside, in an order that does not depend on the order of keys.
    pub(super) fn parts_mut(&mut self) -> Vec<&mut Place<'a>> {
        match &mut self.shape {
            Shape::Nullable(item) | Shape::List(_, item) => vec![item],
            Shape::Tuple(items) => items.iter_mut().collect(),
            Shape::Map(_, parts) => parts.iter_mut().collect(),
            Shape::Record(members) => by_name(members),
            Shape::Tagged(_, variants) => (variants.iter_mut())
                .flat_map(|(_, members)| by_name(members))
                .collect(),
            _ => Vec::new(),
        }
    }
}

fn by_name<'m, 'a>(members: &'m mut [Member<'a>]) -> Vec<&'m mut Place<'a>> {
    let mut sorted = Vec::from_iter(members);
    sorted.sort_by_key(|member| member.name);
    sorted.into_iter().map(|it| &mut it.place).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Bool,
    Number,
    Text,
    Array,
    Object,
}

impl Kind {
    /// `None` for null.
    pub(super) fn of(tree: &Tree) -> Option<Self> {
        Some(match tree {
            Tree::Scalar(Value::Bool(_)) => Self::Bool,
            Tree::Scalar(Value::Number(_)) | Tree::Wide(_) => Self::Number,
            Tree::Scalar(Value::String(_)) => Self::Text,
            Tree::Scalar(_) => return None,
            Tree::Array(_) => Self::Array,
            Tree::Object(_) => Self::Object,
        })
    }

    /// The kind of all `values` that are not null, or two kinds that differ. Lua writes an empty
    /// list as `{}`, so that counts as an array beside arrays.
    pub(super) fn shared_by(values: &[Seen<&Tree>]) -> Result<Option<Self>, [Seen<Self>; 2]> {
        let has_arrays = values.iter().any(|(_, it)| matches!(it, Tree::Array(_)));
        let mut kinds = values.iter().filter_map(|&(sample, tree)| match tree {
            Tree::Object(entries) if has_arrays && entries.is_empty() => None,
            _ => Some((sample, Self::of(tree)?)),
        });
        let Some(first) = kinds.next() else {
            return Ok(None);
        };
        match kinds.find(|other| other.1 != first.1) {
            Some(other) => Err([first, other]),
            None => Ok(Some(first.1)),
        }
    }

    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Bool => "true or false",
            Self::Number => "a number",
            Self::Text => "text",
            Self::Array => "an array",
            Self::Object => "an object",
        }
    }
}

/// The entries of an object. Anything else has none.
pub(super) fn entries(tree: &Tree) -> &[(String, Tree)] {
    match tree {
        Tree::Object(entries) => entries,
        _ => &[],
    }
}

/// A path as a message names it.
pub(super) fn shown(path: &str) -> String {
    match path {
        "" => "the value".to_owned(),
        _ => format!("`{path}`"),
    }
}
