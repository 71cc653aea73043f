//! The constant description of a type.

pub(crate) mod check;
pub(crate) mod default;
mod field;
pub(crate) mod integer;
mod message;
mod preset;
pub(crate) mod quantizer;
pub(crate) mod rules;
mod shape;
pub(crate) mod size;
pub(crate) mod varint;
pub(crate) mod word_list;

pub use field::{Field, Fill, Variant, Was};
pub(crate) use preset::Preset;
pub use shape::Shape;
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
    /// The lowest enclosing version under which every `since`, `until` and `was` inside makes sense.
    version_needed: u8,
    /// Whether a hook of the type, or of a type inside it, can refuse a value that is loading.
    pub(crate) can_refuse: bool,
    preset: Preset,
}

/// The `#[bitpack(...)]` options of a type.
#[derive(Clone, Copy, Debug)]
pub struct TypeOptions {
    /// `version`.
    pub version: Option<u8>,
    /// `previous`.
    pub previous: Option<&'static Schema>,
    /// `kind`.
    pub kind: Option<u8>,
    /// The text of the `model` file.
    pub model: Option<&'static str>,
    /// `msb_first`.
    pub msb_first: bool,
    /// `tag_key`.
    pub tag_key: Option<&'static str>,
    /// Whether there is a `validate` hook.
    pub validated: bool,
    /// Whether a field has a `with` whose conversion back can fail.
    pub load_can_fail: bool,
}

impl TypeOptions {
    /// No options.
    pub const NONE: Self = Self {
        version: None,
        previous: None,
        kind: None,
        model: None,
        msb_first: false,
        tag_key: None,
        validated: false,
        load_can_fail: false,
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
        match self.options.kind {
            Some(kind) => kind,
            None => 0,
        }
    }

    /// The stored fields of a struct, in wire order, including removed ones. Empty for any other type.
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
            preset: Preset::None,
            own_size: Size::of_definition(shape, options),
            can_refuse: options.validated || options.load_can_fail || shape.can_refuse(),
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
