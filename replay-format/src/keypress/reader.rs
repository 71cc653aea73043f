//! Either format as a stream of frames.

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use super::format::{Format, Syntax};
use super::scanner::Scanner;
use super::{csv, text};
use crate::{Error, KeyState, Limits, SixKeys};

/// An iterator over the keys of every tick from 0, idle ones included.
///
/// It ends after its first error, which has a line and a column.
pub struct Reader<R> {
    scanner: Scanner<R>,
    format: Format,
    limits: Limits,
    tick: u64,
    /// In keypress text, the entry that the idle ticks lead up to.
    ahead: Option<text::Entry>,
    /// In keypress CSV, what playback would derive.
    states: [KeyState; 6],
    first_irregular_tick: Option<u64>,
    has_ended: bool,
}

impl<R: Read> Reader<R> {
    /// Starts to read a text, which it buffers. Of `limits`, only the ticks apply.
    pub fn new(reader: R, format: Format, limits: Limits) -> Self {
        Self {
            scanner: Scanner::new(reader),
            format,
            limits,
            tick: 0,
            ahead: None,
            states: Default::default(),
            first_irregular_tick: None,
            has_ended: false,
        }
    }

    /// The first tick so far, from 0, on which keypress CSV has a state that does not follow from
    /// the tick before, such as "held for 10 ticks" straight after "at rest". Only up or down is
    /// kept, so playback derives another state there.
    #[must_use]
    pub fn first_irregular_tick(&self) -> Option<u64> {
        self.first_irregular_tick
    }

    fn keys(&mut self) -> Result<Option<SixKeys>, Error> {
        if self.tick == 0 {
            self.scanner.skip_mark()?;
        }
        match self.format.0 {
            Syntax::Text { first } => self.text_keys(first),
            Syntax::Csv => self.csv_keys(),
        }
    }

    fn text_keys(&mut self, first: u8) -> Result<Option<SixKeys>, Error> {
        if self.ahead.is_none() {
            self.ahead = text::read(&mut self.scanner, first, self.tick, &self.limits)?;
        }
        Ok(match self.ahead.take_if(|entry| entry.tick == self.tick) {
            Some(entry) => Some(entry.keys),
            None => self.ahead.map(|_| SixKeys::default()),
        })
    }

    fn csv_keys(&mut self) -> Result<Option<SixKeys>, Error> {
        let Some(numbers) = csv::read(&mut self.scanner, self.tick, &self.limits)? else {
            return Ok(None);
        };
        for (state, number) in self.states.iter_mut().zip(numbers) {
            if csv::state_number(state.update(number > 0)) != number {
                self.first_irregular_tick.get_or_insert(self.tick);
            }
        }
        Ok(Some(numbers.map(|number| number > 0).into()))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<SixKeys, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let keys = self.keys().transpose();
        match keys {
            Some(Ok(_)) => self.tick += 1,
            _ => self.has_ended = true,
        }
        keys
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("format", &self.format)
            .field("tick", &self.tick)
            .finish_non_exhaustive()
    }
}
