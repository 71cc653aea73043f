//! Following a replay that is still being written.

use std::cell::Cell;
use std::io::{self, Cursor, Read, Seek, SeekFrom};

use replay_format::{ErrorKind, Limit, Limits, Live, Player, Recorder, TickRate, to_bare};
use test_support::forged::{START, heading, split};

use crate::samples::{
    CLIP_STATE, Level, Pad, SCORE, Trickle, busy_clip, busy_replay, follow_prefix, level, pads,
    record, state_of, step,
};

/// A file of which only the first `len` bytes have been written yet.
#[derive(Default)]
struct Growing {
    bytes: Vec<u8>,
    len: Cell<usize>,
    position: Cell<u64>,
    bytes_read: Cell<usize>,
}

impl Growing {
    fn new(bytes: Vec<u8>) -> Self {
        Self {
            bytes,
            ..Self::default()
        }
    }

    fn grow(&self, bytes: usize) {
        self.len.set(self.bytes.len().min(self.len.get() + bytes));
    }

    fn with_cursor<T>(&self, call: impl FnOnce(&mut Cursor<&[u8]>) -> T) -> T {
        let mut cursor = Cursor::new(&self.bytes[..self.len.get()]);
        cursor.set_position(self.position.get());
        let result = call(&mut cursor);
        self.position.set(cursor.position());
        result
    }

    /// Grows by `piece` until a player can be had.
    fn player(&self, piece: usize) -> Player<&Self, Level, Pad> {
        let mut live = Live::file(self, Limits::default());
        loop {
            match live.player().unwrap() {
                Some(player) => return player,
                None => self.grow(piece),
            }
        }
    }
}

impl Read for &Growing {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.with_cursor(|cursor| cursor.read(buffer))?;
        self.bytes_read.set(self.bytes_read.get() + read);
        Ok(read)
    }
}

impl Seek for &Growing {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.with_cursor(|cursor| cursor.seek(to))
    }
}

#[test]
fn a_file_that_grows_by_single_bytes_plays_each_block_as_soon_as_it_is_whole() {
    for replay in [busy_replay(&pads(130)), busy_clip(&pads(130))] {
        let mut ticks_at = vec![0; START.len()];
        let mut ticks = 0;
        for block in split(&replay) {
            ticks_at.resize(ticks_at.len() + block.raw.len(), ticks);
            ticks += block.ticks;
        }
        ticks_at.push(ticks);

        let file = Growing::new(replay);
        let mut player = file.player(1);
        let start = player.start().unwrap();
        let mut played = Vec::new();
        loop {
            let end = start.tick + ticks_at[file.len.get()];
            assert_eq!(player.tick_range(), Ok(start.tick..end));
            played.extend(player.by_ref().map(Result::unwrap));
            assert_eq!(player.tick(), end);
            assert_eq!(player.is_waiting(), file.len.get() < file.bytes.len());
            if !player.is_waiting() {
                break;
            }
            file.grow(1);
        }
        assert_eq!(played, pads(130));
    }
}

/// The ticks at which a game whose every hash is wrong is told so. `verifies_again` says whether the
/// game calls `verify` before each attempt at a frame, or only once for each tick.
fn desyncs(piece: usize, verifies_again: bool) -> Vec<u64> {
    let file = Growing::new(busy_replay(&pads(120)));
    let (mut player, mut errors, mut is_new_tick) = (file.player(piece), Vec::new(), true);
    loop {
        if std::mem::take(&mut is_new_tick) || verifies_again {
            errors.extend(player.verify(|| 1).err());
        }
        // The worst moment for bytes to arrive is between the two calls.
        file.grow(if player.is_waiting() { piece } else { 0 });
        match player.next() {
            Some(Ok(_)) => is_new_tick = true,
            Some(Err(error)) => errors.push(error),
            None if player.is_waiting() => {}
            None => break,
        }
    }
    let tick = |error: &replay_format::Error| match error.kind() {
        ErrorKind::Desync { first_bad, .. } => first_bad,
        _ => panic!("{error}"),
    };
    let mut ticks = Vec::from_iter(errors.iter().map(tick));
    ticks.dedup();
    ticks
}

#[test]
fn no_hash_is_skipped_whenever_it_arrives() {
    for piece in [1, 2, 7, 20, 64, 9999] {
        for verifies_again in [false, true] {
            assert_eq!(
                desyncs(piece, verifies_again),
                [0, 15, 30, 45, 60, 75, 90, 105, 120]
            );
        }
    }
}

#[test]
fn a_socket_gives_the_start_state_the_frames_and_the_summary() {
    let clip = busy_clip(&pads(130));
    for piece in [1, 5, 100] {
        let mut live = Live::stream(Trickle::new(&clip, piece), Limits::default());
        let mut player = std::iter::repeat_with(|| live.player::<Level, Pad>().unwrap())
            .find_map(|player| player)
            .unwrap();
        assert_eq!(
            live.player::<Level, Pad>().unwrap_err().kind(),
            ErrorKind::InvalidInput
        );
        let mut state = state_of(player.start().unwrap().snapshot);
        loop {
            player.verify(|| state).unwrap();
            match player.next() {
                Some(pad) => state = step(state, pad.unwrap()),
                None if player.is_waiting() => {}
                None => break,
            }
        }
        assert_eq!(state, pads(130).into_iter().fold(CLIP_STATE, step));
        assert_eq!(player.summary_as(), Ok(Some(SCORE)));
    }
    let bare = to_bare(&clip[..], Limits::default()).unwrap();
    assert_eq!(follow_prefix(&bare), (pads(130), None));
}

