//! Replays that start from a state.

use std::io::{self, Cursor};
use std::time::Duration;

use codec_core::CodeFormat;
use replay_format::{
    ClipRecorder, ErrorKind, Limit, Limits, Player, Recorder, TickRate, from_code, inspect, repair,
    table, to_bare, to_code,
};
use test_support::forged::{block, crc, join, number, split};

use crate::samples::{
    CLIP_STATE, CLIP_TICK, Level, Pad, SCORE, busy_clip, busy_replay, level, pads, play, state_of,
    step,
};

fn open(replay: &[u8]) -> Player<Cursor<&[u8]>, Level, Pad> {
    Player::new(Cursor::new(replay)).unwrap()
}

/// Plays a replay from its start. Returns its ticks, its last state and how many hashes matched.
pub fn run(replay: &[u8]) -> (std::ops::Range<u64>, u64, u32) {
    let mut player = open(replay);
    let start = player.start().unwrap();
    let (mut state, mut compared) = (state_of(start.snapshot), 0);
    loop {
        compared += u32::from(player.verify(|| state).unwrap());
        match player.next() {
            Some(pad) => state = step(state, pad.unwrap()),
            None => return (start.tick..player.tick(), state, compared),
        }
    }
}

fn hex(bytes: &[u8]) -> String {
    Vec::from_iter(bytes.iter().map(|byte| format!("{byte:02X}"))).join(" ")
}

#[test]
fn the_example_in_the_format_page_is_what_is_written() {
    let mut recorder = Recorder::new(Vec::new(), &(), TickRate::HZ_60).unwrap();
    recorder.start_from(300, &[0xAA, 0xBB]).unwrap();
    for jump in [false, true, true] {
        recorder.record(&jump).unwrap();
    }
    recorder.checkpoint(9).unwrap();
    let replay = recorder.finish_with(&200_u8).unwrap();
    let bare = to_bare(&replay[..], Limits::default()).unwrap();
    let blocks = split(&replay);
    assert_eq!(join(&blocks), replay);
    let lines = blocks.iter().map(|block| hex(&block.raw));
    let lines = Vec::from_iter(lines);
    assert_eq!(
        lines,
        [
            "01 00 0C 0E 3C 01 91 61 22 00 01 AD 80 A9 0A 00 67 7C 70 72",
            "05 00 04 E0 AC 02 AA BB B7 71 B5 D7",
            "02 03 01 29 F9 A5 ED 8F 82",
            "82 00 05 73 E5 D3 75 01 64 33 CC 55 F8",
            "81 00 09 01 00 09 00 00 00 00 00 00 00 00 04 48 EB",
            "03 00 00 4B 1D 62 52 D9",
        ]
    );
    assert_eq!(
        hex(&bare),
        "B2 03 3C 01 91 61 22 00 05 04 AC 02 AA BB 82 05 E5 D3 75 01 64 00 F9 7E 56 80 61"
    );
}

#[test]
fn a_clip_gives_no_frame_until_its_state_is_taken() {
    let (clip, limits, format) = (
        busy_clip(&pads(130)),
        Limits::default(),
        CodeFormat::default(),
    );
    let shared = from_code(&to_code(&clip[..], format, limits).unwrap(), format).unwrap();
    let last_state = pads(130).into_iter().fold(CLIP_STATE, step);
    for (form, hashes) in [(clip, 9), (shared, 0)] {
        let mut player = open(&form);
        let refusal = player.verify(|| 0).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::StartStateNeeded);
        assert!(refusal.to_string().contains("call `Player::start`"));
        assert_eq!(player.tick_range(), Ok(3000..3130));
        assert_eq!(Vec::from_iter(&mut player), [Err(refusal)]);

        assert_eq!(player.start(), open(&form).seek(0));
        assert_eq!((player.tick(), player.next()), (3000, Some(Ok(pads(1)[0]))));
        assert_eq!(player.start().unwrap_err().kind(), ErrorKind::InvalidInput);
        assert_eq!(run(&form), (3000..3130, last_state, hashes));

        let info = inspect(&form[..], limits).unwrap();
        assert_eq!(
            (info.first_tick, info.ticks, info.start_state_bytes),
            (3000, 130, Some(8))
        );
    }
}

#[test]
fn a_plain_replay_starts_with_no_state() {
    let start = open(&busy_replay(&pads(60))).start().unwrap();
    assert_eq!((start.tick, start.snapshot), (0, None));
}

