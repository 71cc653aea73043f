//! bitfield-struct. A struct is one integer there, so the fields are regrouped into four words.

use avatar_schema::Color;
use bitfield_struct::bitfield;

use super::Contender;
use crate::plain::{Plain, VERSION};
use crate::quantizer::{level, value};

#[bitfield(u32)]
struct Rgb {
    #[bits(7)]
    r: u8,
    #[bits(7)]
    g: u8,
    #[bits(7)]
    b: u8,
    #[bits(11)]
    __: u16,
}

#[bitfield(u64)]
struct Body {
    #[bits(7)]
    version: u8,
    gender: bool,
    #[bits(21)]
    skin: Rgb,
    #[bits(7)]
    belly: u8,
    #[bits(7)]
    chest: u8,
    #[bits(7)]
    waist: u8,
    #[bits(7)]
    thigh: u8,
    #[bits(7)]
    butt: u8,
}

#[bitfield(u64)]
struct Colors {
    #[bits(21)]
    first: Rgb,
    #[bits(21)]
    second: Rgb,
    #[bits(21)]
    third: Rgb,
    __: bool,
}

#[bitfield(u64)]
struct Items {
    #[bits(3)]
    hair: u8,
    #[bits(3)]
    top: u8,
    #[bits(3)]
    bottom: u8,
    #[bits(3)]
    accessory: u8,
    #[bits(3)]
    face: u8,
    #[bits(3)]
    nose: u8,
    #[bits(3)]
    eye: u8,
    #[bits(3)]
    lips: u8,
    #[bits(21)]
    lips_color: Rgb,
    #[bits(19)]
    __: u32,
}

#[inline(always)]
fn rgb(color: &Color) -> Rgb {
    Rgb::new()
        .with_r(level(color.r) as u8)
        .with_g(level(color.g) as u8)
        .with_b(level(color.b) as u8)
}

#[inline(always)]
fn color(rgb: Rgb) -> Color {
    Color::new(value(rgb.r()), value(rgb.g()), value(rgb.b()))
}

#[derive(Default)]
pub struct BitfieldStruct;

impl Contender for BitfieldStruct {
    const NAME: &str = "bitfield-struct";

    type Value = Plain;

    #[inline(always)]
    fn encode(&mut self, avatar: &Plain, buffer: &mut [u8]) -> usize {
        let blend = |at: usize| level(avatar.body_blends[at]) as u8;
        let body = Body::new()
            .with_version(VERSION)
            .with_gender(avatar.gender)
            .with_skin(rgb(&avatar.skin_color))
            .with_belly(blend(0))
            .with_chest(blend(1))
            .with_waist(blend(2))
            .with_thigh(blend(3))
            .with_butt(blend(4));
        let head = Colors::new()
            .with_first(rgb(&avatar.hair_color))
            .with_second(rgb(&avatar.hair_color2))
            .with_third(rgb(&avatar.eye_color));
        let clothes = Colors::new()
            .with_first(rgb(&avatar.top_color))
            .with_second(rgb(&avatar.bottom_color))
            .with_third(rgb(&avatar.accessory_color));
        let items = Items::new()
            .with_hair(avatar.hair)
            .with_top(avatar.top)
            .with_bottom(avatar.bottom)
            .with_accessory(avatar.accessory)
            .with_face(avatar.face)
            .with_nose(avatar.nose)
            .with_eye(avatar.eye)
            .with_lips(avatar.lips)
            .with_lips_color(rgb(&avatar.lips_color));
        let buffer = &mut buffer[..30];
        buffer[..8].copy_from_slice(&body.into_bits().to_le_bytes());
        buffer[8..16].copy_from_slice(&head.into_bits().to_le_bytes());
        buffer[16..24].copy_from_slice(&clothes.into_bits().to_le_bytes());
        buffer[24..].copy_from_slice(&items.into_bits().to_le_bytes()[..6]);
        30
    }

    #[inline(always)]
    fn decode(&mut self, bytes: &[u8]) -> Plain {
        let bytes = &bytes[..30];
        let word = |at: usize| u64::from_le_bytes(bytes[at..at + 8].try_into().unwrap());
        let (body, items) = (Body::from_bits(word(0)), Items::from_bits(word(22) >> 16));
        let (head, clothes) = (Colors::from_bits(word(8)), Colors::from_bits(word(16)));
        Plain {
            gender: body.gender(),
            skin_color: color(body.skin()),
            hair_color: color(head.first()),
            hair_color2: color(head.second()),
            eye_color: color(head.third()),
            top_color: color(clothes.first()),
            bottom_color: color(clothes.second()),
            accessory_color: color(clothes.third()),
            lips_color: color(items.lips_color()),
            body_blends: [
                value(body.belly()),
                value(body.chest()),
                value(body.waist()),
                value(body.thigh()),
                value(body.butt()),
            ],
            hair: items.hair(),
            top: items.top(),
            bottom: items.bottom(),
            accessory: items.accessory(),
            face: items.face(),
            nose: items.nose(),
            eye: items.eye(),
            lips: items.lips(),
        }
    }
}