#[test]
fn a_live_player_seeks_within_what_has_arrived() {
    let (all, replay) = (pads(130), busy_replay(&pads(130)));
    let file = Growing::new(replay);
    file.grow(file.bytes.len() - 3);
    let mut player = file.player(1);
    assert_eq!(player.by_ref().count(), 120);
    assert_eq!(
        player.seek(121).unwrap_err().kind(),
        ErrorKind::InvalidInput
    );
    assert_eq!(player.seek(70).unwrap().tick, 50);
    assert_eq!(
        player.by_ref().collect::<Result<Vec<_>, _>>().unwrap(),
        all[50..120]
    );
    file.grow(3);
    assert_eq!(player.collect::<Result<Vec<_>, _>>().unwrap(), all[120..]);
}

#[test]
fn a_large_block_that_arrives_slowly_is_not_read_again_and_again() {
    let mut recorder = Recorder::new(Vec::new(), &level(), TickRate::HZ_60).unwrap();
    recorder.record(&Pad::default()).unwrap();
    recorder.snapshot(&vec![7; 4 << 20]).unwrap();
    let file = Growing::new(recorder.finish().unwrap());
    let mut player = file.player(16 << 10);
    while player.next().is_some() || player.is_waiting() {
        assert_eq!(player.tick_range(), Ok(0..1));
        file.grow(16 << 10);
    }
    assert!(
        file.bytes_read.get() < 2 * file.bytes.len(),
        "{:?}",
        file.bytes_read
    );
}

#[test]
fn a_block_over_a_limit_is_refused_without_waiting_for_it() {
    let head = &split(&busy_replay(&[]))[0].raw;
    let file = Growing::new([START, head, &heading(5, 0, 1 << 40)].concat());
    let error = file.player(1).start().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LimitExceeded(Limit::SnapshotBytes));
}

#[test]
fn an_ordinary_player_does_not_wait() {
    let replay = busy_replay(&pads(130));
    let mut reader = Trickle::new(&replay, 150);
    reader.read(&mut []).unwrap_err();
    let mut player = Player::<_, Level, Pad>::new(reader).unwrap();
    let error = player.find_map(Result::err).unwrap();
    assert_eq!(error.kind(), ErrorKind::Io(io::ErrorKind::WouldBlock));
    assert_eq!((player.next(), player.is_waiting()), (None, false));
}

#[test]
fn a_player_knows_its_length_and_its_hashes_without_losing_its_place() {
    let (all, replay) = (pads(130), busy_replay(&pads(130)));
    for (len, end) in [(replay.len(), 130), (replay.len() - 1, 120)] {
        let mut player = Player::<_, Level, Pad>::new(Cursor::new(&replay[..len])).unwrap();
        let mut state = 0;
        for (tick, &pad) in all[..120].iter().enumerate() {
            assert_eq!(player.tick_range(), Ok(0..end));
            assert_eq!(player.stored_hash(), (tick % 15 == 0).then_some(state));
            assert_eq!(player.next(), Some(Ok(pad)));
            state = step(state, pad);
        }
    }
}

#[test]
fn other_types_can_be_tried_after_the_wrong_ones() {
    let replay = record(&level(), &pads(50));
    let bare = to_bare(&replay[..], Limits::default()).unwrap();
    for form in [replay, bare] {
        let mut live = Live::stream(&form[..], Limits::default());
        let wrong = [
            live.player::<Level, bool>().unwrap_err().kind(),
            live.player::<(), Pad>().unwrap_err().kind(),
        ];
        assert_eq!(wrong, [ErrorKind::WrongType; 2]);
        let player = live.player::<Level, Pad>().unwrap().unwrap();
        assert_eq!(player.collect::<Result<_, _>>(), Ok(pads(50)));
    }
}

#[test]
fn asking_again_gives_the_same_error() {
    let replay = record(&level(), &pads(50));
    let bare = to_bare(&replay[..], Limits::default()).unwrap();
    let (mut narrow, mut idle) = (Limits::default(), Limits::default());
    (narrow.columns, idle.work) = (1, 500);
    for (form, limits, limit) in [
        (&replay, narrow, Limit::Columns),
        (&bare, narrow, Limit::Columns),
        (&bare, idle, Limit::Work),
    ] {
        let mut live = Live::stream(&form[..], limits);
        let errors = [(); 3].map(|()| live.player::<Level, Pad>().unwrap_err().kind());
        assert_eq!(errors, [ErrorKind::LimitExceeded(limit); 3]);
    }
}
