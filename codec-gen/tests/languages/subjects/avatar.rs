//! The shipped avatar.

use avatar_schema::{Avatar, BodyBlends, Color};

use super::Subject;
use crate::json::json_object;
use crate::sampler::{Sampler, single};

impl Subject for Avatar {
    const NAME: &'static str = "Avatar";
}

json_object!(Color: r g b);
json_object!(BodyBlends: belly = "Belly" chest = "Chest" waist = "Waist" thigh = "Thigh" butt = "Butt");
json_object!(Avatar:
    gender skin_color hair hair_color hair_color2 top top_color bottom bottom_color accessory
    accessory_color body_blends face nose eye eye_color lips lips_color
);

pub fn sample(seed: u64) -> Avatar {
    let (mut sampler, mut a) = (Sampler::new(seed), Avatar::default());
    sampler.edit(&mut a.gender, |rng| rng.bool());
    for item in [
        &mut a.hair,
        &mut a.top,
        &mut a.bottom,
        &mut a.accessory,
        &mut a.face,
        &mut a.nose,
        &mut a.eye,
        &mut a.lips,
    ] {
        sampler.edit(item, |rng| rng.u8(..8));
    }
    let colors = [
        &mut a.skin_color,
        &mut a.hair_color,
        &mut a.hair_color2,
        &mut a.top_color,
        &mut a.bottom_color,
        &mut a.accessory_color,
        &mut a.eye_color,
        &mut a.lips_color,
    ];
    let BodyBlends {
        belly,
        chest,
        waist,
        thigh,
        butt,
        ..
    } = &mut a.body_blends;
    let channels = colors.into_iter().flat_map(|Color { r, g, b }| [r, g, b]);
    for weight in channels.chain([belly, chest, waist, thigh, butt]) {
        sampler.edit(weight, |rng| single(rng, 0.0, 1.0, 127));
    }
    a
}
