//! A game's types, and seeded runs of it.

use codec_core::BitPack;
use fastrand::Rng;
use replay_format::{Error, Player, Recorder, TickRate};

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
    let mut recorder = Recorder::new(Vec::new(), &level(), TickRate::HZ_60).unwrap();
    recorder.set_flush_interval(Some(20));
    let mut state = 0_u64;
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
    recorder.finish().unwrap()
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
    let mut pads = Vec::new();
    let played = Player::<_, Level, Pad>::new(bytes).and_then(|mut player| {
        assert_eq!(player.header(), &level());
        let played = player
            .by_ref()
            .try_for_each(|pad| pad.map(|pad| pads.push(pad)));
        assert!(player.next().is_none());
        played
    });
    (pads, played.err())
}
