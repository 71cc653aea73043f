//! The bare form and share codes.

use codec_core::{Alphabet, CodeFormat};
use replay_format::{Player, SixKeys};

use crate::replay::support::{Folder, assert_contains, live_recording};

#[test]
fn a_code_loads_as_the_bare_replay_which_the_game_plays() {
    let folder = Folder::new();
    folder.write("run", live_recording());
    assert_contains(
        &folder.run("bare run -o bare").stderr,
        "note: keep the original",
    );
    let bare = folder.read("bare");
    let player = Player::<_, u32, SixKeys>::new(&bare[..]).unwrap();
    assert_eq!(*player.header(), 2024);
    assert!(
        player
            .map(|keys| keys.unwrap().up)
            .eq((0..30).map(|tick| tick % 3 == 2))
    );
    assert_eq!(folder.info("bare")["bare"], true);
    assert_contains(
        &folder.run("unpack bare").error(),
        "hint: use the replay that it was made from",
    );

    let code = folder.run("code run --format base62");
    assert_contains(&code.stderr, "note: keep the original");
    let code = code.stdout;
    assert_contains(
        &folder.feed("load -o out", &code).error(),
        "pass --format base62",
    );
    let base62 = CodeFormat::new(Alphabet::BASE62);
    assert_eq!(replay_format::from_code(&code, base62).unwrap(), bare);
    folder.feed("load -f base62 -o piped", code).result();
    let code = folder.run("code bare").result();
    folder
        .run(&format!(
            "load {} {} -o typed",
            &code[..5],
            code[5..].trim()
        ))
        .result();
    assert_eq!([folder.read("piped"), folder.read("typed")], [&bare[..]; 2]);

    let message = |code: &str| format!("beat this: https://example.test/?run={}&t=5", code.trim());
    folder.feed("load -o found", message(&code)).result();
    assert_eq!(folder.read("found"), bare);
    assert_contains(
        &folder.feed("load -o out", message(&code[1..])).error(),
        "is no replay",
    );
    assert_contains(&folder.feed("load -o out", &code[1..]).error(), "mistyped");
    assert_eq!(folder.run("code run --format classic").status, Some(2));
}
