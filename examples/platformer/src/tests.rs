//! The replay against the live game, tick for tick.

use std::fs::File;
use std::io::Cursor;
use std::sync::LazyLock;

use codec_core::CodeFormat;
use replay_format::{ErrorKind, Limits, Player, Recorder, from_code, to_code};

use crate::game::Game;
use crate::input::{Input, RATE, Setup};
use crate::playback::Playback;
use crate::record::{CHECKPOINT_TICKS, FLUSH_TICKS, SNAPSHOT_TICKS, record};
use crate::script::Script;
use crate::{DEFAULT_SEED, record_script, setup};

/// One recorded run, and what the live game went through.
struct Run {
    replay: Vec<u8>,
    ticks: u64,
    /// The hash before each tick, and after the last.
    hashes: Vec<u64>,
    end: Vec<u8>,
}

static RUN: LazyLock<Run> = LazyLock::new(|| {
    let (mut replay, mut hashes) = (Vec::new(), Vec::new());
    let mut script = Script::new(DEFAULT_SEED);
    let controls = |game: &Game| {
        hashes.push(game.hash());
        script.input(game)
    };
    let game = record(&mut replay, &setup(DEFAULT_SEED), controls).unwrap();
    assert!(game.is_won());
    Run {
        replay,
        ticks: game.tick,
        hashes,
        end: game.save().unwrap(),
    }
});

fn playback() -> Playback<Cursor<&'static [u8]>> {
    Playback::new(Cursor::new(&RUN.replay[..])).unwrap()
}

fn player() -> Player<Cursor<&'static [u8]>, Setup, Input> {
    Player::new(Cursor::new(&RUN.replay[..])).unwrap()
}

#[track_caller]
fn assert_as_live(game: &Game, tick: u64) {
    assert_eq!((game.tick, game.hash()), (tick, RUN.hashes[tick as usize]));
}

#[test]
fn the_script_uses_every_key_and_the_aim() {
    let inputs = Vec::from_iter(player().map(Result::unwrap));
    for key in 0..6 {
        assert!(
            inputs
                .iter()
                .any(|input| <[bool; 6]>::from(input.keys)[key]),
            "key {key}"
        );
    }
    assert!(inputs.iter().any(|input| input.keys.b && input.aim != 0.0));
}

#[test]
fn a_file_plays_back_to_the_identical_state() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.replay");
    let seed = DEFAULT_SEED + 1;
    let live = record_script(File::create(&path).unwrap(), seed).unwrap();

    let playback = Playback::new(File::open(&path).unwrap()).unwrap();
    assert_eq!(playback.setup().level_seed, seed);
    assert!(playback.play_to_end().unwrap().save().unwrap() == live.save().unwrap());
    assert!(live.save().unwrap() != RUN.end);
}

#[test]
fn a_share_code_plays_back_to_the_identical_state() {
    let code = to_code(&RUN.replay[..], CodeFormat::default(), Limits::default()).unwrap();
    let bare = from_code(&code, CodeFormat::default()).unwrap();

    let playback = Playback::new(&bare[..]).unwrap();
    let red = |setup: &Setup| (setup.avatar.top_color.r * 127.0).round();
    assert_eq!(red(playback.setup()), red(&setup(DEFAULT_SEED)));
    assert!(playback.play_to_end().unwrap().save().unwrap() == RUN.end);
}

