//! The lengths that `docs/avatar.md` promises, each held on the costliest avatar of its kind.
//!
//! The kinds are far too large to list. But in the model, what a field costs depends on the fields
//! before it only through how many of them differ from the default, which is counted apart for the
//! body. So a search that keeps the costliest avatar for each count misses none. Seeded avatars of
//! each kind check that reasoning, since none may cost more than what the search found.

use std::collections::{BTreeMap, BTreeSet};

use crate::common::{
    HALF_STEP, assert_close, classic_vectors, colors, formats, items, random_avatar, random_color,
};
use avatar_schema::{Avatar, Color, KeyTable, swatches};
use codec_core::{BitPack, CodeFormat};
use fastrand::Rng;

/// In the order of `crate::common::colors`.
const COLOR_FIELDS: [&str; 8] = [
    "skin_color",
    "hair_color",
    "hair_color2",
    "top_color",
    "bottom_color",
    "accessory_color",
    "eye_color",
    "lips_color",
];

/// More than the bits by which the coder's rounding can tell two equally likely avatars apart.
const ROUNDING: f64 = 0.05;

/// A field with a value.
#[derive(Clone, Copy)]
enum Change {
    Item(usize, u8),
    Color(usize, Color),
    Weight(usize, u8),
}

impl Change {
    fn on(self, avatar: &Avatar) -> Avatar {
        let mut avatar = avatar.clone();
        match self {
            Self::Item(field, item) => *items(&mut avatar)[field] = item,
            Self::Color(field, color) => *colors(&mut avatar)[field] = color,
            Self::Weight(field, level) => {
                *avatar.body_blends.weights_mut().nth(field).unwrap() = f32::from(level) / 127.0;
            }
        }
        avatar
    }
}

fn item_changes(field: usize) -> Vec<Change> {
    Vec::from_iter((0..8).map(|item| Change::Item(field, item)))
}

fn swatch_changes(field: usize) -> Vec<Change> {
    let stored = swatch_levels(field).into_iter().map(color_of);
    Vec::from_iter(stored.map(|color| Change::Color(field, color)))
}

fn weight_changes(field: usize) -> Vec<Change> {
    Vec::from_iter((0..128).map(|level| Change::Weight(field, level)))
}

fn swatch_levels(field: usize) -> Vec<[u8; 3]> {
    let level = |byte: u8| (f32::from(byte) / 255.0 * 127.0).round() as u8;
    Vec::from_iter(swatches(COLOR_FIELDS[field]).map(|swatch| swatch.rgb.map(level)))
}

fn color_of(levels: [u8; 3]) -> Color {
    let [r, g, b] = levels.map(|level| f32::from(level) / 127.0);
    Color::new(r, g, b)
}

/// A colour for each cost that a colour of `field` can have. Once a colour's channels have left
/// those of every swatch, all levels of its later channels cost the same.
fn every_cost_of_color(field: usize) -> Vec<Change> {
    let mut levels = BTreeSet::new();
    for [r, g, b] in swatch_levels(field) {
        levels.extend((0..128).flat_map(|any| [[any, g, b], [r, any, b], [r, g, any]]));
    }
    Vec::from_iter(
        levels
            .into_iter()
            .map(|it| Change::Color(field, color_of(it))),
    )
}

/// What the avatar's code costs before it is rounded up to characters, without its check.
fn bits(avatar: &Avatar) -> f64 {
    let code = avatar.to_code().unwrap();
    let explanation = CodeFormat::default().explain::<Avatar>(&code).unwrap();
    let rows = explanation.rows().iter();
    let fields = rows.filter(|row| !row.path.starts_with('('));
    let version_and_mode = 4.0;
    version_and_mode + fields.map(|row| row.bits).sum::<f64>()
}

fn costliest(avatars: impl IntoIterator<Item = Avatar>) -> Avatar {
    let costs = avatars.into_iter().map(|avatar| (bits(&avatar), avatar));
    costs.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
}

