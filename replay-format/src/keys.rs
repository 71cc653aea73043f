//! A ready-made frame of six keys, and what playback derives from up and down.

use codec_core::BitPack;

/// The frame of a game with six keys, each down (`true`) or up.
#[derive(BitPack, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SixKeys {
    /// The first key.
    pub up: bool,
    /// The second key.
    pub down: bool,
    /// The third key.
    pub left: bool,
    /// The fourth key.
    pub right: bool,
    /// The fifth key, such as jump.
    pub a: bool,
    /// The sixth key, such as fire.
    pub b: bool,
}

impl From<[bool; 6]> for SixKeys {
    fn from([up, down, left, right, a, b]: [bool; 6]) -> Self {
        Self {
            up,
            down,
            left,
            right,
            a,
            b,
        }
    }
}

impl From<SixKeys> for [bool; 6] {
    fn from(keys: SixKeys) -> Self {
        [keys.up, keys.down, keys.left, keys.right, keys.a, keys.b]
    }
}

/// What a key is doing. A replay stores only up or down, and this follows from those.
///
/// It depends on earlier ticks, so it is part of the game's state: keep it in snapshots.
///
/// ```
/// use replay_format::KeyState::{self, AtRest, Held, JustPressed, JustReleased};
///
/// let mut jump = KeyState::default();
/// let states = [true, true, true, false, false].map(|down| jump.update(down));
/// assert_eq!(states, [JustPressed, Held(2), Held(3), JustReleased, AtRest]);
/// ```
#[derive(BitPack, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum KeyState {
    /// Up, as on the tick before.
    #[default]
    AtRest,
    /// Down for its first tick.
    JustPressed,
    /// Down for this many ticks, counting this one, so 2 or more.
    Held(u32),
    /// Up for its first tick.
    JustReleased,
}

impl KeyState {
    /// Moves on by one tick, on which the key is `down` or not, and returns the new state.
    pub fn update(&mut self, down: bool) -> Self {
        *self = match (self.ticks_down(), down) {
            (0, false) => Self::AtRest,
            (0, true) => Self::JustPressed,
            (ticks, true) => Self::Held(ticks.saturating_add(1)),
            (_, false) => Self::JustReleased,
        };
        *self
    }

    /// Whether the key is down.
    #[must_use]
    pub const fn is_down(self) -> bool {
        self.ticks_down() > 0
    }

    /// For how many ticks the key has been down, counting this one: 0 if it is up.
    #[must_use]
    pub const fn ticks_down(self) -> u32 {
        match self {
            Self::AtRest | Self::JustReleased => 0,
            Self::JustPressed => 1,
            Self::Held(ticks) => ticks,
        }
    }
}

/// The [`KeyState`] of each of [`SixKeys`].
#[derive(BitPack, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SixKeyStates {
    /// The first key.
    pub up: KeyState,
    /// The second key.
    pub down: KeyState,
    /// The third key.
    pub left: KeyState,
    /// The fourth key.
    pub right: KeyState,
    /// The fifth key.
    pub a: KeyState,
    /// The sixth key.
    pub b: KeyState,
}

impl SixKeyStates {
    /// Moves every key on by one tick.
    pub fn update(&mut self, keys: SixKeys) {
        let Self {
            up,
            down,
            left,
            right,
            a,
            b,
        } = self;
        for (state, is_down) in [up, down, left, right, a, b]
            .into_iter()
            .zip(<[bool; 6]>::from(keys))
        {
            state.update(is_down);
        }
    }
}
