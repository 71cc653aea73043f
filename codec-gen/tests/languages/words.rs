//! Words and removed fields are alike in Rust, Node, Mono and .NET.

use codec_core::{BitPack, ErrorKind, Model};
use codec_gen::{CSharp, TypeScript};
use codec_schema::{Codec, SchemaFile};
use fastrand::Rng;
use serde_json::{Value, json};
use test_support::corpus::with_section;

use crate::errors::forged;
use crate::json::{object, text, variant};
use crate::ports::{Comparison, Options};
use crate::subjects::armory::{self, Armory};
use crate::subjects::stash;

#[test]
#[ignore = "needs Node, Mono, .NET and `npm ci`"]
fn a_thousand_values_in_each_version() {
    let (mut comparison, mut rng) = (Comparison::default(), Rng::with_seed(4));
    for (seed, version) in (0..3000).zip([1, 2, 3].into_iter().cycle()) {
        let options = Options {
            version: Some(version),
            ..Options::DEFAULT
        };
        let code = comparison.round_trip(&armory::sample(seed, version, false), options);
        if seed % 10 == 0 {
            let _ = comparison.decode::<Armory>(&forged::<Armory>(&code, &mut rng), options);
        }
    }
    for seed in 0..50 {
        let code = armory::first_release(seed).to_code().unwrap();
        comparison
            .decode::<Armory>(&code, Options::DEFAULT)
            .unwrap();
    }
    comparison.assert_same();
}

#[test]
#[ignore = "needs Node, Mono, .NET and `npm ci`"]
fn fitted_and_learned_models() {
    let values = Vec::from_iter((0..400).map(|seed| armory::sample(seed, 3, false)));
    let samples = &values[..40];
    for model in [
        Model::fit(samples).unwrap(),
        codec_learn::learn(samples).unwrap(),
    ] {
        let file = with_section::<Armory>(&model.to_string());
        crate::learned::compare(Comparison::under::<Armory>(file), &values);
    }
}

#[test]
#[ignore = "needs Node, Mono, .NET and `npm ci`"]
fn a_word_has_one_spelling_and_other_text_a_limit() {
    /// It has as many words as the first `Armory`, so it spells that type's words out.
    #[derive(BitPack)]
    struct Misspelled(
        #[bitpack(words = ["a", "b"], max_len = 12)] String,
        #[bits(3)] u8,
        #[bitpack(max_len = 8)] String,
    );

    let mut comparison = Comparison::default();
    let mut read = |item: &str| {
        let code = Misspelled(item.to_owned(), 0, String::new()).to_code();
        let read = comparison.decode::<Armory>(&code.unwrap(), Options::DEFAULT);
        read.map(|it| it.item).map_err(|error| error.kind())
    };
    assert_eq!(read("Sword"), Err(ErrorKind::Mistyped));
    assert_eq!(read("__proto__").unwrap(), "__proto__");
    let mut long = armory::sample(0, 3, true);
    long.item = "Thirteen long".to_owned();
    let error = comparison.encode(&long, Options::DEFAULT).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooManyElements);
    comparison.assert_same();
}

#[test]
#[ignore = "needs Node, Mono, .NET and `npm ci`"]
fn ten_thousand_words_and_removed_fields_inside_other_types() {
    let [old, new] = [1, 2].map(|version| Codec::new(&stash::schema(version)).unwrap());
    let saved = |item: &str, keys: Value| {
        let pets = json!({"Cat": true, "Dog": false});
        json!({"pets": pets, "item": item, "keys": keys, "look": {"Worn": {"hat": true}}})
    };
    let mut comparison = Comparison::default();
    for item in ["item 0", "item 5000", "item 9999", "item 10000"] {
        let value = saved(item, json!([{"hat": true, "n": false}]));
        let loaded = object([
            ("item", text(item)),
            ("keys", r#"[{"n":false}]"#.to_owned()),
            ("look", variant(1, "Worn", Some("{}".to_owned()))),
        ]);
        let [old_code, code] = [&old, &new].map(|it| it.to_code(&value).unwrap());
        comparison.expect("Stash", "decode", None, [&text(&old_code), &loaded], "same");
        comparison.expect("Stash", "encode", None, [&loaded, "null"], &code);
        comparison.expect(
            "Stash",
            "encode",
            Some(1),
            [&loaded, "null"],
            "NotInVersion|pets|",
        );
    }
    let alike = json!([{"hat": false, "n": true}, {"hat": true, "n": true}]);
    let code = old.to_code(&saved("", alike)).unwrap();
    let error = new.from_code(&code).unwrap_err();
    assert_eq!(
        (error.kind(), error.path()),
        (ErrorKind::Rejected, "keys[1]")
    );
    comparison.expect(
        "Stash",
        "decode",
        None,
        [&text(&code), "null"],
        "Rejected|keys[1]|",
    );
    comparison.assert_same();
}

#[test]
fn a_list_stands_once_and_a_removed_field_keeps_its_claim_to_a_name() {
    let words = |words: Value| json!({"type": "string", "max_len": 7, "words": words});
    let file = json!({
        "bitpack_schema": 3,
        "root": {"type": "named", "name": "Face"},
        "types": [{"name": "Face", "version": 2, "fields": [
            {"name": "Jaw-", "until": 1, "layout": words(json!(["Square"]))},
            {"name": "Jaw+", "layout": words(json!(["Square", "Round"]))},
            {"name": "chin", "layout": words(json!(["Square", "Round"]))},
        ]}],
    });
    let file = SchemaFile::from_json(&file.to_string()).unwrap();
    let [typescript, csharp] = [
        TypeScript::new().generate(&file),
        CSharp::new().generate(&file),
    ]
    .map(|source| source.unwrap().text().to_owned());
    assert_eq!(typescript.matches("\"Square").count(), 1);
    assert_eq!(csharp.matches("\"Square").count(), 1);
    assert!(csharp.contains("public string Jaw_2 ") && !csharp.contains("public string Jaw "));
    assert!(typescript.contains("\"Jaw+\": string") && !typescript.contains("\"Jaw-\": string"));
}

#[test]
fn no_note_asks_for_the_upgrade_of_a_type_in_a_removed_field() {
    let file = stash::schema(2);
    assert_eq!(TypeScript::new().generate(&file).unwrap().notes(), [""; 0]);
    assert_eq!(
        CSharp::new().generate(&file).unwrap().notes(),
        [
            "Unity's serializer drops `Stash.Look`, as it holds an abstract class; save the code instead"
        ]
    );
}
