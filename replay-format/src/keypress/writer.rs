//! A stream of frames as either format.

use std::fmt;
use std::io::{BufWriter, Write};

use super::format::{Format, Syntax};
use super::{csv, text};
use crate::stream::flush_fully;
use crate::{Error, KeyState, SixKeys};

/// Writes the keys of every tick from 0, on one line with no line break at its end.
pub struct Writer<W: Write> {
    writer: BufWriter<W>,
    format: Format,
    tick: u64,
    states: [KeyState; 6],
    unwritten_ticks: u64,
}

impl<W: Write> Writer<W> {
    /// Starts a text. It buffers `writer`.
    pub fn new(writer: W, format: Format) -> Self {
        Self {
            writer: BufWriter::new(writer),
            format,
            tick: 0,
            states: Default::default(),
            unwritten_ticks: 0,
        }
    }

    /// Writes the next tick.
    ///
    /// # Errors
    ///
    /// If writing fails. The text is of no use then.
    pub fn write(&mut self, keys: SixKeys) -> Result<(), Error> {
        let tick = self.tick;
        match self.format.0 {
            Syntax::Text { .. } if keys == SixKeys::default() => self.unwritten_ticks += 1,
            Syntax::Text { first } => {
                text::write(&mut self.writer, first, text::Entry { tick, keys })?;
                self.unwritten_ticks = 0;
            }
            Syntax::Csv => {
                for (state, is_down) in self.states.iter_mut().zip(<[bool; 6]>::from(keys)) {
                    state.update(is_down);
                }
                csv::write(&mut self.writer, tick, self.states)?;
            }
        }
        self.tick += 1;
        Ok(())
    }

    /// The ticks that a reader would miss if the text ended here: in keypress text, the idle ones
    /// since the last key. Keypress CSV misses none.
    #[must_use]
    pub fn unwritten_ticks(&self) -> u64 {
        self.unwritten_ticks
    }

    /// Writes what is buffered, and returns the writer.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn finish(mut self) -> Result<W, Error> {
        flush_fully(&mut self.writer)?;
        let writer = self.writer.into_inner();
        writer.map_err(|error| error.into_error().into())
    }
}

impl<W: Write> fmt::Debug for Writer<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer")
            .field("format", &self.format)
            .field("tick", &self.tick)
            .finish_non_exhaustive()
    }
}