#[test]
fn seeking_and_desyncs_count_as_the_original_run_did() {
    let (all, clip) = (pads(130), busy_clip(&pads(130)));
    let mut player = open(&clip);
    for (wanted, ticks) in [(3120, 100), (3049, 0), (3050, 50), (7, 0), (3130, 100)] {
        let resume = player.seek(wanted).unwrap();
        let state = all[..ticks].iter().copied().fold(CLIP_STATE, step);
        assert_eq!(
            (resume.tick, state_of(resume.snapshot)),
            (CLIP_TICK + ticks as u64, state)
        );
        assert_eq!(
            (player.tick(), player.next()),
            (resume.tick, Some(Ok(all[ticks])))
        );
    }
    assert!(
        player
            .seek(3131)
            .unwrap_err()
            .to_string()
            .contains("3130 at most")
    );

    player.seek(0).unwrap();
    assert_eq!(player.verify(|| CLIP_STATE), Ok(true));
    player.nth(14);
    assert_eq!(
        player.verify(|| 0).unwrap_err().kind(),
        ErrorKind::Desync {
            last_good: Some(3000),
            first_bad: 3015
        }
    );
}

#[test]
fn tools_read_the_rows_of_a_clip_and_count_as_its_run_did() {
    let mut blocks = split(&busy_clip(&pads(130)));
    let clip = join(&blocks);
    let mut reader = table::Reader::new(&clip[..], Limits::default()).unwrap();
    for pad in pads(130) {
        let row = [pad.jump.into(), pad.fire.into(), pad.steer.into()];
        assert_eq!(reader.read_row(), Ok(Some(&row[..])));
    }
    blocks[3].raw[5] ^= 1;
    let damaged = test_support::forged::join_raw(&blocks);
    let report = repair(&damaged[..], io::sink(), Limits::default()).unwrap();
    assert_eq!(
        (report.ticks, report.dropped_ticks, report.sound_from),
        (0, 130, Some(3050))
    );
}

#[test]
fn a_start_state_comes_first_and_once() {
    type Call = fn(&mut Recorder<Vec<u8>, bool>) -> Result<(), replay_format::Error>;
    let calls: [Call; 4] = [
        |recorder| recorder.record(&true).map(drop),
        |recorder| recorder.checkpoint(1),
        |recorder| recorder.snapshot(b"state"),
        |recorder| recorder.start_from(0, b"state"),
    ];
    for call in calls {
        let mut recorder = Recorder::new(Vec::new(), &(), TickRate::HZ_60).unwrap();
        assert_eq!(
            recorder.start_from(1 << 63, b"").unwrap_err().kind(),
            ErrorKind::InvalidInput
        );
        call(&mut recorder).unwrap();
        assert_eq!(
            recorder.start_from(5, b"").unwrap_err().kind(),
            ErrorKind::InvalidInput
        );
    }
}

#[test]
fn a_forged_start_block_gives_no_frame_however_the_clip_is_opened() {
    let blocks = split(&busy_clip(&pads(60)));
    for forged in [
        vec![block(5, 0, &[])],
        vec![block(5, 0, &number(1 << 63))],
        vec![block(5, 1, &[0])],
        vec![blocks[1].clone(), blocks[1].clone()],
        vec![block(0x90, 0, &[]), blocks[1].clone()],
    ] {
        let replay = join(&[&blocks[..1], &forged, &blocks[2..]].concat());
        let problem = inspect(&replay[..], Limits::default())
            .unwrap()
            .problem
            .unwrap();
        assert_eq!(problem.kind(), ErrorKind::Damaged);
        for tick in [0, 50, 3050] {
            let mut player = open(&replay);
            drop((player.start(), player.seek(tick)));
            assert_eq!(player.next(), Some(Err(problem.clone())));
        }
    }
}

#[test]
fn the_parts_of_a_bare_replay_rise_and_unknown_ones_are_skipped_or_too_new() {
    let plain = to_bare(&busy_replay(&pads(60))[..], Limits::default()).unwrap();
    let inputs = inspect(&plain[..], Limits::default()).unwrap().input_bytes as usize;
    let (head, inputs) = plain[1..plain.len() - 4].split_at(plain.len() - 5 - inputs);
    let with = |parts: &[u8]| {
        let body = [&[0xB2], head, parts, inputs].concat();
        let bare = [&body[..], &crc(&body).to_le_bytes()].concat();
        play::<Level, Pad>(&bare).map_err(|error| error.kind())
    };
    assert_eq!(with(&[0]), Ok(pads(60)));
    assert_eq!(with(&[0x90, 1, 7, 0]), Ok(pads(60)));
    assert_eq!(with(&[5, 1, 7, 0]), Err(ErrorKind::StartStateNeeded));
    assert_eq!(with(&[6, 1, 7, 0]), Err(ErrorKind::TooNew));
    assert_eq!(with(&[5, 1, 7, 5, 1, 7, 0]), Err(ErrorKind::Damaged));
    assert_eq!(with(&[5, 0xFF, 0xFF, 0xFF, 0x7F]), Err(ErrorKind::Damaged));
}

