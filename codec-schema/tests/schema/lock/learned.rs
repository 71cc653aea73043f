//! Schema files that have a learned section.

use codec_core::{BitPack, CodeFormat};
use codec_schema::engine::with_model;
use codec_schema::{Codec, SchemaFile};
use serde_json::{Value, json};

#[derive(BitPack, Clone, Copy)]
#[bitpack(version = 1)]
struct Kart {
    #[bits(3)]
    hair: u8,
    seed: u16,
}

#[derive(BitPack)]
#[bitpack(version = 1, model = "tests/models/versions-lock-learned.model")]
struct Modelled {
    #[bits(3)]
    hair: u8,
    seed: u16,
}

/// The schema of `T`, with a model that is learned from `samples`.
fn learned<T: BitPack>(samples: &[T]) -> Value {
    let (plain, model) = (
        SchemaFile::of::<T>().unwrap(),
        codec_learn::learn(samples).unwrap(),
    );
    let text = with_model(&plain.to_json(), plain.version(), Some(&model)).unwrap();
    text.parse().unwrap()
}

fn file(json: &Value) -> SchemaFile {
    SchemaFile::from_json(&json.to_string()).unwrap()
}

fn breaks(old: &Value, new: &Value) -> Vec<String> {
    let breaks = file(new).breaks_since(&file(old));
    breaks.iter().map(ToString::to_string).collect()
}

fn exported() -> Value {
    SchemaFile::of::<Modelled>()
        .unwrap()
        .to_json()
        .parse()
        .unwrap()
}

fn lines(json: &mut Value) -> &mut Vec<Value> {
    json["models"][0]["lines"].as_array_mut().unwrap()
}

