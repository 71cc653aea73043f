//! Seeded calls on a recorder and a player, so that block boundaries, hashes and seeks agree.

use std::fs::File;
use std::io::{Cursor, Write};

use fastrand::Rng;
use replay_format::{Limits, Live, Player, Recorder, TickRate, to_bare};

use crate::replay_rows::pad::{Pad, hash_at, play, record};
use crate::replay_rows::script::{Script, hex};

#[test]
#[ignore = "needs Node, Mono and .NET"]
fn the_same_calls_give_the_same_blocks_and_answers() {
    let (mut script, mut rng) = (Script::default(), Rng::with_seed(2));
    for seed in 0..36 {
        let replay = record(&mut script, seed, [0, 3, 100, 500][seed as usize / 9]);
        let bare = to_bare(&replay[..], Limits::default());
        for form in [Ok(replay), bare].into_iter().flatten() {
            script.examine(&form);
            script.expect(format!("open {}", Pad::columns()), "ok");
            let mut player = Player::new(Cursor::new(form)).unwrap();
            (0..600).for_each(|_| play(&mut script, &mut player, &mut rng));
        }
    }
    script.assert_reaches(&["Desync(none", "Desync(3", "StartStateNeeded", "true", "end"]);
    script.assert_reaches(&["InvalidInput", "Unfinished", "300 AABB"]);
    script.check();
}

#[test]
#[ignore = "needs Node, Mono and .NET"]
fn the_default_interval_and_a_block_full_of_hashes_end_at_the_same_ticks() {
    let mut script = Script::default();
    let mut recorder = Recorder::new(Vec::new(), &(), TickRate::HZ_60).unwrap();
    script.expect(format!("write {}", Pad::head()), "ok");
    for tick in 0..9000 {
        if tick == 1300 {
            recorder.set_flush_interval(None);
            script.expect("interval none", "ok");
        }
        let (hash, pad) = (hash_at(tick), Pad::default());
        script.done(format!("hash {hash}"), &recorder.checkpoint(hash));
        script.done(format!("row {}", pad.row()), &recorder.record(&pad));
    }
    script.expect("finish", "ok");
    script.expect("bytes", hex(&recorder.finish().unwrap()));
    script.expect("flush", "InvalidInput");
    script.check();
}

#[test]
#[ignore = "needs Node, Mono and .NET"]
fn a_growing_file_is_followed_alike() {
    let (mut script, mut rng) = (Script::default(), Rng::with_seed(3));
    for seed in 0..12 {
        let replay = record(&mut script, seed, 150);
        let mut file = tempfile::NamedTempFile::new().unwrap();
        let mut live = Live::file(File::open(&file).unwrap(), Limits::default());
        let mut player = None;
        script.load(&[]);
        for piece in replay.chunks(1 + seed as usize / 2) {
            file.write_all(piece).unwrap();
            script.expect(format!("append {}", hex(piece)), "ok");
            if let Some(player) = &mut player {
                (0..12).for_each(|_| play(&mut script, player, &mut rng));
            } else {
                player = live.player().unwrap();
                script.expect("follow", if player.is_some() { "ok" } else { "waiting" });
            }
        }
    }
    script.assert_reaches(&["waiting", "Desync", "true"]);
    script.check_csharp();
}

#[test]
#[ignore = "needs Node, Mono and .NET"]
fn a_stream_that_fails_stops_recording_and_playback() {
    let mut script = Script::default();
    script.expect(format!("write {}", Pad::head()), "ok");
    for (command, answer) in [
        ("row 1 2 3", "ok"),
        ("flush", "ok"),
        ("row 1 2 4", "ok"),
        ("open", "ok"),
        ("next", "1 2 3"),
        ("break", "ok"),
        ("next", "Io"),
        ("inspect", "Io"),
        ("flush", "Io"),
        ("row 1 2 5", "Io"),
        ("finish", "Io"),
        ("dispose", "ok"),
    ] {
        script.expect(command, answer);
    }
    script.expect(format!("write {}", Pad::head()), "ok");
    for (command, answer) in [("row 1 2 3", "ok"), ("break", "ok"), ("dispose", "Io")] {
        script.expect(command, answer);
    }
    script.check_csharp();
}
