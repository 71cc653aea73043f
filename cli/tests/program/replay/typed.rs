//! Replays with schema files, against what a game's own `Recorder` and `Player` do.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroI8;

use codec_core::{Alphabet, BitPack, CodeFormat};
use codec_schema::SchemaFile;
use replay_format::{Limits, Player, Recorder, TickRate, to_bare, to_code};
use serde_json::json;

use crate::replay::support::{Folder, assert_contains};

#[derive(BitPack, Clone, Debug, PartialEq)]
struct Stick {
    jump: bool,
    #[quantize(-1.0..1.0, step = 0.1)]
    steer: f32,
}

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 2, kind = 9)]
struct Setup {
    seed: i32,
    #[bitpack(max_len = 12)]
    level: String,
}

#[derive(BitPack)]
struct Score {
    points: u16,
}

#[derive(BitPack, Clone, Debug, PartialEq)]
#[bitpack(tag_bits = 3)]
enum Order {
    Wait,
    Move { x: i8, y: i8 },
    Say(char),
}

#[derive(BitPack, Clone, Debug, PartialEq)]
#[bitpack(version = 1, kind = 4)]
struct Everything {
    order: Order,
    aim: Option<Option<Stick>>,
    #[bitpack(max_len = 2)]
    units: BTreeSet<u8>,
    #[bitpack(max_len = 2)]
    gifts: BTreeMap<u8, bool>,
    #[bitpack(max_len = 2, varint)]
    scrolls: Vec<i32>,
    #[quantize(0.0..360.0)]
    #[bitpack(wrap)]
    yaw: f64,
    raw: f32,
    id: u128,
    gear: NonZeroI8,
    #[bitpack(max_len = 3)]
    chat: String,
}

pub const GAME: &str = "--schema frame --header-schema header --summary-schema summary";

fn everything(random: &mut fastrand::Rng) -> Everything {
    let stick = Stick {
        jump: random.bool(),
        steer: random.f32() * 2.0 - 1.0,
    };
    let (x, y) = (random.i8(..), random.i8(..));
    let orders = [
        Order::Wait,
        Order::Move { x, y },
        Order::Say(random.char(..)),
    ];
    let count = random.usize(..=2);
    Everything {
        order: random.choice(orders).unwrap(),
        aim: random
            .choice([None, Some(None), Some(Some(stick))])
            .unwrap(),
        units: (0..count).map(|_| random.u8(..)).collect(),
        gifts: (count..2).map(|_| (random.u8(..), random.bool())).collect(),
        scrolls: (0..count)
            .map(|_| random.i32(..) >> random.u8(..32))
            .collect(),
        yaw: random.f64() * 900.0 - 400.0,
        raw: f32::from_bits(random.u32(..) | random.choice([0, 0x7F80_0000]).unwrap()),
        id: random.u128(..),
        gear: NonZeroI8::new(random.i8(1..)).unwrap(),
        chat: random.choice(["", "gg", "é!"]).unwrap().to_owned(),
    }
}

fn setup() -> Setup {
    Setup {
        seed: -5,
        level: "cave\u{202e}".to_owned(),
    }
}

fn sticks(steers: &[f32]) -> Vec<Stick> {
    Vec::from_iter(steers.iter().map(|&steer| Stick { jump: true, steer }))
}

pub fn recorder<H: BitPack, F: BitPack>(header: &H, frames: &[F]) -> Recorder<Vec<u8>, F> {
    let mut recorder = Recorder::new(Vec::new(), header, TickRate::HZ_60).unwrap();
    for frame in frames {
        recorder.record(frame).unwrap();
    }
    recorder
}

fn record<F: BitPack>(frames: &[F]) -> Vec<u8> {
    recorder(&(), frames).finish().unwrap()
}

fn record_game<F: BitPack>(frames: &[F], points: u16) -> Vec<u8> {
    recorder(&setup(), frames)
        .finish_with(&Score { points })
        .unwrap()
}

