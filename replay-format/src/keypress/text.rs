//! One entry of keypress text: a tick, and a character for the keys that are down on it.

use std::io::{self, Read, Write};

use super::scanner::{Scanner, describe};
use crate::{Error, Limit, Limits, SixKeys};

const CHARACTERS: u8 = 64;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// From 0, and so one less than in the text.
    pub(super) tick: u64,
    pub(super) keys: SixKeys,
}

pub(super) fn write(writer: &mut impl Write, first: u8, entry: Entry) -> io::Result<()> {
    let keys = <[bool; 6]>::from(entry.keys).into_iter();
    let bits = keys.rfold(0, |bits, is_down| bits << 1 | u8::from(is_down));
    write!(writer, "{}{}", entry.tick + 1, char::from(first + bits))
}

/// The next entry, which must be later than the `passed` ticks so far.
pub(super) fn read(
    scanner: &mut Scanner<impl Read>,
    first: u8,
    passed: u64,
    limits: &Limits,
) -> Result<Option<Entry>, Error> {
    let Some(found) = scanner.visible()? else {
        return Ok(None);
    };
    let start = scanner.place();
    let tick = scanner.number()?.ok_or_else(|| {
        let problem = format!("expected a tick, found {}", describe(Some(found)));
        start.invalid(problem, "keypress text looks like 191J192Q")
    })?;
    let fits = limits.check(Limit::Ticks, tick.into());
    fits.map_err(|error| error.at(start))?;
    if tick == 0 {
        return Err(start.invalid("there is no tick 0", "keypress text counts from 1"));
    } else if tick <= passed {
        let problem = format_args!("tick {tick} follows tick {passed}");
        return Err(start.invalid(problem, "each tick must be later than the one before"));
    }
    let found = scanner.visible()?;
    // The one published sample has apostrophes where only backticks fit.
    let character = found.map(|byte| if byte == b'\'' { b'`' } else { byte });
    let bits = character.and_then(|character| character.checked_sub(first));
    let bits = bits.filter(|&bits| bits < CHARACTERS).ok_or_else(|| {
        let [low, high, found] = [Some(first), Some(first + CHARACTERS - 1), found].map(describe);
        scanner.place().invalid(
            format_args!(
                "expected the keys of tick {tick}, a character from {low} to {high}, found {found}"
            ),
            format_args!("check that the text is whole and that its characters start at {first}"),
        )
    })?;
    scanner.advance();
    let keys = std::array::from_fn(|key| bits >> key & 1 == 1).into();
    Ok(Some(Entry {
        tick: tick - 1,
        keys,
    }))
}
