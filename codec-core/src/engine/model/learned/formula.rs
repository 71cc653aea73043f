//! Formulas: small stack programs that read numbers from the values so far.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// What a formula reads where there is no value.
const MISSING: i32 = -1;
/// The most words in a formula, which bounds the work for one value.
pub const MAX_WORDS: usize = 64;

/// The values of one code or sample so far, by column.
pub struct History {
    columns: Vec<Column>,
}

#[derive(Clone, Default)]
struct Column {
    values: Vec<i32>,
    sum: i32,
}

impl History {
    /// A history of `columns` empty columns.
    pub fn new(columns: usize) -> Self {
        Self {
            columns: alloc::vec![Column::default(); columns],
        }
    }

    /// Appends `value` to `column`.
    #[inline]
    pub fn push(&mut self, column: usize, value: i32) {
        let column = &mut self.columns[column];
        column.values.push(value);
        column.sum = column.sum.wrapping_add(value);
    }

    /// Empties every column, and keeps its memory.
    pub(super) fn clear(&mut self) {
        for column in &mut self.columns {
            column.values.clear();
            column.sum = 0;
        }
    }

    /// A negative `index` counts back from the end.
    #[inline]
    fn at(&self, column: i32, index: i32) -> Option<i32> {
        let values = &self.columns.get(column as usize)?.values;
        let start = if index < 0 { values.len() } else { 0 };
        values.get(start.wrapping_add(index as usize)).copied()
    }
}

/// A program that leaves some numbers on a stack.
#[derive(Clone, Debug)]
pub struct Formula {
    pub(super) words: Vec<Word>,
    results: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub(super) enum Word {
    Number(i32),
    Pick(Vec<i32>),
    Count,
    Sum,
    At,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
}

impl Formula {
    /// Reads the words of a formula, or says what is wrong with them.
    pub fn parse(text: &[&str]) -> Result<Self, String> {
        if text.len() > MAX_WORDS {
            return Err(format!("a formula has at most {MAX_WORDS} words"));
        }
        let (mut words, mut results) = (Vec::new(), 0usize);
        for &text in text {
            let word =
                Word::parse(text).ok_or_else(|| format!("{text:?} is no word of a formula"))?;
            let left = results.checked_sub(word.operands());
            results = 1 + left.ok_or_else(|| format!("{text:?} needs more numbers before it"))?;
            words.push(word);
        }
        Ok(Self { words, results })
    }

    /// How many numbers the formula leaves.
    pub(super) fn results(&self) -> usize {
        self.results
    }

    /// Runs the formula on `history`, and returns the numbers that it leaves.
    #[inline]
    pub fn run<'a>(&self, history: &History, stack: &'a mut Stack) -> &'a [i32] {
        let stack = &mut stack.0;
        // Place 0 is unused, so that `top` never goes below it.
        let mut top = 0;
        for word in &self.words {
            let b = stack[top];
            top = top + 1 - word.operands();
            stack[top] = word.apply(history, stack[top], b);
        }
        &stack[1..=top]
    }
}

/// Room for a formula to run in.
pub struct Stack([i32; MAX_WORDS + 1]);

impl Default for Stack {
    fn default() -> Self {
        Self([0; MAX_WORDS + 1])
    }
}

impl Word {
    fn parse(text: &str) -> Option<Self> {
        let number = |text: &str| text.parse().ok().filter(|_| !text.starts_with('+'));
        Some(match text {
            "count" => Self::Count,
            "sum" => Self::Sum,
            "at" => Self::At,
            "+" => Self::Add,
            "-" => Self::Subtract,
            "*" => Self::Multiply,
            "/" => Self::Divide,
            "%" => Self::Remainder,
            "min" => Self::Min,
            "max" => Self::Max,
            _ => match text.strip_prefix("pick:") {
                Some(list) => Self::Pick(list.split(',').map(number).collect::<Option<_>>()?),
                None => Self::Number(number(text)?),
            },
        })
    }

    /// How many numbers the word takes from the stack.
    #[inline(always)]
    pub(super) fn operands(&self) -> usize {
        match self {
            Self::Number(_) => 0,
            Self::Pick(_) | Self::Count | Self::Sum => 1,
            _ => 2,
        }
    }

    /// The number that the word leaves. A word with one operand takes `b`.
    #[inline(always)]
    pub(super) fn apply(&self, history: &History, a: i32, b: i32) -> i32 {
        let column = || history.columns.get(b as usize);
        match self {
            Self::Number(number) => *number,
            Self::Pick(numbers) => numbers.get(b as usize).copied().unwrap_or(MISSING),
            Self::Count => column().map_or(MISSING, |column| column.values.len() as i32),
            Self::Sum => column().map_or(MISSING, |column| column.sum),
            Self::At => history.at(a, b).unwrap_or(MISSING),
            Self::Add => a.wrapping_add(b),
            Self::Subtract => a.wrapping_sub(b),
            Self::Multiply => a.wrapping_mul(b),
            Self::Divide => a.div_euclid(b.max(1)),
            Self::Remainder => a.rem_euclid(b.max(1)),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(text: &str) -> Result<Vec<i32>, String> {
        let mut history = History::new(2);
        [5, 7, 9]
            .into_iter()
            .for_each(|value| history.push(1, value));
        let formula = Formula::parse(&text.split(' ').collect::<Vec<_>>())?;
        Ok(formula.run(&history, &mut Stack::default()).to_vec())
    }

    #[test]
    fn words_read_the_history() {
        assert_eq!(run("1 0 at 1 -1 at 1 count 1 sum").unwrap(), [5, 9, 3, 21]);
        assert_eq!(run("1 count pick:4,3,2,8").unwrap(), [8]);
    }

    #[test]
    fn what_is_not_there_reads_as_minus_one() {
        let text = "1 3 at 1 -4 at 0 0 at 2 count -1 sum 1 pick:6";
        assert_eq!(run(text).unwrap(), [-1; 6]);
    }

    #[test]
    fn arithmetic_wraps_and_rounds_down() {
        let text = "-7 2 / -7 2 % 7 0 / 2147483647 1 + 65536 65537 * 3 4 - 3 4 min 3 4 max";
        assert_eq!(run(text).unwrap(), [-4, 1, 7, i32::MIN, 65536, -1, 3, 4]);
    }

    #[test]
    fn mistakes_are_named() {
        assert_eq!(
            run("1 at").unwrap_err(),
            "\"at\" needs more numbers before it"
        );
        assert_eq!(run("+1").unwrap_err(), "\"+1\" is no word of a formula");
    }
}
