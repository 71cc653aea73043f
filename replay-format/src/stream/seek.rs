//! Jumping to a snapshot.

use std::io::{Read, Seek};
use std::ops::Range;

use super::reader::{Next, RowReader};
use crate::container::Bookmark;
use crate::container::block::Kind;
use crate::{Error, ErrorKind};

/// Where playback goes on after [`Player::seek`](crate::Player::seek) or
/// [`Player::start`](crate::Player::start).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resume {
    /// The tick of the next frame. It is at or before the tick that was asked for, unless a clip
    /// starts later than that.
    pub tick: u64,
    /// The game's state before that frame. `None` if no snapshot is that early: start a new game.
    pub snapshot: Option<Vec<u8>>,
}

impl<R: Read> RowReader<R> {
    /// Where the replay starts, once `read_start` has looked.
    pub(crate) fn beginning(&self) -> Resume {
        Resume {
            tick: self.first_tick(),
            snapshot: self.start().map(|start| start.state.clone()),
        }
    }
}

impl<R: Read + Seek> RowReader<R> {
    /// From the first tick to the end of the blocks that can be stepped over.
    pub(crate) fn tick_range(&mut self) -> Result<Range<u64>, Error> {
        let stepped = self.read_start().and_then(|()| {
            let before = self.blocks.leave();
            let stepped = self.index.extend(&mut self.blocks, u64::MAX);
            self.return_to(before).and(stepped)
        });
        match stepped {
            Err(error) if !matches!(error.kind(), ErrorKind::Unfinished | ErrorKind::Damaged) => {
                Err(error)
            }
            _ => Ok(self.first_tick()..self.known_end()),
        }
    }

    fn known_end(&self) -> u64 {
        (self.first_tick()).saturating_add(self.index.frontier.chain.tick)
    }

    /// A reader that has lost its place reads no more blocks.
    fn return_to(&mut self, bookmark: Bookmark) -> Result<(), Error> {
        let returned = self.blocks.return_to(bookmark);
        returned.inspect_err(|error| self.next = Next::Failed(error.clone()))
    }

    pub(crate) fn seek(&mut self, tick: u64) -> Result<Resume, Error> {
        let has_first_block = match self.read_start() {
            // A replay with no sound block can still be at tick 0, and playback reports the fault.
            Err(_) if tick == 0 && !self.is_at_start_state() => false,
            read => read.map(|()| true)?,
        };
        let before = self.blocks.leave();
        let found = match has_first_block {
            true => self.find(tick),
            false => self.rewind(),
        };
        let Ok(resume) = found else {
            // The first failure is the one to report.
            let _ = self.return_to(before);
            return found;
        };
        self.model.restart();
        self.checkpoints.clear();
        (self.ticks_played, self.ticks_left) = (self.blocks.at.chain.tick, 0);
        (self.next, self.is_waiting) = (Next::Block, false);
        (self.last_good, self.early_hash, self.summary) = (None, None, None);
        self.load_bare();
        Ok(resume)
    }

    fn is_at_start_state(&mut self) -> bool {
        (self.blocks.heading()).is_ok_and(|heading| heading.kind == Kind::START)
    }

    fn rewind(&mut self) -> Result<Resume, Error> {
        self.blocks.go_to(self.index.start)?;
        Ok(self.beginning())
    }

    /// Moves only `blocks`, to just after the last snapshot at or before `tick`.
    fn find(&mut self, tick: u64) -> Result<Resume, Error> {
        let ticks = tick.saturating_sub(self.first_tick());
        self.index.extend(&mut self.blocks, ticks)?;
        let end = self.known_end();
        if end < tick {
            let problem = format_args!("tick {tick} is past the end");
            return Err(Error::invalid(
                problem,
                format_args!("seek to {end} at most"),
            ));
        }
        let snapshots = &self.index.snapshots;
        let Some(&mark) =
            snapshots[..snapshots.partition_point(|mark| mark.chain.tick <= ticks)].last()
        else {
            return self.rewind();
        };
        self.blocks.go_to(mark)?;
        Ok(Resume {
            tick: self.first_tick() + mark.chain.tick,
            snapshot: Some(self.blocks.next()?.1),
        })
    }
}
