//! The sizes that the format promises, on real recordings.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use crate::support::Folder;

struct Packed {
    name: String,
    csv: String,
    unpacked: String,
    file_bytes: u64,
    input_bytes: u64,
    bare_bytes: u64,
}

static CORPUS: LazyLock<Vec<Packed>> = LazyLock::new(|| {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/corpus/replays");
    let baselines = fs::read_to_string(corpus.join("baselines.tsv")).unwrap();
    let folder = Folder::new();
    let pack = |line: &str| {
        let fields = Vec::from_iter(line.split('\t'));
        let csv = fs::read_to_string(corpus.join(fields[0])).unwrap();
        folder.pack("run", &csv);
        folder.run("bare run -o bare").result();
        let info = folder.info("run");
        assert_eq!(info["ticks"].to_string(), fields[1]);
        Packed {
            name: fields[0].to_owned(),
            csv,
            unpacked: folder.run("unpack run").result(),
            file_bytes: folder.read("run").len() as u64,
            input_bytes: info["input_bytes"].as_u64().unwrap(),
            bare_bytes: folder.read("bare").len() as u64,
        }
    };
    let files = Vec::from_iter(baselines.lines().skip(1).map(pack));
    assert_eq!(files.len(), 44);
    files
});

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
