//! Rows out of blocks.

use std::collections::VecDeque;
use std::io::Read;

use super::index::Index;
use crate::container::block::Kind;
use crate::container::checkpoints::{self, Checkpoint};
use crate::container::head::Head;
use crate::container::start::Start;
use crate::container::{self, Blocks, Body};
use crate::model::{Decoder, Model, Range};
use crate::{Error, ErrorKind, Limits};

/// A block that playback passes over: a snapshot, a summary, or one of an unknown kind.
pub(crate) struct Extra {
    pub(crate) kind: Kind,
    pub(crate) payload: Vec<u8>,
}

/// What comes after the current block.
pub(super) enum Next {
    Block,
    /// The last block has been read, and no byte may follow it.
    End,
    Done,
    Failed(Error),
}

pub(crate) struct RowReader<R> {
    pub(super) blocks: Blocks<R>,
    pub(super) index: Index,
    pub(super) model: Model,
    pub(super) decoder: Decoder,
    /// The ticks from the start of the replay, and those left in the current block.
    pub(super) ticks_played: u64,
    pub(super) ticks_left: u64,
    pub(super) next: Next,
    /// The checkpoints that have been read, from the current tick on.
    pub(super) checkpoints: VecDeque<Checkpoint>,
    pub(super) last_good: Option<u64>,
    /// The game's hash at the current tick, if it was offered before the recorded one could arrive.
    pub(super) early_hash: Option<u64>,
    /// Whether the last attempt to read found that no more of a live replay had arrived.
    pub(super) is_waiting: bool,
    start: Option<Start>,
    /// The summary that has been read, unless ticks followed it.
    pub(super) summary: Option<Vec<u8>>,
}

impl<R: Read> RowReader<R> {
    pub(crate) fn new(
        mut blocks: Blocks<R>,
        mut body: Body,
        ranges: &[Range],
    ) -> Result<Self, Error> {
        // The columns of a bare replay are known only now, from the frame type.
        blocks.set_columns(ranges, &body)?;
        let start = match &mut body {
            Body::Bare(bare) => bare.start.take(),
            Body::Blocks => None,
        };
        let mut reader = Self {
            index: Index::new(blocks.at, body),
            blocks,
            model: Model::new(ranges),
            decoder: Decoder::new(Vec::new()),
            ticks_played: 0,
            ticks_left: 0,
            next: Next::Block,
            checkpoints: VecDeque::new(),
            last_good: None,
            early_hash: None,
            is_waiting: false,
            start,
            summary: None,
        };
        reader.load_bare();
        Ok(reader)
    }

    /// Opens a replay by its own description of its columns.
    pub(crate) fn open(reader: R, limits: Limits) -> Result<(Head, Self), Error> {
        let (blocks, head, body) = container::open(reader, limits)?;
        head.described()?;
        let rows = Self::new(blocks, body, &head.ranges())?;
        Ok((head, rows))
    }

    /// The blocks that have not been read.
    pub(crate) fn into_blocks(self) -> Blocks<R> {
        self.blocks
    }

    /// A bare replay is one block, which is already in memory.
    pub(super) fn load_bare(&mut self) {
        if let Body::Bare(bare) = &self.index.body {
            self.decoder = Decoder::new(bare.inputs.clone());
            self.summary.clone_from(&bare.summary);
            (self.ticks_left, self.next) = (bare.ticks, Next::Done);
        }
    }

    /// Reads the start state, if that block comes next. Reading a row does so too.
    pub(crate) fn read_start(&mut self) -> Result<(), Error> {
        if let Some(start) = self.blocks.start()? {
            self.start = Some(start);
            self.index = Index::new(self.blocks.at, Body::Blocks);
        }
        Ok(())
    }

    /// The start state of a clip, once it has been read.
    pub(crate) fn start(&self) -> Option<&Start> {
        self.start.as_ref()
    }

    /// The number of the replay's first tick, once the start state has been read.
    pub(crate) fn first_tick(&self) -> u64 {
        self.start.as_ref().map_or(0, |start| start.tick)
    }

    /// The number of the next tick.
    pub(crate) fn tick(&self) -> u64 {
        self.first_tick().saturating_add(self.ticks_played)
    }

    pub(crate) fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    /// The stored summary, once every tick has been played and the blocks after them read.
    pub(crate) fn summary(&self) -> Option<&[u8]> {
        self.summary.as_deref().filter(|_| self.ticks_left == 0)
    }

