//! Words, removed fields and the other forms of JSON, in replays with schema files.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use codec_core::BitPack;
use serde_json::json;

use crate::replay::support::{Folder, assert_contains};
use crate::replay::typed::{GAME, export, recorder};

const EMOTES: [&str; 8] = [
    "",
    "wave",
    "Iron Sword",
    "2",
    "=1+1",
    "a,\"b\"",
    "TRUE",
    " x\n",
];

#[derive(BitPack)]
#[bitpack(version = 1)]
struct Say {
    jump: bool,
    #[bitpack(words = EMOTES, max_len = 1)]
    emote: String,
}

#[derive(BitPack)]
#[bitpack(tag_key = "type")]
enum Goal {
    Loot {
        #[bitpack(words = EMOTES, max_len = 3, object)]
        counts: BTreeMap<String, u8>,
        #[bitpack(optional)]
        seconds: Option<u8>,
    },
}

/// A folder with the schema files, and with `run`, which says each word and then other text.
fn recorded() -> Folder {
    let folder = Folder::new();
    export::<Say>(&folder, "frame");
    export::<Goal>(&folder, "header");
    export::<Say>(&folder, "summary");
    let say = |emote: &str| Say {
        jump: true,
        emote: emote.to_owned(),
    };
    let frames = Vec::from_iter(EMOTES.into_iter().chain(["!"]).map(say));
    let goal = Goal::Loot {
        counts: [("wave".to_owned(), 2), ("Axe".to_owned(), 1)].into(),
        seconds: None,
    };
    let replay = recorder(&goal, &frames).finish_with(&say("wave"));
    folder.write("run", replay.unwrap());
    folder
}

#[test]
fn words_unpack_as_text_and_pack_to_the_recorder_s_bytes() {
    let folder = recorded();
    let saved = "--save-header h.json --save-summary s.json";
    let csv = folder.run(&format!("unpack run {GAME} {saved}")).result();
    let expected = r#"jump,emote,emote.(text).(length),emote.(text)[0]
1,',0,0
1,wave,0,0
1,Iron Sword,0,0
1,'2,0,0
1,'=1+1,0,0
1,"a,""b""",0,0
1,'TRUE,0,0
1,'\u{20}x\u{a},0,0
1,0,1,33
"#;
    assert_eq!(csv, expected);
    let goal = json!({"type": "Loot", "counts": {"Axe": 1, "wave": 2}});
    let line = br#"{"type":"Loot","counts":{"Axe":1,"wave":2}}"#;
    assert_eq!(folder.read("h.json").trim_ascii_end(), line);
    let pack = format!("pack - -o again --force {GAME} --header h.json --summary s.json");
    folder.feed(&pack, &csv).result();
    assert_eq!(folder.read("again"), folder.read("run"));

    let unlisted = folder.feed(&pack, csv.replace("wave", "wove")).error();
    assert_contains(&unlisted, "\"wove\" is not one of the schema's words");
    let spelled = folder.feed(&pack, csv.replace("0,1,33", "0,1,50")).error();
    assert_contains(&spelled, "a listed word is spelled out");

    let info = folder.run(&format!("info run {GAME}")).result();
    assert_contains(&info, "8 words, or 0 for other text");
    let info = folder.run(&format!("info run {GAME} --json")).result();
    assert_eq!(info.parse::<serde_json::Value>().unwrap()["header"], goal);
    folder.run(&format!("plot run -o run.svg {GAME}")).result();
}

#[test]
fn an_old_replay_keeps_the_columns_of_a_removed_field_and_its_json_lacks_it() {
    #[derive(BitPack)]
    #[bitpack(version = 2)]
    struct Mute {
        jump: bool,
        #[bitpack(until = 1, words = EMOTES, max_len = 1)]
        emote: PhantomData<String>,
    }

    let folder = recorded();
    export::<Mute>(&folder, "frame");
    export::<Mute>(&folder, "summary");
    let unpack = format!("unpack run {GAME} --save-header h.json --save-summary s.json");
    let csv = folder.run(&unpack).result();
    assert_contains(&csv, "\n1,1,wave,0,0\n");
    assert_eq!(folder.read("s.json"), b"{\"jump\":true}\n");
    let pack = format!("pack - -o again {GAME} --header h.json --summary s.json");
    folder.feed(&pack, &csv).result();
    assert_eq!(folder.run(&format!("unpack again {GAME}")).stdout, csv);
}
