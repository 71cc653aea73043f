//! `trim`, and clips and summaries in the other commands.

use replay_format::{Limits, Player, Recorder, TickRate, inspect};

use crate::replay::support::{Folder, assert_contains};

/// 100 ticks at 10 a second, each frame its own tick, with a snapshot at ticks 30, 60 and 90.
fn folder_with_run() -> Folder {
    let rate = TickRate::new(10, 1).unwrap();
    let mut recorder = Recorder::new(Vec::new(), &(), rate).unwrap();
    for tick in 0..100_u8 {
        if tick > 0 && tick % 30 == 0 {
            recorder.snapshot(&[tick]).unwrap();
        }
        recorder.record(&tick).unwrap();
    }
    let folder = Folder::new();
    folder.write("run", recorder.finish_with(&1234_u16).unwrap());
    folder
}

#[track_caller]
fn assert_plays(clip: &[u8], first: u8, end: u8) {
    let mut player = Player::<_, (), u8>::new(clip).unwrap();
    let start = player.start().unwrap();
    assert_eq!(start.tick, u64::from(first));
    assert_eq!(start.snapshot, (first > 0).then(|| vec![first]));
    assert!(player.map(Result::unwrap).eq(first..end));
}

#[test]
fn trim_takes_ticks_or_times_and_starts_at_a_snapshot() {
    let folder = folder_with_run();
    for (name, range, first, end, note) in [
        (
            "a",
            "--ticks 30..45",
            30,
            45,
            "kept ticks 30..45 (0:03.000..0:04.500)",
        ),
        (
            "b",
            "--time 0:03.5..7s",
            30,
            70,
            "5 ticks early, at the last snapshot",
        ),
        ("c", "--time 6..", 60, 100, "leaves out the summary"),
        ("d", "--last 0.5", 90, 100, "5 ticks early"),
        (
            "e",
            "--ticks 5..9",
            0,
            9,
            "the game stored no snapshot before the range",
        ),
    ] {
        assert_contains(
            &folder.run(&format!("trim run -o {name} {range}")).stderr,
            note,
        );
        assert_plays(&folder.read(name), first, end);
    }
    let trim = |rest: &str| folder.run(&format!("trim {rest}"));
    assert_contains(&trim("c -o x --ticks ..60").error(), "has ticks 60..100");
    assert_contains(
        &trim("run -o x --time 1:00..").error(),
        "times 0:00.000..0:10.000",
    );
    assert_contains(&trim("run -o x --time 1:75..").trouble(), "like 1:15");
    assert_contains(&trim("run -o x").trouble(), "--ticks");
    assert_contains(&trim("run -o run --last 1").error(), "is the input too");
    assert_contains(
        &trim("a -o run --last 1").error(),
        "run exists, and what it holds would be lost",
    );
    assert_contains(&folder.feed("pack - -o a", "x\n1\n").error(), "a exists");
}

#[test]
fn trim_cuts_from_the_sound_part_of_a_crashed_run() {
    let folder = folder_with_run();
    let run = folder.read("run");
    folder.write("cut", &run[..run.len() - 30]);
    folder.run("trim cut -o clip --ticks 30..50");
    assert_plays(&folder.read("clip"), 30, 50);
    assert_contains(
        &folder.run("trim cut -o x --last 1").error(),
        "replay repair",
    );
}

#[test]
fn a_clip_keeps_its_start_and_its_tick_numbers_in_every_command() {
    let folder = folder_with_run();
    folder.run("trim run -o clip --ticks 60..");
    let code = folder.run("code clip").stdout;
    folder.feed("load -o loaded", code).result();
    folder.run("repair clip -o mended");
    for name in ["loaded", "mended"] {
        assert_plays(&folder.read(name), 60, 100);
        let info = folder.info(name);
        assert_eq!([&info["first_tick"], &info["start_state_bytes"]], [60, 1]);
    }
    assert_contains(&folder.run("info clip").result(), "from tick 60 (0:06.000)");
    assert_contains(&folder.run("unpack clip").stderr, "the state at tick 60");
    assert_contains(
        &folder.run("plot clip -o - --time 7..8").result(),
        "A clip from tick 60. Ticks 70 to 79 are shown.",
    );
    let diff = folder.run("diff run clip");
    assert_eq!(diff.status, Some(1));
    assert_eq!(
        diff.stdout,
        "the inputs are the same for the 40 ticks from tick 60 on\n\
         the first ticks differ: 0 in run, 60 in clip\n"
    );
    folder.run("diff clip mended").result();

    let mut other = Recorder::new(Vec::new(), &(), TickRate::new(10, 1).unwrap()).unwrap();
    other.start_from(60, b"another state").unwrap();
    for tick in 60..100_u8 {
        other.record(&tick).unwrap();
    }
    let diff = folder.feed("diff clip -", other.finish().unwrap());
    assert_contains(&diff.stdout, "the states that they start from differ");
}

#[test]
fn the_summary_survives_bare_and_repair() {
    let folder = folder_with_run();
    for (command, name) in [("bare", "bare"), ("repair", "mended")] {
        folder.run(&format!("{command} run -o {name}"));
        let info = inspect(&folder.read(name)[..], Limits::default()).unwrap();
        assert_eq!(info.summary_as::<u16>().unwrap(), Some(1234));
        assert_eq!(folder.info(name)["summary_bytes"], 6);
    }
}
