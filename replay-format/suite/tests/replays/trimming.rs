//! Cutting a range out of a replay.

use std::io::Cursor;
use std::ops::RangeBounds;

use replay_format::{
    Error, ErrorKind, Info, Limits, Recorder, TickRate, Trimmed, inspect, to_bare, trim,
};
use test_support::forged::{join_raw, split};

use crate::clips::run;
use crate::samples::{CLIP_STATE, busy_clip, busy_replay, level, pads, record, step};

fn trimmed(replay: &[u8], ticks: impl RangeBounds<u64>) -> Result<(Trimmed, Vec<u8>), Error> {
    let mut clip = Vec::new();
    let report = trim(Cursor::new(replay), &mut clip, ticks, Limits::default())?;
    Ok((report, clip))
}

fn info(replay: &[u8]) -> Info {
    inspect(replay, Limits::default()).unwrap()
}

#[test]
fn a_range_starts_at_the_snapshot_before_it_and_keeps_its_hashes() {
    let replay = busy_replay(&pads(170));
    for (wanted, ticks, hashes, snapshots) in [
        (70..120, 50..120, 5, 1),
        (50..100, 50..100, 3, 0),
        (150..151, 150..151, 1, 0),
        (149..9999, 100..170, 5, 1),
        (20..45, 0..45, 4, 0),
    ] {
        let (report, clip) = trimmed(&replay, wanted).unwrap();
        assert_eq!(
            (&report.ticks, report.has_start_state),
            (&ticks, ticks.start > 0)
        );
        let state = pads(ticks.end as usize).into_iter().fold(0, step);
        assert_eq!(run(&clip), (ticks, state, hashes));
        assert_eq!(info(&clip).snapshots, snapshots);
    }
    assert_eq!(trimmed(&replay, 70..=119), trimmed(&replay, 70..120));
}

#[test]
fn a_clip_can_be_trimmed_again_and_keeps_its_summary_only_if_it_stays_whole() {
    let clip = busy_clip(&pads(130));
    for (wanted, ticks, has_summary) in [
        (0..u64::MAX, 3000..3130, true),
        (3010..3130, 3000..3130, true),
        (3000..3129, 3000..3129, false),
        (3000..3100, 3000..3100, false),
        (3060..3130, 3050..3130, false),
    ] {
        let (_, shorter) = trimmed(&clip, wanted).unwrap();
        let state = (pads(ticks.end as usize - 3000).into_iter()).fold(CLIP_STATE, step);
        let (played, last_state, _) = run(&shorter);
        assert_eq!((played, last_state), (ticks, state));
        assert_eq!(info(&shorter).summary.is_some(), has_summary);
    }
}

#[test]
fn a_snapshot_at_tick_0_stays_a_snapshot_until_it_is_trimmed() {
    let mut recorder = Recorder::new(Vec::new(), &level(), TickRate::HZ_60).unwrap();
    recorder.snapshot(&7_u64.to_le_bytes()).unwrap();
    pads(30).iter().for_each(|pad| drop(recorder.record(pad)));
    let by_hand = recorder.finish().unwrap();
    let bare = |replay: &[u8]| to_bare(replay, Limits::default()).unwrap();
    assert_eq!(bare(&by_hand), bare(&record(&level(), &pads(30))));

    let (_, clip) = trimmed(&by_hand, ..).unwrap();
    assert_eq!(
        run(&bare(&clip)),
        (0..30, pads(30).into_iter().fold(7, step), 0)
    );
}

#[test]
fn a_range_without_ticks_is_refused() {
    let clip = busy_clip(&pads(130));
    for (start, end) in [(0, 3000), (3130, 4000), (3060, 3060), (3070, 3060)] {
        let error = trimmed(&clip, start..end).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput);
        assert!(error.to_string().ends_with("within 3000..3130"), "{error}");
    }
}

#[test]
fn only_the_range_has_to_be_sound() {
    let replay = busy_replay(&pads(170));
    let mut blocks = split(&replay);
    blocks[2].raw[5] ^= 1;
    blocks.pop();
    let broken = join_raw(&blocks);
    assert_eq!(trimmed(&broken, 50..120), trimmed(&replay, 50..120));
    assert_eq!(
        trimmed(&broken, ..120).unwrap_err().kind(),
        ErrorKind::Damaged
    );
    assert_eq!(
        trimmed(&broken, 50..).unwrap_err().kind(),
        ErrorKind::Unfinished
    );
}
