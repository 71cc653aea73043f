//! Replays as rows of integers, for tools that do not have the game's types.
//!
//! ```
//! use replay_format::{Column, Limits, TickRate, table};
//!
//! let columns = vec![Column::new("jump", 0..=1)?, Column::new("turn", -128..=127)?];
//! let mut writer = table::Writer::new(Vec::new(), columns, TickRate::HZ_60, Limits::default())?;
//! writer.write_row(&[1, -40])?;
//! let bytes = writer.finish()?;
//!
//! let mut reader = table::Reader::new(&bytes[..], Limits::default())?;
//! assert_eq!(reader.columns()[1].name(), "turn");
//! assert_eq!(reader.read_row()?, Some(&[1, -40][..]));
//! assert_eq!(reader.read_row()?, None);
//! # Ok::<(), replay_format::Error>(())
//! ```

use std::fmt;
use std::io::{Read, Write};

use crate::engine::{ChoicePlayer, ChoiceRecorder, Packed, RowMap};
use crate::{Column, Error, Limits, TickRate};

/// Writes rows as a replay with no header, in as few blocks as can be.
///
/// A [`Player`](crate::Player) reads it with `()` as the header and, as the frame, a struct whose
/// fields have the ranges of the columns.
pub struct Writer<W: Write>(ChoiceRecorder<W>);

impl<W: Write> Writer<W> {
    /// Starts a replay.
    ///
    /// # Errors
    ///
    /// If there are too many columns, or writing fails.
    pub fn new(
        writer: W,
        columns: Vec<Column>,
        rate: TickRate,
        limits: Limits,
    ) -> Result<Self, Error> {
        let (map, header) = (RowMap::of_table(columns), Packed::default());
        let mut recorder = ChoiceRecorder::new(writer, map, &header, rate, limits)?;
        recorder.set_flush_interval(None);
        Ok(Self(recorder))
    }

    /// Writes the next tick.
    ///
    /// # Errors
    ///
    /// If the values do not fit the columns, a limit is reached, or writing fails.
    pub fn write_row(&mut self, values: &[i128]) -> Result<(), Error> {
        self.0.write_row(values)
    }

    /// Marks the replay as complete, and returns the writer.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn finish(self) -> Result<W, Error> {
        self.0.finish(None)
    }
}

/// Reads any replay that is not bare as rows.
///
/// An integer shows as itself, a quantized float as its level counted from the one nearest to 0, a
/// raw float as its bits, and an enum as its tag. A column that a frame does not reach, such as the
/// inside of a `None`, holds its value nearest to 0.
pub struct Reader<R>(ChoicePlayer<R>);

impl<R: Read> Reader<R> {
    /// Opens a replay.
    ///
    /// # Errors
    ///
    /// If the data is no replay, is bare or too new, or is cut or damaged at its start.
    pub fn new(reader: R, limits: Limits) -> Result<Self, Error> {
        ChoicePlayer::new(reader, None, limits).map(Self)
    }

    /// The columns of every row.
    #[must_use]
    pub fn columns(&self) -> &[Column] {
        self.0.map.columns()
    }

    /// The ticks per second that were recorded.
    #[must_use]
    pub fn rate(&self) -> TickRate {
        self.0.rate
    }

    /// The next tick, or `None` at the end of a complete replay.
    ///
    /// # Errors
    ///
    /// If the replay is cut, damaged or too new from here on, or reading fails.
    pub fn read_row(&mut self) -> Result<Option<&[i128]>, Error> {
        self.0.read_row()
    }
}

impl<W: Write> fmt::Debug for Writer<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer")
            .field("columns", &self.0.map.columns())
            .finish_non_exhaustive()
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("columns", &self.0.map.columns())
            .finish_non_exhaustive()
    }
}
