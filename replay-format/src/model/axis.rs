//! Gathers what is known about an axis that has changed, and codes its new value.

use super::coder::Coder;
use super::column::Column;
use super::math::{hash, signed_bucket};
use super::mixer::Mixer;
use super::moves::{Ballots, Circumstances, Move, Moves};
use super::search::Search;
use super::tick::Tick;
use super::trend::{Span, Trend};

/// What has been learned about one axis's values.
pub(super) struct Axis {
    moves: Moves,
    /// That it keeps its speed, and that it keeps its acceleration.
    trends: [Trend; 2],
}

impl Axis {
    pub(super) fn new(remembered_moves: usize) -> Self {
        Self {
            moves: Moves::new(remembered_moves),
            trends: Default::default(),
        }
    }

    /// Codes `wanted` as the new value of `column`, and returns it.
    pub(super) fn code(
        &mut self,
        coder: &mut impl Coder,
        mixer: &mut Mixer,
        ballots: &mut Ballots,
        column: &Column,
        tick: &Tick,
        wanted: i128,
    ) -> i128 {
        let (motion, left) = (column.motion, tick.left);
        let side = motion.side();
        let from = motion.value * side;
        let ends = [0, column.range.last].map(|end| column.range.offset(end) * side);
        let all = Span {
            low: ends[0].min(ends[1]),
            high: ends[0].max(ends[1]),
        };

        let circumstances = Circumstances::new(column, left, tick.right, tick.signs());
        self.moves.poll(circumstances, from, all, ballots);

        let speed = column.speed() * side;
        let acceleration = if speed == 0 {
            0
        } else {
            speed - motion.step_before * side
        };
        let guesses = [
            self.trends[0].guess(all.nearest(from + speed), speed),
            self.trends[1].guess(all.nearest(from + speed + acceleration), 0),
        ];

        let seed = column.index as u64;
        let mut search = Search {
            coder,
            mixer,
            ballots,
            column: column.index,
            wanted: wanted * side,
            guesses,
            left_size: left.size as u64,
            previous: (motion.value - motion.step) * side,
            peak: motion.peak,
            situation: usize::from(from == 0) + 2 * usize::from(left.speed != 0),
            contexts: [
                seed,
                hash(seed, [tick.values()]),
                hash(seed, [from, left.size, left.speed].map(signed_bucket)),
                hash(
                    seed,
                    [tick.nearby.into(), side as u64, u64::from(from == 0)],
                ),
            ],
        };
        let to = search.find(from, all);

        for (trend, guess) in self.trends.iter_mut().zip(guesses) {
            trend.learn(guess, to);
        }
        self.moves.remember(circumstances, Move { from, to });
        to * side
    }
}
