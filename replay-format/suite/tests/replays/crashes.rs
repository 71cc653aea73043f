//! Cut and damaged replays, and recorders that die.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::{env, fs};

use replay_format::{
    ErrorKind, Limits, Player, Recorder, SixKeys, TickRate, inspect, keypress, repair, to_bare,
};
use test_support::forged::{START, join_raw, split};

use crate::samples::{
    Level, Pad, SCORE, busy_clip, busy_replay, follow_prefix, level, pads, play_prefix, record,
    step,
};

/// A plain replay, and a clip with a summary.
fn both_kinds(pads: &[Pad]) -> [Vec<u8>; 2] {
    [busy_replay(pads), busy_clip(pads)]
}

/// Checks that `replay` gives a prefix of `all` and then an error, the same from every reader.
fn prefix_and_error(replay: &[u8], all: &[Pad]) -> (usize, ErrorKind) {
    let (played, error) = play_prefix(replay);
    let error = error.expect("it was called complete");
    assert!(all.starts_with(&played));
    let (followed, live_error) = follow_prefix(replay);
    assert_eq!(followed, played);
    // A live player does not wait to see whether anything follows the last block.
    if live_error.is_some() || !error.to_string().contains("more data follows") {
        assert_eq!(live_error.as_ref(), Some(&error));
    }
    assert_eq!(to_bare(replay, Limits::default()).as_ref(), Err(&error));
    let mut repaired = Vec::new();
    match (
        inspect(replay, Limits::default()),
        repair(replay, &mut repaired, Limits::default()),
    ) {
        (Ok(info), Ok(report)) => {
            let kept = inspect(&repaired[..], Limits::default()).unwrap();
            assert_eq!(
                (kept.first_tick, &kept.summary),
                (info.first_tick, &info.summary)
            );
            if let Some(score) = kept.summary_as().unwrap() {
                assert_eq!((SCORE, played.len()), (score, all.len()));
            }
            assert_eq!(
                (info.ticks, info.file_bytes),
                (played.len() as u64, replay.len() as u64)
            );
            assert_eq!(
                [info.problem, report.problem],
                [Some(error.clone()), Some(error.clone())]
            );
            assert_eq!(play_prefix(&repaired), (played.clone(), None));
        }
        (info, report) => {
            assert_eq!(
                info.map_or_else(Some, |info| info.problem),
                Some(error.clone())
            );
            assert_eq!(report, Err(error.clone()));
        }
    }
    (played.len(), error.kind())
}

#[test]
fn a_replay_cut_at_any_byte_gives_the_ticks_of_its_whole_blocks() {
    let all = pads(130);
    for replay in both_kinds(&all) {
        let (mut end, mut ticks) = (START.len(), 0);
        let mut expected = vec![0; end];
        for block in split(&replay) {
            end += block.raw.len();
            expected.resize(end, ticks);
            ticks += block.ticks as usize;
        }
        for len in 1..replay.len() {
            assert_eq!(
                prefix_and_error(&replay[..len], &all),
                (expected[len], ErrorKind::Unfinished)
            );
        }
    }
}

#[test]
fn a_replay_with_any_bit_flipped_gives_the_ticks_before_it_and_is_called_damaged() {
    let all = pads(55);
    for replay in both_kinds(&all) {
        let ticks_before = |at: usize| play_prefix(&replay[..at]).0.len();
        let mut undetermined = 0;
        for bit in 0..replay.len() * 8 {
            let mut flipped = replay.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            let (ticks, kind) = prefix_and_error(&flipped, &all);
            assert_eq!(ticks, ticks_before(bit / 8));
            undetermined += usize::from(bit >= START.len() * 8 && kind != ErrorKind::Damaged);
        }
        // A flip that lengthens a number in a heading passes its 8-bit check once in 256.
        assert!(undetermined <= 1, "{undetermined}");
    }
}

#[test]
fn a_block_that_is_dropped_repeated_or_moved_is_noticed() {
    // With idle frames, neighbouring blocks can have the same payload.
    for all in [pads(130), vec![Pad::default(); 130]] {
        for blocks in both_kinds(&all).map(|replay| split(&replay)) {
            for at in 0..blocks.len() {
                let before =
                    |end: usize| blocks[..end].iter().map(|block| block.ticks as usize).sum();
                let is_last = at + 1 == blocks.len();
                let dropped = join_raw(&[&blocks[..at], &blocks[at + 1..]].concat());
                let kind = if is_last {
                    ErrorKind::Unfinished
                } else {
                    ErrorKind::Damaged
                };
                assert_eq!(prefix_and_error(&dropped, &all), (before(at), kind));

                let repeated = join_raw(&[&blocks[..=at], &blocks[at..]].concat());
                assert_eq!(
                    prefix_and_error(&repeated, &all),
                    (before(at + 1), ErrorKind::Damaged)
                );

                if !is_last {
                    let mut moved = blocks.clone();
                    moved.swap(at, at + 1);
                    assert_eq!(
                        prefix_and_error(&join_raw(&moved), &all),
                        (before(at), ErrorKind::Damaged)
                    );
                }
            }
        }
    }
}

#[test]
fn a_bare_replay_that_is_cut_or_flipped_gives_no_tick() {
    for replay in both_kinds(&pads(70)) {
        let bare = to_bare(&replay[..], Limits::default()).unwrap();
        for at in 0..bare.len() {
            assert_eq!(prefix_and_error(&bare[..at], &[]).0, 0);
            for bit in 0..8 {
                let mut flipped = bare.clone();
                flipped[at] ^= 1 << bit;
                assert_eq!(prefix_and_error(&flipped, &[]).0, 0);
            }
        }
    }
}