fn play<F: BitPack>(replay: &[u8]) -> Vec<F> {
    let player = Player::<_, (), F>::new(replay).unwrap();
    player.map(Result::unwrap).collect()
}

pub fn export<T: BitPack>(folder: &Folder, name: &str) {
    folder.write(name, SchemaFile::of::<T>().unwrap().to_json());
}

fn folder_for<F: BitPack>() -> Folder {
    let folder = Folder::new();
    export::<F>(&folder, "frame");
    export::<Setup>(&folder, "header");
    export::<Score>(&folder, "summary");
    folder
}

#[test]
fn every_kind_of_field_unpacks_and_packs_to_the_recorder_s_bytes() {
    let (folder, random) = (
        folder_for::<Everything>(),
        &mut fastrand::Rng::with_seed(18),
    );
    let replay = record_game(&Vec::from_iter((0..120).map(|_| everything(random))), 77);
    folder.write("bare", to_bare(&replay[..], Limits::default()).unwrap());
    let saved = "--save-header h.json --save-summary s.json";
    let csv = folder.run(&format!("unpack bare {GAME} {saved}")).result();
    assert_eq!(
        csv.lines().next().unwrap(),
        "order,order.Move.x,order.Move.y,order.Say,aim?,aim?,aim.jump,aim.steer,units.(length),\
         units[0],units[1],gifts.(length),gifts[0].(key),gifts[1].(key),gifts[0],gifts[1],\
         scrolls.(length),scrolls[0],scrolls[1],yaw,raw,id.(high),id.(low),gear,chat.(length),\
         chat[0],chat[1],chat[2]"
    );
    assert_eq!(
        folder.read("h.json"),
        b"{\"seed\":-5,\"level\":\"cave\\u202e\"}\n"
    );
    let pack = format!("pack - -o run {GAME} --header h.json --summary s.json");
    folder.feed(&pack, &csv).result();
    assert_eq!(folder.read("run"), replay);
    folder.run(&format!("plot bare -o run.svg {GAME}")).result();
}

#[test]
fn fractions_round_as_the_game_s_floats_do_and_blocks_end_where_its_blocks_do() {
    // Every other value is a tie between two levels, on which an `f32` and an `f64` can disagree.
    let steers = Vec::from_iter((0..700).map(|tick| (tick % 41 - 20) as f32 / 20.0));
    let rows = steers.iter().map(|steer| format!("{steer},TRUE\n"));
    let csv = "steer,jump\n".to_owned() + &String::from_iter(rows);
    let folder = folder_for::<Stick>();
    folder.feed("pack - -o run --schema frame", &csv).result();
    assert_eq!(folder.read("run"), record(&sticks(&steers)));

    let german = csv.replace(',', ";").replace('.', ",").to_uppercase();
    for (option, interval) in [("none", None), ("0", Some(0)), ("64", Some(64))] {
        let rate = TickRate::new(35, 1).unwrap();
        let mut recorder = Recorder::new(Vec::new(), &(), rate).unwrap();
        recorder.set_flush_interval(interval);
        for frame in sticks(&steers) {
            recorder.record(&frame).unwrap();
        }
        let pack =
            format!("pack - -o run --force --schema frame --rate 35 --flush-interval {option}");
        folder.feed(&pack, &german).result();
        assert_eq!(folder.read("run"), recorder.finish().unwrap(), "{option}");
    }
}

#[test]
fn clamp_and_wrap_act_as_in_the_game_with_a_note() {
    #[derive(BitPack)]
    struct Loose {
        #[quantize(-1.0..1.0)]
        strict: f32,
        #[quantize(-1.0..1.0)]
        #[bitpack(clamp)]
        axes: [f32; 2],
        #[range(0..=500)]
        #[bitpack(clamp, varint)]
        count: u16,
        #[quantize(0.0..360.0)]
        #[bitpack(wrap)]
        yaw: f32,
    }
    let (folder, names) = (folder_for::<Loose>(), "strict,axes[0],axes[1],count,yaw");
    let pack = |row| folder.feed("pack - -o run --schema frame", format!("{names}\n{row}\n"));
    assert_contains(
        &pack("0,0.5,-3,900,-90").stderr,
        "brought 3 values into range, first on line 2, column 3 (\"axes[1]\")",
    );
    let frame = Loose {
        strict: 0.0,
        axes: [0.5, -3.0],
        count: 900,
        yaw: -90.0,
    };
    assert_eq!(folder.read("run"), record(&[frame]));
    assert_contains(&pack("-3,0,0,0,0").error(), "\"-3\" is outside -1 to 1");
}

