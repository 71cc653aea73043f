//! A physics platformer on `rapier2d` that records a run, plays it back and draws it.
//!
//! ```sh
//! cargo run -p platformer                  # or add `-- SEED`
//! cargo run -p platformer -- flush-costs
//! ```
//!
//! To add replays to your own game, read `input.rs`, `record.rs` and `playback.rs`, then `game.rs`.

#![forbid(unsafe_code)]

mod flush_costs;
mod game;
mod hero;
mod input;
mod level;
mod picture;
mod playback;
mod record;
mod script;
#[cfg(test)]
mod tests;
mod trace;

use std::fs::{self, File};
use std::io::Write;
use std::process::ExitCode;

use avatar_schema::{Avatar, Color};
use codec_core::CodeFormat;
use replay_format::{Limits, inspect, to_code};

use game::Game;
use input::{RATE, Setup};
use playback::Playback;
use script::Script;
use trace::Trace;

type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

const DEFAULT_SEED: u32 = 1;
const USAGE: &str = "give one seed from 0 to 4294967295, or `flush-costs`, or nothing";

fn main() -> ExitCode {
    let outcome = match &Vec::from_iter(std::env::args_os().skip(1))[..] {
        [] => demonstrate(DEFAULT_SEED),
        [word] if word == "flush-costs" => measure_flushing(),
        [word] => match word.to_string_lossy().parse() {
            Ok(seed) => demonstrate(seed),
            Err(_) => Err(USAGE.into()),
        },
        _ => Err(USAGE.into()),
    };
    if let Err(error) = outcome {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn demonstrate(seed: u32) -> Result<()> {
    // Beside the executable, which is under `target/`.
    let replay_path = std::env::current_exe()?.with_extension("replay");
    let picture_path = replay_path.with_extension("svg");

    let recorded = record_script(File::create(&replay_path)?, seed)?;
    let info = inspect(File::open(&replay_path)?, Limits::default())?;
    let seconds = RATE.time_of(info.ticks).as_secs_f32();
    println!(
        "Recorded {} ticks ({seconds:.1} s) to {}",
        info.ticks,
        replay_path.display()
    );
    println!(
        "The inputs take {} bytes. With {} hashes and {} snapshots, the file takes {}.",
        info.input_bytes, info.checkpoints, info.snapshots, info.file_bytes
    );
    let code = to_code(
        File::open(&replay_path)?,
        CodeFormat::default(),
        Limits::default(),
    )?;
    println!("Share code, {} characters:\n\n{code}\n", code.len());

    // From here on, everything comes from the file.
    let mut playback = Playback::new(File::open(&replay_path)?)?;
    let mut trace = Trace::new(&playback.game);
    while playback.step()? {
        trace.add(&playback.game);
    }
    if playback.game.save()? != recorded.save()? {
        return Err("playback ended in another state than the recording".into());
    }
    println!(
        "Played back to the identical final state, with hash {:016x}.",
        recorded.hash()
    );
    fs::write(
        &picture_path,
        picture::draw(playback.setup(), &trace, &playback.game),
    )?;

    playback.seek(info.ticks / 2)?;
    if playback.play_to_end()?.save()? != recorded.save()? {
        return Err("playback after a seek ended in another state than the recording".into());
    }
    println!(
        "Went back to tick {}, and reached that state again.",
        info.ticks / 2
    );
    println!("Drew the run in {}", picture_path.display());
    Ok(())
}

fn measure_flushing() -> Result<()> {
    let mut replay = Vec::new();
    record_script(&mut replay, DEFAULT_SEED)?;
    flush_costs::print(&replay)
}

fn record_script(file: impl Write, seed: u32) -> Result<Game> {
    let mut script = Script::new(seed);
    record::record(file, &setup(seed), |game| script.input(game))
}

fn setup(level_seed: u32) -> Setup {
    let mut avatar = Avatar::default();
    avatar.top_color = Color::new(0.85, 0.2, 0.25);
    avatar.accessory_color = Color::new(0.1, 0.5, 0.75);
    Setup { level_seed, avatar }
}
