//! Frames into a replay.

use std::io::Write;

use crate::frame::packed::Packed;
use crate::frame::row_map::RowMap;
use crate::stream::RowWriter;
use crate::{Error, Limits, TickRate};

/// The game time that a crash can lose, unless the game sets another interval.
const FLUSH_SECONDS: u64 = 10;

/// Writes a replay, and takes each frame as its choices or as the values of its columns.
pub struct ChoiceRecorder<W: Write> {
    pub(crate) rows: RowWriter<W>,
    pub(crate) map: RowMap,
    row: Vec<u64>,
}

impl<W: Write> ChoiceRecorder<W> {
    /// Starts a replay. `map` must have been made with this `header`.
    pub fn new(
        writer: W,
        map: RowMap,
        header: &Packed,
        rate: TickRate,
        limits: Limits,
    ) -> Result<Self, Error> {
        let mut rows = RowWriter::new(writer, &map.head(header, rate), limits)?;
        let interval = FLUSH_SECONDS * u64::from(rate.ticks()) / u64::from(rate.seconds());
        rows.set_interval(Some(interval));
        let row = vec![0; map.columns().len()];
        Ok(Self { rows, map, row })
    }

    /// As [`Recorder::set_flush_interval`](crate::Recorder::set_flush_interval).
    pub fn set_flush_interval(&mut self, ticks: Option<u64>) {
        self.rows.set_interval(ticks);
    }

    /// Records the frame that makes `choices`.
    pub fn record(&mut self, choices: &[u128]) -> Result<(), Error> {
        self.map.fill(choices, self.rows.tick(), &mut self.row)?;
        self.rows.row(&self.row)
    }

    /// Records the frame that has these `values` in its columns.
    pub fn write_row(&mut self, values: &[i128]) -> Result<(), Error> {
        let (tick, given, wanted) = (self.rows.tick(), values.len(), self.row.len());
        if given != wanted {
            let advice = format_args!("give one for each of {wanted} columns");
            return Err(Error::invalid(format_args!("{given} values"), advice).at_tick(tick));
        }
        for ((index, column), &value) in self.row.iter_mut().zip(self.map.columns()).zip(values) {
            *index = column.index(value).ok_or_else(|| {
                let problem = format!("{value} is outside {:?}", column.range());
                let advice = format!("widen column {:?}", column.name());
                Error::invalid(problem, advice).at_tick(tick)
            })?;
        }
        self.rows.row(&self.row)
    }

    /// Marks the replay as complete, after its `summary` if there is one, and returns the writer.
    pub fn finish(mut self, summary: Option<&Packed>) -> Result<W, Error> {
        summary.map_or(Ok(()), |summary| self.rows.summary(&summary.bytes))?;
        self.rows.finish()
    }
}
