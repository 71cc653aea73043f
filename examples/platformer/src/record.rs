//! The game loop while recording.

use std::io::Write;

use replay_format::Recorder;

use crate::Result;
use crate::game::Game;
use crate::input::{Input, RATE, Setup};

/// A desync is narrowed down to this many ticks.
pub const CHECKPOINT_TICKS: u64 = 60;
/// A crash loses at most this many ticks.
pub const FLUSH_TICKS: u64 = 300;
/// A seek simulates fewer than this many ticks.
pub const SNAPSHOT_TICKS: u64 = 600;

/// Plays and records a game until `controls` returns `None`, and returns its final state.
pub fn record(
    file: impl Write,
    setup: &Setup,
    mut controls: impl FnMut(&Game) -> Option<Input>,
) -> Result<Game> {
    let mut game = Game::new(setup);
    let mut recorder = Recorder::new(file, setup, RATE)?;
    recorder.set_flush_interval(Some(FLUSH_TICKS));

    while let Some(raw) = controls(&game) {
        // Hashes and snapshots are of the state before this tick's input.
        if game.tick.is_multiple_of(CHECKPOINT_TICKS) {
            recorder.checkpoint(game.hash())?;
        }
        // The header stands in for a snapshot at tick 0.
        if game.tick.is_multiple_of(SNAPSHOT_TICKS) && game.tick > 0 {
            recorder.snapshot(&game.save()?)?;
        }
        // Simulate with what `record` returns: playback will see this aim, and not `raw.aim`.
        let input = recorder.record(&raw)?;
        game.step(&input);
    }

    // Without a hash of the final state, a desync in the last ticks would pass.
    recorder.checkpoint(game.hash())?;
    recorder.finish()?;
    Ok(game)
}
