//! A game's types, and seeded runs of it.

use std::io::{self, Read};

use codec_core::BitPack;
use fastrand::Rng;
use replay_format::{Error, ErrorKind, Limits, Live, Player, Recorder, TickRate};

#[derive(BitPack, Clone, Debug, PartialEq)]
#[bitpack(version = 1)]
pub struct Level {
    pub seed: u32,
    #[bitpack(max_len = 20)]
    pub name: String,
}

#[derive(BitPack, Clone, Copy, Debug, Default, PartialEq)]
pub struct Pad {
    pub jump: bool,
    pub fire: bool,
    #[range(-7..=7)]
    pub steer: i8,
}

#[derive(BitPack, Clone, Copy, Debug, PartialEq)]
pub struct Score {
    #[range(0..=99_999)]
    pub points: u32,
    pub has_won: bool,
}

pub const SCORE: Score = Score {
    points: 4200,
    has_won: true,
};

/// Where `busy_clip` starts.
pub const CLIP_TICK: u64 = 3000;
pub const CLIP_STATE: u64 = 0xC11F;

pub fn level() -> Level {
    Level {
        seed: 77,
        name: "Docks".into(),
    }
}

pub fn pads(ticks: usize) -> Vec<Pad> {
    let (mut rng, mut pad) = (Rng::with_seed(1), Pad::default());
    let next = |_| {
        match rng.u8(..8) {
            0 => pad.jump ^= true,
            1 => pad.fire ^= true,
            2 => pad.steer = rng.i8(-7..=7),
            _ => {}
        }
        pad
    };
    (0..ticks).map(next).collect()
}

/// The game: its state after one more frame.
pub fn step(state: u64, pad: Pad) -> u64 {
    let input = u64::from(pad.jump) + 2 * u64::from(pad.fire) + 4 * (pad.steer + 7) as u64;
    (state ^ input)
        .wrapping_mul(0x100_0000_01B3)
        .rotate_left(17)
        + 1
}

/// A replay with a block every 20 ticks, a hash every 15 and a snapshot every 50, from tick 50 on.
pub fn busy_replay(pads: &[Pad]) -> Vec<u8> {
    let recorder = Recorder::new(Vec::new(), &level(), TickRate::HZ_60).unwrap();
    record_busily(recorder, 0, pads).finish().unwrap()
}

/// `busy_replay` with a start state and a summary.
pub fn busy_clip(pads: &[Pad]) -> Vec<u8> {
    let mut recorder = Recorder::new(Vec::new(), &level(), TickRate::HZ_60).unwrap();
    recorder
        .start_from(CLIP_TICK, &CLIP_STATE.to_le_bytes())
        .unwrap();
    record_busily(recorder, CLIP_STATE, pads)
        .finish_with(&SCORE)
        .unwrap()
}

pub fn state_of(snapshot: Option<Vec<u8>>) -> u64 {
    snapshot.map_or(0, |bytes| u64::from_le_bytes(bytes.try_into().unwrap()))
}

fn record_busily(
    mut recorder: Recorder<Vec<u8>, Pad>,
    mut state: u64,
    pads: &[Pad],
) -> Recorder<Vec<u8>, Pad> {
    recorder.set_flush_interval(Some(20));
    for tick in 0..=pads.len() {
        if tick % 50 == 0 && tick > 0 {
            recorder.snapshot(&state.to_le_bytes()).unwrap();
        }
        if tick % 15 == 0 {
            recorder.checkpoint(state).unwrap();
        }
        if let Some(pad) = pads.get(tick) {
            state = step(state, recorder.record(pad).unwrap());
        }
    }
    recorder
}

pub fn record<H: BitPack, F: BitPack>(header: &H, frames: &[F]) -> Vec<u8> {
    let mut recorder = Recorder::new(Vec::new(), header, TickRate::HZ_60).unwrap();
    frames
        .iter()
        .for_each(|frame| drop(recorder.record(frame).unwrap()));
    recorder.finish().unwrap()
}

pub fn play<H: BitPack, F: BitPack>(bytes: &[u8]) -> Result<Vec<F>, Error> {
    Player::<_, H, F>::new(bytes)?.collect()
}

/// The frames before the first error, and that error.
pub fn play_prefix(bytes: &[u8]) -> (Vec<Pad>, Option<Error>) {
    prefix(Player::new(bytes))
}

/// `play_prefix` for a live viewer who gets the bytes three at a time.
pub fn follow_prefix(bytes: &[u8]) -> (Vec<Pad>, Option<Error>) {
    let mut live = Live::stream(Trickle::new(bytes, 3), Limits::default());
    prefix(
        std::iter::repeat_with(|| live.player())
            .find_map(Result::transpose)
            .unwrap(),
    )
}

fn prefix(player: Result<Player<impl Read, Level, Pad>, Error>) -> (Vec<Pad>, Option<Error>) {
    let mut pads = Vec::new();
    let played = player.and_then(|mut player| {
        assert_eq!(player.header(), &level());
        loop {
            match player.next() {
                Some(Ok(pad)) => pads.push(pad),
                Some(Err(error)) if error.kind() == ErrorKind::StartStateNeeded => {
                    let start = player.start()?;
                    assert_eq!(
                        (start.tick, state_of(start.snapshot)),
                        (CLIP_TICK, CLIP_STATE)
                    );
                }
                Some(Err(error)) => {
                    assert!(player.next().is_none());
                    return Err(error);
                }
                None if player.is_waiting() => {}
                None => return Ok(()),
            }
        }
    });
    (pads, played.err())
}

/// A socket that would block before each piece, and closes after the last.
pub struct Trickle<'a> {
    bytes: &'a [u8],
    piece: usize,
    has_blocked: bool,
}

impl<'a> Trickle<'a> {
    pub fn new(bytes: &'a [u8], piece: usize) -> Self {
        Self {
            bytes,
            piece,
            has_blocked: false,
        }
    }
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !std::mem::replace(&mut self.has_blocked, true) {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        let read = (&mut self.bytes).take(self.piece as u64).read(buffer)?;
        self.has_blocked = read == 0;
        Ok(read)
    }
}
