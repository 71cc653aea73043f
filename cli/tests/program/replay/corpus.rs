//! The sizes that the format promises, on real recordings.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use crate::replay::support::Folder;

/// For each family, its files and the most that their inputs may take of the best general result.
const FAMILIES: [(&str, usize, f64); 5] = [
    ("buttons-human", 10, 0.79),
    ("buttons-tas", 7, 0.806),
    ("doom", 8, 0.748),
    ("analog-melee", 9, 0.707),
    ("analog-kart", 10, 0.64),
];

struct Packed {
    name: String,
    csv: String,
    unpacked: String,
    file_bytes: u64,
    input_bytes: u64,
    bare_bytes: u64,
    best_general_bytes: u64,
    deflated_text_bytes: Option<u64>,
}

static CORPUS: LazyLock<Vec<Packed>> = LazyLock::new(|| {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/corpus/replays");
    let baselines = fs::read_to_string(corpus.join("baselines.tsv")).unwrap();
    let folder = Folder::new();
    let pack = |line: &str| {
        let fields = Vec::from_iter(line.split('\t'));
        let csv = fs::read_to_string(corpus.join(fields[0])).unwrap();
        folder.pack("run", &csv);
        assert_eq!(folder.run("bare run -o bare --force").status, Some(0));
        let info = folder.info("run");
        assert_eq!(info["ticks"].to_string(), fields[1]);
        Packed {
            name: fields[0].to_owned(),
            csv,
            unpacked: folder.run("unpack run").result(),
            file_bytes: folder.read("run").len() as u64,
            input_bytes: info["input_bytes"].as_u64().unwrap(),
            bare_bytes: folder.read("bare").len() as u64,
            best_general_bytes: fields[2].parse().unwrap(),
            deflated_text_bytes: fields[3].parse().ok(),
        }
    };
    let files = Vec::from_iter(baselines.lines().skip(1).map(pack));
    assert_eq!(
        files.len(),
        FAMILIES.iter().map(|family| family.1).sum::<usize>()
    );
    files
});

fn family(name: &str) -> impl Iterator<Item = &Packed> {
    CORPUS
        .iter()
        .filter(move |file| file.name.split('/').next() == Some(name))
}

fn sum(name: &str, bytes: fn(&Packed) -> u64) -> f64 {
    family(name).map(bytes).sum::<u64>() as f64
}

#[test]
#[ignore = "reads ../shared"]
fn every_file_unpacks_to_the_identical_csv() {
    for file in CORPUS.iter() {
        assert!(file.unpacked == file.csv, "{}", file.name);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn the_container_adds_little() {
    for file in CORPUS.iter() {
        let header = file.csv.lines().next().unwrap().len() as u64;
        let [other, bare] = [file.file_bytes, file.bare_bytes].map(|all| all - file.input_bytes);
        assert!(other <= header + 48, "{}: {other} bytes", file.name);
        assert!(bare <= 16, "{}: {bare} bytes when bare", file.name);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn every_family_beats_the_best_general_compressor() {
    let shares = FAMILIES.map(|(name, files, most)| {
        assert_eq!(family(name).count(), files);
        let best_general = sum(name, |file| file.best_general_bytes);
        (
            name,
            sum(name, |file| file.input_bytes) / best_general,
            most,
        )
    });
    assert!(
        shares.iter().all(|(_, share, most)| share <= most),
        "{shares:.3?}"
    );
}

#[test]
#[ignore = "reads ../shared"]
fn human_buttons_take_a_thirtieth_of_deflated_keypress_text() {
    let text = sum("buttons-human", |file| file.deflated_text_bytes.unwrap());
    let times = text / sum("buttons-human", |file| file.input_bytes);
    assert!(times >= 30.0, "{times:.1} times smaller");
}
