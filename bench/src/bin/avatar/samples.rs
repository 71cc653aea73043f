//! The avatars that are timed.

use avatar_schema::{Avatar, Color, KeyTable};
use fastrand::Rng;

use crate::plain::Plain;

/// Too many for the branch predictor to learn, and few enough to stay in the cache.
pub const COUNT: usize = 1024;

/// The same avatars on every run, with every field uniformly random.
pub fn avatars() -> Vec<Avatar> {
    let mut rng = Rng::with_seed(1);
    (0..COUNT).map(|_| avatar(&mut rng)).collect()
}

fn avatar(rng: &mut Rng) -> Avatar {
    let mut avatar = Avatar::default();
    avatar.gender = rng.bool();
    for item in [
        &mut avatar.hair,
        &mut avatar.top,
        &mut avatar.bottom,
        &mut avatar.accessory,
        &mut avatar.face,
        &mut avatar.nose,
        &mut avatar.eye,
        &mut avatar.lips,
    ] {
        *item = rng.u8(0..8);
    }
    for color in [
        &mut avatar.skin_color,
        &mut avatar.hair_color,
        &mut avatar.hair_color2,
        &mut avatar.top_color,
        &mut avatar.bottom_color,
        &mut avatar.accessory_color,
        &mut avatar.eye_color,
        &mut avatar.lips_color,
    ] {
        *color = Color::new(rng.f32(), rng.f32(), rng.f32());
    }
    for weight in avatar.body_blends.weights_mut() {
        *weight = rng.f32();
    }
    avatar
}

/// What `avatar` must load as, worked out without any contender's quantizer.
pub fn as_loaded(avatar: &Avatar) -> Plain {
    let mut plain = Plain::from(avatar.clone());
    let colors = [
        &mut plain.skin_color,
        &mut plain.hair_color,
        &mut plain.hair_color2,
        &mut plain.top_color,
        &mut plain.bottom_color,
        &mut plain.accessory_color,
        &mut plain.eye_color,
        &mut plain.lips_color,
    ];
    let channels = colors.into_iter().flat_map(|Color { r, g, b }| [r, g, b]);
    for float in channels.chain(&mut plain.body_blends) {
        *float = ((f64::from(*float) * 127.0).round_ties_even() / 127.0) as f32;
    }
    plain
}
