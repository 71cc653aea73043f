//! An error at a limit names the option that raises it.

use crate::replay::support::{Folder, TABLE, assert_contains, live_recording};
use test_support::forged::{busy_for_ever, split};

#[test]
fn each_limit_is_named_by_its_option() {
    let folder = Folder::new();
    folder.write("csv", TABLE);
    folder.write("run", live_recording());
    let code = folder.run("code run").stdout;
    for (line, option) in [
        ("pack csv -o out", "--max-ticks"),
        ("pack csv -o out", "--max-columns"),
        ("info run", "--max-ticks"),
        ("unpack run", "--max-columns"),
        ("repair run -o out", "--max-block-bytes"),
        ("plot run -o out", "--max-snapshot-bytes"),
        ("pack csv -o out", "--max-work"),
        ("info run", "--max-work"),
        ("load -o out", "--max-work"),
        ("code run", "--max-characters"),
        ("load -o out", "--max-characters"),
        ("load -o out", "--max-ticks"),
    ] {
        let error = folder.feed(&format!("{line} {option} 2"), &code).error();
        assert!(
            error.ends_with(&format!("; if that is intended, raise {option}\n")),
            "{error}"
        );
        assert!(!error.contains("::"), "{error}");
    }
    assert_eq!(folder.names(), ["csv", "run"]);
}

fn busy() -> Vec<u8> {
    busy_for_ever(split(&live_recording()).remove(0))
}

#[test]
fn a_few_bytes_that_claim_a_hundred_million_busy_ticks_are_refused() {
    let folder = Folder::new();
    folder.write("busy", busy());
    assert_eq!(folder.info("busy")["complete"], false);
    for line in ["unpack busy", "plot busy -o out", "bare busy -o out"] {
        assert_contains(&folder.run(line).error(), "more ticks than its bytes hold");
    }
}

#[test]
fn the_upload_limits_bound_the_work_and_an_option_overrides_them() {
    let folder = Folder::new();
    folder.write("busy", busy());
    folder.write("run", live_recording());
    assert_contains(&folder.run("info run --upload-limits").result(), "yes");
    let error = folder.run("info busy --upload-limits").error();
    assert_contains(&error, "more than the 4000000 units of work");
    let error = folder.run("info run --upload-limits --max-work 99").error();
    assert_contains(&error, "more than the 99 units of work");
}

/// Feeds `start` and then `repeated` without end, and returns what the program says.
fn refusal_of_endless(folder: &Folder, line: &str, start: &[u8], repeated: &str) -> String {
    use std::io::Write;

    let mut child = folder.command(line).spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    let piece = repeated.repeat(1 << 16);
    // Stands for an endless pipe, which the program must close before 64 MiB have gone through.
    let mut pieces = std::iter::once(start).chain([piece.as_bytes(); 1024]);
    let was_closed = pieces.any(|it| pipe.write_all(it).is_err());
    drop(pipe);
    let run = crate::common::Run::from(child.wait_with_output().unwrap());
    assert!(was_closed && run.status != Some(0), "{line}: {run:?}");
    run.stderr
}

#[test]
fn a_replay_that_endless_input_follows_is_refused() {
    let folder = Folder::new();
    folder.pack("run", "a\n1\n");
    for line in [
        "info -",
        "unpack -",
        "diff run -",
        "plot - -o out",
        "repair - -o out",
        "trim - -o out --last 1",
        "bare - -o out",
        "code -",
    ] {
        assert_contains(
            &refusal_of_endless(&folder, line, &folder.read("run"), "\0"),
            "follow the replay's end; if that is intended, raise --max-block-bytes",
        );
    }
    assert_eq!(folder.names(), ["run"]);
}

#[test]
fn endless_input_is_refused() {
    let folder = Folder::new();
    folder.pack("run", "a\n1\n");
    let not_text = "line 1 is not UTF-8 text";
    let not_a_replay = "this is not a replay";
    for (line, start, repeated, message) in [
        ("pack - -o out", "", "\0", not_text),
        ("pack - -o out --from keypress", "", "\0", not_text),
        ("pack - -o out", "", "y\n", "\"y\" is not a number"),
        ("pack - -o out", "", "y", "the row is over 1 MiB"),
        ("pack - -o out", "a,b\n", "\n", "consecutive rows are empty"),
        ("pack - -o out --max-ticks 9", "a\n", "1\n", "--max-ticks"),
        ("pack - -o out --from keypress", "", " ", "white space"),
        ("pack - -o out --from keypress", "", "1\n", "over 1 MiB"),
        ("pack - -o out --from keypress-csv", "", "\n", "white space"),
        ("unpack -", "", "\0", not_a_replay),
        ("info -", "", "\0", not_a_replay),
        ("diff run -", "", "\0", not_a_replay),
        ("plot - -o out", "", "\0", not_a_replay),
        ("repair - -o out", "", "\0", not_a_replay),
        ("trim - -o out --last 1", "", "\0", not_a_replay),
        ("bare - -o out", "", "\0", not_a_replay),
        ("code -", "", "\0", not_a_replay),
        ("load -o out", "", "\0", "larger than the limit"),
    ] {
        assert_contains(
            &refusal_of_endless(&folder, line, start.as_bytes(), repeated),
            message,
        );
    }
    assert_eq!(folder.names(), ["run"]);
}
