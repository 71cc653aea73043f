//! The library types that take a field's attributes in a way of their own.

use core::f64::consts::FRAC_1_SQRT_2;

use super::Schema;
use super::rules::Rules;

/// With the 2 bits of its axis, a rotation then takes 32 bits.
const ROTATION_BITS: i128 = 10;

/// How a type takes a field's attributes.
#[derive(Clone, Copy, Debug)]
#[allow(dead_code, reason = "features bring the types that make some of these")]
pub(crate) enum Preset {
    /// As its shape does.
    None,
    /// A list or string with room for this many elements, which limits it as `max_len` does.
    Capacity(usize),
    /// A quaternion, which takes only `bits`.
    Rotation,
    /// A `Duration`, which `quantize` turns into a number of seconds.
    Seconds,
    /// A `Result`, whose sides take no attributes and so must need none.
    Result,
    /// A `Range` or `RangeInclusive`, whose ends must not wrap.
    Range,
}

/// The schema of `f64`, spelled out. `Schema::new` calls `adapt`, so an optimized build finds a
/// cycle if `adapt` names a constant that calls `Schema::new`.
const SECONDS: Schema = Schema {
    name: "f64",
    shape: super::Shape::Float(64),
    options: super::TypeOptions::NONE,
    preset: Preset::None,
    own_size: super::size::Size::EMPTY,
    version_needed: 0,
    can_refuse: false,
};

impl Schema {
    pub(crate) const fn with(self, preset: Preset) -> Self {
        Self { preset, ..self }
    }

    /// What is stored for this type in a field with `rules`, and under which rules. Every walk
    /// that applies rules to a schema calls this first, on each type that it meets.
    #[doc(hidden)]
    #[must_use]
    pub const fn adapt(&self, mut rules: Rules) -> (&Self, Rules) {
        match self.preset {
            Preset::Capacity(capacity) => rules.capacity = Some(capacity),
            Preset::Rotation => {
                let bits = match rules.bits {
                    Some(bits) => bits,
                    None => ROTATION_BITS,
                };
                rules = Rules::NONE
                    .quantize(-FRAC_1_SQRT_2, FRAC_1_SQRT_2)
                    .bits(bits);
            }
            Preset::Seconds if rules.quantize.is_some() => return (&SECONDS, rules),
            Preset::None | Preset::Seconds | Preset::Result | Preset::Range => {}
        }
        (self, rules)
    }
}
