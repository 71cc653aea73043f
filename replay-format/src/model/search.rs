//! Finds an axis's new value by asking which of two spans holds it.

use super::coder::Coder;
use super::math::{Prior, hash};
use super::mixer::{Decision, Kind, Mixer};
use super::moves::Ballots;
use super::trend::{Guess, Span};

/// What the prior is worth against votes: all of them, those for values, and those for steps.
const STRENGTH: u64 = 40000;
const VALUE_STRENGTH: u64 = 2000;
const STEP_STRENGTH: u64 = 4000;
/// The share of the votes' shift that goes into the prior, in 16ths.
const TRUST: i32 = 13;
/// From this many halvings on, a decision without votes is a mere detail.
const DETAIL_DEPTH: u32 = 4;

/// The questions that find a value. Each picks its own weights.
#[derive(Clone, Copy)]
enum Question {
    Rest,
    Outward,
    SingleStep,
    StepSize,
    FirstHalving,
    Halving,
    LastHalving,
}

/// The search for one value, mirrored so that it starts from the positive side.
pub(super) struct Search<'a, C> {
    pub(super) coder: &'a mut C,
    pub(super) mixer: &'a mut Mixer,
    pub(super) ballots: &'a mut Ballots,
    pub(super) column: usize,
    pub(super) wanted: i128,
    pub(super) guesses: [Guess; 2],
    /// The magnitude of the axis before this one.
    pub(super) left_size: u64,
    /// The value before the present one.
    pub(super) previous: i128,
    /// The greatest magnitude so far.
    pub(super) peak: i128,
    /// Below 4. Picks weights together with the question.
    pub(super) situation: usize,
    /// Hashes to combine with each question's steps.
    pub(super) contexts: [u64; 4],
}

impl<C: Coder> Search<'_, C> {
    /// Codes which value of `all`, other than `from`, is wanted, and returns it.
    pub(super) fn find(&mut self, from: i128, all: Span) -> i128 {
        // Steps inward pass over rest, which has its own question.
        let outward_steps = all.high - from;
        let inward_steps = from - all.low - i128::from(from != 0);
        if from != 0 {
            let rest = Span { low: 0, high: 0 };
            if outward_steps + inward_steps == 0 || self.ask(Question::Rest, 0, rest, all) {
                return 0;
            }
        }
        let above = Span {
            low: from + 1,
            high: all.high,
        };
        let below = Span {
            low: all.low,
            high: from - 1,
        };
        let outward = inward_steps == 0
            || (outward_steps != 0 && self.ask(Question::Outward, 1, above, below));

        let inward = |steps: i128| from - steps - i128::from(from != 0 && steps >= from);
        let span = |fewest: i128, most: i128| match outward {
            true => Span {
                low: from + fewest,
                high: from + most,
            },
            false => Span {
                low: inward(most),
                high: inward(fewest),
            },
        };
        let node = |fewest: i128, width: i128| hash(outward.into(), [fewest as u64, width as u64]);

        let mut most = if outward { outward_steps } else { inward_steps };
        let mut fewest = 1;
        while 2 * fewest <= most {
            let question = if fewest == 1 {
                Question::SingleStep
            } else {
                Question::StepSize
            };
            let split = 2 * fewest;
            if self.ask(
                question,
                node(fewest, fewest),
                span(fewest, split - 1),
                span(split, most),
            ) {
                most = split - 1;
            } else {
                fewest = split;
            }
        }

        let (mut depth, mut lower) = (0, false);
        while fewest < most {
            let width = 1 << (most - fewest).ilog2();
            let split = fewest + width;
            let (yes, no) = (span(fewest, split - 1), span(split, most));
            lower = if depth >= DETAIL_DEPTH && self.ballots.is_empty() {
                self.ask_detail(
                    hash(self.column as u64, [width as u64, lower.into()]),
                    yes,
                    no,
                )
            } else {
                let question = match (width, depth) {
                    (1, _) => Question::LastHalving,
                    (_, 0) => Question::FirstHalving,
                    _ => Question::Halving,
                };
                self.ask(question, node(fewest, width), yes, no)
            };
            if lower {
                most = split - 1;
            } else {
                fewest = split;
            }
            depth += 1;
        }
        span(fewest, fewest).low
    }

    /// Codes whether the value is in `yes`. `node` names the question by its steps.
    fn ask(&mut self, question: Question, node: u64, yes: Span, no: Span) -> bool {
        let [by_value, by_step] = self.ballots.count(yes);
        let guessed = [self.guesses[0].odds(yes, no), self.guesses[1].odds(yes, no)];
        let smooth = Prior::new(guessed[0]);
        let votes = [by_value[0] + by_step[0], by_value[1] + by_step[1]];
        let prior = Prior::new(smooth.odds + smooth.shift(votes, STRENGTH) * TRUST / 16);

        let seed = self.column as u64;
        let at_node = |index: usize| hash(self.contexts[index], [node]);
        let values = hash(
            seed,
            [
                yes.low as u64,
                yes.high as u64,
                no.low as u64,
                no.high as u64,
            ],
        );
        let returns = [yes, no].map(|span| u64::from(span.contains(self.previous)));
        let is_new = |span: Span| u64::from(span.nearest(0).abs() > self.peak);
        let decision = Decision {
            kind: Kind::Value,
            column: self.column,
            situation: question as usize + 8 * self.situation,
            prior,
            hints: [
                prior.shift(by_value, VALUE_STRENGTH),
                prior.shift(by_step, STEP_STRENGTH),
                guessed[1] - prior.odds,
            ],
            contexts: [
                at_node(0),
                at_node(1),
                at_node(2),
                at_node(3),
                hash(values, [self.left_size]),
                hash(
                    seed,
                    [
                        question as u64,
                        returns[0],
                        returns[1],
                        (yes.low == yes.high).into(),
                    ],
                ),
                hash(0, [is_new(yes), is_new(no)]),
            ],
        };
        let bit = self
            .mixer
            .code(self.coder, yes.contains(self.wanted), decision);
        self.ballots.settle(bit);
        bit
    }

    fn ask_detail(&mut self, context: u64, yes: Span, no: Span) -> bool {
        let decision = Decision {
            kind: Kind::Detail,
            column: self.column,
            situation: 0,
            prior: Prior::new(self.guesses[0].odds(yes, no)),
            hints: [],
            contexts: [context],
        };
        self.mixer
            .code(self.coder, yes.contains(self.wanted), decision)
    }
}
