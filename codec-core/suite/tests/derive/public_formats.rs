//! Formats that other people defined, read through derived structs.

use codec_core::BitPack;
use codec_core::bitvec::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

#[derive(BitPack, Serialize)]
#[bitpack(msb_first)]
struct PositionReport {
    #[bits(6)]
    message_id: u8,
    #[bits(2)]
    repeat_indicator: u8,
    #[bits(30)]
    mmsi: u32,
    #[bits(4)]
    nav_status: u8,
    rot_raw: i8,
    #[quantize(0.0..102.3, step = 0.1)]
    sog: f64,
    #[bits(1)]
    position_accuracy: u8,
    #[bits(28)]
    lon: i32,
    #[bits(27)]
    lat: i32,
    #[bits(12)]
    cog: u16,
    #[bits(9)]
    true_heading: u16,
    #[bits(6)]
    timestamp: u8,
    #[bits(2)]
    special_manoeuvre: u8,
    #[bits(3)]
    spare: u8,
    #[bits(1)]
    raim: u8,
    #[bits(2)]
    sync_state: u8,
    #[bits(17)]
    comm_state: u32,
}

#[derive(BitPack, Serialize)]
struct SkillTemplate<const ATTRIBUTES: usize, const ID_BITS: u32, const SKILL_BITS: u32> {
    #[bits(4)]
    template_type: u8,
    #[bits(4)]
    version: u8,
    #[bits(2)]
    profession_width_code: u8,
    #[bits(4)]
    primary: u8,
    #[bits(4)]
    secondary: u8,
    #[bits(4)]
    attribute_count: u8,
    #[bits(4)]
    attribute_width_code: u8,
    #[serde(skip)]
    attributes: [Attribute<ID_BITS>; ATTRIBUTES],
    #[bits(4)]
    skill_width_code: u8,
    #[bits(SKILL_BITS)]
    skills: [u16; 8],
}

#[derive(BitPack)]
struct Attribute<const ID_BITS: u32> {
    #[bits(ID_BITS)]
    id: u8,
    #[bits(4)]
    points: u8,
}

fn vectors(format: &str) -> Vec<Value> {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../../shared/vectors/public-formats.json"
    );
    let text = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{path}: {error}"));
    let file: Value = serde_json::from_str(&text).unwrap();
    let mut formats = file["formats"].as_array().unwrap().iter();
    let found = formats.find(|each| each["id"] == format).unwrap();
    found["vectors"].as_array().unwrap().clone()
}

/// Reads `T` off the front of the vector, and checks that it writes the same bits again.
fn decode<T: BitPack, O: BitOrder>(vector: &Value) -> T {
    let hex = vector["hex"].as_str().unwrap();
    let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
    let bytes: Vec<u8> = (0..hex.len()).step_by(2).map(byte).collect();
    let read = T::from_prefix(&bytes).unwrap();
    let (value, used) = (read.value, read.bits);
    assert_eq!(vector["bit_len"], used);
    let again = value.to_bytes().unwrap();
    assert_eq!(
        again.view_bits::<O>()[..used],
        bytes.view_bits::<O>()[..used]
    );
    value
}

fn assert_fields(decoded: &Value, expected: &Value) {
    for (name, expected) in expected.as_object().unwrap() {
        let difference = decoded[name].as_f64().unwrap() - expected.as_f64().unwrap();
        // The source states its speeds as `f32`.
        assert!(
            difference.abs() < 1e-6,
            "{name} is {}, not {expected}",
            decoded[name]
        );
    }
}

#[test]
#[ignore = "reads ../shared"]
fn ais_position_reports() {
    let vectors = vectors("ais_position_report");
    assert_eq!(vectors.len(), 9);
    for vector in vectors {
        let report = decode::<PositionReport, Msb0>(&vector);
        let (mut raw, mut stated) = (json!(report), json!(report));
        raw["sog"] = json!(report.sog * 10.0);
        stated["lon"] = json!(f64::from(report.lon) / 600_000.0);
        stated["lat"] = json!(f64::from(report.lat) / 600_000.0);
        assert_fields(&raw, &vector["raw"]);
        assert_fields(&stated, &vector["stated"]);
    }
}

fn check_template<const ATTRIBUTES: usize, const ID_BITS: u32, const SKILL_BITS: u32>(
    vector: &Value,
) {
    let template = decode::<SkillTemplate<ATTRIBUTES, ID_BITS, SKILL_BITS>, Lsb0>(vector);
    let mut fields = json!(template);
    for (at, attribute) in template.attributes.iter().enumerate() {
        fields[format!("attribute{at}_id")] = json!(attribute.id);
        fields[format!("attribute{at}_points")] = json!(attribute.points);
    }
    for (at, skill) in template.skills.iter().enumerate() {
        fields[format!("skill{at}")] = json!(skill);
    }
    assert_fields(&fields, &vector["raw"]);
    assert_fields(&fields, &vector["stated"]);
}

#[test]
#[ignore = "reads ../shared"]
fn guild_wars_skill_templates() {
    let [assassin, mesmer, warrior] = &vectors("guild_wars_skill_template")[..] else {
        panic!("expected three templates");
    };
    check_template::<3, 6, 12>(assassin);
    check_template::<3, 4, 12>(mesmer);
    check_template::<1, 5, 9>(warrior);
}