#[test]
fn a_code_is_read_from_an_argument_a_file_or_a_message() {
    let folder = folder_for::<Stick>();
    let replay = record_game(&sticks(&[0.3, -1.0]), 77);
    let code = |format| to_code(&replay[..], format, Limits::default()).unwrap();
    let (plain, grouped) = (
        code(CodeFormat::default()),
        code(CodeFormat::default().with_groups(4)),
    );
    let message = format!("beat this! https://example.test/?run={plain}&t=5\r\n");
    folder.write("chat.txt", &message);
    let link = format!("https://example.test/r/{plain}");
    for file in [&plain, &grouped.to_lowercase(), &link, "chat.txt", "-"] {
        let run = folder.feed(&format!("unpack {file} {GAME}"), &message);
        assert_eq!(run.stdout, "jump,steer\n1,0.3\n1,-1\n", "{}", run.stderr);
        assert_contains(&run.stderr, "the game's summary: {\"points\":77}");
    }
    let info = folder.run(&format!("info {plain} {GAME} --json")).result();
    let info: serde_json::Value = info.parse().unwrap();
    assert_eq!(info["header"], json!({"seed": -5, "level": "cave\u{202e}"}));
    assert_eq!(info["summary"], json!({"points": 77}));
    assert_eq!(
        info["columns"][1],
        json!({"name": "steer", "min": -1, "max": 1})
    );

    let error = |file: &str| folder.run(&format!("info {file} {GAME}")).error();
    assert_contains(&error(&plain[1..]), "mistyped or incomplete");
    assert_contains(
        &error(&code(CodeFormat::new(Alphabet::BASE62))),
        "--format base62",
    );
    assert_contains(&error("replays/2024-05-01T10-00-00.bpr"), "cannot read");
}

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 1)]
struct OldAim(#[quantize(0.0..1.0, step = 0.125)] f32);

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 2, previous = OldAim)]
struct Aim(i16);

impl From<OldAim> for Aim {
    fn from(old: OldAim) -> Self {
        Self((old.0 * 1000.0) as i16)
    }
}

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(tag_bits = 3)]
enum OldOrder {
    Wait,
    Move { x: i8, y: i8 },
}

#[derive(BitPack, Debug, PartialEq)]
struct OldPad {
    aim: OldAim,
    order: OldOrder,
}

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 2)]
struct Pad {
    aim: Aim,
    #[bitpack(since = 2, default = true)]
    assist: bool,
    order: Order,
}

#[test]
fn older_versions_and_pins_come_back_as_the_same_frames() {
    let folder = folder_for::<Pad>();
    let old = record(&[OldPad {
        aim: OldAim(0.375),
        order: OldOrder::Move { x: 1, y: -2 },
    }]);
    folder.write("old", to_bare(&old[..], Limits::default()).unwrap());
    let csv = folder.run("unpack old --schema frame").result();
    assert_eq!(
        csv,
        "(version),aim.(version),aim,order,order.Move.x,order.Move.y\n1,1,0.375,Move,1,-2\n"
    );
    let pack = |csv: &str| folder.feed("pack - -o new --schema frame", csv);
    assert_eq!(pack(&csv).status, Some(0));
    let frame = Pad {
        aim: Aim(375),
        assist: true,
        order: Order::Move { x: 1, y: -2 },
    };
    assert_eq!(play::<Pad>(&folder.read("new")), [frame]);
    assert_contains(
        &pack(&(csv + "1,2,0,Wait,0,0\n")).error(),
        "line 3, column 2 (\"aim.(version)\"): \"2\" is not 1",
    );
}

