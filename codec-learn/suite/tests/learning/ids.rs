//! A model holds no sample's value of a wide integer field, unless the field may be shared and is.

use std::any::type_name;
use std::collections::{BTreeMap, BTreeSet};

use codec_core::engine::choices_at;
use codec_core::{BitPack, Model};
use codec_learn::{Learner, learn};
use fastrand::Rng;

use crate::search::{likeliest, stored_numbers};
use crate::support::Coder;

const FIRST_STEAM_ID: u64 = 76_561_197_960_265_728;

/// Different account numbers of 31 bits, rising.
fn accounts(seed: u64, count: u32) -> Vec<u32> {
    let mut rng = Rng::with_seed(seed);
    let account = |at: u32| (1 << 30) + (at << 22) + rng.u32(..1 << 21);
    (0..count).map(account).collect()
}

fn steam(account: u32) -> u64 {
    FIRST_STEAM_ID + u64::from(account)
}

/// How many large choices of `values` can be read from `model`, and how many a search finds.
fn exposed<T: BitPack>(model: &Model, values: &[T]) -> [usize; 2] {
    let low = |number: u128| number % (1 << 48);
    let choices = values.iter().flat_map(|it| choices_at(it, 1).unwrap());
    let ids = BTreeSet::from_iter(choices.filter(|&it| it >= 1 << 20).map(low));
    [stored_numbers(model), likeliest::<T>(model, 200).concat()].map(|found| {
        let found = BTreeSet::from_iter(found.into_iter().map(low));
        found.intersection(&ids).count()
    })
}

/// Each of 200 / `copies` accounts has made `copies` samples. The same values as presets show that
/// reading and searching work.
fn assert_hidden<T: BitPack>(make: fn(u32) -> T, copies: usize) {
    let [real, other] = [1, 2].map(|seed| {
        let accounts = accounts(seed, 200 / copies as u32).repeat(copies);
        Vec::from_iter(accounts.into_iter().map(make))
    });
    let model = learn(&real).unwrap();
    assert_eq!(exposed(&model, &real), [0, 0]);
    // No cleverer search can do better, because other IDs give the very same model.
    assert!(model == learn(&other).unwrap());
    assert!(Model::fit(&real).unwrap() == Model::fit(&other).unwrap());
    Coder::new::<T>(&model).measure(&real[0]);

    let presets = &real[..5];
    let public = Learner::new().learn(&[], presets).unwrap().model;
    let found = exposed(&public, presets);
    assert!(!found.contains(&0), "{found:?} of {}", type_name::<T>());
}

#[test]
fn steam_ids_are_hidden_however_often_they_come() {
    for copies in [1, 10, 200] {
        assert_hidden(|account| (true, steam(account)), copies);
    }
}

