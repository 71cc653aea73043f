//! The game loop while playing back, and seeking.

use std::io::{Read, Seek};

use replay_format::{Error, Player};

use crate::Result;
use crate::game::Game;
use crate::input::{Input, Setup};

/// A game that is driven by a replay.
pub struct Playback<R> {
    player: Player<R, Setup, Input>,
    pub game: Game,
}

impl<R: Read> Playback<R> {
    pub fn new(replay: R) -> Result<Self, Error> {
        let player = Player::new(replay)?;
        let game = Game::new(player.header());
        Ok(Self { player, game })
    }

    pub fn setup(&self) -> &Setup {
        self.player.header()
    }

    /// Checks the state against any recorded hash, then plays one tick. Returns `false` at the end.
    pub fn step(&mut self) -> Result<bool, Error> {
        self.player.verify(|| self.game.hash())?;
        let Some(input) = self.player.next().transpose()? else {
            return Ok(false);
        };
        self.game.step(&input);
        Ok(true)
    }

    pub fn play_to_end(mut self) -> Result<Game, Error> {
        while self.step()? {}
        Ok(self.game)
    }
}

impl<R: Read + Seek> Playback<R> {
    /// Goes to the state before the input of `tick`, forwards or backwards.
    pub fn seek(&mut self, tick: u64) -> Result<()> {
        self.game = match self.player.seek(tick)?.snapshot {
            Some(snapshot) => Game::restore(&snapshot)?,
            None => Game::new(self.setup()),
        };
        while self.player.tick() < tick && self.step()? {}
        Ok(())
    }
}
