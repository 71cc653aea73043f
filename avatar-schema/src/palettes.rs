//! The named colours that an editor offers.
//!
//! The model of the code was made from these colours and never changes, so a new swatch gets short
//! codes only with a new version.

use crate::Color;

/// A named colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Swatch {
    /// The English name, such as `Ginger`.
    pub name: &'static str,
    /// Red, green and blue, as in `#RRGGBB`.
    pub rgb: [u8; 3],
}

impl Swatch {
    /// The colour to put in an avatar.
    #[must_use]
    pub fn color(&self) -> Color {
        let [r, g, b] = self.rgb.map(|byte| f32::from(byte) / 255.0);
        Color { r, g, b }
    }
}

/// A family of swatches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Palette {
    /// The family's name, such as `natural_hair`.
    pub name: &'static str,
    /// The avatar's colour fields that offer these swatches, such as `hair_color`.
    pub fields: &'static [&'static str],
    /// The swatches, in the order to show them.
    pub swatches: &'static [Swatch],
}

/// The swatches of the avatar's colour field named `field`, such as `hair_color`. Any other name
/// has none.
pub fn swatches(field: &str) -> impl Iterator<Item = Swatch> {
    PALETTES
        .iter()
        .filter(move |palette| palette.fields.contains(&field))
        .flat_map(|palette| palette.swatches.iter().copied())
}

/// Every palette. Each colour of the default avatar is one of its field's swatches.
pub const PALETTES: &[Palette] = &[
    Palette {
        name: "skin",
        fields: &["skin_color"],
        swatches: &[
            swatch("Porcelain", 0xFDE3D0),
            swatch("Peach", 0xF6CBA8),
            swatch("Sand", 0xE8B88A),
            swatch("Tan", 0xD9A785),
            swatch("Honey", 0xCF9560),
            swatch("Bronze", 0xB0764A),
            swatch("Chestnut", 0x8D5A3C),
            swatch("Cocoa", 0x784A31),
            swatch("Espresso", 0x633D2B),
        ],
    },
    Palette {
        name: "fantasy_skin",
        fields: &["skin_color"],
        swatches: &[swatch("Goblin", 0x9CCB86), swatch("Frost", 0xA9C4F0)],
    },
    Palette {
        name: "natural_hair",
        fields: &["hair_color", "hair_color2"],
        swatches: &[
            swatch("Black", 0x26202C),
            swatch("Walnut", 0x4E3220),
            swatch("Brown", 0x5C3A24),
            swatch("Caramel", 0x855834),
            swatch("Auburn", 0x93402A),
            swatch("Ginger", 0xDB7A38),
            swatch("Blond", 0xEDC872),
            swatch("Silver", 0xDCDCE6),
        ],
    },
    Palette {
        name: "dyed_hair",
        fields: &["hair_color", "hair_color2"],
        swatches: &[
            swatch("Pink", 0xF283B4),
            swatch("Violet", 0x8A5FD6),
            swatch("Blue", 0x4C8FE0),
            swatch("Mint", 0x5FCFB0),
        ],
    },
    Palette {
        name: "cloth",
        fields: &["top_color", "bottom_color", "accessory_color"],
        swatches: &[
            swatch("Red", 0xE2504C),
            swatch("Orange", 0xF28C42),
            swatch("Gold", 0xF2C14E),
            swatch("Brass", 0xE1AD3C),
            swatch("Green", 0x58B07E),
            swatch("Teal", 0x288D99),
            swatch("Sky", 0x62B0E8),
            swatch("Navy", 0x34467C),
            swatch("Midnight", 0x2C3A60),
            swatch("Purple", 0x8A63D2),
            swatch("Rose", 0xF29AB8),
            swatch("Cream", 0xF7F0E2),
            swatch("Charcoal", 0x3A3846),
        ],
    },
    Palette {
        name: "iris",
        fields: &["eye_color"],
        swatches: &[
            swatch("Coffee", 0x4E2E1C),
            swatch("Olive", 0x685A2C),
            swatch("Hazel", 0x94702E),
            swatch("Amber", 0xE0A030),
            swatch("Green", 0x3F9A58),
            swatch("Teal", 0x2AA8A8),
            swatch("Blue", 0x3F84DC),
            swatch("Grey", 0x8592A3),
            swatch("Violet", 0x9460DC),
            swatch("Pink", 0xEC6FAE),
            swatch("Ruby", 0xD03444),
        ],
    },
    Palette {
        name: "lip",
        fields: &["lips_color"],
        swatches: &[
            swatch("Blush", 0xE8988C),
            swatch("Coral", 0xEE6F5E),
            swatch("Rose", 0xD4607C),
            swatch("Cherry", 0xC82A44),
            swatch("Rosewood", 0xB96E68),
            swatch("Clay", 0xA85848),
            swatch("Wine", 0x7A2E3A),
            swatch("Mocha", 0x66382E),
            swatch("Plum", 0x7C3C88),
            swatch("Ice", 0x6AA0DC),
            swatch("Black", 0x2A2030),
        ],
    },
];

const fn swatch(name: &'static str, hex: u32) -> Swatch {
    let [_, r, g, b] = hex.to_be_bytes();
    Swatch {
        name,
        rgb: [r, g, b],
    }
}
