//! One record of keypress CSV: `,,index,tick,` and six key states.

use std::io::{self, Read, Write};

use super::scanner::{Scanner, describe};
use crate::{Error, KeyState, Limit, Limits};

/// A key's state as the format has it.
pub(super) fn state_number(state: KeyState) -> i128 {
    match state {
        KeyState::JustReleased => -1,
        state => state.ticks_down().into(),
    }
}

/// Writes the record of `tick`. The format counts from 1.
pub(super) fn write(writer: &mut impl Write, tick: u64, states: [KeyState; 6]) -> io::Result<()> {
    write!(writer, ",,{0},{0}", tick + 1)?;
    let mut numbers = states.into_iter().map(state_number);
    numbers.try_for_each(|number| write!(writer, ",{number}"))
}

/// The states in the next record, which must be that of `tick`.
pub(super) fn read(
    scanner: &mut Scanner<impl Read>,
    tick: u64,
    limits: &Limits,
) -> Result<Option<[i128; 6]>, Error> {
    if scanner.visible()?.is_none() {
        return Ok(None);
    }
    let fits = limits.check(Limit::Ticks, u128::from(tick) + 1);
    fits.map_err(|error| error.at(scanner.place()))?;
    let record = i128::from(tick) + 1;
    comma(scanner, record)?;
    for name in ["index", "tick"] {
        comma(scanner, record)?;
        let place = scanner.place();
        let found = integer(scanner, record)?;
        if found != record {
            return Err(place.invalid(
                format_args!("the {name} is {found} where {record} is due"),
                "give every tick one record, counting from 1",
            ));
        }
    }
    let mut states = [0; 6];
    for state in &mut states {
        comma(scanner, record)?;
        let place = scanner.place();
        *state = integer(scanner, record)?;
        if *state < -1 {
            return Err(place.invalid(
                format_args!("{state} is no key state"),
                "use 0 for at rest, -1 for just released, or the ticks held",
            ));
        }
    }
    Ok(Some(states))
}

fn comma(scanner: &mut Scanner<impl Read>, record: i128) -> Result<(), Error> {
    if scanner.visible()? != Some(b',') {
        return unexpected(scanner, "a comma", record);
    }
    scanner.advance();
    Ok(())
}

fn integer(scanner: &mut Scanner<impl Read>, record: i128) -> Result<i128, Error> {
    let is_negative = scanner.visible()? == Some(b'-');
    if is_negative {
        scanner.advance();
    }
    match scanner.number()?.map(i128::from) {
        Some(size) => Ok(if is_negative { -size } else { size }),
        None => unexpected(scanner, "a number", record),
    }
}

fn unexpected<T>(scanner: &mut Scanner<impl Read>, wanted: &str, record: i128) -> Result<T, Error> {
    let found = describe(scanner.visible()?);
    Err(scanner.place().invalid(
        format_args!("expected {wanted} in record {record}, found {found}"),
        "a record is \",,index,tick,\" and six key states",
    ))
}
