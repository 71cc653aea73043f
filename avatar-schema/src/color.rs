//! The avatar's colours.

/// A colour whose channels run from 0.0 to 1.0. Codes and bytes keep 128 levels of each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
}

impl Color {
    /// The colour with these channels, each 0.0 to 1.0.
    pub const fn new(r: f32, g: f32, b: f32) -> Self {
        Self { r, g, b }
    }
}
