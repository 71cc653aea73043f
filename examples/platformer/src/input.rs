//! All that a replay needs of the game: one header, and one frame for each tick.

use avatar_schema::Avatar;
use codec_core::BitPack;
use replay_format::{SixKeys, TickRate};

/// The game ticks at this rate however fast it is drawn.
pub const RATE: TickRate = TickRate::HZ_60;

/// The header: what it takes to start the same run again.
#[derive(BitPack, Clone, Debug, PartialEq)]
#[bitpack(version = 1)]
pub struct Setup {
    pub level_seed: u32,
    pub avatar: Avatar,
}

/// The frame: what the player does on one tick.
#[derive(BitPack, Clone, Copy, Debug, Default, PartialEq)]
#[bitpack(version = 1)]
pub struct Input {
    /// `left` and `right` run, `up` glides, `down` dives, `a` jumps and `b` fires.
    pub keys: SixKeys,
    /// The slope of a shot, from 45° down to 45° up. A stick that overshoots is clamped.
    #[quantize(-1.0..=1.0)]
    #[bitpack(clamp)]
    pub aim: f32,
}
