//! The avatar's layout. The order and size of every field are part of each saved code.

use codec_core::BitPack;

use crate::{Color, key_table};

/// A character's appearance.
///
/// An item is a number from 0 to 7 that the game maps to a mesh. Later versions may add fields,
/// so start from [`Avatar::default`] and assign to the ones that differ.
///
/// Versions 1 to 3 have the same fields, and differ only in the model that shortens their codes. For
/// a game that has not updated, write version 1 with
/// [`encode_at_version`](codec_core::CodeFormat::encode_at_version) or
/// [`to_bytes_at_version`](BitPack::to_bytes_at_version).
#[derive(BitPack, Clone, Debug, PartialEq)]
#[bitpack(version = 3, kind = 31, model = "avatar.model")]
#[non_exhaustive]
pub struct Avatar {
    /// Which of the game's two base bodies to use.
    pub gender: bool,
    /// The colour of the skin.
    pub skin_color: Color,
    /// The hair style item.
    #[bits(3)]
    pub hair: u8,
    /// The main colour of the hair.
    pub hair_color: Color,
    /// The second colour of the hair, for highlights or tips.
    pub hair_color2: Color,
    /// The item worn on the upper body.
    #[bits(3)]
    pub top: u8,
    /// The colour of the top.
    pub top_color: Color,
    /// The item worn on the legs.
    #[bits(3)]
    pub bottom: u8,
    /// The colour of the bottom.
    pub bottom_color: Color,
    /// The accessory item.
    #[bits(3)]
    pub accessory: u8,
    /// The colour of the accessory.
    pub accessory_color: Color,
    /// The shape of the body.
    pub body_blends: BodyBlends,
    /// The face item.
    #[bits(3)]
    pub face: u8,
    /// The nose item.
    #[bits(3)]
    pub nose: u8,
    /// The eye item.
    #[bits(3)]
    pub eye: u8,
    /// The colour of the eyes.
    pub eye_color: Color,
    /// The lips item.
    #[bits(3)]
    pub lips: u8,
    /// The colour of the lips.
    pub lips_color: Color,
}

key_table! {
    /// The weights of the body's blendshapes.
    #[non_exhaustive]
    pub struct BodyBlends {
        0 => belly: "Belly",
        1 => chest: "Chest",
        2 => waist: "Waist",
        3 => thigh: "Thigh",
        4 => butt: "Butt",
    }
}

impl Default for Avatar {
    /// Tan skin, brown hair, hazel eyes, a teal top and navy trousers, on the unmorphed body.
    ///
    /// Saved codes do not depend on these values, but a JSON document that omits a key does.
    fn default() -> Self {
        Self {
            gender: false,
            skin_color: levels(108, 83, 66),
            hair: 1,
            hair_color: levels(39, 25, 16),
            hair_color2: levels(66, 44, 26),
            top: 1,
            top_color: levels(20, 70, 76),
            bottom: 1,
            bottom_color: levels(22, 29, 48),
            accessory: 0,
            accessory_color: levels(112, 86, 30),
            body_blends: BodyBlends::default(),
            face: 0,
            nose: 0,
            eye: 0,
            eye_color: levels(52, 45, 22),
            lips: 0,
            lips_color: levels(92, 55, 52),
        }
    }
}

/// A colour that lies exactly on the stored levels, so that saving and loading leaves it equal.
fn levels(r: u8, g: u8, b: u8) -> Color {
    let [r, g, b] = [r, g, b].map(|level| f32::from(level) / 127.0);
    Color { r, g, b }
}
