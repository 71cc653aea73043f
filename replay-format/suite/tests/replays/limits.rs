//! Limits, and files that claim more than they hold.

use codec_core::BitPack;
use replay_format::{ErrorKind, Limit, Limits, Player, Recorder, TickRate, inspect, table};
use test_support::forged::{block, crc, heading, join, number, split};

use crate::samples::{Level, Pad, busy_replay, level, pads, play, play_prefix};

fn limited(set: impl FnOnce(&mut Limits)) -> Limits {
    let mut limits = Limits::default();
    set(&mut limits);
    limits
}

#[test]
fn a_day_at_240_hz_fits() {
    assert!(Limits::default().ticks >= 240 * 60 * 60 * 24);
}

#[test]
fn a_heading_that_claims_too_much_is_refused_without_its_payload() {
    let head = join(&split(&busy_replay(&[]))[..1]);
    for (kind, ticks, len, limit) in [
        (2, u64::MAX, 1, Limit::Ticks),
        (3, 100_000_001, 0, Limit::Ticks),
        (2, 1, u64::MAX, Limit::BlockBytes),
        (4, 0, 1 << 40, Limit::SnapshotBytes),
        (0xF0, 0, 1 << 25, Limit::BlockBytes),
    ] {
        let error = play_prefix(&[head.clone(), heading(kind, ticks, len)].concat())
            .1
            .unwrap();
        assert_eq!(error.kind(), ErrorKind::LimitExceeded(limit), "{error}");
    }
    let bare = [&[0xB1][..], &number(1 << 60)].concat();
    let error = play::<Level, Pad>(&[&bare[..], &crc(&bare).to_le_bytes()].concat()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LimitExceeded(Limit::Ticks));
}

#[test]
fn nothing_is_allocated_on_a_claim_alone() {
    let unlimited =
        limited(|limits| (limits.columns, limits.snapshot_bytes) = (usize::MAX, usize::MAX));
    let snapshot = [
        join(&split(&busy_replay(&[]))[..1]),
        heading(4, 0, 1 << 50),
        vec![0; 100],
    ]
    .concat();
    let columns = join(&[block(
        1,
        0,
        &[&[60, 1, 0, 0, 0, 0][..], &number(1 << 50)].concat(),
    )]);
    let counted = allocation_counter::measure(|| {
        let problem = inspect(&snapshot[..], unlimited).unwrap().problem.unwrap();
        assert_eq!(problem.kind(), ErrorKind::Unfinished);
        assert_eq!(
            table::Reader::new(&columns[..], unlimited)
                .unwrap_err()
                .kind(),
            ErrorKind::Damaged
        );
    });
    assert!(counted.bytes_max < 20_000, "{counted:?}");
    let error = table::Reader::new(&columns[..], Limits::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LimitExceeded(Limit::Columns));
}

#[test]
fn each_limit_is_exact_for_a_player() {
    let replay = busy_replay(&pads(60));
    let largest = split(&replay)
        .iter()
        .map(|block| block.payload.len())
        .max()
        .unwrap();
    for less in [0, 1] {
        for (limits, field) in [
            (
                limited(|limits| limits.ticks = 60 - less as u64),
                "`Limits::ticks`",
            ),
            (
                limited(|limits| limits.columns = 3 - less),
                "`Limits::columns`",
            ),
            (
                limited(|limits| limits.block_bytes = largest - less),
                "`Limits::block_bytes`",
            ),
            (
                limited(|limits| limits.snapshot_bytes = 8 - less),
                "`Limits::snapshot_bytes`",
            ),
        ] {
            let player = Player::<_, Level, Pad>::with_limits(&replay[..], limits);
            let error = player
                .and_then(Iterator::collect::<Result<Vec<_>, _>>)
                .err();
            assert_eq!(
                error.map(|error| error.to_string().ends_with(field)),
                (less == 1).then_some(true)
            );
        }
    }
}

#[test]
fn a_recorder_writes_nothing_that_the_same_limits_would_refuse() {
    let limits =
        limited(|limits| (limits.ticks, limits.block_bytes, limits.snapshot_bytes) = (3000, 64, 4));
    let mut recorder =
        Recorder::with_limits(Vec::new(), &level(), TickRate::HZ_60, limits).unwrap();
    for pad in pads(3000) {
        recorder.checkpoint(1).unwrap();
        recorder.record(&pad).unwrap();
    }
    assert_eq!(
        recorder.snapshot(&[0; 5]).unwrap_err().kind(),
        ErrorKind::LimitExceeded(Limit::SnapshotBytes)
    );
    assert_eq!(
        recorder.record(&Pad::default()).unwrap_err().kind(),
        ErrorKind::LimitExceeded(Limit::Ticks)
    );
    let replay = recorder.finish().unwrap();
    let player = Player::<_, Level, Pad>::with_limits(&replay[..], limits).unwrap();
    assert_eq!(player.collect::<Result<Vec<_>, _>>().unwrap(), pads(3000));
}

#[test]
fn a_frame_with_room_for_billions_of_elements_is_refused_at_once() {
    #[derive(BitPack)]
    struct Unbounded(#[bitpack(max_len = 4_000_000_000)] Vec<u8>);
    let error = Recorder::<_, Unbounded>::new(Vec::new(), &(), TickRate::HZ_60).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LimitExceeded(Limit::Columns));
}
