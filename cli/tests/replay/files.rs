//! Output is whole or absent, and never takes the place of the input.

use std::fs;

use crate::common::Run;
use crate::support::{Folder, TABLE, assert_contains, live_recording};

#[test]
fn a_failure_leaves_the_old_output_and_nothing_else() {
    let folder = Folder::new();
    folder.write("out", "old");
    let error = folder.feed("pack - -o out --max-ticks 2", TABLE).error();
    assert_contains(&error, "raise --max-ticks");
    folder.feed("pack - -o - --max-ticks 2", TABLE).error();
    assert_eq!(folder.read("out"), b"old");
    assert_eq!(folder.names(), ["out"]);

    folder.pack("out", TABLE);
    folder.run("unpack out -o back").result();
    assert_eq!(folder.read("back"), TABLE.as_bytes());
    assert_eq!(folder.names(), ["back", "out"]);
}

#[test]
fn the_input_is_not_written_over_under_any_name() {
    let folder = Folder::new();
    folder.write("csv", TABLE);
    folder.pack("run", TABLE);
    fs::hard_link(folder.path("run"), folder.path("link")).unwrap();
    let before = folder.read("run");
    for line in [
        "pack csv -o ./csv",
        "unpack run -o run",
        "plot run -o link",
        "repair link -o run",
        "bare run -o run",
    ] {
        assert_contains(&folder.run(line).error(), "is the input too");
    }
    let csv = fs::File::open(folder.path("csv")).unwrap();
    let redirected = folder.command("pack - -o csv").stdin(csv).output().unwrap();
    assert_contains(&Run::from(redirected).error(), "is the input too");
    assert_eq!(
        (folder.read("csv"), folder.read("run")),
        (TABLE.into(), before)
    );
}

#[test]
fn wrong_files_are_named() {
    let folder = Folder::new();
    folder.write("csv", TABLE);
    folder.pack("run", TABLE);
    for (line, message) in [
        ("unpack gone", "cannot read gone"),
        ("unpack .", "cannot read ."),
        ("unpack csv", "csv: this is not a replay"),
        ("pack run -o out", "run is a replay already"),
        ("pack csv -o gone/out", "cannot write to gone/out"),
        ("pack csv -o .", "cannot write to ."),
    ] {
        assert_contains(&folder.run(line).error(), message);
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::new();
    folder.write("csv", TABLE);
    folder
        .feed("pack - --from keypress -o run", "100000J")
        .result();
    for line in [
        "unpack run",
        "unpack run --to keypress-csv",
        "plot run -o -",
        "pack csv -o -",
        "info run",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = folder.command(line).stdout(writer).output().unwrap();
        assert_eq!(Run::from(output).result(), "", "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let folder = Folder::new();
    folder.pack("run", TABLE);
    for line in ["unpack run", "plot run -o -"] {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        let output = folder.command(line).stdout(full).output().unwrap();
        assert_contains(
            &Run::from(output).error(),
            "cannot write to standard output: No space",
        );
    }
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    let mode = |name| {
        fs::metadata(folder.path(name))
            .unwrap()
            .permissions()
            .mode()
            & 0o777
    };
    let set_mode = |mode| fs::set_permissions(folder.path("old"), PermissionsExt::from_mode(mode));
    folder.write("old", "");
    folder.pack("new", TABLE);
    assert_eq!(mode("new"), mode("old"));

    set_mode(0o640).unwrap();
    symlink("old", folder.path("link")).unwrap();
    folder.pack("link", TABLE);
    assert_eq!(
        (folder.read("old"), mode("old")),
        (folder.read("new"), 0o640)
    );

    set_mode(0o440).unwrap();
    assert_contains(&folder.feed("pack - -o old", TABLE).error(), "read-only");
}

#[test]
fn nothing_replaces_a_replay_that_holds_more() {
    let folder = Folder::new();
    folder.write("csv", TABLE);
    folder.write("game", live_recording());
    folder.pack("run", TABLE);
    folder.pack("other", TABLE);
    let code = folder.run("code other").stdout;
    let contents = || ["csv", "game", "run"].map(|name| folder.read(name));
    let before = contents();
    for (line, message) in [
        ("load -o run", "run may be the only readable copy"),
        ("load -o csv", "csv may be the only readable copy"),
        ("bare other -o game", "game may be the only readable copy"),
        ("unpack other -o run", "run is a replay"),
        ("plot other -o game", "game is a replay"),
        ("pack csv -o game", "game is a game's recording"),
    ] {
        assert_contains(&folder.feed(line, &code).error(), message);
    }
    assert_eq!(contents(), before);

    // A script can run twice, and can write to a file that `mktemp` made.
    for line in [
        "load",
        "bare run",
        "pack csv",
        "repair game",
        "unpack run",
        "plot run",
    ] {
        folder.write("out", "");
        for _ in 0..2 {
            assert_eq!(
                folder.feed(&format!("{line} -o out"), &code).status,
                Some(0),
                "{line}"
            );
        }
    }
}

#[test]
fn a_plot_is_not_saved_under_the_name_of_another_format() {
    let folder = Folder::new();
    folder.pack("run", TABLE);
    assert_contains(&folder.run("plot run -o run.PNG").trouble(), ".svg");
    assert_eq!(folder.names(), ["run"]);
}