/// The costliest avatar that takes one change from each of `fields`, which are in wire order.
fn costliest_of_all(start: Avatar, fields: impl IntoIterator<Item = Vec<Change>>) -> Avatar {
    let mut by_count = BTreeMap::from([(0, start)]);
    for changes in fields {
        let mut next = BTreeMap::<usize, Vec<Avatar>>::new();
        for (count, avatar) in by_count {
            for changed in changes.iter().map(|change| change.on(&avatar)) {
                let count = count + usize::from(changed != avatar);
                next.entry(count).or_default().push(changed);
            }
        }
        by_count = BTreeMap::from_iter(next.into_iter().map(|(n, all)| (n, costliest(all))));
    }
    costliest(by_count.into_values())
}

/// Every item and every swatch, for each field but the body in wire order.
fn items_and_swatches() -> Vec<Vec<Change>> {
    let (mut item, mut color) = ((0..).map(item_changes), (0..8).map(swatch_changes));
    let names = Avatar::SCHEMA.fields().iter().map(|field| field.name());
    Vec::from_iter(names.filter_map(|name| match name {
        "gender" | "body_blends" => None,
        _ if COLOR_FIELDS.contains(&name) => color.next(),
        _ => item.next(),
    }))
}

/// The most characters in base 36, base 62 and Crockford for an avatar that costs no more than
/// `worst`. None of `others` may cost more, and each must load again.
fn longest(worst: &Avatar, others: impl IntoIterator<Item = Avatar>) -> [usize; 3] {
    let most_bits = bits(worst) + ROUNDING;
    // From "The number" in `docs/format-codes.md`.
    let lengths = [(36.0_f64, 53.0), (62.0, 71.0), (32.0, 251.0)].map(|(base, prime)| {
        let fits = |&length: &i32| (base.powi(length) / prime).floor().log2() >= most_bits;
        (1..).find(fits).unwrap() as usize
    });
    for avatar in others.into_iter().chain([worst.clone()]) {
        assert!(bits(&avatar) <= most_bits, "{avatar:?}");
        for (format, length) in formats().iter().zip(lengths) {
            let code = format.encode(&avatar).unwrap();
            assert!(code.len() <= length, "{code}");
            let loaded: Avatar = format.decode(&code).unwrap();
            assert_close(&loaded, &avatar, HALF_STEP);
            assert_eq!(format.encode(&loaded).unwrap(), code);
        }
    }
    lengths
}

/// 300 seeded avatars of either gender.
fn seeded(make: impl Fn(&mut Rng) -> Avatar) -> impl Iterator<Item = Avatar> {
    let mut random = Rng::with_seed(17);
    (0..300).map(move |_| {
        let mut avatar = make(&mut random);
        avatar.gender = random.bool();
        avatar
    })
}

/// The default with one change from about four in five of `fields`.
fn with_some_of(fields: &[Vec<Change>], random: &mut Rng) -> Avatar {
    fields.iter().fold(Avatar::default(), |avatar, changes| {
        match random.usize(..5) {
            0 => avatar,
            _ => random.choice(changes).unwrap().on(&avatar),
        }
    })
}

fn one_item_changed() -> Vec<Avatar> {
    let changes = (0..8).flat_map(item_changes);
    Vec::from_iter(changes.map(|change| change.on(&Avatar::default())))
}

#[test]
fn the_default_takes_3_characters() {
    let mut other_body = Avatar::default();
    other_body.gender = true;
    assert_eq!(longest(&Avatar::default(), [other_body]), [3, 3, 4]);
}

#[test]
fn one_changed_item_takes_at_most_5_characters() {
    let worst = costliest(one_item_changed());
    assert_eq!(longest(&worst, one_item_changed()), [5, 4, 5]);
}