    /// Reads blocks up to the next tick, the end, or all that has arrived.
    #[inline]
    pub(crate) fn advance(&mut self) {
        while self.ticks_left == 0 && self.next_extra().is_some() {}
    }

    /// Reads blocks up to the next tick or the end, stopping early to return an extra one.
    /// A failure is kept for `row`, as it belongs after the ticks before it.
    pub(crate) fn next_extra(&mut self) -> Option<Extra> {
        self.is_waiting = false;
        while self.ticks_left == 0 {
            let outcome = match self.next {
                Next::Block => self.read_block(),
                Next::End => self.blocks.end().map(|()| {
                    self.next = Next::Done;
                    None
                }),
                Next::Done | Next::Failed(_) => break,
            };
            match outcome {
                Ok(None) => {}
                Ok(extra) => return extra,
                Err(error) if self.blocks.means_waiting(&error) => {
                    self.is_waiting = true;
                    break;
                }
                Err(error) => self.next = Next::Failed(error),
            }
        }
        None
    }

    fn read_block(&mut self) -> Result<Option<Extra>, Error> {
        self.read_start()?;
        let (heading, payload) = self.blocks.next()?;
        match heading.kind {
            Kind::CHECKPOINTS => {
                let read = checkpoints::read(self.ticks_played, &payload)?;
                self.checkpoints.extend(read);
            }
            kind if kind.has_inputs() => {
                self.summary.take_if(|_| heading.ticks > 0);
                (self.decoder, self.ticks_left) = (Decoder::new(payload), heading.ticks);
                if kind == Kind::LAST_INPUTS {
                    self.next = Next::End;
                }
            }
            kind => {
                if kind == Kind::SNAPSHOT {
                    self.model.restart();
                } else if kind == Kind::SUMMARY {
                    self.summary = Some(payload.clone());
                }
                return Ok(Some(Extra { kind, payload }));
            }
        }
        Ok(None)
    }

    /// The next row, or `None` at the end of a whole replay and while a live one waits. A failure
    /// is returned from then on, unless it is a desync.
    #[inline]
    pub(crate) fn row(&mut self) -> Result<Option<&[u64]>, Error> {
        self.advance();
        if !self.is_waiting
            && let Some(hash) = self.early_hash.take()
        {
            self.verify(|| hash)?;
        }
        if self.ticks_left == 0 {
            return match &self.next {
                Next::Failed(error) => Err(error.clone()),
                _ => Ok(None),
            };
        }
        while self
            .checkpoints
            .front()
            .is_some_and(|oldest| oldest.tick <= self.ticks_played)
        {
            self.checkpoints.pop_front();
        }
        let row = self.model.decode(&mut self.decoder);
        if self.decoder.has_overrun() {
            let error = Error::overrun(self.ticks_played);
            (self.ticks_left, self.next) = (0, Next::Failed(error.clone()));
            return Err(error);
        }
        self.ticks_left -= 1;
        self.ticks_played += 1;
        Ok(Some(row))
    }

    /// The hash that was recorded at the current tick.
    pub(crate) fn recorded_hash(&mut self) -> Option<u64> {
        self.advance();
        let oldest = self.checkpoints.front();
        oldest
            .filter(|oldest| oldest.tick == self.ticks_played)
            .map(|oldest| oldest.hash)
    }

    pub(crate) fn verify(&mut self, hash: impl FnOnce() -> u64) -> Result<bool, Error> {
        let Some(recorded) = self.recorded_hash() else {
            // The hash may arrive together with the next row, and `row` then compares it.
            if self.is_waiting {
                self.early_hash.get_or_insert_with(hash);
            }
            return Ok(false);
        };
        self.early_hash = None;
        let (last_good, first_bad) = (self.last_good, self.tick());
        if recorded == hash() {
            self.last_good = Some(self.tick());
            return Ok(true);
        }
        let since = match last_good {
            Some(tick) => format!("it last matched at tick {tick}"),
            None => "no earlier hash was compared".to_owned(),
        };
        Err(Error::new(
            ErrorKind::Desync {
                last_good,
                first_bad,
            },
            format_args!(
                "desync: the game's state differs from the recording at tick {first_bad}, and {since}"
            ),
            "look for what is not deterministic, or has changed, before that tick",
        ))
    }
}
