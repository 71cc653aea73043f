//! Where a replay's snapshots are.
//!
//! A replay has no table of snapshots, since a crash would lose it. They are found by stepping
//! from one block's heading to the next, once, and only as far as is asked for.

use std::io::{Read, Seek};

use crate::Error;
use crate::container::block::{Kind, Mark};
use crate::container::{Blocks, Body};

pub(super) struct Index {
    pub(super) body: Body,
    pub(super) start: Mark,
    pub(super) snapshots: Vec<Mark>,
    /// The first block that has not been stepped over.
    pub(super) frontier: Mark,
    has_reached_end: bool,
}

impl Index {
    pub(super) fn new(start: Mark, body: Body) -> Self {
        let mut frontier = start;
        if let Body::Bare(bare) = &body {
            frontier.chain.tick = bare.ticks;
        }
        Self {
            has_reached_end: matches!(body, Body::Bare(_)),
            body,
            start,
            snapshots: Vec::new(),
            frontier,
        }
    }

    /// Finds every snapshot in the first `ticks` ticks and just after them, or all that there are.
    pub(super) fn extend<R: Read + Seek>(
        &mut self,
        blocks: &mut Blocks<R>,
        ticks: u64,
    ) -> Result<(), Error> {
        while !self.has_reached_end && self.frontier.chain.tick <= ticks {
            blocks.go_to(self.frontier)?;
            let kind = blocks
                .heading()
                .and_then(|heading| blocks.skip(&heading).map(|()| heading.kind));
            match kind {
                Ok(Kind::SNAPSHOT) => self.snapshots.push(self.frontier),
                Ok(kind) => self.has_reached_end = kind == Kind::LAST_INPUTS,
                // What lies past the tick is for playback to report.
                Err(_) if self.frontier.chain.tick == ticks => break,
                Err(error) if blocks.means_waiting(&error) => break,
                Err(error) => return Err(error),
            }
            self.frontier = blocks.at;
        }
        Ok(())
    }
}
