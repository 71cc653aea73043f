//! How many bits a type takes in its newest version.

use super::integer::IntLayout;
use super::quantizer::Quantizer;
use super::rules::Rules;
use super::varint::Parts;
use super::{Field, Schema, Shape, TypeOptions};
use crate::choice::Choice;

/// Elements that take no bits cost no input, so only their number bounds what a decoder allocates.
pub const MAX_EMPTY_ELEMENTS: u32 = 255;

/// The fewest and the most bits of a type.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    pub(crate) min: usize,
    /// Saturates.
    pub(crate) max: usize,
    /// Whether every value makes the same run of choices, none of them a raw float or a version.
    pub(crate) sortable: bool,
}

impl Size {
    /// The size of a type that stores nothing.
    pub const EMPTY: Self = Self::bits(0);

    /// Whether elements of this size may be `unordered`.
    pub const fn can_be_unordered(self) -> bool {
        self.sortable && self.max <= u128::BITS as usize
    }

    /// Whether a collection may hold up to `max_len` elements of this size.
    pub const fn can_repeat(self, max_len: u32) -> bool {
        self.min > 0 || max_len <= MAX_EMPTY_ELEMENTS
    }

    pub(crate) const fn of(schema: &Schema, rules: Rules) -> Self {
        let (schema, rules) = schema.adapt(rules);
        let inside = rules.inside(schema.shape);
        match schema.shape {
            Shape::Record(_) | Shape::Enum { .. } => schema.own_size,
            Shape::Bool => Self::bits(1),
            Shape::Int(int) if rules.varint => Self::varint(int.layout(rules)),
            Shape::Int(int) => Self::choice(int.layout(rules).choice),
            Shape::Float(bits) => match Quantizer::new(rules, bits) {
                Some(quantizer) => Self::choice(quantizer.choice),
                None => Self::bits(bits as usize).unsortable(),
            },
            Shape::Choice(count) => Self::choice(Choice::up_to(count.saturating_sub(1) as u128)),
            Shape::Tuple(_) => Self::of_parts(schema.shape, rules),
            Shape::Option(item) => Self::bits(1).then(Self::of(item, rules).or(Self::EMPTY)),
            Shape::Array(item, len) => {
                let size = Self::of(item, inside).times(rules.array_len(len));
                if rules.sorts(schema.shape) {
                    size.unsortable()
                } else {
                    size
                }
            }
            Shape::Flags(Some(len)) => Self::bits(len),
            Shape::Flags(None) => Self::bits(1).counted(rules.length()),
            Shape::Text => {
                let text = Self::bits(8).counted(rules.length());
                match rules.listed_words() {
                    Some(words) => Self::choice(words.choice()).then(text.or(Self::EMPTY)),
                    None => text,
                }
            }
            Shape::List(_) | Shape::Set(_) | Shape::Map(..) => {
                Self::of_parts(schema.shape, inside).counted(rules.length())
            }
        }
    }

    /// The size of a `varint` that holds `range`.
    pub const fn varint(range: IntLayout) -> Self {
        let Some(parts) = Parts::of(range) else {
            return Self::choice(range.choice).unsortable();
        };
        let mut part = parts.choice().last;
        let mut inside = Self::varint(parts.part(part));
        while part > 0 {
            part -= 1;
            inside = inside.or(Self::varint(parts.part(part)));
        }
        Self::choice(parts.choice()).then(inside)
    }

    /// The most bits.
    #[cfg(feature = "alloc")]
    pub const fn most_bits(self) -> usize {
        self.max
    }

    /// The size of one of each type in a container.
    pub(super) const fn of_parts(container: Shape, rules: Rules) -> Self {
        let mut size = Self::EMPTY;
        let mut index = 0;
        while let Some(part) = container.part(index) {
            size = size.then(Self::of(part, rules));
            index += 1;
        }
        size
    }

    /// The size of a struct or enum, worked out once when its schema is made.
    pub(super) const fn of_definition(shape: Shape, options: TypeOptions) -> Self {
        let body = match shape {
            Shape::Enum {
                fields,
                variants: all @ [first, others @ ..],
                tag_bits,
            } => {
                let mut data = Self::of_fields(first.fields_in(fields));
                let mut others = others;
                while let [variant, rest @ ..] = others {
                    data = data.or(Self::of_fields(variant.fields_in(fields)));
                    others = rest;
                }
                data.tagged(Self::choice(match tag_bits {
                    Some(bits) => Choice::of_bits(bits),
                    None => Choice::up_to(all.len() as u128 - 1),
                }))
            }
            _ => Self::of_fields(shape.all_fields()),
        };
        match options.version {
            Some(_) => body.versioned(),
            None => body,
        }
    }

    const fn of_fields(mut fields: &[Field]) -> Self {
        let mut size = Self::EMPTY;
        while let [field, rest @ ..] = fields {
            if field.until.is_none() {
                size = size.then(Self::of(field.schema, field.rules));
            }
            fields = rest;
        }
        size
    }

    /// An enum whose variants' data has this size.
    pub const fn tagged(mut self, tag: Self) -> Self {
        self.sortable = self.max == 0;
        self.then(tag)
    }

    /// A type that declares a version, and whose body has this size.
    pub const fn versioned(self) -> Self {
        Self::choice(Choice::VERSION).then(self).unsortable()
    }

    /// One choice of this many bits.
    pub const fn bits(bits: usize) -> Self {
        Self {
            min: bits,
            max: bits,
            sortable: true,
        }
    }

    const fn choice(choice: Choice) -> Self {
        Self::bits(choice.bits() as usize)
    }

    /// The same size, for a type that cannot be an `unordered` element.
    pub const fn unsortable(mut self) -> Self {
        self.sortable = false;
        self
    }

    /// This value, and then `next`.
    pub const fn then(self, next: Self) -> Self {
        Self {
            min: self.min.saturating_add(next.min),
            max: self.max.saturating_add(next.max),
            sortable: self.sortable && next.sortable,
        }
    }

    /// Either this value or `other`.
    pub const fn or(self, other: Self) -> Self {
        Self {
            min: if self.min < other.min {
                self.min
            } else {
                other.min
            },
            max: if self.max > other.max {
                self.max
            } else {
                other.max
            },
            sortable: false,
        }
    }

    /// `count` values of this size.
    pub const fn times(self, count: usize) -> Self {
        Self {
            min: self.min.saturating_mul(count),
            max: self.max.saturating_mul(count),
            sortable: self.sortable,
        }
    }

    /// A length, then up to `max_len` elements of this size.
    pub const fn counted(self, length: Choice) -> Self {
        Self::choice(length).then(self.times(length.last as usize).or(Self::EMPTY))
    }
}
