//! Avatars to test with.

use avatar_schema::{Avatar, AvatarDocument, Color, KeyTable};
use codec_core::{Alphabet, CodeFormat};
use fastrand::Rng;

pub fn formats() -> [CodeFormat; 3] {
    [Alphabet::BASE36, Alphabet::BASE62, Alphabet::CROCKFORD].map(CodeFormat::new)
}

/// 24 avatars with their classic codes, packed by .NET's `BitArray`.
pub fn classic_vectors() -> Vec<(String, Avatar)> {
    #[derive(serde::Deserialize)]
    struct Vector {
        code: String,
        avatar: AvatarDocument,
    }

    let vectors: Vec<_> = include_str!("../data/classic-avatar.jsonl")
        .lines()
        .map(|line| serde_json::from_str::<Vector>(line).unwrap())
        .map(|vector| (vector.code, vector.avatar.complete().unwrap().clone()))
        .collect();
    assert_eq!(vectors.len(), 24);
    vectors
}

pub fn sample() -> Avatar {
    AvatarDocument::from_json(include_str!("../../sample.json"))
        .unwrap()
        .complete()
        .unwrap()
        .clone()
}

pub fn random_avatar(random: &mut Rng) -> Avatar {
    let mut avatar = Avatar::default();
    avatar.gender = random.bool();
    for item in items(&mut avatar) {
        *item = random.u8(..8);
    }
    for color in colors(&mut avatar) {
        *color = random_color(random);
    }
    for weight in avatar.body_blends.weights_mut() {
        *weight = random.f32();
    }
    avatar
}

pub fn random_color(random: &mut Rng) -> Color {
    Color::new(random.f32(), random.f32(), random.f32())
}

pub fn items(avatar: &mut Avatar) -> [&mut u8; 8] {
    let Avatar {
        hair,
        top,
        bottom,
        accessory,
        face,
        nose,
        eye,
        lips,
        ..
    } = avatar;
    [hair, top, bottom, accessory, face, nose, eye, lips]
}

pub fn colors(avatar: &mut Avatar) -> [&mut Color; 8] {
    [
        &mut avatar.skin_color,
        &mut avatar.hair_color,
        &mut avatar.hair_color2,
        &mut avatar.top_color,
        &mut avatar.bottom_color,
        &mut avatar.accessory_color,
        &mut avatar.eye_color,
        &mut avatar.lips_color,
    ]
}

/// Asserts the same flag and items, and every float within `tolerance`.
#[track_caller]
pub fn assert_close(a: &Avatar, b: &Avatar, tolerance: f32) {
    let split = |avatar: &Avatar| {
        let mut avatar = avatar.clone();
        let mut floats: Vec<f32> = avatar.body_blends.weights().collect();
        floats.extend(
            colors(&mut avatar)
                .iter()
                .flat_map(|color| [color.r, color.g, color.b]),
        );
        (
            (avatar.gender, items(&mut avatar).map(|item| *item)),
            floats,
        )
    };
    let ((a_whole, a_floats), (b_whole, b_floats)) = (split(a), split(b));
    assert_eq!(a_whole, b_whole);
    for (x, y) in a_floats.into_iter().zip(b_floats) {
        assert!((x - y).abs() <= tolerance, "{x} and {y} in {a:?} and {b:?}");
    }
}

/// Half the distance between two of the 128 levels, and the rounding of an `f32`.
pub const HALF_STEP: f32 = 0.5 / 127.0 + f32::EPSILON;
