//! Rust, Node, Mono and .NET agree under inherited sections, and those keep codes short.

use codec_core::{BitPack, CodeFormat, Model};
use codec_gen::{CSharp, ErrorKind, TypeScript};
use codec_schema::engine::with_model;
use codec_schema::{Codec, SchemaFile};

use crate::errors::forged;
use crate::learned::compare;
use crate::ports::{Comparison, Options};
use crate::subjects::yard::{self, Kind, Yard, first};

const MODEL: &str = include_str!("models/yard.model");

/// The file of `Yard` with `model` for its first version, and a newest version that inherits it.
fn inheriting(model: &Model) -> SchemaFile {
    let text = SchemaFile::of::<Yard>().unwrap().to_json();
    let text = with_model(&text, 2, None).unwrap();
    let text = with_model(&text, 1, Some(model)).unwrap();
    let section = SchemaFile::from_json(&text)
        .unwrap()
        .inherit_model()
        .unwrap();
    SchemaFile::from_json(&with_model(&text, 3, Some(&section)).unwrap()).unwrap()
}

/// A model with `weights` and weighted keys, and one with `base` and bare keys.
fn simple_models() -> [Model; 2] {
    let samples = Vec::from_iter((0..40).map(|seed| first::sample(seed, 12)));
    [Model::fit(&samples), Model::around(&samples[0])].map(Result::unwrap)
}

#[test]
fn the_committed_section_is_the_one_that_is_written() {
    let section = SchemaFile::of::<Yard>().unwrap().inherit_model().unwrap();
    assert_eq!(
        section.to_string(),
        MODEL[MODEL.find("[version 3]").unwrap()..]
    );
}

#[test]
fn codes_of_each_version_stay_as_they_are() {
    let yard = yard::loaded(1, 9);
    let second = CodeFormat::default().encode_at_version(&yard, 2).unwrap();
    let codes = [
        first::sample(1, 9).to_code().unwrap(),
        second,
        yard.to_code().unwrap(),
    ];
    assert_eq!(codes, ["6Y21Q5KT", "BEHXPXDY", "FWHXO82D"]);
    let codec = Codec::new(&SchemaFile::of::<Yard>().unwrap()).unwrap();
    for code in codes {
        assert_eq!(Yard::from_code(&code).unwrap(), yard);
        assert_eq!(
            codec.to_bytes(&codec.from_code(&code).unwrap()),
            yard.to_bytes()
        );
    }
    assert_eq!(
        yard::sample(6).to_code().unwrap(),
        "H2RSQJ1LOBRCBTZCH243Y90T0QRL48IUBIKVHZBIBEX3TX"
    );
}

#[test]
fn a_value_that_uses_nothing_new_is_about_as_short_as_before() {
    let files = simple_models().map(|model| inheriting(&model));
    for file in files.iter().chain([&SchemaFile::of::<Yard>().unwrap()]) {
        let mut first: serde_json::Value = SchemaFile::of::<first::Yard>()
            .unwrap()
            .to_json()
            .parse()
            .unwrap();
        first["models"][0] =
            file.to_json().parse::<serde_json::Value>().unwrap()["models"][0].take();
        let first = Codec::new(&SchemaFile::from_json(&first.to_string()).unwrap()).unwrap();
        let newest = Codec::new(file).unwrap();
        for (seed, plants) in (0..).zip([0, 1, 5, 12, 30, 500]) {
            let value = first.from_bytes(&first::sample(seed, plants).to_bytes().unwrap());
            let old = first.to_code(&value.unwrap()).unwrap();
            let new = newest.to_code(&newest.from_code(&old).unwrap()).unwrap();
            assert!(new.len() <= old.len() * 105 / 100 + 1, "{old} became {new}");
        }
    }
}

#[test]
fn one_new_kind_of_plant_costs_about_that_plant() {
    let mut yard = yard::loaded(0, 15);
    let before = yard.to_code().unwrap().len();
    yard.plants[7].kind = Kind::Vine { reach: 77 };
    // Its `reach` takes 8 bits, and the surprise about as many.
    assert!(yard.to_code().unwrap().len() <= before + 5);
}

/// The value of the row at `path` in the explanation of a code of `Yard`.
fn row(code: &str, path: &str) -> String {
    let explanation = CodeFormat::default().explain::<Yard>(code).unwrap();
    let row = explanation.rows().iter().find(|row| row.path == path);
    row.unwrap().value.clone()
}

#[test]
fn a_value_that_the_model_does_not_help_gets_a_plain_code() {
    assert_eq!(
        row(&yard::scattered(0).to_code().unwrap(), "(mode)"),
        "plain"
    );
    assert_eq!(
        row(&yard::loaded(0, 9).to_code().unwrap(), "(mode)"),
        "modelled"
    );
}

#[test]
fn a_value_has_one_spelling_in_each_mode() {
    let (rng, mut compared) = (&mut fastrand::Rng::with_seed(5), 0);
    let codes = Vec::from_iter((0..40).map(|seed| yard::sample(seed).to_code().unwrap()));
    for code in codes.iter().cycle().take(4000) {
        let code = forged::<Yard>(code, rng).to_uppercase();
        let Ok(again) = Yard::from_code(&code).and_then(|yard| yard.to_code()) else {
            continue;
        };
        let is_alike = |path| row(&code, path) == row(&again, path);
        if ["(version)", "(mode)", "gate.(version)"]
            .into_iter()
            .all(is_alike)
        {
            assert_eq!(again, code);
            compared += 1;
        }
    }
    assert!(compared > 20, "{compared}");
}

#[test]
fn the_generators_refuse_a_section_that_does_not_fit() {
    let text = SchemaFile::of::<Yard>().unwrap().to_json();
    let file = SchemaFile::from_json(&text.replace("@old 600", "@old 601")).unwrap();
    for result in [
        TypeScript::new().generate(&file),
        CSharp::new().generate(&file),
    ] {
        let error = result.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidSchema);
        assert!(
            error.to_string().contains("it describes 0..=601"),
            "{error}"
        );
    }
}

#[test]
#[ignore = "needs Node, Mono, .NET and `npm ci`"]
fn a_learned_model_through_two_updates() {
    let mut comparison = Comparison::under::<Yard>(SchemaFile::of::<Yard>().unwrap());
    let second = Options {
        version: Some(2),
        ..Options::DEFAULT
    };
    for (seed, plants) in (0..).zip([0, 3, 20, 500]) {
        comparison.round_trip(&yard::scattered(seed), Options::DEFAULT);
        comparison.round_trip(&yard::loaded(seed, plants), second);
        comparison.round_trip(&yard::loaded(seed, plants), Options::DEFAULT);
    }
    compare(comparison, &Vec::from_iter((0..400).map(yard::sample)));
}

#[test]
#[ignore = "needs Node, Mono, .NET and `npm ci`"]
fn simple_models_through_an_update() {
    let values = Vec::from_iter(
        (0..200)
            .map(yard::sample)
            .chain((0..4).map(yard::scattered)),
    );
    let rng = &mut fastrand::Rng::with_seed(6);
    for model in simple_models() {
        let mut comparison = Comparison::under::<Yard>(inheriting(&model));
        for value in &values {
            let code = forged::<Yard>(&comparison.round_trip(value, Options::DEFAULT), rng);
            // Rust reads the older versions by the type's own model.
            if CodeFormat::default().version_of::<Yard>(&code) == Ok(3) {
                let _ = comparison.decode::<Yard>(&code, Options::DEFAULT);
            }
        }
        comparison.assert_same();
    }
}
