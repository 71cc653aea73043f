//! Strings with `words`: their data, their versions and their export.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use codec_core::{BitPack, CodeFormat, ErrorKind, Model};
use codec_schema::{Codec, SchemaFile};
use fastrand::Rng;
use serde::Serialize;
use serde_json::{Value, json};
use test_support::corpus::with_section;

use super::support::{agrees_with_file, cannot_store, newtype, refuses, stores};

const ITEMS: &[&str] = &["Sword", "Shield", "Bow"];

newtype!(Item: #[bitpack(words = ITEMS, max_len = 3)] String);

#[test]
fn a_word_is_its_tag_and_other_text_follows_the_tag_0() {
    let item = |text: &str| Item(text.to_owned());
    stores(item("Sword"), &[1]);
    stores(item("Bow"), &[3]);
    stores(item(""), &[0]);
    stores(item("Axe"), &[0x1C, 0x84, 0x57, 0x06]);
    assert_eq!(Item::MAX_BITS, 2 + 2 + 24);
    let codes = ["Shield", "Axe"].map(|text| item(text).to_code().unwrap());
    assert_eq!(codes, ["5N9", "4YHCXJTS"]);
    cannot_store(item("Swore"), ErrorKind::TooManyElements, "");
    let error = refuses::<Item>(&[0x2C, 0xF4, 0x76, 0x07], ErrorKind::InvalidValue, "");
    assert!(error.to_string().contains("spelled out"), "{error}");
}

#[test]
fn every_string_type_takes_every_form_of_list() {
    const ARRAY: [&str; 3] = ["Sword", "Shield", "Bow"];
    static SHARED: [&str; 1] = ["Sword"];

    #[derive(BitPack, Debug, PartialEq)]
    struct Owners<'a, T>(
        #[bitpack(words = ARRAY, max_len = 0)] Box<str>,
        #[bitpack(words = &["Sword", "Shield", "Bow"], max_len = 0)] Cow<'a, str>,
        #[bitpack(words = SHARED, max_len = 0)] Rc<str>,
        #[bitpack(words = [], max_len = 0)] String,
        #[bitpack(words = ITEMS, word_count = 1, max_len = 0)] (String, T),
    );

    let last = ("Sword".into(), true);
    let owners = Owners(
        "Bow".into(),
        "Shield".into(),
        "Sword".into(),
        "".into(),
        last,
    );
    stores(owners, &[0b0111_1011]);
}

#[test]
fn ten_thousand_words_each_find_their_tag() {
    static TEXT: [[u8; 16]; 10_000] = {
        let (mut all, mut at) = ([*b"texture/wall0000"; 10_000], 0);
        while at < 40_000 {
            all[at / 4][15 - at % 4] += (at / 4 / [1, 10, 100, 1000][at % 4] % 10) as u8;
            at += 1;
        }
        all
    };
    static MANY: [&str; 10_000] = {
        let (mut all, mut at) = ([""; 10_000], 0);
        while at < 10_000 {
            if let Ok(word) = str::from_utf8(&TEXT[at]) {
                all[at] = word;
            }
            at += 1;
        }
        all
    };
    newtype!(Texture: #[bitpack(words = MANY, max_len = 31)] String);

    for number in 0..10_000_u16 {
        let texture = Texture(format!("texture/wall{number:04}"));
        let bytes = (number + 1).to_le_bytes();
        assert_eq!(texture.to_bytes().unwrap(), bytes);
        assert_eq!(Texture::from_bytes(&bytes), Ok(texture));
        let other = Texture(format!("texture/roof{number:04}"));
        assert_eq!(other.to_bytes().unwrap().len(), 19);
    }
}

#[test]
fn a_new_version_appends_words_or_gives_a_string_its_first() {
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 3)]
    struct Hand(
        #[bitpack(words = ITEMS, max_len = 3)]
        #[bitpack(was(version = 1, words = false), was(version = 2, word_count = 1))]
        String,
    );

    let bow = Hand("Bow".to_owned());
    let spelled = [
        vec![0x81, 0x85, 0xDE, 0xEE, 0],
        vec![0x02, 0x0B, 0xBD, 0xDD, 1],
    ];
    for (version, bytes) in (1..).zip(spelled.into_iter().chain([vec![0x83, 1]])) {
        assert_eq!(bow.to_bytes_at_version(version).unwrap(), bytes);
        assert_eq!(Hand::from_bytes(&bytes).as_ref(), Ok(&bow));
    }
    let error = Hand("Shield".to_owned())
        .to_bytes_at_version(2)
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooManyElements);
}

const NOTES: [&str; 5] = ["gg", "", "é", "a note past the limit", "x"];