#[test]
fn diff_names_values_even_across_versions() {
    #[derive(BitPack)]
    #[bitpack(version = 2)]
    struct Grown {
        #[bitpack(since = 2)]
        duck: bool,
        jump: bool,
        #[quantize(-1.0..1.0, step = 0.1)]
        steer: f32,
    }
    let folder = folder_for::<Grown>();
    let grown = [false, true].map(|duck| Grown {
        duck,
        jump: true,
        steer: 0.5,
    });
    folder.write("a", record_game(&sticks(&[0.5, 0.5]), 1));
    folder.write("b", record_game(&sticks(&[0.5, -0.2]), 2));
    folder.write("c", record_game(&grown, 1));
    let diff = |files: &str| folder.run(&format!("diff {files}")).stdout;
    assert_eq!(
        diff(&format!("a b {GAME}")),
        "first difference at tick 1 (0:00.016)\n  steer: 0.5 in a, -0.2 in b\n\
         the game's summaries differ\n  points: 1 in a, 2 in b\n"
    );
    assert_eq!(
        diff(&format!("a c {GAME}")),
        "first difference at tick 1 (0:00.016)\n  duck: false in a, true in c\n"
    );
    assert_contains(
        &diff("a b"),
        "the game's summaries differ, as with another score",
    );
}

#[test]
fn a_row_that_is_no_value_is_refused_with_its_place() {
    let folder = folder_for::<Everything>();
    let names = "order,order.Say,aim?,units.(length),units[0],units[1],gifts.(length),\
                 scrolls.(length),yaw,raw,id.(high),id.(low),gear,chat.(length),chat[0]";
    let good = [
        "Say", "65", "0", "2", "3", "4", "0", "0", "0", "0", "0", "0", "1", "1", "65",
    ];
    let pack = |row: [&str; 15]| {
        let csv = format!("{names}\n{}\n{}\n", good.join(","), row.join(","));
        folder.feed("pack - -o run --schema frame", csv)
    };
    for (at, cell, message) in [
        (
            0,
            "Fly",
            "column 1 (\"order\"): \"Fly\" is no variant; the schema has \"Wait\",",
        ),
        (
            0,
            "5",
            "column 1 (\"order\"): order: no variant has the tag 5",
        ),
        (
            0,
            "Wait",
            "column 2 (\"order.Say\"): the frame does not reach this column",
        ),
        (0, "move", ": the frame needs a column \"order.Move.x\""),
        (
            1,
            "55296",
            "column 2 (\"order.Say\"): order.Say: U+D800 is not a character",
        ),
        (
            1,
            "",
            "column 2 (\"order.Say\"): the frame needs a value here",
        ),
        (
            3,
            "3",
            "column 4 (\"units.(length)\"): \"3\" is outside 0 to 2",
        ),
        (4, "0.5", "column 5 (\"units[0]\"): \"0.5\" is a fraction"),
        (
            5,
            "3",
            "column 6 (\"units[1]\"): units[1]: the element is out of order or repeated",
        ),
        (8, "NaN", "column 9 (\"yaw\"): \"NaN\" is not finite"),
        (9, "1e39", "column 10 (\"raw\"): \"1e39\" is too large"),
        (
            9,
            "\"1,250\"",
            "column 10 (\"raw\"): \"1,250\" could have decimals or a thousands",
        ),
        (12, "0", "column 13 (\"gear\"): gear: the field cannot be 0"),
        (
            14,
            "200",
            "column 15 (\"chat[0]\"): chat: the text is not UTF-8",
        ),
    ] {
        let mut row = good;
        row[at] = cell;
        let error = pack(row).error();
        assert_contains(&error, "line 3");
        assert_contains(&error, message);
    }
    assert!(!folder.path("run").exists());
    pack(good).result();

    export::<Stick>(&folder, "frame");
    assert_contains(
        &folder
            .feed("pack - -o other --schema frame", "jump,stear\n1,0\n")
            .error(),
        "column 2 (\"stear\"): frame has no column of this name; rename it (the CSV lacks \"steer\")",
    );
}

