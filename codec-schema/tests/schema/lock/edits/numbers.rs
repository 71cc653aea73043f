//! Edits to integers and floats.

use super::{ADD_WAS, UNDO};

broken! {
    more_bits:
        [version = 1] { #[bits(3)] hair: u8 }
        => [version = 1] { #[bits(4)] hair: u8 },
        "`hair` went from 3 to 4 bits in version 1: {ADD_WAS} `#[bitpack(was(version = 1, bits = \
         3))]`";

    more_bits_in_a_new_version_without_was:
        [version = 2] { #[bits(3)] hair: u8 }
        => [version = 3] { #[bits(4)] hair: u8 },
        "`hair` went from 3 to 4 bits in versions 1 to 2: add `was`, as in \
         `#[bitpack(was(version = 2, bits = 3))]`";

    a_wider_integer_without_bits:
        [version = 1] { laps: u8 }
        => [version = 1] { laps: u16 },
        "`laps` went from 8 to 16 bits in version 1: {ADD_WAS} `#[bitpack(was(version = 1, bits \
         = 8))]`";

    a_range_that_grows_within_its_bits:
        [version = 1] { #[range(0..5)] hair: u8 }
        => [version = 1] { #[range(0..6)] hair: u8 },
        "`hair` went from 0..=4 to 0..=5 in version 1: {ADD_WAS} `#[bitpack(was(version = 1, \
         range = 0..=4))]`";

    a_range_that_moves:
        [version = 1] { #[range(0..8)] hair: u8 }
        => [version = 1] { #[range(1..9)] hair: u8 },
        "`hair` went from 0..=7 to 1..=8 in version 1: {UNDO}";

    signed_bits_that_become_the_same_range:
        [version = 1] { #[bits(4)] trim: i8 }
        => [version = 1] { #[range(-8..8)] trim: i8 },
        "`trim` went from two's complement to a distance from its lowest value in bytes in \
         version 1: {ADD_WAS} `#[bitpack(was(version = 1, bits = 4))]`";

    an_integer_that_loses_zero:
        [version = 1] { laps: u8 }
        => [version = 1] { laps: std::num::NonZeroU8 },
        "`laps` no longer reads 0 in version 1: {UNDO}";

    an_edited_was:
        [version = 2] { #[bits(5)] #[bitpack(was(version = 1, bits = 3))] hair: u8 }
        => [version = 2] { #[bits(5)] #[bitpack(was(version = 1, bits = 4))] hair: u8 },
        "`hair` went from 3 to 4 bits in version 1: correct its `was` for version 1, which needs \
         `bits = 3`";

    a_quantizer_with_other_ends_or_levels:
        [version = 1] {
            #[quantize(0.0..1.0)] wear: f32,
            #[quantize(-1.0..1.0)] trim: f32,
            #[quantize(0.0..10.0, step = 0.25)] fuel: f32,
        }
        => [version = 1] {
            #[quantize(0.0..2.0)] wear: f32,
            #[bits(8)] #[quantize(-1.0..1.0)] trim: f32,
            fuel: f32,
        },
        "`wear` went from 128 levels in 0.0..=1.0 to 128 levels in 0.0..=2.0 in version 1: \
         {ADD_WAS} `#[bitpack(was(version = 1, quantize = 0.0..=1.0, bits = 7))]`",
        "`trim` went from 127 levels in -1.0..=1.0 to 255 levels in -1.0..=1.0 in version 1: \
         {ADD_WAS} `#[bitpack(was(version = 1, quantize = -1.0..=1.0, bits = 7))]`",
        "`fuel` went from 41 levels in 0.0..=10.0 to a whole f32 in version 1: {ADD_WAS} \
         `#[bitpack(was(version = 1, quantize = 0.0..=10.0, step = 0.25))]`";

    a_wider_float:
        [version = 1] { x: f32, #[quantize(0.0..0.1)] y: f32 }
        => [version = 1] { x: f64, #[quantize(0.0..0.1)] y: f64 },
        "`x` went from a whole f32 to a whole f64 in version 1: {UNDO}",
        "`y` went from `f32` to `f64`, which moves the ends of its range in version 1: {UNDO}";

    the_layout_of_a_with:
        [version = 1] { #[bitpack(with = u16)] laps: u8 }
        => [version = 1] { #[bitpack(with = u32)] laps: u8 },
        "`laps` went from 16 to 32 bits in version 1: {ADD_WAS} `#[bitpack(was(version = 1, bits \
         = 16))]`";
}

kept! {
    the_was_that_a_break_suggests:
        [version = 1] {
            #[quantize(-1.0..1.0)] trim: f32,
            #[quantize(0.0..10.0, step = 0.25)] fuel: f32,
            #[bits(4)] lean: i8,
        }
        => [version = 2] {
            #[bits(8)]
            #[quantize(-1.0..1.0)]
            #[bitpack(was(version = 1, quantize = -1.0..=1.0, bits = 7))]
            trim: f32,
            #[bitpack(was(version = 1, quantize = 0.0..=10.0, step = 0.25))] fuel: f32,
            #[range(-8..8)] #[bitpack(was(version = 1, bits = 4))] lean: i8,
        };

    other_rust_types_with_the_same_layout:
        [version = 1] {
            #[bits(3)] hair: u8,
            laps: u8,
            #[bits(4)] lean: i8,
            #[quantize(0.0..1.0)] wear: f32,
            lights: [bool; 8],
        }
        => [version = 1] {
            #[range(0..8)] hair: i64,
            #[bits(8)] laps: Box<u32>,
            #[bits(4)] lean: i16,
            #[quantize(0.0..1.0)] wear: f64,
            lights: codec_core::bitvec::array::BitArray<[u8; 1]>,
        };
}

broken! {
    varint_turned_on_or_off:
        [version = 1] { gold: i16, #[bitpack(varint)] gems: u8, keys: u8 }
        => [version = 1] { #[bitpack(varint)] gold: i16, gems: u8, #[bitpack(varint)] keys: u64 },
        "`gold` became a `varint` in version 1: {ADD_WAS} `#[bitpack(was(version = 1, bits = 16, \
         varint = false))]`",
        "`gems` is no longer a `varint` in version 1: {ADD_WAS} `#[bitpack(was(version = 1, bits \
         = 8, varint = true))]`",
        "`keys` went from 8 to 64 bits in version 1: {ADD_WAS} `#[bitpack(was(version = 1, bits = \
         8, varint = false))]`";

    wrap_turned_on_or_off:
        [version = 1] {
            #[quantize(0.0..1.0)] hue: f32,
            #[quantize(-1.0..1.0)] #[bitpack(wrap)] yaw: f32,
        }
        => [version = 1] { #[quantize(0.0..1.0)] #[bitpack(wrap)] hue: f32, yaw: f32 },
        "`hue` went from 128 levels in 0.0..=1.0 to 128 wrapping levels in 0.0..=1.0 in version \
         1: {ADD_WAS} `#[bitpack(was(version = 1, quantize = 0.0..=1.0, bits = 7, wrap = false))]`",
        "`yaw` went from 128 wrapping levels in -1.0..=1.0 to a whole f32 in version 1: {ADD_WAS} \
         `#[bitpack(was(version = 1, quantize = -1.0..=1.0, bits = 7, wrap = true))]`";
}

kept! {
    varint_and_wrap_turned_on_or_off_with_was:
        [version = 1] {
            gold: i16,
            #[bitpack(varint)] gems: i8,
            #[quantize(0.0..1.0)] hue: f32,
            #[quantize(-1.0..1.0)] #[bitpack(wrap)] yaw: f32,
        }
        => [version = 2] {
            #[bitpack(varint, was(version = 1, bits = 16, varint = false))] gold: i64,
            #[bitpack(was(version = 1, varint = true))] gems: i8,
            #[quantize(0.0..1.0)] #[bitpack(wrap, was(version = 1, wrap = false))] hue: f32,
            #[bitpack(was(version = 1, quantize = -1.0..=1.0, bits = 7, wrap = true))] yaw: f32,
        };
}
