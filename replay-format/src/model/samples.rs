//! Seeded input of many kinds, for the tests. Integers only, so that it is the same everywhere.

use super::Range;

pub(super) const BUTTON: Range = Range { last: 1, zero: 0 };
pub(super) const WIDEST: Range = Range {
    last: u64::MAX,
    zero: 0,
};
const I16: Range = Range {
    last: 65_535,
    zero: 32_768,
};
const STICK: Range = Range {
    last: 254,
    zero: 127,
};
const TICKS: usize = 3_000;

pub(super) struct Sample {
    pub(super) ranges: Vec<Range>,
    pub(super) rows: Vec<Vec<u64>>,
}

/// SplitMix64. A crate's generator could change, and the expected bytes with it.
pub(super) struct Dice(pub(super) u64);

impl Dice {
    pub(super) fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let x = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        x ^ x >> 31
    }

    fn one_in(&mut self, n: u64) -> bool {
        self.roll().is_multiple_of(n)
    }

    fn within(&mut self, reach: i64) -> i64 {
        (self.roll() % (2 * reach as u64 + 1)) as i64 - reach
    }
}

/// Rows from a state that `advance` moves on each tick. The state's first values are the row,
/// measured from rest.
fn simulate(ranges: &[Range], mut advance: impl FnMut(&mut Dice, usize, &mut [i64])) -> Sample {
    let (mut dice, mut state) = (Dice(1), vec![0; ranges.len() + 2]);
    let rows = (0..TICKS).map(|tick| {
        advance(&mut dice, tick, &mut state);
        ranges
            .iter()
            .zip(&state)
            .map(|(range, &x)| range.zero.wrapping_add_signed(x))
            .collect()
    });
    Sample {
        ranges: ranges.to_vec(),
        rows: rows.collect(),
    }
}

/// A stick and two buttons.
fn play(dice: &mut Dice, pad: &mut [i64]) {
    if dice.one_in(30) {
        pad[..2].fill(0);
    } else if dice.one_in(4) {
        for axis in &mut pad[..2] {
            *axis = (*axis + dice.within(20)).clamp(-127, 127);
        }
    }
    for button in &mut pad[2..4] {
        *button ^= i64::from(dice.one_in(if *button == 0 { 40 } else { 8 }));
    }
}

const PAD: [Range; 4] = [STICK, STICK, BUTTON, BUTTON];

pub(super) fn pads(players: usize) -> Sample {
    simulate(&PAD.repeat(players), |dice, _, state| {
        state
            .chunks_exact_mut(PAD.len())
            .for_each(|pad| play(dice, pad));
    })
}

/// The columns of [`pads`] in another order.
pub(super) fn shuffled_pads(players: usize) -> Sample {
    fn shuffle<T: Copy>(items: &[T]) -> Vec<T> {
        (0..items.len())
            .map(|index| items[(index * 7 + 3) % items.len()])
            .collect()
    }
    let Sample { ranges, rows } = pads(players);
    Sample {
        ranges: shuffle(&ranges),
        rows: rows.iter().map(|row| shuffle(row)).collect(),
    }
}

/// A pad whose columns are at rest whenever the first says that it is absent.
pub(super) fn optional_pad() -> Sample {
    simulate(&[&[BUTTON], &PAD[..]].concat(), |dice, _, state| {
        state[0] ^= i64::from(dice.one_in(40));
        if state[0] == 1 {
            play(dice, &mut state[1..])
        } else {
            state.fill(0)
        }
    })
}

pub(super) fn mouse_deltas() -> Sample {
    simulate(&[I16; 2], |dice, _, state| {
        for speed in &mut state[..2] {
            *speed = *speed * 15 / 16 + dice.within(15);
        }
    })
}

pub(super) fn cursor() -> Sample {
    simulate(
        &[Range {
            last: 65_535,
            zero: 0,
        }; 2],
        |dice, _, state| {
            for axis in 0..2 {
                state[2 + axis] += dice.within(3) + (30_000 - state[axis]) / 5_000;
                state[axis] = (state[axis] + state[2 + axis]).clamp(0, 65_535);
            }
        },
    )
}

pub(super) fn wrapping_angle() -> Sample {
    simulate(
        &[Range {
            last: 4_095,
            zero: 0,
        }],
        |dice, _, state| {
            state[0] = (state[0] + 40 + dice.within(3)) % 4_096;
        },
    )
}

/// The bits of an `f32` that wanders over the levels of a stick.
pub(super) fn float_bits() -> Sample {
    simulate(
        &[Range {
            last: u32::MAX.into(),
            zero: 0,
        }],
        |dice, _, state| {
            state[1] = (state[1] + dice.within(3)).clamp(-40, 40);
            state[0] = (state[1] as f32 / 40.0).to_bits().into();
        },
    )
}

pub(super) fn counters() -> Sample {
    simulate(&[WIDEST, WIDEST], |_, tick, state| {
        (state[0], state[1]) = (tick as i64, 1_700_000_000_000 + 16_667 * tick as i64);
    })
}

/// Unordered values, of which only a few are used.
pub(super) fn enums() -> Sample {
    simulate(&[Range { last: 255, zero: 0 }], |dice, _, state| {
        if dice.one_in(4) {
            state[0] = [0, 3, 17, 18, 90, 141, 200, 255][dice.roll() as usize % 8];
        }
    })
}

/// One tick in `period` may bring new input, as when a game runs faster than it polls.
pub(super) fn polled_pad(period: usize) -> Sample {
    simulate(&PAD, |dice, tick, state| {
        if tick % period == 0 {
            play(dice, state);
        }
    })
}

/// The same 300 ticks, over and over.
pub(super) fn looped_pad() -> Sample {
    simulate(&PAD, |dice, tick, state| {
        if tick % 300 == 0 {
            *dice = Dice(1);
            state.fill(0);
        }
        play(dice, state);
    })
}

pub(super) fn noise(ranges: &[Range], ticks: usize) -> Sample {
    let mut dice = Dice(1);
    let mut value = |range: &Range| (u128::from(dice.roll()) % (u128::from(range.last) + 1)) as u64;
    let rows = (0..ticks)
        .map(|_| ranges.iter().map(&mut value).collect())
        .collect();
    Sample {
        ranges: ranges.to_vec(),
        rows,
    }
}
