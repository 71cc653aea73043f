//! `info`, `diff` and `repair`.

use serde_json::json;

use crate::replay::support::{Folder, TABLE, assert_contains, live_recording, seeded_recording};

#[test]
fn info_sums_up_a_replay() {
    let folder = Folder::new();
    folder.write("run", live_recording());
    let info = folder.info("run");
    let facts = json!({
        "ticks": 30, "rate": {"ticks": 35, "seconds": 1}, "complete": true, "problem": null,
        "file_bytes": live_recording().len(), "checkpoints": 1, "snapshots": 1, "bare": false,
    });
    for (key, value) in facts.as_object().unwrap() {
        assert_eq!(&info[key], value, "{key}");
    }
    let plain = folder.run("info run").result();
    assert!(plain.starts_with("ticks          30\nrate           35 per second\nduration       0:00.857\ncomplete       yes\n"));
    assert!(plain.ends_with("\n  b            0 to 1\n"), "{plain}");
}

#[test]
fn the_rate_is_an_option() {
    let folder = Folder::new();
    folder
        .feed("pack - -o run --rate 60000/1001", TABLE)
        .result();
    assert_eq!(
        folder.info("run")["rate"],
        json!({"ticks": 60000, "seconds": 1001})
    );
    let run = folder.feed("pack - -o run --rate 59.94", TABLE);
    assert_eq!(run.status, Some(2));
    assert_contains(&run.stderr, "60000/1001");
}

#[test]
fn diff_gives_the_first_tick_that_differs() {
    let folder = Folder::new();
    folder.pack("a", TABLE);
    for (csv, status, output) in [
        (TABLE, 0, "the inputs are the same for all 3 ticks\n"),
        (
            "turn,jump,fire\n-40,0,1\n12,1,1\n0,1,0\n",
            0,
            "the inputs are the same for all 3 ticks\n",
        ),
        (
            "jump,fire,turn\n0,1,-40\n0,1,99\n0,0,0\n",
            1,
            "first difference at tick 1 (0:00.016)\n  jump: 1 in a, 0 in b\n  turn: 12 in a, 99 in b\n",
        ),
        (
            "jump,fire,turn\n0,1,-40\n1,1,12\n",
            1,
            "first difference at tick 2 (0:00.033)\n  b has ended, and a goes on\n",
        ),
        (
            &format!("{TABLE}0,0,0\n"),
            1,
            "first difference at tick 3 (0:00.050)\n  a has ended, and b goes on\n",
        ),
        ("jump\n0\n", 1, "the columns differ: 3 in a, 1 in b\n"),
    ] {
        folder.pack("b", csv);
        let run = folder.run("diff a b");
        assert_eq!(
            (run.status, &*run.stdout, &*run.stderr),
            (Some(status), output, "")
        );
    }
    folder
        .feed(
            "pack - -o b --force --rate 30",
            TABLE.replace("fire", "shoot"),
        )
        .result();
    let run = folder.run("diff a b");
    assert_eq!(
        (run.status, &*run.stdout),
        (
            Some(1),
            "the inputs are the same for all 3 ticks\nthe tick rates differ: 60 in a, 30 in b\n"
        )
    );
    assert_contains(&run.stderr, "compared by place");
    assert_eq!(folder.run("diff a gone").status, Some(2));
}

#[test]
fn diff_compares_the_headers_that_games_wrote() {
    let folder = Folder::new();
    let same = "the inputs are the same for all 30 ticks\n";
    folder.write("a", seeded_recording(0));
    folder.write("b", seeded_recording(0));
    assert_eq!(folder.run("diff a b").result(), same);
    for seed in [1, 1 << 31] {
        folder.write("b", seeded_recording(seed));
        let run = folder.run("diff a b");
        assert_eq!(run.status, Some(1));
        assert_contains(&run.stdout, &format!("{same}the game's headers differ"));
    }

    let csv = folder.run("unpack a").stdout;
    folder.feed("pack - -o packed --rate 35", csv).result();
    let run = folder.run("diff packed a");
    assert_eq!((run.status, &*run.stdout), (Some(0), same));
    assert_contains(&run.stderr, "only a has a game's header");
}

#[test]
fn a_cut_or_damaged_replay_points_to_repair_which_keeps_its_whole_blocks() {
    let whole = live_recording();
    let mut flipped = whole.clone();
    *flipped.last_mut().unwrap() ^= 1;
    let sound = "up,down,left,right,a,b\n".to_owned()
        + &"0,0,0,0,0,0\n0,0,0,0,0,0\n1,0,0,0,0,0\n".repeat(7)[..20 * 12];
    let folder = Folder::new();
    folder.write("whole", &whole);
    for (bytes, state) in [
        (&whole[..whole.len() - 1], "cut short"),
        (&flipped, "damaged"),
    ] {
        folder.write("bad", bytes);
        for line in [
            "unpack bad",
            "unpack bad -o out",
            "plot bad -o out",
            "bare bad -o out",
            "code bad",
        ] {
            assert_contains(&folder.run(line).error(), "bitpack replay repair bad -o");
        }
        assert!(!folder.path("out").exists());
        let diff = folder.run("diff whole bad");
        assert_eq!((diff.status, &*diff.stdout), (Some(2), ""));
        let info = folder.info("bad");
        assert_eq!(
            (&info["complete"], &info["ticks"]),
            (&json!(false), &json!(20))
        );

        let run = folder.run("repair bad -o mended");
        assert_eq!(run.status, Some(0));
        assert_contains(&run.stderr, &format!("bad was {state}; kept 20 ticks\n"));
        assert_eq!(folder.run("unpack mended").stdout, sound);
    }
}
