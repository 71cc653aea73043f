//! The kinds of type that a schema can describe.

use super::integer::IntType;
use super::rules::Rules;
use super::{Field, Schema, Variant};

/// What kind of type a schema describes.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// `bool`.
    Bool,
    /// An integer, `NonZero` or `char`.
    Int(IntType),
    /// A float of this many bits.
    Float(u32),
    /// One choice among this many, written by hand.
    Choice(u64),
    /// A struct, whose fields carry their own rules.
    Record(&'static [Field]),
    /// An enum.
    Enum {
        /// The fields of all variants, in source order.
        fields: &'static [Field],
        /// The variants, in source order.
        variants: &'static [Variant],
        /// The width of the tag, if the tag is the discriminant.
        tag_bits: Option<u32>,
    },
    /// A tuple.
    Tuple(&'static [&'static Schema]),
    /// `Option`.
    // Hidden from the compiler's messages, as `Layout::Option` is.
    #[cfg_attr(not(doc), doc(hidden))]
    Option(&'static Schema),
    /// An array of this length.
    Array(&'static Schema, usize),
    /// `Vec`.
    List(&'static Schema),
    /// `BTreeSet`.
    Set(&'static Schema),
    /// `BTreeMap`.
    Map(&'static Schema, &'static Schema),
    /// `String`.
    Text,
    /// `BitArray` of this length, or `BitVec`.
    Flags(Option<usize>),
}

impl Shape {
    /// The fields of a struct, or of all variants of an enum.
    pub(crate) const fn all_fields(self) -> &'static [Field] {
        match self {
            Self::Record(fields) | Self::Enum { fields, .. } => fields,
            _ => &[],
        }
    }

    /// The types directly inside a container, which a field's rules reach.
    pub(crate) const fn part(self, index: usize) -> Option<&'static Schema> {
        match (self, index) {
            (Self::Option(part) | Self::Array(part, _) | Self::List(part) | Self::Set(part), 0)
            | (Self::Map(part, _), 0)
            | (Self::Map(_, part), 1) => Some(part),
            (Self::Tuple(parts), _) if index < parts.len() => Some(parts[index]),
            _ => None,
        }
    }

    /// Whether it stores its length, and so needs `max_len`.
    pub(crate) const fn is_counted(self) -> bool {
        matches!(
            self,
            Self::List(_) | Self::Set(_) | Self::Map(..) | Self::Text | Self::Flags(None)
        )
    }

    /// Whether it is a `Vec` or a container with one inside.
    pub(crate) const fn holds_list(self) -> bool {
        let mut index = 0;
        while let Some(part) = self.part(index) {
            if part.shape.holds_list() {
                return true;
            }
            index += 1;
        }
        matches!(self, Self::List(_))
    }

    /// Whether a hook of a type inside it can refuse a value that is loading.
    pub(super) const fn can_refuse(self) -> bool {
        let (mut index, mut fields, mut found) = (0, self.all_fields(), false);
        while let Some(part) = self.part(index) {
            found |= part.can_refuse;
            index += 1;
        }
        while let [field, rest @ ..] = fields {
            found |= field.schema.can_refuse;
            fields = rest;
        }
        found
    }

    pub(super) const fn version_needed(self) -> u8 {
        const fn max(a: u8, b: u8) -> u8 {
            if a > b { a } else { b }
        }
        let mut needed = 0;
        let mut index = 0;
        while let Some(part) = self.part(index) {
            needed = max(needed, part.version_needed);
            index += 1;
        }
        let mut fields = self.all_fields();
        while let [field, rest @ ..] = fields {
            needed = max(needed, field.version_needed());
            needed = max(needed, field.schema.version_needed);
            fields = rest;
        }
        if let Self::Enum { mut variants, .. } = self {
            while let [variant, rest @ ..] = variants {
                if variant.since > 1 {
                    needed = max(needed, variant.since);
                }
                variants = rest;
            }
        }
        needed
    }
}

impl Rules {
    /// Whether `unordered` applies to this `Vec` or array, and not to a `Vec` inside it.
    pub const fn sorts(self, container: Shape) -> bool {
        match container {
            Shape::List(item) | Shape::Array(item, _) => self.unordered && !item.shape.holds_list(),
            _ => false,
        }
    }

    /// The rules for what `container` holds.
    pub const fn inside(mut self, container: Shape) -> Self {
        self.capacity = None;
        if self.sorts(container) {
            self.unordered = false;
        }
        if let Shape::Array(..) = container {
            self.len = None;
        }
        if let [_, deeper @ ..] = self.max_len
            && container.is_counted()
            && !deeper.is_empty()
        {
            self.max_len = deeper;
        }
        self
    }
}
