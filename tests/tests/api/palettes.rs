//! The avatar's palettes.

use std::fmt::Debug;

use avatar_schema::{Color, PALETTES, Palette, Swatch, swatches};

const _: &[Palette] = PALETTES;
const _: fn(Palette) -> (&'static str, &'static [&'static str]) = |it| (it.name, it.fields);
const _: fn(Palette) -> &'static [Swatch] = |palette| palette.swatches;
const _: fn(Swatch) -> (&'static str, [u8; 3]) = |swatch| (swatch.name, swatch.rgb);
const _: fn(&Swatch) -> Color = Swatch::color;
const _: fn(&str) -> Vec<Swatch> = |field| swatches(field).collect();

const fn constant<T: Copy + Debug + Eq + Send + Sync>() {}
const _: () = constant::<Palette>();
const _: () = constant::<Swatch>();