#[test]
fn a_change_of_gravity_is_reported_between_the_right_checkpoints() {
    assert_eq!(CHECKPOINT_TICKS, 60);
    let last_regular = (RUN.ticks - 1) / 60 * 60;
    // The hash at tick N is of the state before tick N, so a change at N leaves it good.
    for (changed_at, last_good, first_bad) in [
        (0, 0, 60),
        (59, 0, 60),
        (60, 60, 120),
        (61, 60, 120),
        (299, 240, 300),
        (300, 300, 360),
        (599, 540, 600),
        (600, 600, 660),
        (1000, 960, 1020),
        (RUN.ticks - 1, last_regular, RUN.ticks),
    ] {
        let mut playback = playback();
        for _ in 0..changed_at {
            assert!(playback.step().unwrap());
        }
        // A slightly stronger pull can leave bodies that rest on the floor exactly as they were.
        playback.game.world.gravity.y *= -1.0;
        let reported = playback.play_to_end().err().map(|error| error.kind());
        let last_good = Some(last_good);
        assert_eq!(
            reported,
            Some(ErrorKind::Desync {
                last_good,
                first_bad
            }),
            "at {changed_at}"
        );
    }
}

#[test]
fn every_snapshot_leads_through_the_same_states_as_tick_0() {
    assert!(RUN.ticks > 3 * SNAPSHOT_TICKS);
    for start in (SNAPSHOT_TICKS..RUN.ticks).step_by(SNAPSHOT_TICKS as usize) {
        let mut player = player();
        let resume = player.seek(start).unwrap();
        assert_eq!(resume.tick, start);
        let mut game = Game::restore(&resume.snapshot.unwrap()).unwrap();
        for (tick, input) in (start..).zip(player) {
            assert_as_live(&game, tick);
            game.step(&input.unwrap());
        }
        assert!(game.save().unwrap() == RUN.end, "from tick {start}");
    }
}

/// The few recorded snapshots could all miss a held key or a shot in flight.
#[test]
fn a_snapshot_holds_the_whole_state_at_any_moment() {
    let mut game = Game::new(&setup(DEFAULT_SEED));
    for (tick, input) in (0..).zip(player()) {
        if tick % 11 == 0 {
            game = Game::restore(&game.save().unwrap()).unwrap();
        }
        game.step(&input.unwrap());
        assert_as_live(&game, tick + 1);
    }
    assert!(game.save().unwrap() == RUN.end);
}

/// The first and last ticks, and those at and beside the edge of each block.
fn edges() -> Vec<u64> {
    let edges = (0..RUN.ticks)
        .step_by(FLUSH_TICKS as usize)
        .chain([RUN.ticks]);
    let ticks = edges.flat_map(|edge| edge.saturating_sub(1)..=edge + 1);
    ticks.filter(|&tick| tick <= RUN.ticks).collect()
}

fn assert_seeks(ticks: impl Iterator<Item = u64>) {
    let mut playback = playback();
    for tick in ticks {
        playback.seek(tick).unwrap();
        assert_as_live(&playback.game, tick);
        assert_eq!(playback.step().unwrap(), tick < RUN.ticks);
        assert_as_live(&playback.game, RUN.ticks.min(tick + 1));
    }
}

#[test]
fn seeking_forwards_reaches_the_same_states_as_tick_0() {
    assert_seeks(edges().into_iter());
}

#[test]
fn seeking_backwards_reaches_the_same_states_as_tick_0() {
    assert_seeks(edges().into_iter().rev());
}

#[test]
fn simulating_with_the_unquantized_frame_desyncs_at_the_first_shot() {
    let setup = setup(DEFAULT_SEED);
    let (mut game, mut script) = (Game::new(&setup), Script::new(DEFAULT_SEED));
    let mut recorder = Recorder::new(Vec::new(), &setup, RATE).unwrap();
    let mut first_shot = None;
    while let Some(raw) = script.input(&game) {
        recorder.checkpoint(game.hash()).unwrap();
        if recorder.record(&raw).unwrap().aim != raw.aim && raw.keys.b {
            first_shot.get_or_insert(game.tick);
        }
        // The mistake.
        game.step(&raw);
    }
    let replay = recorder.finish().unwrap();

    let outcome = Playback::new(&replay[..]).unwrap().play_to_end();
    let expected = ErrorKind::Desync {
        last_good: first_shot,
        first_bad: first_shot.unwrap() + 1,
    };
    assert_eq!(outcome.err().map(|error| error.kind()), Some(expected));
}
