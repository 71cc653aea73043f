//! The lines of an inherited section, read and with their repeats written out.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::iter::from_fn;

use super::Runs;
use crate::engine::model::line::{is_learned_line, number, require};
use crate::engine::model::sections::Numbered;

/// The most lines in a section, once its repeats are written out.
const MAX_LINES: usize = 1 << 18;

#[derive(Debug)]
pub(super) enum Line {
    /// The next slot is as the next old line has it.
    Keep,
    /// The old model is taken past its next line, with no bits.
    Pass,
    /// Another old line becomes the next.
    Skip(isize),
    /// The lines that follow are for the next `count` elements of the list at `depth`.
    For {
        depth: usize,
        count: usize,
    },
    Slot(SlotLine),
}

/// An `@old` or a `@new` line.
#[derive(Debug)]
pub(super) struct SlotLine {
    pub(super) is_old: bool,
    pub(super) last: u128,
    pub(super) cases: Runs,
    /// None if every index is usual. Otherwise one set, or for ranked keys one for each part.
    pub(super) usual: Vec<Runs>,
}

/// Whether a section whose first line is `first` is an inherited one.
pub fn is_inherited(first: &str) -> bool {
    is_learned_line(first) && first.split_whitespace().next() == Some("@inherit")
}

/// The version that the section of `version` inherits from, or `None` for another kind of section.
pub fn inherited_version(section: &[Numbered<'_>], version: u8) -> Result<Option<u8>, String> {
    let Some((at, first)) = section.first().filter(|(_, first)| is_inherited(first)) else {
        return Ok(None);
    };
    match number(first["@inherit".len()..].trim(), version.into()) {
        Ok(older) if (1..version.into()).contains(&older) => Ok(Some(older as u8)),
        _ => Err(format!(
            "line {at}: `@inherit` must name an earlier version"
        )),
    }
}

/// The lines after `@inherit`.
#[derive(Default)]
pub(super) struct Script {
    /// Each line but `@again`, with its number in the file.
    pub(super) lines: Vec<(usize, Line)>,
    /// The places in `lines`, in the order in which they apply.
    pub(super) order: Vec<usize>,
}

impl Script {
    pub(super) fn parse(section: &[Numbered<'_>]) -> Result<Self, String> {
        let mut script = Self::default();
        for &(at, text) in section.iter().skip(1) {
            (script.add(at, text)).map_err(|problem| format!("line {at}: {problem}"))?;
        }
        Ok(script)
    }

    fn add(&mut self, at: usize, text: &str) -> Result<(), String> {
        const TOO_LONG: &str = "the section repeats more lines than the format allows";
        let room = MAX_LINES - self.order.len();
        let count = |word| number(word, i32::MAX as u128).map(|count| count as usize);
        let (line, times) = match Vec::from_iter(text.split_whitespace())[..] {
            ["@again", back, times] => {
                let (back, times) = (count(back)?, count(times)?);
                let reaches = (1..=self.order.len()).contains(&back);
                require(reaches, "`@again` must go back to an earlier line")?;
                require(times <= room, TOO_LONG)?;
                (0..times).for_each(|_| self.order.push(self.order[self.order.len() - back]));
                return Ok(());
            }
            ["@keep", times] => (Line::Keep, count(times)?),
            ["@pass", times] => (Line::Pass, count(times)?),
            ["@skip", lines] => match lines.strip_prefix('-') {
                Some(back) => (Line::Skip(-(count(back)? as isize)), 1),
                None => (Line::Skip(count(lines)? as isize), 1),
            },
            ["@for", depth, elements] => {
                let (depth, count) = (count(depth)?, count(elements)?);
                (Line::For { depth, count }, 1)
            }
            [kind @ ("@old" | "@new"), last, ref rest @ ..] => {
                (Line::Slot(SlotLine::parse(kind == "@old", last, rest)?), 1)
            }
            _ => return Err("an inherited section has no such line".into()),
        };
        require(times <= room, TOO_LONG)?;
        (self.order).resize(self.order.len() + times, self.lines.len());
        self.lines.push((at, line));
        Ok(())
    }
}

impl SlotLine {
    fn parse(is_old: bool, last: &str, rest: &[&str]) -> Result<Self, String> {
        let mut line = Self {
            is_old,
            last: number(last, u128::MAX)?,
            cases: Runs::default(),
            usual: Vec::new(),
        };
        let mut words = rest.iter().copied().peekable();
        while let Some(word) = words.next() {
            let runs = Runs::parse(from_fn(|| {
                words.next_if(|it| it.starts_with(char::is_numeric))
            }));
            match word {
                "cases" if line.cases.is_empty() && line.usual.is_empty() => line.cases = runs?,
                "usual" => line.usual.push(runs?),
                _ => return Err(format!("expected `usual`, but found {word:?}")),
            }
        }
        Ok(line)
    }
}
