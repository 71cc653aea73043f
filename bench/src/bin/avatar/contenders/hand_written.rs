//! BitPack's layout in shifts on four words. It checks nothing but the length of the slice.

use avatar_schema::Color;

use super::Contender;
use crate::plain::{Plain, VERSION};
use crate::quantizer::{level, value};

#[derive(Default)]
pub struct HandWritten;

#[inline(always)]
fn color(color: &Color) -> u64 {
    u64::from(level(color.r) | level(color.g) << 7 | level(color.b) << 14)
}

impl Contender for HandWritten {
    const NAME: &str = "hand-written";

    type Value = Plain;

    #[inline(always)]
    fn encode(&mut self, avatar: &Plain, buffer: &mut [u8]) -> usize {
        let blend = |at: usize| u64::from(level(avatar.body_blends[at]));
        let hair_color2 = color(&avatar.hair_color2);
        let accessory_color = color(&avatar.accessory_color);
        let eye_color = color(&avatar.eye_color);
        let first = u64::from(VERSION)
            | u64::from(avatar.gender) << 7
            | color(&avatar.skin_color) << 8
            | u64::from(avatar.hair) << 29
            | color(&avatar.hair_color) << 32
            | hair_color2 << 53;
        let second = hair_color2 >> 11
            | u64::from(avatar.top) << 10
            | color(&avatar.top_color) << 13
            | u64::from(avatar.bottom) << 34
            | color(&avatar.bottom_color) << 37
            | u64::from(avatar.accessory) << 58
            | accessory_color << 61;
        let third = accessory_color >> 3
            | blend(0) << 18
            | blend(1) << 25
            | blend(2) << 32
            | blend(3) << 39
            | blend(4) << 46
            | u64::from(avatar.face) << 53
            | u64::from(avatar.nose) << 56
            | u64::from(avatar.eye) << 59
            | eye_color << 62;
        let fourth =
            eye_color >> 2 | u64::from(avatar.lips) << 19 | color(&avatar.lips_color) << 22;
        let buffer = &mut buffer[..30];
        buffer[..8].copy_from_slice(&first.to_le_bytes());
        buffer[8..16].copy_from_slice(&second.to_le_bytes());
        buffer[16..24].copy_from_slice(&third.to_le_bytes());
        buffer[24..].copy_from_slice(&fourth.to_le_bytes()[..6]);
        30
    }

    #[inline(always)]
    fn decode(&mut self, bytes: &[u8]) -> Plain {
        let bytes = &bytes[..30];
        let from = |bit: usize| {
            let byte = (bit / 8).min(26);
            u32::from_le_bytes(bytes[byte..byte + 4].try_into().unwrap()) >> (bit - 8 * byte)
        };
        let item = |bit| from(bit) as u8 & 7;
        let float = |bit| value(from(bit) & 127);
        let color = |bit| Color::new(float(bit), float(bit + 7), float(bit + 14));
        Plain {
            gender: from(7) & 1 == 1,
            skin_color: color(8),
            hair: item(29),
            hair_color: color(32),
            hair_color2: color(53),
            top: item(74),
            top_color: color(77),
            bottom: item(98),
            bottom_color: color(101),
            accessory: item(122),
            accessory_color: color(125),
            body_blends: [float(146), float(153), float(160), float(167), float(174)],
            face: item(181),
            nose: item(184),
            eye: item(187),
            eye_color: color(190),
            lips: item(211),
            lips_color: color(214),
        }
    }
}
