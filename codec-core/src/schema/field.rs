//! The fields and variants in a schema.

use super::Schema;
use super::default::{DefaultTap, PackDefault};
use super::rules::Rules;
use super::size::Size;
use crate::Error;

/// One stored field in a [`Schema`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Field {
    name: &'static str,
    pub(super) schema: &'static Schema,
    #[doc(hidden)]
    pub rules: Rules,
    /// Oldest first.
    #[doc(hidden)]
    pub was: &'static [Was],
    #[doc(hidden)]
    pub former_names: &'static [&'static str],
    #[doc(hidden)]
    pub since: u8,
    #[doc(hidden)]
    pub until: Option<u8>,
    #[doc(hidden)]
    pub optional: bool,
    default: Option<PackDefault>,
    fills: &'static [Fill],
}

/// The value of the elements that a field's array gained after a version.
#[derive(Clone, Copy, Debug)]
pub struct Fill(pub u8, pub PackDefault);

/// A field's rules up to and including a version.
#[derive(Clone, Copy, Debug)]
pub struct Was(pub u8, pub Rules);

impl Field {
    /// A field of the type that `schema` describes.
    #[must_use]
    pub const fn new(name: &'static str, schema: &'static Schema) -> Self {
        Self {
            name,
            schema,
            rules: Rules::NONE,
            was: &[],
            former_names: &[],
            since: 1,
            until: None,
            optional: false,
            default: None,
            fills: &[],
        }
    }

    /// Its name, or its position in a tuple struct.
    #[must_use]
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The schema of its type.
    #[must_use]
    pub const fn schema(&self) -> &'static Schema {
        self.schema
    }

    /// The most bits that it takes in bytes of the newest version.
    #[must_use]
    pub const fn max_bits(&self) -> usize {
        match self.until {
            Some(_) => 0,
            None => Size::of(self.schema, self.rules).max,
        }
    }

    #[doc(hidden)]
    #[must_use]
    pub const fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    #[doc(hidden)]
    #[must_use]
    pub const fn was(self, was: &'static [Was]) -> Self {
        Self { was, ..self }
    }

    #[doc(hidden)]
    #[must_use]
    pub const fn formerly(self, former_names: &'static [&'static str]) -> Self {
        Self {
            former_names,
            ..self
        }
    }

    #[doc(hidden)]
    #[must_use]
    pub const fn since(self, since: u8, default: PackDefault) -> Self {
        Self {
            since,
            default: Some(default),
            ..self
        }
    }

    #[doc(hidden)]
    #[must_use]
    pub const fn removed(self, since: u8, until: u8, default: Option<PackDefault>) -> Self {
        Self {
            since,
            until: Some(until),
            default,
            ..self
        }
    }

    #[doc(hidden)]
    #[must_use]
    pub const fn optional(mut self) -> Self {
        self.optional = true;
        self
    }

    /// Hands `listen` each choice of its default, if it has one. Older data loads a
    /// quantized float as written, so that comes as the bits of an `f64` and not as its level.
    #[doc(hidden)]
    pub fn tap_default(&self, listen: &mut dyn FnMut(u128)) -> Option<Result<(), Error>> {
        Some(self.default?(&mut DefaultTap::new(listen)))
    }

    #[doc(hidden)]
    #[must_use]
    pub const fn fills(self, fills: &'static [Fill]) -> Self {
        Self { fills, ..self }
    }

    /// As `tap_default`, for the elements that its array gained after `version`.
    #[doc(hidden)]
    pub fn tap_fill(&self, version: u8, listen: &mut dyn FnMut(u128)) -> Option<Result<(), Error>> {
        let Fill(_, pack) = self.fills.iter().find(|fill| fill.0 == version)?;
        Some(pack(&mut DefaultTap::new(listen)))
    }

    #[doc(hidden)]
    #[must_use]
    pub const fn rules_at(&self, version: u8) -> Rules {
        let mut layouts = self.was;
        while let [Was(until, rules), newer @ ..] = layouts {
            if version <= *until {
                return *rules;
            }
            layouts = newer;
        }
        self.rules
    }

    /// The version that its own `since`, `until` and `was` presuppose, or 0.
    pub(super) const fn version_needed(&self) -> u8 {
        if let Some(until) = self.until {
            return until + 1;
        }
        match self.was {
            [.., Was(until, _)] if *until >= self.since => *until + 1,
            _ if self.since > 1 => self.since,
            _ => 0,
        }
    }
}

/// One variant of an enum.
#[derive(Clone, Copy, Debug)]
pub struct Variant {
    /// Its name.
    pub name: &'static str,
    /// The names that it had before.
    pub former_names: &'static [&'static str],
    /// Its discriminant, written or implied.
    pub discriminant: i128,
    /// The version that added it.
    pub since: u8,
    /// Where its fields start among the enum's, and how many they are.
    pub fields: (usize, usize),
}

impl Variant {
    /// A variant of the first version that was never renamed.
    pub const fn new(name: &'static str, discriminant: i128, fields: (usize, usize)) -> Self {
        Self {
            name,
            former_names: &[],
            discriminant,
            since: 1,
            fields,
        }
    }

    /// Sets the version that added it.
    pub const fn since(self, since: u8) -> Self {
        Self { since, ..self }
    }

    /// Sets the names that it had before.
    pub const fn formerly(self, former_names: &'static [&'static str]) -> Self {
        Self {
            former_names,
            ..self
        }
    }

    /// Its own fields, out of `all` the enum's.
    pub const fn fields_in(&self, all: &'static [Field]) -> &'static [Field] {
        all.split_at(self.fields.0).1.split_at(self.fields.1).0
    }
}
