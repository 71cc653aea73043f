//! A folder to run commands in, and replays to run them on.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use replay_format::{Column, Limits, Recorder, SixKeys, TickRate, table};
use tempfile::TempDir;

use crate::common::{Run, bitpack, feed};

pub const TABLE: &str = "jump,fire,turn\n0,1,-40\n1,1,12\n1,0,0\n";

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    /// `bitpack replay`, with the words of `line` as its arguments.
    pub fn command(&self, line: &str) -> Command {
        let mut command = bitpack(&["replay"]);
        command.args(line.split(' ')).current_dir(&self.0);
        command
    }

    pub fn run(&self, line: &str) -> Run {
        self.feed(line, "")
    }

    pub fn feed(&self, line: &str, input: impl AsRef<[u8]>) -> Run {
        feed(&mut self.command(line), input)
    }

    #[track_caller]
    pub fn pack(&self, name: &str, csv: impl AsRef<[u8]>) {
        assert_eq!(
            self.feed(&format!("pack - -o {name} --force"), csv)
                .result(),
            ""
        );
    }

    #[track_caller]
    pub fn info(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.run(&format!("info {name} --json")).result()).unwrap()
    }
}

/// One tick of buttons with these names, all down.
pub fn with_names(names: &[impl AsRef<str>]) -> Vec<u8> {
    let columns = names
        .iter()
        .map(|name| Column::new(name.as_ref(), 0..=1).unwrap());
    let writer = table::Writer::new(
        Vec::new(),
        columns.collect(),
        TickRate::HZ_60,
        Limits::default(),
    );
    let mut writer = writer.unwrap();
    writer.write_row(&vec![1; names.len()]).unwrap();
    writer.finish().unwrap()
}

/// As a game records it: 30 ticks in blocks of 20, with a header, a hash and a snapshot. `up` is
/// down on every third tick from 2.
pub fn live_recording() -> Vec<u8> {
    seeded_recording(2024)
}

/// [`live_recording`] with `seed` as its header.
pub fn seeded_recording(seed: u32) -> Vec<u8> {
    let rate = TickRate::new(35, 1).unwrap();
    let mut recorder = Recorder::new(Vec::new(), &seed, rate).unwrap();
    recorder.set_flush_interval(Some(20));
    recorder.checkpoint(7).unwrap();
    recorder.snapshot(b"state").unwrap();
    for tick in 0..30 {
        let keys = SixKeys {
            up: tick % 3 == 2,
            ..SixKeys::default()
        };
        recorder.record(&keys).unwrap();
    }
    recorder.finish().unwrap()
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}
