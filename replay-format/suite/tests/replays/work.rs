//! Files that would cost far more to decode than their size suggests.

use std::io::{self, Read};

use replay_format::{
    Column, Error, ErrorKind, Limit, Limits, Player, Recorder, TickRate, inspect, repair, table,
    to_bare,
};
use test_support::forged::{Block, block, busy_for_ever, join, split};

use crate::samples::{Level, Pad, busy_replay, level, pads};

const TOO_MUCH: ErrorKind = ErrorKind::LimitExceeded(Limit::Work);

fn with_work(work: u64) -> Limits {
    let mut limits = Limits::default();
    limits.work = work;
    limits
}

/// The rows before the first error, and that error.
fn rows(replay: &[u8], limits: Limits) -> (Vec<Vec<i128>>, Option<Error>) {
    let mut rows = Vec::new();
    let read = table::Reader::new(replay, limits).and_then(|mut reader| {
        while let Some(row) = reader.read_row()? {
            rows.push(row.to_vec());
        }
        Ok(())
    });
    (rows, read.err())
}

fn head_of(columns: usize, last: i128) -> Block {
    let columns = vec![Column::new("c", 0..=last).unwrap(); columns];
    let writer = table::Writer::new(Vec::new(), columns, TickRate::HZ_60, Limits::default());
    split(&writer.unwrap().finish().unwrap()).remove(0)
}

#[test]
fn changes_from_far_past_the_end_of_a_block_are_refused_by_every_reader() {
    for head in [head_of(1, 1), head_of(6, 255), head_of(4096, 255)] {
        let replay = &busy_for_ever(head)[..];
        let (played, error) = rows(replay, Limits::default());
        let error = error.unwrap();
        assert!(played.len() < 10_000, "{}", played.len());
        assert_eq!(error.kind(), ErrorKind::Damaged);
        assert!(error.to_string().contains("more ticks than its bytes hold"));

        let info = inspect(replay, Limits::default()).unwrap();
        assert_eq!(
            (info.ticks, info.problem),
            (played.len() as u64, Some(error.clone()))
        );
        assert_eq!(to_bare(replay, Limits::default()), Err(error));
        let mut repaired = Vec::new();
        repair(replay, &mut repaired, Limits::default()).unwrap();
        assert_eq!(rows(&repaired, Limits::default()), (played, None));
    }
}

#[test]
fn inspect_looks_past_the_idle_ticks_of_a_block_that_runs_out() {
    let (head, mut dice) = (head_of(6, u64::MAX.into()), fastrand::Rng::with_seed(1));
    let mut latest = 0;
    for _ in 0..20 {
        let inputs = block(3, 100_000_000, &dice.u32(..).to_le_bytes());
        let info = inspect(&join(&[head.clone(), inputs])[..], Limits::default()).unwrap();
        assert_eq!(info.problem.unwrap().kind(), ErrorKind::Damaged);
        latest = latest.max(info.ticks);
    }
    assert!(latest > 2000, "no block began with a long wait: {latest}");
}

#[test]
fn the_default_work_allows_the_most_ticks_of_the_widest_frame() {
    let replay = join(&[head_of(4096, u64::MAX.into()), block(3, 100_000_000, &[])]);
    let info = inspect(&replay[..], Limits::default()).unwrap();
    assert_eq!((info.ticks, info.problem), (100_000_000, None));
    let (played, error) = rows(&replay, Limits::for_uploads());
    assert_eq!((played.len(), error.unwrap().kind()), (0, TOO_MUCH));
}

#[test]
fn work_is_counted_as_documented_in_both_forms() {
    // Two buttons and an axis of 4 bits.
    let tick = 8 + 2 + (4 + 2 * 4);
    let replay = busy_replay(&pads(130));
    let bare = to_bare(&replay[..], Limits::default()).unwrap();
    let extras = 10 * split(&replay).len() as u64 + 2 * (200 + tick);
    for (form, extras) in [(replay, extras), (bare, 0)] {
        let work = 130 * tick + extras + form.len() as u64 / 4;
        let played = |work| {
            let player = Player::<_, Level, Pad>::with_limits(&form[..], with_work(work));
            let frames = player.and_then(Iterator::collect::<Result<Vec<_>, _>>);
            frames.map_err(|error| error.kind())
        };
        assert_eq!(played(work), Ok(pads(130)));
        assert_eq!(played(work - 1), Err(TOO_MUCH));
    }
}

#[test]
fn blocks_without_ticks_and_endless_files_are_work_too() {
    for kind in [2, 4, 0x81, 0xF0] {
        let blocks = [vec![head_of(1, 1)], vec![block(kind, 0, &[]); 1000]].concat();
        assert_eq!(
            rows(&join(&blocks), with_work(10_000)).1.unwrap().kind(),
            TOO_MUCH
        );
    }
    let head = join(&[head_of(1, 1)]);
    let (endless, limits) = (|| head.chain(io::repeat(0)), with_work(10_000));
    assert_eq!(inspect(endless(), limits).unwrap_err().kind(), TOO_MUCH);
    assert_eq!(
        repair(endless(), io::sink(), limits).unwrap_err().kind(),
        TOO_MUCH
    );
}

#[test]
fn a_recorder_stops_taking_ticks_in_time_to_finish_within_the_same_limit() {
    let all = pads(400);
    for work in (1000..6000).step_by(97) {
        let limits = with_work(work);
        let mut recorder =
            Recorder::with_limits(Vec::new(), &level(), TickRate::HZ_60, limits).unwrap();
        recorder.set_flush_interval(Some(work % 7));
        let error = all.iter().find_map(|pad| {
            let extras = match recorder.tick() % 20 {
                0 => recorder.snapshot(&[0; 300]),
                _ => recorder.checkpoint(7),
            };
            extras.and_then(|()| recorder.record(pad)).err()
        });
        assert_eq!(error.unwrap().kind(), TOO_MUCH);
        let ticks = recorder.tick() as usize;
        let (played, error) = rows(&recorder.finish().unwrap(), limits);
        assert_eq!((played.len(), error), (ticks, None));
    }
}

#[test]
fn what_follows_a_complete_replay_may_be_as_large_as_a_block() {
    let replay = busy_replay(&pads(10));
    let outcomes = |trailing: u64, limits: Limits| {
        let file = || replay.chain(io::repeat(0).take(trailing));
        let inspected = inspect(file(), limits).map(|it| it.file_bytes - replay.len() as u64);
        let repaired = repair(file(), io::sink(), limits).map(|it| it.dropped_bytes);
        [inspected, repaired].map(|outcome| outcome.map_err(|error| error.kind()))
    };
    let refused = [Err(ErrorKind::LimitExceeded(Limit::BlockBytes)); 2];
    let mut limits = Limits::default();
    assert_eq!(outcomes(u64::MAX, limits), refused);
    limits.block_bytes = 1000;
    assert_eq!(outcomes(1000, limits), [Ok(1000); 2]);
    assert_eq!(outcomes(1001, limits), refused);
}
