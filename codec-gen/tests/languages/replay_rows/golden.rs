//! The replays that releases have stored.

use std::fs;

use replay_format::{Limits, table};
use test_support::repository;

use crate::replay_rows::script::{Script, described, hex, indices, spaced};

fn golden(name: &str) -> Vec<u8> {
    fs::read(repository().join("tests/golden").join(name)).unwrap()
}

#[test]
#[ignore = "needs Node, Mono and .NET"]
fn golden_replays_play_in_every_form() {
    let mut script = Script::default();
    script.examine(&golden("1/table.replay"));
    script.examine(&golden("1/six-keys-unfinished.replay"));
    for (name, start) in [
        ("1/game", "0 none".to_owned()),
        ("2/scored", "0 none".to_owned()),
        ("2/clip", format!("700 {}", hex(b"the start"))),
    ] {
        let [replay, bare, code] =
            [".replay", "-bare.replay", ".code"].map(|ending| golden(&format!("{name}{ending}")));
        let base_36 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ 0 10000";
        script.expect(format!("from-code {base_36} {}", hex(&code)), hex(&bare));
        for form in [&replay, &bare] {
            script.examine(form);
            script.expect(format!("to-code {base_36}"), str::from_utf8(&code).unwrap());
            let mut reader = table::Reader::new(&replay[..], Limits::default()).unwrap();
            let columns = reader.columns().to_vec();
            script.expect(format!("open {}", described(&columns)), "ok");
            script.expect("start", &start);
            while let Some(row) = reader.read_row().unwrap() {
                script.expect("next", spaced(indices(&columns, row)));
            }
            script.expect("next", "end");
        }
    }
    script.check();
}
