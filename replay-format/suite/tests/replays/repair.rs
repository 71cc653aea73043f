//! What `repair` says that it dropped.

use std::io::{self, Cursor};

use replay_format::{Limits, Player, Recorder, Repaired, TickRate, repair};
use test_support::forged::{START, heading, join_raw, split};

use crate::samples::{Level, Pad, busy_replay, level, pads};

fn report(replay: &[u8]) -> Repaired {
    repair(replay, io::sink(), Limits::default()).unwrap()
}

/// The ticks kept, the ticks dropped and the snapshot from which the rest is sound.
fn counts(replay: &[u8]) -> (u64, u64, Option<u64>) {
    let report = report(replay);
    (report.ticks, report.dropped_ticks, report.sound_from)
}

/// Where the block with this index starts.
fn start_of(replay: &[u8], index: usize) -> usize {
    join_raw(&split(replay)[..index]).len()
}

fn flipped(replay: &[u8], at: usize) -> Vec<u8> {
    let mut flipped = replay.to_vec();
    flipped[at] ^= 0x10;
    flipped
}

#[test]
fn one_bad_byte_near_the_start_of_a_long_replay() {
    let all = pads(100_000);
    let mut recorder = Recorder::new(Vec::new(), &level(), TickRate::HZ_60).unwrap();
    for (tick, pad) in all.iter().enumerate() {
        if tick % 6000 == 0 {
            recorder.snapshot(b"state").unwrap();
        }
        recorder.record(pad).unwrap();
    }
    let replay = recorder.finish().unwrap();
    let third_inputs = start_of(&replay, 4);
    let damaged = flipped(&replay, third_inputs + 20);

    assert_eq!(counts(&damaged), (1200, 98_800, Some(6000)));
    assert_eq!(
        report(&damaged).dropped_bytes as usize,
        replay.len() - third_inputs
    );
    let mut player = Player::<_, Level, Pad>::new(Cursor::new(damaged)).unwrap();
    assert_eq!(player.seek(6000).unwrap().tick, 6000);
    assert!(player.map(Result::unwrap).eq(all[6000..].iter().copied()));
}

#[test]
fn a_bad_byte_anywhere_is_counted_and_the_next_snapshot_is_named() {
    let replay = busy_replay(&pads(190));
    let blocks = split(&replay);
    let tick_of = |index: usize| blocks[..index].iter().map(|block| block.ticks).sum::<u64>();
    for index in 1..blocks.len() {
        let (start, end) = (start_of(&replay, index), start_of(&replay, index + 1));
        for at in start..end {
            // A block's checksum is also part of the next block's check.
            let first_sound = index + 1 + usize::from(at >= end - 4);
            let snapshot = (first_sound..blocks.len()).find(|&later| blocks[later].kind == 4);
            let report = report(&flipped(&replay, at));
            assert_eq!(report.ticks, tick_of(index), "byte {at}");
            assert_eq!(report.sound_from, snapshot.map(tick_of), "byte {at}");
            assert_eq!(
                report.dropped_bytes as usize,
                replay.len() - start,
                "byte {at}"
            );
            // It takes two sound blocks to find the tick again.
            let least = if first_sound + 2 <= blocks.len() {
                190
            } else {
                0
            };
            assert!(
                (least..=190).contains(&(report.ticks + report.dropped_ticks)),
                "byte {at}"
            );
        }
    }
}

#[test]
fn the_snapshot_that_is_named_comes_after_all_the_damage_but_a_cut() {
    let replay = busy_replay(&pads(190));
    let blocks = split(&replay);
    let first_snapshot = blocks.iter().position(|block| block.kind == 4).unwrap();
    let once = flipped(&replay, start_of(&replay, 1));
    assert_eq!(counts(&once), (0, 190, Some(50)));
    let twice = flipped(&once, start_of(&replay, first_snapshot + 2));
    assert_eq!(counts(&twice), (0, 190, Some(100)));
    assert_eq!(counts(&flipped(&once, replay.len() - 1)).2, None);
    assert_eq!(counts(&once[..once.len() - 1]), (0, 190, Some(50)));

    let missing = join_raw(&[&blocks[..2], &blocks[3..]].concat());
    assert_eq!(counts(&missing), (0, 190, Some(50)));
    let zeroed = [
        &replay[..start_of(&replay, 1)],
        &[0; 9000],
        &replay[start_of(&replay, 3)..],
    ];
    assert_eq!(counts(&zeroed.concat()), (0, 190, Some(50)));
}

#[test]
fn a_complete_cut_or_doubled_replay_names_no_snapshot() {
    let replay = busy_replay(&pads(125));
    assert_eq!(
        (counts(&replay), report(&replay).dropped_bytes),
        ((125, 0, None), 0)
    );
    assert_eq!(counts(&replay[..replay.len() - 1]), (120, 5, None));
    let doubled = [replay.clone(), busy_replay(&pads(300))].concat();
    assert_eq!(counts(&doubled), (125, 0, None));
    assert_eq!(
        report(&doubled).dropped_bytes as usize,
        doubled.len() - replay.len()
    );
}

#[test]
fn a_file_that_offers_a_large_block_everywhere_is_only_counted() {
    let replay = busy_replay(&[]);
    let head = &replay[..START.len() + split(&replay)[0].raw.len()];
    let offers = heading(4, 0, 500_000).repeat(200_000);
    let report = report(&[head, &offers].concat());
    assert_eq!(
        (report.dropped_bytes as usize, report.sound_from),
        (offers.len(), None)
    );
}