#[test]
fn every_wide_integer_is_hidden() {
    #[derive(BitPack)]
    struct Narrowest(#[bits(33)] u64);
    #[derive(BitPack)]
    struct Offset(#[range(FIRST_STEAM_ID..=FIRST_STEAM_ID + (1 << 32))] u64);
    assert_hidden(|account| Narrowest(account.into()), 10);
    assert_hidden(|account| Offset(steam(account)), 10);
    assert_hidden(|account| -i64::from(account), 10);
    assert_hidden(|account| u128::MAX - u128::from(account), 10);
}

#[test]
fn a_varint_is_as_wide_as_its_field() {
    #[derive(BitPack)]
    struct Id(#[bitpack(varint)] u64);
    assert_hidden(|account| Id(steam(account)), 10);
    assert_hidden(|account| Id(account.into()), 10);
    let small = |id| Vec::from_iter((0..50).map(|_| Id(id)));
    assert!(learn(&small(300)).unwrap() == learn(&small(4000)).unwrap());
}

#[test]
fn ids_are_hidden_in_lists_and_keys() {
    #[derive(BitPack)]
    struct List(#[bitpack(max_len = 4)] Vec<Option<u64>>);
    #[derive(BitPack)]
    struct Bag(#[bitpack(max_len = 4, unordered)] Vec<u64>);
    #[derive(BitPack)]
    struct Scores(#[bitpack(max_len = 4)] BTreeMap<u64, bool>);
    assert_hidden(|account| List(vec![None, Some(steam(account))]), 10);
    assert_hidden(|account| Bag(vec![steam(account); 3]), 10);
    assert_hidden(|it| Scores([(7, false), (steam(it), true)].into()), 10);
}

#[test]
fn a_uuid_is_hidden() {
    /// Has the name and the layout of `uuid::Uuid`.
    #[derive(BitPack)]
    struct Uuid([u8; 16]);
    let models = |byte| {
        let samples = [(); 40].map(|()| (Uuid([byte; 16]), [(); 5].map(|()| Uuid([byte; 16]))));
        [learn(&samples).unwrap(), Model::fit(&samples).unwrap()]
    };
    assert!(models(1) == models(200));
    let bytes = |byte| learn(&[[byte; 16]; 40]).unwrap();
    assert_eq!(likeliest::<[u8; 16]>(&bytes(200u8), 1), [[200; 16]]);
}

#[test]
fn a_set_may_be_so_full_that_made_up_keys_meet() {
    #[derive(BitPack)]
    struct Owned(#[bitpack(max_len = 300)] BTreeMap<u64, bool>);
    let samples = [(); 4].map(|()| Owned((0..256).map(|key| (key, key < 9)).collect()));
    for model in [learn(&samples), Model::fit(&samples)] {
        Coder::new::<Owned>(&model.unwrap()).measure(&samples[0]);
    }
}

#[test]
fn two_samples_are_too_few_for_25_to_32_bits() {
    #[derive(BitPack)]
    struct Narrowest(#[bits(25)] u32);
    assert_hidden(|account| account, 2);
    assert_hidden(|account| Narrowest(account >> 6), 2);
    // Copies within one sample do not count.
    assert_hidden(|account| [account; 4], 2);
}

/// Whether learned and fitted models hold `number`, if each of `samples` is made from it once.
fn holds<T: BitPack>(number: u32, samples: &[T]) -> [bool; 2] {
    let models = [learn(samples), Model::fit(samples)];
    models.map(|model| stored_numbers(&model.unwrap()).contains(&number.into()))
}

#[test]
fn three_samples_may_share_a_value_of_32_bits_in_one_field() {
    const COLOUR: u32 = 0xF1C2_7DFF;
    assert_eq!(holds(COLOUR, &[COLOUR; 2]), [false; 2]);
    assert_eq!(holds(COLOUR, &[COLOUR; 3]), [true; 2]);
    let across_fields = [(COLOUR, 1), (COLOUR, 2), (3, COLOUR)];
    assert_eq!(holds(COLOUR, &across_fields), [false; 2]);
    let across_elements = [[COLOUR, 1], [COLOUR, 2], [3, COLOUR]];
    assert_eq!(holds(COLOUR, &across_elements), [true; 2]);
}

#[test]
fn a_field_of_24_bits_is_held() {
    #[derive(BitPack)]
    struct Paint(#[bits(24)] u32);
    let samples = [Paint(0xF1_C27D)];
    assert_eq!(
        likeliest::<Paint>(&learn(&samples).unwrap(), 1),
        [[0xF1_C27D]]
    );
}

#[test]
fn wide_fields_are_cheap_where_they_are_small_or_repeat_or_come_from_a_preset() {
    #[derive(BitPack)]
    struct Map {
        gold: i64,
        author: u64,
        editor: u64,
        tileset: u64,
    }
    let mut rng = Rng::with_seed(3);
    let mut map = |account| Map {
        gold: rng.i64(0..5000),
        author: steam(account),
        editor: steam(account),
        tileset: 0x9E37_79B9_7F4A_7C15,
    };
    let samples = Vec::from_iter(accounts(1, 200).into_iter().map(&mut map));
    let model = Learner::new().learn(&samples, &[map(0)]).unwrap().model;
    let (coder, fresh) = (Coder::new::<Map>(&model), map(123_456_789));
    let bits = ["gold", "author", "editor", "tileset"].map(|it| coder.bits(&fresh, it));
    let limits = [22.0, 70.0, 3.0, 3.0];
    assert!(bits.iter().zip(limits).all(|(&a, b)| a < b), "{bits:?}");
}
