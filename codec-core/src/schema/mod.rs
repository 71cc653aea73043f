//! The constant description of a type.

pub(crate) mod check;
mod default;
mod field;
pub(crate) mod integer;
mod message;
pub(crate) mod quantizer;
pub(crate) mod rules;
pub(crate) mod size;

pub use field::{Field, Variant, Was};
use integer::IntType;
use size::Size;

/// What a type stores, in all its versions: [`BitPack::SCHEMA`](crate::BitPack::SCHEMA).
///
/// The derive writes it. A hand-written implementation builds it with [`choice`](Self::choice)
/// and [`record`](Self::record), or borrows the schema of the type that it delegates to.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Schema {
    name: &'static str,
    #[doc(hidden)]
    pub shape: Shape,
    #[doc(hidden)]
    pub options: TypeOptions,
    /// Of a struct or enum. The size of any other shape depends on the field's rules.
    own_size: Size,
    /// The lowest enclosing version under which every `since` and `was` inside makes sense.
    version_needed: u8,
}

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

/// The `#[bitpack(...)]` options of a type.
#[derive(Clone, Copy, Debug)]
pub struct TypeOptions {
    /// `version`.
    pub version: Option<u8>,
    /// `previous`.
    pub previous: Option<&'static Schema>,
    /// `kind`.
    pub kind: u8,
    /// The text of the `model` file.
    pub model: Option<&'static str>,
    /// `msb_first`.
    pub msb_first: bool,
    /// Whether there is a `validate` hook.
    pub validated: bool,
}

impl TypeOptions {
    /// No options.
    pub const NONE: Self = Self {
        version: None,
        previous: None,
        kind: 0,
        model: None,
        msb_first: false,
        validated: false,
    };
}

impl Schema {
    /// A type that is one choice among `count` alternatives.
    #[must_use]
    pub const fn choice(name: &'static str, count: u64) -> Self {
        Self::new(name, Shape::Choice(count))
    }

    /// A type that is its `fields`, one after the other.
    #[must_use]
    pub const fn record(name: &'static str, fields: &'static [Field]) -> Self {
        Self::new(name, Shape::Record(fields))
    }

    /// The name of the type, without its module or generic arguments.
    #[must_use]
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The version that the type writes: 1 if it declares none.
    #[must_use]
    pub const fn version(&self) -> u8 {
        match self.options.version {
            Some(version) => version,
            None => 1,
        }
    }

    /// The `kind` that the type's share codes carry.
    #[must_use]
    pub const fn kind(&self) -> u8 {
        self.options.kind
    }

    /// The stored fields of a struct, in wire order. Empty for any other type.
    #[must_use]
    pub const fn fields(&self) -> &'static [Field] {
        match self.shape {
            Shape::Record(fields) => fields,
            _ => &[],
        }
    }

    pub(crate) const fn new(name: &'static str, shape: Shape) -> Self {
        Self::derived(name, shape, TypeOptions::NONE)
    }

    #[doc(hidden)]
    #[must_use]
    pub const fn derived(name: &'static str, shape: Shape, options: TypeOptions) -> Self {
        Self {
            name,
            shape,
            options,
            own_size: Size::of_definition(shape, options),
            version_needed: match options.version {
                Some(_) => 0,
                None => shape.version_needed(),
            },
        }
    }

    /// The oldest version that this type reads itself, without `previous`.
    #[doc(hidden)]
    #[must_use]
    pub const fn first_version(&self) -> u8 {
        match self.options.previous {
            Some(previous) => previous.version() + 1,
            None => 1,
        }
    }

    /// The type in the chain of `previous` that describes `version`.
    #[doc(hidden)]
    #[must_use]
    pub const fn owner_of(&self, version: u8) -> &Self {
        match self.options.previous {
            Some(previous) if version <= previous.version() => previous.owner_of(version),
            _ => self,
        }
    }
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

    const fn version_needed(self) -> u8 {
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