#[test]
fn one_changed_item_and_colour_take_at_most_11_characters() {
    let with_any_item = |avatar: Avatar| {
        let changes = (0..8).flat_map(item_changes);
        changes.map(move |change| change.on(&avatar))
    };
    // A colour with the default's red counts as unchanged, so it is searched apart.
    let recolored = (0..8).flat_map(|field| {
        let red = |avatar: &Avatar| colors(&mut avatar.clone())[field].r;
        let changes = every_cost_of_color(field).into_iter();
        let (same_red, other_red): (Vec<_>, Vec<_>) = changes
            .map(|change| change.on(&Avatar::default()))
            .partition(|avatar| red(avatar) == red(&Avatar::default()));
        [costliest(same_red), costliest(other_red)]
    });
    let worst = costliest(recolored.flat_map(with_any_item));

    let items = one_item_changed();
    let others = seeded(|random| {
        Change::Color(random.usize(..8), random_color(random)).on(random.choice(&items).unwrap())
    });
    assert_eq!(longest(&worst, others), [11, 9, 12]);
}

#[test]
fn swatches_and_any_items_take_at_most_14_characters_and_21_with_any_body() {
    let mut fields = items_and_swatches();
    assert_eq!(fields.len(), 16);
    let worst = costliest_of_all(Avatar::default(), fields.clone());
    let others = seeded(|random| with_some_of(&fields, random));
    assert_eq!(longest(&worst, others), [14, 12, 15]);

    let worst = costliest_of_all(worst, (0..5).map(weight_changes));
    fields.extend((0..5).map(weight_changes));
    let others = seeded(|random| with_some_of(&fields, random));
    assert_eq!(longest(&worst, others), [21, 19, 23]);
}

/// An encoder writes the dense code unless the modelled one is shorter, and all dense codes are
/// equally long.
#[test]
fn any_avatar_takes_at_most_46_characters() {
    let dense_bits = (Avatar::MAX_BITS - 7 + 4) as f64;
    let vectors = classic_vectors().into_iter().map(|(_, avatar)| avatar);
    let mut lengths = [0; 3];
    for avatar in vectors.chain(seeded(random_avatar)) {
        assert!(bits(&avatar) <= dense_bits + ROUNDING, "{avatar:?}");
        for (format, length) in formats().iter().zip(&mut lengths) {
            let code = format.encode(&avatar).unwrap();
            assert_close(&format.decode(&code).unwrap(), &avatar, HALF_STEP);
            *length = code.len().max(*length);
        }
    }
    assert!((bits(&costliest(seeded(random_avatar))) - dense_bits).abs() < ROUNDING);
    assert_eq!(lengths, [46, 40, 48]);
}

#[test]
fn swatch_codes_are_found_in_a_sentence() {
    let fields = items_and_swatches();
    let avatars = seeded(|random| with_some_of(&fields, random));
    let codes = Vec::from_iter(avatars.map(|avatar| avatar.to_code().unwrap()));
    let has_no_digit = |code: &String| code.chars().all(char::is_alphabetic);
    assert!(codes.iter().any(has_no_digit));
    for code in codes {
        let found = CodeFormat::default().find::<Avatar>(&format!("try mine {code} and tell me"));
        assert_eq!(found.unwrap(), code);
    }
}

/// A short code may have no digit, and so look like a word.
#[test]
fn the_shortest_codes_are_found_where_they_stand_out() {
    for avatar in one_item_changed() {
        let code = avatar.to_code().unwrap();
        for message in ["{}", "try mine: {}!", "https://example.test/editor/#{}"] {
            let found = CodeFormat::default().find::<Avatar>(&message.replace("{}", &code));
            assert_eq!(found.unwrap(), code);
        }
    }
}

#[test]
fn the_default_colours_are_swatches() {
    for (color, field) in colors(&mut Avatar::default()).into_iter().zip(COLOR_FIELDS) {
        let stored = color.to_bytes().unwrap();
        assert!(
            swatches(field).any(|swatch| swatch.color().to_bytes().unwrap() == stored),
            "{field}"
        );
    }
    assert_eq!(swatches("hair").count(), 0);
}