#[test]
fn limits_count_the_ticks_that_a_clip_holds_and_its_state_as_a_snapshot() {
    let clip = busy_clip(&pads(40));
    let bare = to_bare(&clip[..], Limits::default()).unwrap();
    let limits = |ticks, snapshot_bytes, work| {
        let mut limits = Limits::default();
        (limits.ticks, limits.snapshot_bytes, limits.work) = (ticks, snapshot_bytes, work);
        limits
    };
    for form in [&clip, &bare] {
        let outcome = |limits| {
            let mut player = Player::<_, Level, Pad>::with_limits(&form[..], limits)?;
            player.start()?;
            player.try_for_each(|pad| pad.map(drop))
        };
        assert_eq!(outcome(limits(40, 8, 2000)), Ok(()));
        for (limits, limit) in [
            (limits(39, 8, 2000), Limit::Ticks),
            (limits(40, 7, 2000), Limit::SnapshotBytes),
            (limits(40, 8, 40 * 22), Limit::Work),
        ] {
            assert_eq!(
                outcome(limits).unwrap_err().kind(),
                ErrorKind::LimitExceeded(limit)
            );
        }
    }
    let recorder =
        Recorder::<_, Pad>::with_limits(io::sink(), &(), TickRate::HZ_60, limits(40, 7, 2000));
    assert_eq!(
        recorder.unwrap().start_from(0, &[0; 8]).unwrap_err().kind(),
        ErrorKind::LimitExceeded(Limit::SnapshotBytes)
    );
}

fn last_second() -> ClipRecorder<Pad> {
    ClipRecorder::new(&level(), TickRate::HZ_60, Duration::from_secs(1)).unwrap()
}

#[test]
fn the_last_seconds_can_be_saved_at_every_tick() {
    let (mut recent, mut state, mut states_taken) = (last_second(), 0_u64, 0);
    assert_eq!(
        recent.save(Vec::new()).unwrap_err().kind(),
        ErrorKind::InvalidInput
    );
    recent.checkpoint(state).unwrap();
    for (pad, end) in pads(150).iter().zip(1_u64..) {
        let take_state = || {
            states_taken += 1;
            state.to_le_bytes().to_vec()
        };
        state = step(state, recent.record(pad, take_state).unwrap());
        recent.checkpoint(state).unwrap();
        let first = end.saturating_sub(60) / 15 * 15;
        let hashes = (end - first + 1) as u32;
        assert_eq!(
            run(&recent.save(Vec::new()).unwrap()),
            (first..end, state, hashes)
        );
    }
    assert_eq!(states_taken, 10);
    assert_eq!(
        recent.checkpoint(state + 1).unwrap_err().kind(),
        ErrorKind::InvalidInput
    );
    let clip = recent.save_with(Vec::new(), &SCORE).unwrap();
    assert_eq!(
        inspect(&clip[..], Limits::default()).unwrap().summary_as(),
        Ok(Some(SCORE))
    );

    recent.restart_at(9000);
    recent
        .record(&pads(1)[0], || 5_u64.to_le_bytes().to_vec())
        .unwrap();
    assert_eq!(
        run(&recent.save(Vec::new()).unwrap()),
        (9000..9001, step(5, pads(1)[0]), 0)
    );
}

#[test]
fn memory_does_not_grow_with_the_run() {
    let peak = |ticks| {
        let counted = allocation_counter::measure(|| {
            let mut recent = last_second();
            for tick in 0..ticks {
                recent.checkpoint(tick).unwrap();
                recent.record(&Pad::default(), || vec![0; 10_000]).unwrap();
            }
        });
        counted.bytes_max
    };
    let short = peak(200);
    assert!(peak(20_000) <= short && short < 70_000, "{short}");
}

#[test]
fn a_clip_recorder_outlasts_the_limit_on_ticks_and_its_clips_stay_within_it() {
    let mut limits = Limits::default();
    limits.ticks = 62;
    let new = |seconds| {
        ClipRecorder::with_limits(
            &level(),
            TickRate::HZ_60,
            Duration::from_secs(seconds),
            limits,
        )
    };
    assert_eq!(
        new(2).unwrap_err().kind(),
        ErrorKind::LimitExceeded(Limit::Ticks)
    );
    let mut recent = new(1).unwrap();
    for pad in pads(100) {
        recent.record(&pad, Vec::new).unwrap();
        let info = inspect(&recent.save(Vec::new()).unwrap()[..], limits).unwrap();
        assert_eq!(
            (info.first_tick + info.ticks, info.problem),
            (recent.tick(), None)
        );
    }
}
