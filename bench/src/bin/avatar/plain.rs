//! The avatar as the other contenders see it.

use avatar_schema::{Avatar, Color};
use codec_core::BitPack;

use crate::quantizer::{level, value};

pub const VERSION: u8 = Avatar::SCHEMA.version();
pub const ITEMS: usize = 8;
pub const FLOATS: usize = 29;

/// The fields of [`Avatar`]. That one is `non_exhaustive`, so a decoder in this crate would have
/// to pay for `Avatar::default()` first. It has no model, so all its share codes are dense.
#[derive(BitPack, Clone, Debug, Default, PartialEq)]
#[bitpack(version = 3, kind = 31)]
pub struct Plain {
    pub gender: bool,
    pub skin_color: Color,
    #[bits(3)]
    pub hair: u8,
    pub hair_color: Color,
    pub hair_color2: Color,
    #[bits(3)]
    pub top: u8,
    pub top_color: Color,
    #[bits(3)]
    pub bottom: u8,
    pub bottom_color: Color,
    #[bits(3)]
    pub accessory: u8,
    pub accessory_color: Color,
    #[quantize(0.0..1.0)]
    pub body_blends: [f32; 5],
    #[bits(3)]
    pub face: u8,
    #[bits(3)]
    pub nose: u8,
    #[bits(3)]
    pub eye: u8,
    pub eye_color: Color,
    #[bits(3)]
    pub lips: u8,
    pub lips_color: Color,
}

const _: () = assert!(size_of::<Plain>() == size_of::<Avatar>());

impl From<Avatar> for Plain {
    fn from(avatar: Avatar) -> Self {
        let body = avatar.body_blends;
        Self {
            gender: avatar.gender,
            skin_color: avatar.skin_color,
            hair: avatar.hair,
            hair_color: avatar.hair_color,
            hair_color2: avatar.hair_color2,
            top: avatar.top,
            top_color: avatar.top_color,
            bottom: avatar.bottom,
            bottom_color: avatar.bottom_color,
            accessory: avatar.accessory,
            accessory_color: avatar.accessory_color,
            body_blends: [body.belly, body.chest, body.waist, body.thigh, body.butt],
            face: avatar.face,
            nose: avatar.nose,
            eye: avatar.eye,
            eye_color: avatar.eye_color,
            lips: avatar.lips,
            lips_color: avatar.lips_color,
        }
    }
}

/// The peers have no quantized floats, so they store these integers.
impl Plain {
    #[inline(always)]
    pub fn items(&self) -> [u8; ITEMS] {
        [
            self.hair,
            self.top,
            self.bottom,
            self.accessory,
            self.face,
            self.nose,
            self.eye,
            self.lips,
        ]
    }

    /// The eight colours, then the five blends.
    #[inline(always)]
    pub fn levels(&self) -> [u8; FLOATS] {
        let colors = [
            &self.skin_color,
            &self.hair_color,
            &self.hair_color2,
            &self.top_color,
            &self.bottom_color,
            &self.accessory_color,
            &self.eye_color,
            &self.lips_color,
        ];
        let mut levels = [0; FLOATS];
        for (at, color) in colors.into_iter().enumerate() {
            levels[3 * at] = level(color.r) as u8;
            levels[3 * at + 1] = level(color.g) as u8;
            levels[3 * at + 2] = level(color.b) as u8;
        }
        for (at, &blend) in self.body_blends.iter().enumerate() {
            levels[24 + at] = level(blend) as u8;
        }
        levels
    }

    #[inline(always)]
    pub fn from_parts(gender: bool, items: [u8; ITEMS], levels: [u8; FLOATS]) -> Self {
        let [hair, top, bottom, accessory, face, nose, eye, lips] = items;
        let float = |at: usize| value(levels[at]);
        let color = |at: usize| Color::new(float(3 * at), float(3 * at + 1), float(3 * at + 2));
        Self {
            gender,
            skin_color: color(0),
            hair,
            hair_color: color(1),
            hair_color2: color(2),
            top,
            top_color: color(3),
            bottom,
            bottom_color: color(4),
            accessory,
            accessory_color: color(5),
            body_blends: [float(24), float(25), float(26), float(27), float(28)],
            face,
            nose,
            eye,
            eye_color: color(6),
            lips,
            lips_color: color(7),
        }
    }
}
