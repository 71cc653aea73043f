//! Modelled codes, digit for digit.

use codec_core::{BitPack, CodeFormat, ErrorKind, Model};
use fastrand::Rng;

use crate::codes::reference::{ALPHABETS, Interval, spell};
use crate::codes::samples::Racer;

/// The shorter of two codes, and the first on a tie.
fn shorter(dense: String, modelled: String) -> String {
    if modelled.len() < dense.len() {
        modelled
    } else {
        dense
    }
}

#[test]
fn the_committed_model_is_the_one_around_the_base() {
    let model = Model::around(&Racer::BASE).unwrap().to_string();
    assert!(include_str!("../../models/codes-racer.model").ends_with(&model));
}

#[test]
fn codes_around_a_base_equal_the_reference_and_either_mode_is_read() {
    let mut rng = Rng::with_seed(5);
    for round in 0..300 {
        let racer = [Racer::near_base, Racer::near_base, Racer::random][round % 3](&mut rng);
        let (mut dense, mut modelled) = (Interval::new(1, false), Interval::new(1, true));
        let first = [
            (u32::from(racer.number) - 1, 99, 6),
            (racer.turbo.into(), 2, 0),
        ];
        for (index, count, base) in first
            .into_iter()
            .chain(racer.parts.map(|p| (p.into(), 1000, 500)))
        {
            dense.even(index, count);
            modelled.around(index, count, base);
        }
        for (alphabet, characters, prime) in ALPHABETS {
            let format = CodeFormat::new(alphabet);
            let [dense, modelled] = [&dense, &modelled].map(|mode| mode.code(characters, prime, 3));
            assert_eq!(format.decode::<Racer>(&dense).unwrap(), racer);
            assert_eq!(format.decode::<Racer>(&modelled).unwrap(), racer);
            assert_eq!(format.encode(&racer).unwrap(), shorter(dense, modelled));
        }
    }
}

#[derive(BitPack, Clone, Debug, PartialEq)]
#[bitpack(model = "models/codes-hero.model")]
struct Hero {
    #[range(0..50)]
    class: u32,
    #[range(0..9)]
    pet: Option<u32>,
    #[range(0..6)]
    #[bitpack(max_len = 4, unordered)]
    runes: Vec<u32>,
    #[range(0..40)]
    #[bitpack(max_len = 3)]
    route: Vec<u32>,
}

/// What `models/codes-hero.model` says, by hand.
fn hero_by_model(hero: &Hero) -> Interval {
    let mut interval = Interval::new(1, true);
    interval.weights(hero.class, 50, &[(3, 900), (10, 80)], 20);
    interval.weights(hero.pet.is_some().into(), 2, &[(0, 1), (1, 30)], 0);
    if let Some(pet) = hero.pet {
        interval.around(pet, 9, 8);
    }
    interval.even(hero.runes.len(), 5u8);
    let mut rest = hero.runes.clone();
    let mut denied = None;
    for (key, weights) in [(1, Some((9u32, 1))), (1, Some((1, 3))), (4, None)] {
        if rest.is_empty() || denied == Some(key) {
            continue;
        }
        let held = rest
            .iter()
            .position(|&rune| rune == key)
            .map(|at| rest.remove(at));
        denied = held.is_none().then_some(key);
        match (weights, held) {
            (Some((yes, no)), Some(_)) => interval.part(0u8, yes, yes + no),
            (Some((yes, no)), None) => interval.part(yes, no, yes + no),
            (None, _) => interval.change(held.is_none()),
        };
    }
    interval
        .keys(&rest, 6, true)
        .around(hero.route.len() as u32, 4, 2);
    for (at, &stop) in hero.route.iter().enumerate() {
        match [20, 21].get(at) {
            Some(&base) => interval.around(stop, 40, base),
            None => interval.even(stop, 40u8),
        };
    }
    interval
}

#[test]
fn every_kind_of_line_is_read_as_the_reference_writes_it() {
    let mut rng = Rng::with_seed(6);
    let mut written_modelled = 0;
    for _ in 0..1000 {
        let mut likely = |usual: u32, count: u32| {
            if rng.u8(..3) > 0 {
                usual
            } else {
                rng.u32(..count)
            }
        };
        let mut hero = Hero {
            class: likely(3, 50),
            pet: (likely(1, 2) == 1).then(|| likely(8, 9)),
            runes: (0..likely(2, 5))
                .map(|at| likely(1 + at % 2 * 3, 6))
                .collect(),
            route: (0..likely(2, 4)).map(|at| likely(20 + at, 40)).collect(),
        };
        hero.runes.sort_unstable();
        let modelled = hero_by_model(&hero).base36();
        assert_eq!(Hero::from_code(&modelled).unwrap(), hero);
        let code = hero.to_code().unwrap();
        assert!(code.len() <= modelled.len());
        assert_eq!(Hero::from_code(&code).unwrap(), hero);
        written_modelled += usize::from(code == modelled);
    }
    assert!(written_modelled > 700, "{written_modelled}");
}

#[test]
fn no_value_has_two_modelled_spellings() {
    let mut accepted = 0;
    for number in (4..36u32.pow(4)).step_by(53) {
        let code = spell(&number.into(), ALPHABETS[0].1, 4);
        let explanation = CodeFormat::default().explain::<Hero>(&code);
        if explanation.is_ok_and(|explanation| explanation.rows()[1].value == "modelled") {
            assert_eq!(
                hero_by_model(&Hero::from_code(&code).unwrap()).base36(),
                code
            );
            accepted += 1;
        }
    }
    assert!(accepted > 20, "{accepted}");
}

#[test]
fn a_modelled_code_for_a_type_without_a_model_is_refused() {
    let error = bool::from_code(&Interval::new(1, true).even(true, 2u8).base36()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Mistyped);
    assert!(error.to_string().contains("needs a model"), "{error}");
}

#[test]
fn a_model_weights_the_first_16384_choices_and_no_more() {
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(model = "models/codes-tiles.model")]
    struct Tiles(#[bitpack(max_len = 20_000)] Vec<bool>);
    let tiles = Tiles(vec![false; 16_400]);
    let mut interval = Interval::new(1, true);
    interval.even(16_400u16, 20_001u16);
    for at in 0..16_400 {
        interval.part(0u8, if at < 16_384 { 15 } else { 8 }, 16u8);
    }
    assert_eq!(tiles.to_code().unwrap(), interval.base36());
    assert_eq!(Tiles::from_code(&interval.base36()).unwrap(), tiles);
}
