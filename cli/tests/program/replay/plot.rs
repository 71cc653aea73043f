//! `plot`.

use std::fmt::Write;

use roxmltree::Document;

use crate::replay::support::{Folder, TABLE, assert_contains, with_names};

fn has_path(svg: &str, path: &str) -> bool {
    let svg = Document::parse(svg).unwrap();
    svg.descendants()
        .any(|node| node.attribute("d") == Some(path))
}

#[test]
fn buttons_are_bars_and_axes_are_steps() {
    let folder = Folder::new();
    folder.pack("run", TABLE);
    let svg = folder.run("plot run -o -").result();
    for path in [
        "M400 3H1200V17H400z",
        "M0 3H800V17H0z",
        "M0 80H400V4H800V21.5H1200",
    ] {
        assert!(has_path(&svg, path), "{path} is not in {svg}");
    }
    let part = folder
        .run("plot run -o - --ticks 1.. --columns fire")
        .result();
    assert!(has_path(&part, "M0 3H600V17H0z") && !part.contains("jump"));
    assert_contains(
        &folder.run("plot run -o - --ticks 3..9").error(),
        "only 3 ticks",
    );
    assert_contains(
        &folder.run("plot run -o - --columns x").error(),
        "no column \"x\"",
    );
}

#[test]
fn a_long_replay_has_a_bounded_picture_that_still_shows_one_tick() {
    let (mut random, mut csv) = (fastrand::Rng::with_seed(6), "noise,mash,once\n".to_owned());
    for tick in 0..60_000 {
        let once = u8::from(tick == 30_000);
        writeln!(csv, "{},{},{once}", random.i8(..), random.u8(..2)).unwrap();
    }
    let folder = Folder::new();
    folder.pack("run", csv);
    let svg = folder.run("plot run -o -").result();
    assert!(svg.len() < 80_000, "{} bytes", svg.len());
    assert!(has_path(&svg, "M600 3H601V17H600z"));
}

#[test]
fn odd_replays_are_drawn_too() {
    let folder = Folder::new();
    let huge = format!("a\n{}\n{}\n", i128::MAX - 5, i128::MAX);
    for csv in ["a\n", "a\n7\n", &huge] {
        for rate in ["60", "1/4294967295", "4294967295"] {
            folder
                .feed(&format!("pack - -o run --force --rate {rate}"), csv)
                .result();
            let svg = folder.run("plot run -o -").result();
            assert!(Document::parse(&svg).is_ok() && !svg.contains("NaN") && !svg.contains("inf"));
        }
    }
    let run = folder.feed("plot - -o -", with_names(&["key"; 65]));
    assert_eq!(run.stdout.matches(">key<").count(), 64);
    assert_contains(&run.stderr, "only the first 64 of 65 columns");
}