#[test]
fn only_a_file_with_a_learned_section_is_in_format_2() {
    let mut json = exported();
    assert_eq!(json["bitpack_schema"], 2);
    assert_eq!(file(&json), SchemaFile::of::<Modelled>().unwrap());

    let mut understated = json.clone();
    understated["bitpack_schema"] = 1.into();
    assert_eq!(
        SchemaFile::from_json(&understated.to_string())
            .unwrap_err()
            .to_string(),
        "not a valid schema file: it has a learned section; set `bitpack_schema` to 2"
    );

    json["models"] = json!([]);
    assert!(file(&json).to_json().contains(r#""bitpack_schema": 1,"#));
}

#[test]
fn a_codec_gives_the_codes_of_the_derived_type() {
    let codec = Codec::new(&file(&exported())).unwrap();
    let code = Modelled { hair: 2, seed: 500 }.to_code().unwrap();
    assert!(code.len() < Kart { hair: 2, seed: 500 }.to_code().unwrap().len());
    let value = json!({"hair": 2, "seed": 500});
    assert_eq!(codec.to_code(&value).unwrap(), code);
    assert_eq!(codec.from_code(&code).unwrap(), value);
}

#[test]
fn a_change_to_any_word_but_a_label_is_a_break_with_a_short_message() {
    let old = exported();
    for (at, line) in lines(&mut old.clone()).iter().enumerate() {
        let words = Vec::from_iter(line.as_str().unwrap().split(' '));
        for place in 0..words.len() {
            let mut edited = Vec::from_iter(words.iter().map(|it| it.to_string()));
            edited[place].push('1');
            let mut new = old.clone();
            lines(&mut new)[at] = edited.join(" ").into();
            let is_label = place == 0 && !words[0].starts_with('@');
            // A malformed line is refused before the comparison.
            if SchemaFile::from_json(&new.to_string()).is_err() {
                assert_eq!(words[place], "learned");
                continue;
            }
            let breaks = breaks(&old, &new);
            assert_eq!(breaks.len(), usize::from(!is_label), "{edited:?}");
            assert!(breaks.iter().all(|it| it.len() < 200), "{breaks:?}");
        }
    }
}

#[test]
fn an_edited_or_lost_sample_is_named_by_its_line() {
    let (old, mut new) = (exported(), exported());
    let count = lines(&mut new).len();
    lines(&mut new)[count - 1] = "@sample CC".into();
    let advice = "put the section back, and raise the version to fit a new one";
    assert_eq!(
        breaks(&old, &new),
        [format!(
            "the model of version 1 was edited (line {count} of its section, which starts with \
             `@sample`): {advice}"
        )]
    );
    lines(&mut new).pop();
    assert_eq!(
        breaks(&old, &new),
        [format!(
            "the model of version 1 was edited ({count} lines became {}): {advice}",
            count - 1
        )]
    );
}

#[test]
fn a_damaged_line_fails_the_check_with_a_short_message_and_may_be_mended() {
    let long = format!("@budget {}", "9".repeat(5000));
    for (damage, problem) in [("@sample C!", "its data must be"), (&long[..], "\"999")] {
        let mut damaged = exported();
        let all = lines(&mut damaged);
        let kind = damage.split(' ').next().unwrap();
        let at = all
            .iter()
            .position(|it| it.as_str().unwrap().starts_with(kind))
            .unwrap();
        all[at] = damage.into();
        let message = file(&damaged).check().unwrap_err().to_string();
        assert!(
            message.contains(&format!("line {}: {problem}", at + 1)),
            "{message}"
        );
        assert!(message.len() < 700, "{message}");
        assert!(breaks(&damaged, &exported()).is_empty());
    }
}

/// Asserts that `New`, under the model of `Old`, breaks nothing and reads the codes of `samples`.
/// It must also write and read `added`, which `Old` cannot hold.
fn assert_kept<Old: BitPack, New: BitPack>(samples: &[Old], added: &New) -> Vec<String> {
    let old = learned(samples);
    let mut new: Value = SchemaFile::of::<New>().unwrap().to_json().parse().unwrap();
    for key in ["bitpack_schema", "models"] {
        new[key] = old[key].clone();
    }
    assert_eq!(breaks(&old, &new), [""; 0]);
    let [before, after] = [&old, &new].map(|it| Codec::new(&file(it)).unwrap());
    for sample in samples {
        let bytes = sample.to_bytes().unwrap();
        let code = before.to_code(&before.from_bytes(&bytes).unwrap()).unwrap();
        assert!(code.len() < sample.to_code().unwrap().len());
        assert_eq!(after.from_code(&code), after.from_bytes(&bytes));
    }
    let added = after.from_bytes(&added.to_bytes().unwrap()).unwrap();
    assert_eq!(
        after.from_code(&after.to_code(&added).unwrap()).unwrap(),
        added
    );
    file(&new).notes_since(&file(&old))
}

#[test]
fn a_renamed_field_keeps_the_section() {
    #[derive(BitPack)]
    #[bitpack(version = 1)]
    struct Renamed {
        #[bits(3)]
        #[bitpack(was(name = "hair"))]
        style: u8,
        seed: u16,
    }
    let samples = [Kart { hair: 2, seed: 500 }; 4];
    assert!(assert_kept(&samples, &Renamed { style: 7, seed: 1 }).is_empty());
}

#[test]
fn an_enum_with_tag_bits_can_gain_variants_under_the_section() {
    #[derive(BitPack, Clone, Copy)]
    #[bitpack(tag_bits = 4)]
    enum Plain {
        Soft,
        Hard,
    }
    #[derive(BitPack, Clone, Copy)]
    #[bitpack(tag_bits = 4)]
    enum WithData {
        Soft,
        Hard,
        Wet(u8),
    }
    #[derive(BitPack, Clone, Copy)]
    #[bitpack(tag_bits = 4)]
    enum WithMore {
        Soft,
        Hard,
        Wet(u8),
        Studded(u16),
    }
    let plain = [([Plain::Hard, Plain::Soft], 77_u32); 4];
    assert_kept(&plain, &([WithData::Wet(3), WithData::Soft], 77_u32));
    let with_data = [([WithData::Wet(3), WithData::Hard], 77_u32); 4];
    assert_kept(
        &with_data,
        &([WithMore::Studded(9), WithMore::Wet(3)], 77_u32),
    );
}

#[test]
fn a_nested_type_can_gain_a_version_under_the_section_and_gets_a_note() {
    mod old {
        #[derive(codec_core::BitPack, Clone, Copy)]
        #[bitpack(version = 1)]
        pub struct Pet {
            pub fur: u32,
        }
    }
    #[derive(BitPack)]
    #[bitpack(version = 2)]
    struct Pet {
        fur: u32,
        #[bitpack(since = 2)]
        tail: bool,
    }
    let samples = [(old::Pet { fur: 9 }, 77_u32); 4];
    let notes = assert_kept(&samples, &(Pet { fur: 9, tail: true }, 77_u32));
    assert_eq!(
        notes,
        [
            "the model of version 1 was made before `Pet` reached version 2, so new codes may be \
          longer: raise the outermost type's version, and add a section with `bitpack code learn --inherit`, \
         which reuses the earlier model and needs no samples"
        ]
    );
}

#[test]
fn a_codec_reads_the_codes_of_many_learned_versions_in_any_order() {
    let mut json = exported();
    json["types"][0]["version"] = 7.into();
    let section = |version| json!({"version": version, "lines": json["models"][0]["lines"]});
    json["models"] = (1..=7).map(section).collect();
    let (codec, value) = (
        Codec::new(&file(&json)).unwrap(),
        json!({"hair": 2, "seed": 500}),
    );
    let codes = Vec::from_iter((1..=7).map(|it| codec.to_code_at_version(&value, it).unwrap()));
    let first: Modelled = CodeFormat::default().decode(&codes[0]).unwrap();
    assert_eq!((first.hair, first.seed), (2, 500));
    for version in [1, 2, 1, 7, 3, 4, 5, 6, 2, 6, 1] {
        assert_eq!(codec.from_code(&codes[version - 1]).unwrap(), value);
    }
}
