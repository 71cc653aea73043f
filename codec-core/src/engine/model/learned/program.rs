//! The formulas of one column, joined so that what they have in common is worked out once.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::formula::{Formula, History, Word};

/// A base is held within this, so that a value less its base fits 27 bits.
const MAX_BASE: i32 = 1 << 25;

/// Where a table looks: the first number of its formula, and a hash of the others.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) base: i32,
    pub(super) context: u32,
}

/// Each different number of the formulas has a register, and each that can change has a step.
#[derive(Debug, Default)]
pub(super) struct Program {
    /// The registers before the first run, in which the constants are already set.
    pub(super) registers: Vec<i32>,
    steps: Vec<Step>,
    /// For each formula, the registers of its results.
    results: Vec<Vec<usize>>,
}

#[derive(Debug)]
struct Step {
    word: Word,
    operands: [usize; 2],
    result: usize,
}

impl Program {
    pub(super) fn new<'a>(formulas: impl Iterator<Item = &'a Formula>) -> Self {
        let (mut program, mut known) = (Self::default(), BTreeMap::new());
        for formula in formulas {
            let mut stack = Vec::new();
            for word in &formula.words {
                let mut operands = [0; 2];
                for operand in operands.iter_mut().rev().take(word.operands()) {
                    *operand = stack.pop().unwrap_or_default();
                }
                let register = known.entry((word, operands));
                stack.push(*register.or_insert_with(|| program.add(word, operands)));
            }
            program.results.push(stack);
        }
        program
    }

    /// Returns a new register for the result of `word`.
    fn add(&mut self, word: &Word, operands: [usize; 2]) -> usize {
        let result = self.registers.len();
        if let Word::Number(number) = *word {
            self.registers.push(number);
        } else {
            self.registers.push(0);
            self.steps.push(Step {
                word: word.clone(),
                operands,
                result,
            });
        }
        result
    }

    /// Runs every formula on `history`, in a copy of the program's `registers`.
    #[inline]
    pub(super) fn run(&self, history: &History, registers: &mut [i32]) {
        for step in &self.steps {
            let [a, b] = step.operands;
            registers[step.result] = step.word.apply(history, registers[a], registers[b]);
        }
    }

    /// The numbers that formula number `formula` left in the last run.
    #[inline]
    pub(super) fn results(&self, formula: usize, registers: &[i32]) -> impl Iterator<Item = i32> {
        self.results[formula].iter().map(|&at| registers[at])
    }

    /// Where formula number `formula` pointed in the last run.
    #[inline]
    pub(super) fn spot(&self, formula: usize, registers: &[i32]) -> Spot {
        let mut numbers = self.results(formula, registers);
        let mix = |hash: u32, number: i32| {
            (hash ^ number as u32)
                .wrapping_mul(0x9E37_79B1)
                .rotate_left(15)
        };
        Spot {
            base: numbers.next().unwrap_or(0).clamp(-MAX_BASE, MAX_BASE),
            context: numbers.fold(1, mix),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shared_steps_run_once_and_give_each_formula_its_own_results() {
        let texts = [
            "1 -1 at 1 -2 at -",
            "1 -2 at 1 -1 at - 1 -1 at 7",
            "",
            "1 count pick:4,3,2,8 1 count pick:4,3,2,6 1 sum",
        ];
        let words = texts.map(|text| Vec::from_iter(text.split_whitespace()));
        let formulas = words.map(|words| Formula::parse(&words).unwrap());
        let program = Program::new(formulas.iter());
        assert_eq!(program.steps.len(), 8);

        let (mut history, mut registers) = (History::new(2), program.registers.clone());
        for value in [5, 7, 10] {
            history.push(1, value);
            program.run(&history, &mut registers);
        }
        let results = [0, 1, 2, 3].map(|at| Vec::from_iter(program.results(at, &registers)));
        assert_eq!(results, [&[3][..], &[-3, 10, 7], &[], &[8, 6, 22]]);
    }
}
