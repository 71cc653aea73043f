//! Every file of a family on its own, through BitPack and through each peer.
//!
//! A peer gets the frames already packed and gives them back packed, so its times leave out work that
//! BitPack's include.

use std::fmt;
use std::hint::black_box;
use std::time::Duration;

use bitpack_bench::{Entry, Race, Table};
use replay_format::Limits;

use crate::corpus::Family;
use crate::frames::Frame;
use crate::peers::{PEERS, Peer};
use crate::ways::Way;

const DURATION: Duration = Duration::from_secs(10);

pub struct Tables {
    sizes: Table<7>,
    families: Vec<Table<4>>,
}

struct Contender {
    name: String,
    bytes: u64,
    record: Entry,
    play: Entry,
}

impl Tables {
    pub fn new() -> Self {
        Self {
            sizes: Table::new([
                "Family",
                "Files",
                "Ticks",
                "Input bytes",
                "Best general bytes",
                "Share of that",
                "Deflated keypress text ÷ input bytes",
            ]),
            families: Vec::new(),
        }
    }

    pub fn add<F: Frame>(&mut self, family: &Family<F>) {
        let mut race = Race::default();
        let ours = Way::ALL.map(|way| enter_bitpack(&mut race, way, family));
        let peers = PEERS.map(|peer| enter_peer(&mut race, peer, family));
        let times = race.run(DURATION);

        let [_, table] = &ours;
        let times_smaller = |bytes| format!("{:.1}", bytes as f64 / table.bytes as f64);
        self.sizes.push([
            family.name.to_owned(),
            family.recordings.len().to_string(),
            family.ticks().to_string(),
            table.bytes.to_string(),
            family.best_general_bytes.to_string(),
            format!(
                "{:.3}",
                table.bytes as f64 / family.best_general_bytes as f64
            ),
            family
                .deflated_text_bytes
                .map(times_smaller)
                .unwrap_or_default(),
        ]);
        let mut rows = Table::new([
            family.name,
            "Bytes",
            "Record, ns a tick",
            "Play back, ns a tick",
        ]);
        for each in ours.iter().chain(&peers) {
            let [record, play] =
                [each.record, each.play].map(|entry| format!("{:.1}", times[entry]));
            rows.push([each.name.clone(), each.bytes.to_string(), record, play]);
        }
        self.families.push(rows);
    }
}

/// Its bytes are the coded inputs alone, as a peer's have no container either.
fn enter_bitpack<'a, F: Frame>(race: &mut Race<'a>, way: Way, family: &'a Family<F>) -> Contender {
    let record = move || {
        Vec::from_iter(
            family
                .recordings
                .iter()
                .map(|each| way.record(each, 1, Vec::new())),
        )
    };
    let replays = record();
    for (recording, replay) in family.recordings.iter().zip(&replays) {
        way.verify(recording, 1, replay);
    }
    let inspect = |replay: &Vec<u8>| replay_format::inspect(&replay[..], Limits::default());
    Contender {
        name: format!("BitPack, {}", way.name()),
        bytes: replays
            .iter()
            .map(|replay| inspect(replay).unwrap().input_bytes)
            .sum(),
        record: race.enter(family.ticks(), move || drop(black_box(record()))),
        play: race.enter(family.ticks(), move || {
            replays.iter().for_each(|replay| way.play::<F>(replay))
        }),
    }
}

fn enter_peer<'a, F: Frame>(race: &mut Race<'a>, peer: Peer, family: &'a Family<F>) -> Contender {
    let Peer {
        name,
        compress,
        decompress,
    } = peer;
    let record =
        move || Vec::from_iter(family.recordings.iter().map(|each| compress(&each.packed)));
    let files = record();
    for (recording, file) in family.recordings.iter().zip(&files) {
        assert!(
            decompress(file) == recording.packed,
            "{name} gives back other bytes"
        );
    }
    Contender {
        name: name.to_owned(),
        bytes: files.iter().map(|file| file.len() as u64).sum(),
        record: race.enter(family.ticks(), move || drop(black_box(record()))),
        play: race.enter(family.ticks(), move || {
            files
                .iter()
                .for_each(|file| drop(black_box(decompress(file))))
        }),
    }
}

impl fmt::Display for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.sizes)?;
        self.families
            .iter()
            .try_for_each(|table| write!(f, "\n{table}"))
    }
}