#[test]
fn a_wrong_schema_gets_its_cause() {
    #[derive(BitPack)]
    struct Wider(bool, #[quantize(-2.0..2.0, step = 0.2)] f32);
    #[derive(BitPack)]
    struct Finer(bool, #[quantize(-1.0..1.0)] f32);
    let folder = folder_for::<Stick>();
    export::<Wider>(&folder, "wider");
    export::<Finer>(&folder, "finer");
    export::<bool>(&folder, "short");
    export::<OldPad>(&folder, "pinned");
    folder.write("game", record_game(&sticks(&[0.0]), 1));
    folder.write("run", record(&sticks(&[0.0])));
    folder.write(
        "bare",
        to_bare(&folder.read("run")[..], Limits::default()).unwrap(),
    );
    let (aim, order, assist) = (Aim(0), Order::Wait, true);
    folder.write("new", record(&[Pad { aim, assist, order }]));
    for (line, cause) in [
        (
            "run --schema wider",
            "so a quantized range, a `wrap` or a `kind` differs",
        ),
        (
            "run --schema finer",
            "is \"steer\" (-10 to 10) in the replay and \"1\" (-63 to 63) in",
        ),
        (
            "run --schema short",
            "the replay has 2 columns and the schema 1",
        ),
        ("run --schema pinned", "have a `version` or `tag_bits`"),
        ("bare --schema finer", "the fingerprint does not fit finer"),
        (
            "new --schema pinned",
            "are version 2, and `OldPad` reads only up to 1; pinned is out of",
        ),
        (
            "game --schema frame",
            "give the header's type with --header-schema",
        ),
        ("game --header-schema summary", "its header has version 2"),
        (
            "game --summary-schema short",
            "the summary is of another type than the one in short",
        ),
    ] {
        assert_contains(&folder.run(&format!("unpack {line}")).error(), cause);
    }
}

#[test]
fn a_schema_with_too_many_columns_names_the_limit() {
    let folder = folder_for::<[bool; 5000]>();
    let run = folder.feed("pack - -o run --schema frame", "[0]\n0\n");
    assert_contains(&run.error(), "--max-columns");
}

#[test]
fn no_output_replaces_a_schema_or_another_run() {
    let folder = folder_for::<Stick>();
    folder.write("in.csv", "jump,steer\n1,0\n");
    let pack = |output: &str, seed: i32| {
        let header = json!({"seed": seed, "level": ""});
        folder.run(&format!("pack in.csv -o {output} {GAME} --header {header}"))
    };
    pack("run", 1).result();
    pack("run", 1).result();
    assert_contains(&pack("run", 2).error(), "run exists");
    assert_contains(&pack("frame", 1).error(), "is the input too");
    let unpack = |options: &str| folder.run(&format!("unpack run {GAME} {options}"));
    assert_contains(&unpack("--save-header header").error(), "is the input too");
    assert_contains(
        &unpack("--save-header out -o ./out").trouble(),
        "the same place",
    );
    assert_contains(&unpack("--save-summary out").error(), "has no summary");
    let lacking = folder.run(&format!("pack in.csv -o new {GAME}"));
    assert_contains(&lacking.trouble(), "give it with --header");
}

#[test]
fn a_field_whose_name_holds_a_semicolon_is_reported_whole() {
    #[derive(BitPack)]
    struct Held {
        #[bitpack(name = "keys; held", max_len = 2)]
        keys: BTreeSet<u8>,
    }
    let csv = "\"keys; held.(length)\",\"keys; held[0]\",\"keys; held[1]\"\n2,5,3\n";
    let run = folder_for::<Held>().feed("pack - -o run --schema frame", csv);
    assert_contains(
        &run.error(),
        "): keys; held[1]: the element is out of order or repeated; list the elements in rising order",
    );
}
