//! Short codes on launch day, from presets and swatches.

use codec_core::{BitPack, Model};
use codec_learn::{Learner, learn};
use fastrand::Rng;

use crate::support::Coder;

type Sliders = [u8; 120];

#[derive(BitPack)]
struct Bytes(Sliders);

#[derive(BitPack)]
struct Floats(#[quantize(-1.0..1.0)] [f32; 120]);

fn floats(sliders: Sliders) -> Floats {
    Floats(sliders.map(|slider| f32::from(slider) / 127.5 - 1.0))
}

/// Twelve presets with nothing in common, and twelve that leave most sliders in the middle.
fn preset_sets(rng: &mut Rng) -> [[Sliders; 12]; 2] {
    [1, 4].map(|one_in| {
        let mut slider = || {
            if rng.u8(..one_in) == 0 {
                rng.u8(..)
            } else {
                128
            }
        };
        std::array::from_fn(|_| std::array::from_fn(|_| slider()))
    })
}

fn assert_short<T: BitPack>(make: fn(Sliders) -> T, learn: fn(&[T]) -> Model) {
    let mut rng = Rng::with_seed(1);
    for presets in preset_sets(&mut rng) {
        let coder = Coder::new::<T>(&learn(&presets.map(make)));
        let length = |sliders| coder.measure(&make(sliders)).0 as f64;
        let untouched = presets.map(length);
        assert!(untouched.iter().all(|&it| it <= 5.0), "{untouched:?}");
        for moved in [1, 3, 10, 40] {
            let mut added = 0.0;
            for (mut sliders, untouched) in presets.into_iter().zip(untouched).cycle().take(60) {
                for at in rng.choose_multiple(0..120, moved) {
                    // Far enough to be another level of a quantized float too.
                    sliders[at] = sliders[at].wrapping_add(rng.u8(3..=253));
                }
                added += length(sliders) - untouched;
            }
            let each = added / (60 * moved) as f64;
            println!("{untouched:?}, and {each:.2} for each of {moved}");
            assert!(each <= 3.0, "each of {moved} moved sliders adds {each}");
        }
    }
}

fn as_presets<T: BitPack>(presets: &[T]) -> Model {
    Learner::new().learn(&[], presets).unwrap().model
}

fn as_samples<T: BitPack>(presets: &[T]) -> Model {
    learn(presets).unwrap()
}

#[test]
fn presets_of_bytes_give_short_codes() {
    assert_short(Bytes, as_presets);
}

#[test]
fn presets_of_floats_give_short_codes() {
    assert_short(floats, as_presets);
}

#[test]
fn presets_of_bytes_may_be_passed_as_samples() {
    assert_short(Bytes, as_samples);
}

#[test]
fn presets_of_floats_may_be_passed_as_samples() {
    assert_short(floats, as_samples);
}

/// `paint` gives a colour the form that the game stores.
fn assert_swatches_are_cheap<C: BitPack>(paint: fn([u8; 3]) -> C) {
    #[derive(BitPack)]
    struct Kart<C> {
        number: u8,
        colour: C,
        parts: [bool; 6],
    }
    let mut rng = Rng::with_seed(2);
    let swatches = [(); 10].map(|()| [(); 3].map(|()| rng.u8(..)));
    let kart = |colour, rng: &mut Rng| Kart {
        number: rng.u8(..),
        colour: paint(colour),
        parts: [(); 6].map(|()| rng.bool()),
    };
    let samples = Vec::from_iter((0..300).map(|_| kart(swatches[rng.usize(..10)], &mut rng)));
    let coder = Coder::new::<Kart<C>>(&learn(&samples).unwrap());
    for swatch in swatches {
        let mut bits = 0.0;
        for _ in 0..20 {
            bits += coder.bits(&kart(swatch, &mut rng), "colour") / 20.0;
        }
        println!("{swatch:?} costs {bits:.2} bits");
        assert!(bits > 0.0 && bits <= 5.0, "{swatch:?} costs {bits} bits");
    }
    for _ in 0..100 {
        coder.measure(&kart([(); 3].map(|()| rng.u8(..)), &mut rng));
    }
}

#[test]
fn a_swatch_of_three_channels_costs_at_most_five_bits() {
    assert_swatches_are_cheap(|channels| channels);
}

#[test]
fn a_swatch_in_one_number_costs_at_most_five_bits() {
    assert_swatches_are_cheap(|[red, green, blue]| u32::from_be_bytes([red, green, blue, 255]));
}
