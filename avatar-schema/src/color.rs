//! The avatar's colours.

use codec_core::BitPack;

/// A colour whose channels run from 0.0 to 1.0. Codes and bytes keep 128 levels of each.
#[derive(BitPack, Clone, Copy, Debug, Default, PartialEq)]
pub struct Color {
    /// Red.
    #[quantize(0.0..=1.0)]
    pub r: f32,
    /// Green.
    #[quantize(0.0..=1.0)]
    pub g: f32,
    /// Blue.
    #[quantize(0.0..=1.0)]
    pub b: f32,
}

impl Color {
    /// The colour with these channels, each 0.0 to 1.0.
    #[must_use]
    pub const fn new(r: f32, g: f32, b: f32) -> Self {
        Self { r, g, b }
    }
}
