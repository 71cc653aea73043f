//! Real faces, decks and designs, and learned models in schema files.

use std::collections::BTreeSet;

use codec_core::BitPack;
use codec_schema::{Codec, SchemaFile};
use serde_json::{Value, json};

#[derive(BitPack)]
pub struct Face {
    pub hair_color: [u8; 4],
    pub skin_color: [u8; 4],
    pub eye_color: [u8; 4],
    pub genes: [Gene; 101],
}

#[derive(BitPack)]
pub struct Gene {
    #[range(0..=84)]
    pub template: u8,
    pub value: u8,
    #[range(0..=84)]
    pub template2: u8,
    pub value2: u8,
}

#[derive(BitPack)]
pub struct Deck {
    pub hero: u16,
    #[bitpack(max_len = 30)]
    pub singles: BTreeSet<u16>,
    #[bitpack(max_len = 15)]
    pub doubles: BTreeSet<u16>,
}

#[derive(BitPack)]
pub struct Design {
    #[range(1..=64)]
    pub width: u8,
    #[range(1..=64)]
    pub height: u8,
    #[bitpack(max_len = 255)]
    pub tiles: Vec<Tile>,
    #[bitpack(max_len = 2000)]
    pub links: Vec<Link>,
}

#[derive(BitPack)]
pub struct Tile {
    #[range(0..133)]
    pub block: u8,
    #[bits(6)]
    pub x: u8,
    #[bits(6)]
    pub y: u8,
    #[bits(2)]
    pub turn: u8,
    #[bits(6)]
    pub setting: u8,
}

#[derive(BitPack)]
pub struct Link {
    pub tile: u8,
    #[range(-63..=63)]
    pub dx: i8,
    #[range(-63..=63)]
    pub dy: i8,
}

/// A schema file with a model learned from the even lines of the set `name`, and the odd lines.
pub fn learned<T: BitPack>(name: &str) -> (SchemaFile, Vec<T>) {
    let path = crate::repository().join(format!("../shared/corpus/codes/{name}.jsonl"));
    let text = std::fs::read_to_string(&path)
        .unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()));
    let codec = Codec::new(&SchemaFile::of::<T>().unwrap()).unwrap();
    let value = |line: &str| T::from_bytes(&codec.to_bytes(&line.parse().unwrap()).unwrap());
    let [even, odd] = [0, 1].map(|first| {
        let lines = text.lines().skip(first).step_by(2);
        Vec::from_iter(lines.map(|line| value(line).unwrap()))
    });
    let model = codec_learn::learn(&even).unwrap().to_string();
    (with_section::<T>(&model), odd)
}

/// The schema file of `T`, with `section` as the model of its newest version.
pub fn with_section<T: BitPack>(section: &str) -> SchemaFile {
    let file = SchemaFile::of::<T>().unwrap();
    let mut json: Value = file.to_json().parse().unwrap();
    let mut models = json["models"].as_array().cloned().unwrap_or_default();
    models.retain(|model| model["version"] != file.version());
    let lines = Vec::from_iter(section.lines().skip(1));
    models.push(json!({"version": file.version(), "lines": lines}));
    json["models"] = models.into();
    json["bitpack_schema"] = json["bitpack_schema"].as_u64().max(Some(2)).into();
    SchemaFile::from_json(&json.to_string()).unwrap()
}

/// Each file of real JSON values in `../shared`, and the made-up levels beside them.
pub fn json_files() -> Vec<std::path::PathBuf> {
    let shared = crate::repository().join("../shared");
    let corpus = std::fs::read_dir(shared.join("corpus/codes")).unwrap();
    let mut files = Vec::from_iter(corpus.map(|it| it.unwrap().path()));
    assert!(files.len() >= 6, "{files:?}");
    files.push(shared.join("cases/levels.jsonl"));
    files
}
