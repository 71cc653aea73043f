//! No search of a model finds the text of a sample, however often it repeats.

use std::collections::{BTreeMap, BTreeSet};

use codec_core::{BitPack, Model};
use codec_learn::{Learner, learn};
use fastrand::Rng;

use crate::search::likeliest;
use crate::support::Coder;

const AUTHORS: [&str; 3] = [
    "zebulon.quigg@post.test",
    "marigold77@web.invalid",
    "wolfram_k@inbox.example",
];
/// Other text with the lengths of `AUTHORS`, in the same order when sorted.
const STRANGERS: [&str; 3] = [
    "ZZZZZZZZZZZZZZZZZZZZZZZ",
    "0123456789 0123456789!",
    "The quick brown fox ran",
];

#[derive(BitPack)]
struct Level {
    #[range(1..=5)]
    difficulty: u8,
    #[bitpack(max_len = 40)]
    name: String,
}

fn level(name: &str) -> Level {
    Level {
        difficulty: 3,
        name: name.into(),
    }
}

/// The `AUTHORS` of whom some of the `found` choices spell five letters in a row.
fn authors_in(found: &[Vec<u128>]) -> Vec<&'static str> {
    let runs = BTreeSet::from_iter(found.iter().flat_map(|choices| choices.windows(5)));
    let is_found = |author: &&str| {
        let letters = Vec::from_iter(author.bytes().map(u128::from));
        letters.windows(5).any(|run| runs.contains(run))
    };
    AUTHORS.into_iter().filter(is_found).collect()
}

fn samples<T>(make: fn(&str) -> T, texts: &[&str], count: usize) -> Vec<T> {
    let texts = texts.iter().cycle().take(count);
    texts.map(|text| make(text)).collect()
}

fn of_presets<T: BitPack>(presets: &[T]) -> Model {
    Learner::new().learn(&[], presets).unwrap().model
}

/// Also shows that the search works, by finding the same text where it is that of presets.
fn assert_hidden<T: BitPack>(make: fn(&str) -> T, count: usize) {
    for authors in [1, 3] {
        let [real, other] = [AUTHORS, STRANGERS].map(|it| samples(make, &it[..authors], count));
        let model = learn(&real).unwrap();
        assert_eq!(authors_in(&likeliest::<T>(&model, 100)), [""; 0]);
        // No cleverer search can do better, because other text gives the very same model.
        assert!(model == learn(&other).unwrap());
        assert!(Model::fit(&real).unwrap() == Model::fit(&other).unwrap());
        Coder::new::<T>(&model).measure(&real[0]);
    }
    let public = of_presets(&AUTHORS.map(make));
    assert_ne!(authors_in(&likeliest::<T>(&public, 100)), [""; 0]);
}

#[test]
fn the_likeliest_letters_spell_no_author() {
    assert_hidden(level, 1000);
}

#[test]
fn a_few_samples_are_as_safe_as_many() {
    assert_hidden(level, 3);
}

#[test]
fn no_short_code_decodes_to_an_author() {
    let found = |model| authors_in(&Coder::new::<Level>(&model).decode_all(4));
    for authors in [1, 3] {
        let model = learn(&samples(level, &AUTHORS[..authors], 1000)).unwrap();
        assert_eq!(found(model), [""; 0]);
    }
    assert_eq!(found(of_presets(&AUTHORS.map(level))), AUTHORS);
}

#[test]
fn text_is_hidden_in_options_lists_and_variants() {
    #[derive(BitPack)]
    enum Part {
        Wall,
        Sign(#[bitpack(max_len = 40)] Option<String>),
    }
    #[derive(BitPack)]
    struct Parts(#[bitpack(max_len = 4)] Vec<Part>);
    assert_hidden(
        |text| Parts(vec![Part::Wall, Part::Sign(Some(text.into()))]),
        100,
    );
}

#[test]
fn text_is_hidden_in_keys_and_values() {
    #[derive(BitPack, PartialEq, Eq, PartialOrd, Ord)]
    struct Name(#[bitpack(max_len = 40)] String);
    #[derive(BitPack)]
    struct Names(#[bitpack(max_len = 4)] BTreeMap<Name, Name>);
    assert_hidden(
        |text| Names([(Name(text.into()), Name(text.into()))].into()),
        100,
    );
}

fn initials<const N: usize>(text: &str) -> [char; N] {
    std::array::from_fn(|at| text.as_bytes()[at].into())
}

#[test]
fn characters_are_hidden() {
    #[derive(BitPack)]
    struct List(#[bitpack(max_len = 40)] Vec<char>);
    assert_hidden(|text| List(text.chars().collect()), 100);
    assert_hidden(initials::<8>, 100);
}

#[test]
fn characters_are_hidden_in_ranked_keys() {
    #[derive(BitPack)]
    struct Tags(#[bitpack(max_len = 2)] BTreeSet<[char; 5]>);
    let tags = |text: &str| Tags([initials(text)].into());
    let [real, other] = [AUTHORS, STRANGERS].map(|texts| samples(tags, &texts, 100));
    assert!(learn(&real).unwrap() == learn(&other).unwrap());
    assert!(Model::fit(&real).unwrap() == Model::fit(&other).unwrap());
}

#[test]
fn a_preset_uncovers_no_letters_of_a_sample() {
    let model = |texts: [&str; 3]| {
        let presets = [(initials::<8>("zebulon."), level("marigold"))];
        let samples = samples(|text| (initials(text), level(text)), &texts, 60);
        Learner::new().learn(&samples, &presets).unwrap().model
    };
    assert!(model(AUTHORS) == model(STRANGERS));
}

#[test]
fn the_text_of_a_preset_costs_next_to_nothing() {
    let presets = ["Green Hill", "Lava Castle", "Sky Garden"].map(level);
    let mut played = samples(level, &["Green Hill", "Lava Castle", "my own one"], 90);
    for count in [90, 0] {
        played.truncate(count);
        let model = Learner::new().learn(&played, &presets).unwrap().model;
        let coder = Coder::new::<Level>(&model);
        let lengths = presets.each_ref().map(|preset| coder.measure(preset).0);
        assert!(lengths.iter().all(|&length| length <= 5), "{lengths:?}");
    }
}

#[test]
fn new_text_takes_fewer_bits_than_its_bytes() {
    const TITLES: [&str; 4] = [
        "The long road to the frozen tower",
        "dont touch the red floor",
        "Speed run practice, part 2",
        "Castle of a thousand spikes",
    ];
    let mut rng = Rng::with_seed(1);
    let mut models = vec![of_presets(&AUTHORS.map(level))];
    for count in [5, 40, 1000] {
        let name = |_| level(&"x".repeat(rng.usize(3..=40)));
        models.push(learn(&Vec::from_iter((0..count).map(name))).unwrap());
    }
    for model in models {
        let coder = Coder::new::<Level>(&model);
        let bits = |title| coder.bits(&level(title), "name");
        let each = TITLES.map(bits).iter().sum::<f64>() / TITLES.concat().len() as f64;
        println!("{each:.2} bits for each byte");
        assert!(each < 5.75, "{each} bits for each byte");
    }
}