#[test]
fn repair_keeps_hashes_and_snapshots_and_drops_the_cost_of_flushing() {
    let replay = busy_replay(&pads(130));
    let mut repaired = Vec::new();
    let report = repair(
        &replay[..replay.len() - 3],
        &mut repaired,
        Limits::default(),
    )
    .unwrap();
    assert_eq!(report.ticks, 120);
    let kinds: Vec<u8> = split(&repaired).iter().map(|block| block.kind).collect();
    assert_eq!(kinds, [1, 0x81, 2, 4, 0x81, 2, 4, 0x81, 3]);

    let mut player = Player::<_, Level, Pad>::new(io::Cursor::new(repaired)).unwrap();
    let resume = player.seek(70).unwrap();
    let mut state = u64::from_le_bytes(resume.snapshot.unwrap().try_into().unwrap());
    let mut compared = 0;
    while let Some(pad) = player.next() {
        state = step(state, pad.unwrap());
        compared += u32::from(player.verify(|| state).unwrap());
    }
    assert_eq!(compared, [60, 75, 90, 105, 120].len() as u32);
}

/// Takes `room` bytes, and counts its writes.
#[derive(Debug)]
struct Disk {
    bytes: Vec<u8>,
    room: usize,
    writes: usize,
}

impl Write for Disk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken = bytes.len().min(self.room - self.bytes.len());
        self.bytes.extend(&bytes[..taken]);
        self.writes += 1;
        Some(taken)
            .filter(|&taken| taken > 0)
            .ok_or(io::ErrorKind::StorageFull.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_write_error_reaches_the_caller_and_stops_the_recording() {
    let (all, mut disk) = (
        pads(2000),
        Disk {
            bytes: Vec::new(),
            room: 150,
            writes: 0,
        },
    );
    let mut recorder = Recorder::new(&mut disk, &level(), TickRate::HZ_60).unwrap();
    recorder.set_flush_interval(Some(50));
    let error = all
        .iter()
        .find_map(|pad| recorder.record(pad).err())
        .unwrap();
    assert_eq!(error.kind(), ErrorKind::Io(io::ErrorKind::StorageFull));
    let failed_at = recorder.tick() as usize;
    assert_eq!(recorder.record(&all[0]), Err(error.clone()));
    assert_eq!(recorder.finish().err(), Some(error));
    assert_eq!(
        prefix_and_error(&disk.bytes, &all),
        (failed_at - 50, ErrorKind::Unfinished)
    );
}

/// Interrupts two of every three writes and flushes, as signals can.
#[derive(Debug, Default)]
struct Signalled {
    bytes: Vec<u8>,
    calls: usize,
}

impl Signalled {
    fn call(&mut self) -> io::Result<()> {
        self.calls += 1;
        match self.calls % 3 {
            0 => Ok(()),
            _ => Err(io::ErrorKind::Interrupted.into()),
        }
    }
}

impl Write for Signalled {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.call()?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.call()
    }
}

#[test]
fn an_interrupted_write_or_flush_is_tried_again() {
    let mut recorder = Recorder::new(Signalled::default(), &level(), TickRate::HZ_60).unwrap();
    for pad in pads(1300) {
        recorder.record(&pad).unwrap();
    }
    let written = recorder.finish().unwrap().bytes;
    assert_eq!(written, record(&level(), &pads(1300)));

    let mut keys = keypress::Writer::new(Signalled::default(), keypress::Format::CSV);
    keys.write(SixKeys::default()).unwrap();
    keys.finish().unwrap();
}

#[test]
fn a_recorder_writes_once_an_interval_and_once_more_when_it_is_dropped() {
    let (all, mut disk) = (
        pads(1900),
        Disk {
            bytes: Vec::new(),
            room: 9999,
            writes: 0,
        },
    );
    let mut recorder = Recorder::new(&mut disk, &level(), TickRate::HZ_60).unwrap();
    all.iter().for_each(|pad| drop(recorder.record(pad)));
    drop(recorder);
    let ticks: Vec<u64> = split(&disk.bytes).iter().map(|block| block.ticks).collect();
    assert_eq!((ticks, disk.writes), (vec![0, 600, 600, 600, 100], 5));
    assert_eq!(
        prefix_and_error(&disk.bytes, &all),
        (1900, ErrorKind::Unfinished)
    );
}

/// The test runs itself as the game, which records 1,234 ticks and then waits to be killed.
#[test]
fn a_killed_recorder_loses_at_most_one_interval() {
    let all = pads(1234);
    if let Some(path) = env::var_os("KILLED_RECORDER_FILE") {
        let mut recorder =
            Recorder::new(fs::File::create(path).unwrap(), &level(), TickRate::HZ_60).unwrap();
        recorder.set_flush_interval(Some(100));
        all.iter().for_each(|pad| drop(recorder.record(pad)));
        eprintln!("recorded");
        io::stdin().read_line(&mut String::new()).unwrap();
        unreachable!("the parent keeps standard input open until it has killed this process");
    }
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("killed.replay");
    let mut game = Command::new(env::current_exe().unwrap())
        .args([
            "--exact",
            "crashes::a_killed_recorder_loses_at_most_one_interval",
            "--nocapture",
        ])
        .env("KILLED_RECORDER_FILE", &path)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let said = BufReader::new(game.stderr.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    game.kill().unwrap();
    game.wait().unwrap();
    assert_eq!(said, "recorded");
    assert_eq!(
        prefix_and_error(&fs::read(path).unwrap(), &all),
        (1200, ErrorKind::Unfinished)
    );
}