#[derive(BitPack, Serialize, Debug, PartialEq)]
#[bitpack(version = 3)]
struct Bag {
    #[bitpack(words = ITEMS, max_len = 6, was(version = 1, words = false))]
    held: Option<String>,
    #[bitpack(words = NOTES, max_len = [4, 3], was(version = 2, word_count = 2))]
    notes: Vec<String>,
    #[bitpack(words = ITEMS, max_len = 6)]
    seen: BTreeSet<String>,
    #[bitpack(words = self::ITEMS, max_len = 6, object)]
    counts: BTreeMap<String, u8>,
    #[bitpack(words = NOTES, max_len = 3, since = 2)]
    motto: String,
    #[bitpack(words = ITEMS, max_len = 3, since = 3, default = "Shield".to_owned())]
    spare: String,
}

#[test]
fn the_derive_and_its_schema_file_agree() {
    let text = |rng: &mut Rng, words: &[&str]| match rng.bool() {
        true => words[rng.usize(..words.len())].to_owned(),
        false => String::from_iter((0..rng.u8(..4)).map(|_| rng.choice(['g', 'x']).unwrap())),
    };
    agrees_with_file(|rng| Bag {
        held: rng.bool().then(|| text(rng, ITEMS)),
        notes: (0..rng.u8(..3)).map(|_| text(rng, &NOTES)).collect(),
        seen: (0..rng.u8(..5)).map(|_| text(rng, ITEMS)).collect(),
        counts: (0..rng.u8(..5)).map(|n| (text(rng, ITEMS), n)).collect(),
        motto: text(rng, &["", "gg"]),
        spare: text(rng, &["Shield"]),
    });
}

#[test]
fn an_export_has_each_list_once_under_the_name_of_its_constant() {
    mod other {
        pub const ITEMS: [&str; 1] = ["Key"];
    }
    #[derive(BitPack)]
    struct Chest {
        bag: Bag,
        #[bitpack(words = other::ITEMS, max_len = 0)]
        key: String,
        #[bitpack(words = Self::WOODS, max_len = 0)]
        wood: String,
        #[bitpack(words = ["red"], max_len = 0)]
        paint: String,
    }
    impl Chest {
        const WOODS: [&str; 1] = ["oak"];
    }

    let file: Value = (SchemaFile::of::<Chest>().unwrap().to_json().parse()).unwrap();
    let lists = json!({"ITEMS": ITEMS, "NOTES": NOTES, "ITEMS_2": ["Key"], "Chest_WOODS": ["oak"],
        "Chest_paint": ["red"]});
    assert_eq!(file["word_lists"], lists);
    let older = json!({"type": "string", "max_len": 3, "words": "NOTES", "word_count": 2});
    assert_eq!(
        file["types"][0]["fields"][1]["was"][0]["layout"]["item"],
        older
    );
}

#[test]
fn simple_models_weigh_words_and_fitted_ones_hold_no_other_text() {
    newtype!(Pack: #[bitpack(words = ITEMS, max_len = [7, 9])] Vec<String>);
    let pack = |other: &str| {
        Pack(
            ["Bow", "Bow", other, "Bow", "Bow", "Bow"]
                .map(Into::into)
                .into(),
        )
    };

    let around = Model::around(&pack("A")).unwrap().to_string();
    let lines = "[version 1]\n(length) 0..=7 base 6\n[] 0..=3 cases 0 base 3 3 0 3 3 3\n\
                 [].(text).(length) 0..=9 base 1\n[].(text)[] 0..=255 base 65\n";
    assert_eq!(around, lines);

    let fitted = |other| {
        Model::fit(&[(); 40].map(|()| pack(other)))
            .unwrap()
            .to_string()
    };
    assert_eq!(fitted("Zelda"), fitted("Ganon"));

    for section in [around, fitted("Z")] {
        let codec = Codec::new(&with_section::<Pack>(&section)).unwrap();
        for value in [pack("A"), pack("Sword")] {
            let code = codec.to_code(&json!(value.0)).unwrap();
            assert_eq!(codec.from_code(&code).unwrap(), json!(value.0));
            assert!(code.len() <= value.to_code().unwrap().len());
        }
        let usual = pack("A");
        assert!(codec.to_code(&json!(usual.0)).unwrap().len() < usual.to_code().unwrap().len());
    }
}

#[test]
fn explain_shows_the_word_or_the_text() {
    let codec = Codec::new(&SchemaFile::of::<Item>().unwrap()).unwrap();
    for text in ["Shield", "Axe"] {
        let code = Item(text.to_owned()).to_code().unwrap();
        let explanation = CodeFormat::default().explain::<Item>(&code).unwrap();
        assert_eq!(
            explanation.to_string(),
            codec.explain(&code).unwrap().to_string()
        );
        let rows = explanation.rows().iter();
        assert_eq!(rows.filter(|row| row.value.contains(text)).count(), 1);
    }
}
