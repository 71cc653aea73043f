//! modular-bitfield, as one flat struct.

use modular_bitfield::prelude::*;

use super::{Contender, copy_to_front};
use crate::plain::{Plain, VERSION};

#[bitfield]
struct Wire {
    #[skip(getters)]
    version: B7,
    gender: bool,
    hair: B3,
    top: B3,
    bottom: B3,
    accessory: B3,
    face: B3,
    nose: B3,
    eye: B3,
    lips: B3,
    skin_r: B7,
    skin_g: B7,
    skin_b: B7,
    hair_r: B7,
    hair_g: B7,
    hair_b: B7,
    hair2_r: B7,
    hair2_g: B7,
    hair2_b: B7,
    top_r: B7,
    top_g: B7,
    top_b: B7,
    bottom_r: B7,
    bottom_g: B7,
    bottom_b: B7,
    accessory_r: B7,
    accessory_g: B7,
    accessory_b: B7,
    eye_r: B7,
    eye_g: B7,
    eye_b: B7,
    lips_r: B7,
    lips_g: B7,
    lips_b: B7,
    belly: B7,
    chest: B7,
    waist: B7,
    thigh: B7,
    butt: B7,
    #[skip]
    __: B5,
}

#[derive(Default)]
pub struct ModularBitfield;

impl Contender for ModularBitfield {
    const NAME: &str = "modular-bitfield";

    type Value = Plain;

    #[inline(always)]
    fn encode(&mut self, avatar: &Plain, buffer: &mut [u8]) -> usize {
        let levels = avatar.levels();
        let wire = Wire::new()
            .with_version(VERSION)
            .with_gender(avatar.gender)
            .with_hair(avatar.hair)
            .with_top(avatar.top)
            .with_bottom(avatar.bottom)
            .with_accessory(avatar.accessory)
            .with_face(avatar.face)
            .with_nose(avatar.nose)
            .with_eye(avatar.eye)
            .with_lips(avatar.lips)
            .with_skin_r(levels[0])
            .with_skin_g(levels[1])
            .with_skin_b(levels[2])
            .with_hair_r(levels[3])
            .with_hair_g(levels[4])
            .with_hair_b(levels[5])
            .with_hair2_r(levels[6])
            .with_hair2_g(levels[7])
            .with_hair2_b(levels[8])
            .with_top_r(levels[9])
            .with_top_g(levels[10])
            .with_top_b(levels[11])
            .with_bottom_r(levels[12])
            .with_bottom_g(levels[13])
            .with_bottom_b(levels[14])
            .with_accessory_r(levels[15])
            .with_accessory_g(levels[16])
            .with_accessory_b(levels[17])
            .with_eye_r(levels[18])
            .with_eye_g(levels[19])
            .with_eye_b(levels[20])
            .with_lips_r(levels[21])
            .with_lips_g(levels[22])
            .with_lips_b(levels[23])
            .with_belly(levels[24])
            .with_chest(levels[25])
            .with_waist(levels[26])
            .with_thigh(levels[27])
            .with_butt(levels[28]);
        copy_to_front(&wire.into_bytes(), buffer)
    }

    #[inline(always)]
    fn decode(&mut self, bytes: &[u8]) -> Plain {
        let wire = Wire::from_bytes(bytes.try_into().unwrap());
        Plain::from_parts(
            wire.gender(),
            [
                wire.hair(),
                wire.top(),
                wire.bottom(),
                wire.accessory(),
                wire.face(),
                wire.nose(),
                wire.eye(),
                wire.lips(),
            ],
            [
                wire.skin_r(),
                wire.skin_g(),
                wire.skin_b(),
                wire.hair_r(),
                wire.hair_g(),
                wire.hair_b(),
                wire.hair2_r(),
                wire.hair2_g(),
                wire.hair2_b(),
                wire.top_r(),
                wire.top_g(),
                wire.top_b(),
                wire.bottom_r(),
                wire.bottom_g(),
                wire.bottom_b(),
                wire.accessory_r(),
                wire.accessory_g(),
                wire.accessory_b(),
                wire.eye_r(),
                wire.eye_g(),
                wire.eye_b(),
                wire.lips_r(),
                wire.lips_g(),
                wire.lips_b(),
                wire.belly(),
                wire.chest(),
                wire.waist(),
                wire.thigh(),
                wire.butt(),
            ],
        )
    }
}
