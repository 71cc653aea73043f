//! Rust, Node, Mono and .NET agree under learned models.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use codec_core::Model;
use codec_gen::{CSharp, ErrorKind, TypeScript};
use codec_schema::SchemaFile;
use fastrand::Rng;
use test_support::corpus::{self, Deck, Design, Face, Gene, Link, Tile, with_section};

use crate::errors::forged;
use crate::json::json_object;
use crate::ports::{ALPHABETS, Comparison, Options};
use crate::subjects::Subject;
use crate::subjects::everything::{self, Everything};
use crate::subjects::garden::{self, Garden};
use crate::subjects::voyage::{self, Voyage};

const GARDEN: &str = include_str!("models/garden.model");

/// Its samples are few and nearly the usual value, so most others have arms and keys that it lacks.
static EVERYTHING: LazyLock<String> = LazyLock::new(|| {
    let samples = (5000..5120).filter(|seed| seed % 4 < 2);
    let samples = Vec::from_iter(samples.map(|seed| everything::sample(seed, 4)));
    codec_learn::learn(&samples).unwrap().to_string()
});

/// Compares each value and a damaged code of it, and returns the kinds of error that those gave.
pub fn compare<T: Subject>(mut comparison: Comparison, values: &[T]) -> BTreeSet<String> {
    let (mut rng, mut modelled, mut kinds) = (Rng::with_seed(3), 0, BTreeSet::new());
    for (value, alphabet) in values.iter().zip(ALPHABETS.iter().cycle()) {
        comparison.round_trip(value, Options::of(alphabet));
        let code = comparison.write(value, Options::DEFAULT).unwrap();
        modelled += usize::from(comparison.is_modelled::<T>(&code));
        let damaged = comparison.decode::<T>(&forged::<T>(&code, &mut rng), Options::DEFAULT);
        let kind = damaged.err().map(|error| format!("{:?}", error.kind()));
        kinds.insert(kind.unwrap_or("Read".to_owned()));
    }
    // A code is only modelled where that makes it shorter.
    assert!(modelled * 2 > values.len(), "{modelled}");
    comparison.assert_same();
    kinds
}

fn compare_everything(section: &str, count: u64) -> BTreeSet<String> {
    let values = Vec::from_iter((0..count).map(|seed| everything::sample(seed, 4)));
    compare(
        Comparison::under::<Everything>(with_section::<Everything>(section)),
        &values,
    )
}

#[test]
#[ignore = "needs Node, Mono, .NET and `npm ci`"]
fn a_thousand_values_with_every_kind_of_field() {
    let kinds = compare_everything(&EVERYTHING, 1000);
    assert!(kinds.contains("Mistyped"), "{kinds:?}");
}

#[test]
#[ignore = "needs Node, Mono, .NET and `npm ci`"]
fn varints_and_wrapped_floats_under_fitted_and_learned_models() {
    let values = Vec::from_iter((0..400).map(|seed| voyage::sample(seed, 2)));
    let samples = &values[..40];
    for model in [
        Model::fit(samples).unwrap(),
        codec_learn::learn(samples).unwrap(),
    ] {
        let file = with_section::<Voyage>(&model.to_string());
        compare(Comparison::under::<Voyage>(file), &values);
    }
}

#[test]
#[ignore = "needs Node, Mono, .NET and `npm ci`"]
fn values_that_exhaust_the_budget() {
    let budget = EVERYTHING.lines().find(|it| it.starts_with("@budget "));
    compare_everything(&EVERYTHING.replace(budget.unwrap(), "@budget 90"), 200);
}

#[test]
#[ignore = "needs Node, Mono, .NET and `npm ci`"]
fn a_section_with_every_word() {
    let values = Vec::from_iter((0..2000).map(garden::sample));
    let kinds = compare(Comparison::default(), &values);
    let has = |kind| kinds.iter().any(|it| it.starts_with(kind));
    assert!(
        ["Read", "Mistyped", "NewerVersion"].map(has) == [true; 3],
        "{kinds:?}"
    );
}

#[test]
fn a_section_that_does_not_fit_is_refused() {
    let section = &GARDEN[GARDEN.find("[version").unwrap()..];
    let (slots, _) = section.split_once('@').unwrap();
    let generate = |file: &SchemaFile| {
        [
            TypeScript::new().generate(file),
            CSharp::new().generate(file),
        ]
    };
    assert!(
        generate(&with_section::<Garden>(section))
            .iter()
            .all(Result::is_ok)
    );
    let misfits = [
        slots,
        &section.replace("learned 1\n", "learned 99\n"),
        &section.replace("@budget", "@allowance"),
    ];
    for result in misfits
        .map(|it| generate(&with_section::<Garden>(it)))
        .concat()
    {
        let error = result.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidSchema);
        assert!(
            error
                .to_string()
                .starts_with("the model does not fit version 1: line "),
            "{error}"
        );
    }
}

fn compare_corpus<T: Subject>(name: &str) {
    let (file, values) = corpus::learned::<T>(name);
    compare(Comparison::under::<T>(file), &values);
}

macro_rules! corpora {
    ($($name:ident: $type:ident,)*) => {$(
        impl Subject for $type {
            const NAME: &'static str = stringify!($type);
        }

        #[test]
        #[ignore = "needs Node, Mono, .NET, `npm ci` and `../shared`"]
        fn $name() {
            compare_corpus::<$type>(stringify!($name));
        }
    )*};
}

corpora! {
    faces: Face,
    decks: Deck,
    designs: Design,
}

json_object!(Face: hair_color skin_color eye_color genes);
json_object!(Gene: template value template2 value2);
json_object!(Deck: hero singles doubles);
json_object!(Design: width height tiles links);
json_object!(Tile: block x y turn setting);
json_object!(Link: tile dx dy);
