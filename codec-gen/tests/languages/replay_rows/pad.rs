//! A frame of plain integers, for which the driver needs only the columns.

use std::io::{Read, Seek};

use codec_core::BitPack;
use fastrand::Rng;
use replay_format::{Column, Error, Limits, Player, Recorder, Resume, TickRate, inspect};

use crate::replay_rows::script::{Script, described, hex, or_none};

#[derive(BitPack, Clone, Copy, Default)]
pub struct Pad {
    jump: bool,
    stick: i8,
    cursor: u64,
}

impl Pad {
    pub fn columns() -> String {
        let ranges = [
            ("jump", 0..=1),
            ("stick", -128..=127),
            ("cursor", 0..=u64::MAX.into()),
        ];
        described(&ranges.map(|(name, range)| Column::new(name, range).unwrap()))
    }

    /// The rate and the columns.
    pub fn head() -> String {
        format!("60 1 {}", Self::columns())
    }

    pub fn row(self) -> String {
        let stick = i16::from(self.stick) + 128;
        format!("{} {stick} {}", u8::from(self.jump), self.cursor)
    }

    pub fn step(&mut self, rng: &mut Rng) -> Self {
        match rng.u8(..12) {
            0 => self.jump = !self.jump,
            1 => self.stick = self.stick.wrapping_add(rng.i8(-9..=9)),
            2 => self.cursor = rng.u64(..) >> rng.u32(..64),
            _ => {}
        }
        *self
    }
}

/// The hash that recordings store at a tick.
pub fn hash_at(tick: u64) -> u64 {
    tick.wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// The stored summary of the `u8` 200, from the example in `docs/format-replay.md`.
const SUMMARY: &str = "E5D3750164";

/// Makes the same seeded calls on a recorder in both languages, and compares the files.
pub fn record(script: &mut Script, seed: u64, calls: u32) -> Vec<u8> {
    let mut replay = Vec::new();
    record_into(&mut replay, script, seed, calls);
    script.expect("bytes", hex(&replay));
    replay
}

fn record_into(replay: &mut Vec<u8>, script: &mut Script, seed: u64, calls: u32) {
    let started = Recorder::with_limits(replay, &(), TickRate::HZ_60, script.limits);
    script.done(format!("write {}", Pad::head()), &started);
    let Ok(mut recorder) = started else { return };
    let (mut rng, mut pad) = (Rng::with_seed(seed), Pad::default());
    if seed % 2 == 1 {
        script.done(
            "start-from 300 AABB",
            &recorder.start_from(300, &[0xAA, 0xBB]),
        );
    }
    for _ in 0..calls {
        call(script, &mut recorder, &mut rng, &mut pad);
    }
    end(script, recorder, seed % 3);
}

fn call(script: &mut Script, to: &mut Recorder<&mut Vec<u8>, Pad>, rng: &mut Rng, pad: &mut Pad) {
    let hash = hash_at(to.tick());
    match rng.u8(..100) {
        0..3 => {
            let state = vec![rng.u8(..); rng.usize(..20)];
            script.done(format!("snapshot {}", hex(&state)), &to.snapshot(&state));
        }
        3 => script.done("flush", &to.flush()),
        4 => {
            let interval = rng.bool().then(|| rng.u64(..30));
            to.set_flush_interval(interval);
            script.expect(format!("interval {}", or_none(interval)), "ok");
        }
        5 => script.done("start-from 9 01", &to.start_from(9, &[1])),
        6 => script.done("hash 1", &to.checkpoint(1)),
        7..20 => script.done(format!("hash {hash}"), &to.checkpoint(hash)),
        _ => script.done(format!("row {}", pad.step(rng).row()), &to.record(pad)),
    }
}

fn end(script: &mut Script, recorder: Recorder<&mut Vec<u8>, Pad>, way: u64) {
    if way == 0 {
        script.done("finish", &recorder.finish());
    } else if way == 1 && script.limits == Limits::default() {
        script.expect(format!("summary {SUMMARY}"), "ok");
        script.done("finish", &recorder.finish_with(&200_u8));
    } else {
        script.expect("dispose", "ok");
    }
}

/// A complete clip with hashes, snapshots and a summary, in a few hundred bytes.
pub fn small_replay(script: &mut Script) -> Vec<u8> {
    let replay = record(script, 13, 90);
    let info = inspect(&replay[..], Limits::default()).unwrap();
    assert!(info.snapshots > 0 && info.checkpoints > 0 && info.summary.is_some());
    assert!(info.problem.is_none() && info.first_tick == 300);
    replay
}

/// Makes one seeded call on a player in both languages.
pub fn play(script: &mut Script, player: &mut Player<impl Read + Seek, (), Pad>, rng: &mut Rng) {
    let hash = hash_at(player.tick());
    match rng.u8(..40) {
        0 | 1 => {
            let tick = [0, rng.u64(..700), 300 + rng.u64(..70)][rng.usize(..3)];
            script.like(format!("seek {tick}"), player.seek(tick).map(shown));
        }
        2 => script.like("start", player.start().map(shown)),
        3 => script.like("range", player.tick_range().map(|it| format!("{it:?}"))),
        4 => script.expect("stored-hash", or_none(player.stored_hash())),
        5 => script.like("verify 2", player.verify(|| 2)),
        6 => {
            let summary = player.summary_as::<u8>().unwrap().map(|_| SUMMARY);
            script.expect("stored-summary", or_none(summary));
        }
        7 => script.expect("tick", player.tick()),
        8..18 => script.like(format!("verify {hash}"), player.verify(|| hash)),
        _ => next(script, player),
    }
}

fn next(script: &mut Script, player: &mut Player<impl Read + Seek, (), Pad>) {
    let frame: Result<Option<Pad>, Error> = player.next().transpose();
    let none = if player.is_waiting() {
        "waiting"
    } else {
        "end"
    };
    let has_failed = frame.is_err();
    script.like("next", frame.map(|it| it.map_or(none.into(), Pad::row)));
    if has_failed {
        // Rust's player gives an error only once, until it has been moved.
        let moved = player.seek(0).map(shown);
        assert!(moved.is_ok());
        script.like("seek 0", moved);
    }
}

pub fn shown(resume: Resume) -> String {
    let snapshot = or_none(resume.snapshot.as_deref().map(hex));
    format!("{} {snapshot}", resume.tick)
}
