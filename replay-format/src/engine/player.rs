//! Frames out of a replay.

use std::io::Read;

use crate::container::{self, Blocks, Body};
use crate::frame::row_map::RowMap;
use crate::stream::RowReader;
use crate::{Error, ErrorKind, Limits, Resume, TickRate};

/// Reads a replay, and gives each frame as its choices or as the values of its columns.
pub struct ChoicePlayer<R> {
    pub(crate) rows: RowReader<R>,
    pub(crate) map: RowMap,
    pub(crate) rate: TickRate,
    /// Whether the game has been given a state to play from.
    pub(crate) has_given_state: bool,
    choices: Vec<u128>,
    values: Vec<i128>,
}

impl<R: Read> ChoicePlayer<R> {
    /// Opens a replay in its [`recorded_map`](crate::info::recorded_map). Without a `map`, the
    /// replay's own columns are used, which a bare one lacks.
    pub fn new(reader: R, map: Option<RowMap>, limits: Limits) -> Result<Self, Error> {
        let (blocks, head, body) = container::open(reader, limits)?;
        let map = match map {
            Some(map) => map,
            None => RowMap::of_table(head.described()?.to_vec()),
        };
        Self::opened(blocks, body, map, head.rate)
    }

    pub(crate) fn opened(
        blocks: Blocks<R>,
        body: Body,
        map: RowMap,
        rate: TickRate,
    ) -> Result<Self, Error> {
        Ok(Self {
            rows: RowReader::new(blocks, body, &map.ranges())?,
            map,
            rate,
            has_given_state: false,
            choices: Vec::new(),
            values: Vec::new(),
        })
    }

    /// As [`Player::start`](crate::Player::start).
    pub fn start(&mut self) -> Result<Resume, Error> {
        self.rows.read_start()?;
        if self.rows.tick() != self.rows.first_tick() {
            return Err(Error::invalid(
                "playback is past the start",
                "use `seek` to go back",
            ));
        }
        self.has_given_state |= self.rows.start().is_some();
        Ok(self.rows.beginning())
    }

    /// Reads up to the next tick, and refuses to go on with a clip whose state the game lacks.
    #[inline]
    pub(crate) fn require_state(&mut self) -> Result<(), Error> {
        self.rows.advance();
        if self.has_given_state || self.rows.start().is_none() {
            return Ok(());
        }
        let tick = self.rows.first_tick();
        Err(Error::new(
            ErrorKind::StartStateNeeded,
            format_args!("the replay is a clip that starts from a saved state at tick {tick}"),
            "call `Player::start` and restore that state before the first frame",
        ))
    }

    /// The choices of the next frame, or `None` at the end. A clip needs [`start`](Self::start) first.
    pub fn frame(&mut self) -> Result<Option<&[u128]>, Error> {
        self.require_state()?;
        let Some(row) = self.rows.row()? else {
            return Ok(None);
        };
        self.choices.clear();
        self.map.choices(row, |_, index| self.choices.push(index));
        Ok(Some(&self.choices))
    }

    /// The values in the columns of the next frame, or `None` at the end.
    pub fn read_row(&mut self) -> Result<Option<&[i128]>, Error> {
        let Some(row) = self.rows.row()? else {
            return Ok(None);
        };
        let cells = self.map.columns().iter().zip(row);
        self.values.clear();
        (self.values).extend(cells.map(|(column, &index)| column.value(index)));
        Ok(Some(&self.values))
    }
}
