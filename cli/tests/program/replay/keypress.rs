//! `--from` and `--to`.

use replay_format::{Player, SixKeys};

use crate::replay::support::{Folder, TABLE, assert_contains, live_recording};

#[test]
fn keypress_text_packs_to_six_keys_and_back() {
    let folder = Folder::new();
    let sample = "191J192Q200p201'202'203'204'205W300L\n";
    folder
        .feed("pack - --from keypress -o run", sample)
        .result();
    assert_eq!(
        folder.run("unpack run --to keypress").result(),
        sample.replace('\'', "`")
    );
    let csv = folder.run("unpack run").result();
    assert_eq!(csv.lines().nth(191), Some("1,1,0,1,0,0"));
    let bytes = folder.read("run");
    let player = Player::<_, (), SixKeys>::new(&bytes[..]).unwrap();
    assert_eq!(player.map(Result::unwrap).count(), 300);
}

#[test]
fn keypress_csv_keeps_up_and_down_and_says_so() {
    let folder = Folder::new();
    let sample = ",,1,1,0,0,0,0,0,0,,2,2,0,0,0,-1,10,0,,3,3,0,0,0,23,0,0";
    let run = folder.feed("pack - --from keypress-csv -o run", sample);
    assert_contains(&run.stderr, "a state in record 2 does not follow");
    assert_eq!(
        folder.run("unpack run --to keypress-csv").result(),
        ",,1,1,0,0,0,0,0,0,,2,2,0,0,0,0,1,0,,3,3,0,0,0,1,-1,0\n"
    );
}

#[test]
fn the_first_character_is_an_option() {
    let folder = Folder::new();
    folder
        .feed("pack - --from keypress --first-character 58 -o run", "2;")
        .result();
    assert_eq!(folder.run("unpack run --to keypress").result(), "2@\n");
    assert_eq!(
        folder
            .run("unpack run --to keypress --first-character 60")
            .result(),
        "2=\n"
    );
    assert_eq!(
        folder
            .run("unpack run --to keypress --first-character 64")
            .status,
        Some(2)
    );
    assert_contains(
        &folder.run("unpack run --first-character 60").trouble(),
        "only for",
    );
}

#[test]
fn bad_text_is_refused() {
    let folder = Folder::new();
    let error = |text| folder.feed("pack - --from keypress -o run", text).error();
    assert_contains(&error("5J4K"), "standard input: line 1, column 3: tick 4");
    assert_contains(
        &error("99999999999J"),
        "line 1, column 1: the replay needs more than the 100000000 ticks allowed; if that is intended, raise --max-ticks",
    );
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn inputs_that_do_not_fit_are_refused_unless_the_keys_are_picked() {
    let folder = Folder::new();
    folder.pack("axis", TABLE);
    assert_contains(
        &folder.run("unpack axis --to keypress").error(),
        "\"turn\" is -40 on tick 0",
    );
    let run = folder.run("unpack axis --to keypress --columns fire,jump");
    assert_eq!(run.stdout, "1@2B3A\n");
    assert_eq!(
        run.stderr,
        "note: the text has no names, and stores \"fire\" as up, \"jump\" as down\n"
    );

    let seven = "up,down,left,right,a,b,start\n1,0,0,0,0,0,0\n0,0,0,0,0,0,0\n";
    folder.pack("seven", format!("{seven}0,0,0,0,0,0,1\n"));
    assert_contains(
        &folder.run("unpack seven --to keypress-csv").error(),
        "\"start\" is 1 on tick 2",
    );
    folder.pack("unused", seven);
    let run = folder.run("unpack unused --to keypress");
    assert_eq!((run.status, &*run.stdout), (Some(0), "1@\n"));
    assert_eq!(
        run.stderr,
        "note: the text leaves out 1 idle tick at the end\nnote: the text leaves out 1 unused column\n"
    );
}

#[test]
fn what_a_game_recorded_besides_keys_is_reported() {
    let run = Folder::new().feed("unpack - --to keypress", live_recording());
    assert_eq!(run.stdout, "3@6@9@12@15@18@21@24@27@30@\n");
    let lost = [
        "the tick rate of 35",
        "the game's header",
        "the state hashes",
        "the snapshots",
    ];
    let csv = Folder::new().feed("unpack -", live_recording());
    assert_eq!(csv.stderr, run.stderr);
    assert_eq!(
        run.stderr,
        lost.map(|what| format!("note: the text leaves out {what}\n"))
            .concat()
    );
}

#[test]
fn an_empty_text_is_pointed_out() {
    for format in ["keypress", "keypress-csv"] {
        let run = Folder::new().feed(&format!("pack - --from {format} -o run"), "\n");
        assert_eq!(
            (run.status, &*run.stderr),
            (
                Some(0),
                "note: standard input: it is empty, so the replay has no ticks\n"
            )
        );
    }
}
