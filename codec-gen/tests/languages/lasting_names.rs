//! A generated name keeps its meaning when the schema gains a version, or the file gains replays.

use codec_core::BitPack;
use codec_gen::{CSharp, ReplaySchemas, TypeScript};
use codec_schema::SchemaFile;
use serde_json::{Value, json};

use crate::games::Game;

fn flag(name: &str, since: u8) -> Value {
    part(name, since, "layout", json!({"type": "bool"}))
}

/// A field that is named after its type.
fn holding(name: &str, since: u8) -> Value {
    part(&format!("my {name}"), since, "layout", named(name))
}

fn variant(name: &str, since: u8, fields: &[Value]) -> Value {
    part(name, since, "fields", json!(fields))
}

fn part(name: &str, since: u8, key: &str, value: Value) -> Value {
    let mut part = json!({"name": name, key: value});
    if since > 1 {
        part["since"] = json!(since);
        match part["layout"]["type"].as_str() {
            Some("bool") => part["default"] = json!(false),
            Some("option") => part["default"] = Value::Null,
            _ => {}
        }
    }
    part.as_object_mut()
        .unwrap()
        .retain(|key, it| key == "default" || !it.is_null());
    part
}

fn named(name: &str) -> Value {
    json!({"type": "option", "item": {"type": "named", "name": name}})
}

fn record(name: &str, fields: &[Value]) -> Value {
    json!({"name": name, "fields": fields})
}

fn at(version: u8, mut definition: Value) -> Value {
    definition["version"] = json!(version);
    definition
}

fn after(previous: &str, mut definition: Value) -> Value {
    definition["previous"] = json!({"type": "named", "name": previous});
    definition
}

fn formerly(name: &str, mut part: Value) -> Value {
    part["former_names"] = json!([name]);
    part
}

/// The last of `types` is the root.
fn schema(types: &[Value]) -> SchemaFile {
    let root = json!({"type": "named", "name": types.last().unwrap()["name"]});
    let file = json!({"bitpack_schema": 1, "root": root, "types": types});
    SchemaFile::from_json(&file.to_string()).unwrap()
}

fn hero(fields: &[Value]) -> Value {
    at(3, record("Hero", fields))
}

fn csharp(schema: &SchemaFile) -> String {
    CSharp::new().generate(schema).unwrap().text().to_owned()
}

fn typescript(schema: &SchemaFile) -> String {
    TypeScript::new()
        .generate(schema)
        .unwrap()
        .text()
        .to_owned()
}

/// Each of `parts` must be in `text`, where any white space counts as one space.
#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    let text = text.split("// ---- Options").next().unwrap();
    let flat = Vec::from_iter(text.split_whitespace()).join(" ");
    for part in parts {
        assert!(flat.contains(part), "{part}\n{text}");
    }
}

/// The C# names of the root's fields, in the order of the schema.
fn members(types: &[Value]) -> Vec<String> {
    let text = csharp(&schema(types));
    let (_, class) = text.split_once("partial class Hero\n").unwrap();
    let lines = class.lines().take_while(|line| *line != "}");
    let names = lines.filter_map(|it| it.strip_prefix("    public bool ")?.strip_suffix(';'));
    let names = names.filter(|name| !name.contains(' '));
    names.map(str::to_owned).collect()
}

#[test]
fn an_inserted_field_gets_the_number() {
    assert_eq!(members(&[hero(&[flag("Jaw-", 1)])]), ["Jaw"]);
    let fields = [flag("Jaw*", 3), flag("Jaw+", 2), flag("Jaw-", 1)];
    assert_eq!(members(&[hero(&fields)]), ["Jaw_3", "Jaw_2", "Jaw"]);
    let fields = [flag("Jaw+", 1), flag("Jaw-", 1)];
    assert_eq!(members(&[hero(&fields)]), ["Jaw", "Jaw_2"]);
}

#[test]
fn renaming_a_field_moves_no_other() {
    let fields = [formerly("Chin", flag("Jaw+", 1)), flag("Jaw-", 1)];
    assert_eq!(members(&[hero(&fields)]), ["Jaw_2", "Jaw"]);
    let fields = [formerly("Jaw+", flag("Chin", 1)), flag("Jaw-", 1)];
    assert_eq!(members(&[hero(&fields)]), ["Chin", "Jaw_2"]);
    let fields = [formerly("jaw", flag("Jaw+", 1)), flag("Jaw-", 1)];
    assert_eq!(members(&[hero(&fields)]), ["Jaw", "Jaw_2"]);
}

#[test]
fn fields_keep_their_names_across_previous() {
    let old = [flag("Jaw-", 1), flag("Jaw+", 1), flag("hair_color", 1)];
    let then = |fields: &[Value]| members(&[record("Old", &old), after("Old", hero(fields))]);
    assert_eq!(then(&[flag("Jaw+", 1), flag("Jaw-", 1)]), ["Jaw_2", "Jaw"]);
    assert_eq!(
        then(&[flag("Jaw*", 1), flag("Jaw+", 1)]),
        ["Jaw_3", "Jaw_2"]
    );
    assert_eq!(then(&[flag("hairColor", 1)]), ["HairColor"]);
}

#[test]
fn an_inserted_variant_or_field_of_one_gets_the_number() {
    let grade = [variant("A+", 2, &[]), variant("A-", 1, &[])];
    let move_ = [
        variant("Go+", 2, &[]),
        variant("Go-", 1, &[flag("x+", 2), flag("x-", 1)]),
    ];
    let text = csharp(&schema(&[
        json!({"name": "Grade", "variants": grade}),
        json!({"name": "Move", "variants": move_}),
        hero(&[holding("Grade", 1), holding("Move", 1)]),
    ]));
    let fields = "class Go : HeroMove { /// <summary>Since version 2.</summary> public bool X_2; \
                  public bool X;";
    assert_has(&text, &["enum HeroGrade { A_2 = 1, A = 0, }", fields]);
}

#[test]
fn a_member_of_the_generator_keeps_its_name_from_a_newer_field() {
    let float =
        json!({"name": "size", "since": 3, "default": 0, "layout": {"type": "float", "bits": 32}});
    let fields = [
        flag("fields", 1),
        flag("clone", 2),
        flag("find_code", 2),
        flag("get_float", 2),
        float,
    ];
    let types = [hero(&fields)];
    assert_eq!(
        members(&types),
        ["Fields", "Clone_2", "FindCode_2", "GetFloat"]
    );
    let methods = [
        "Hero Clone()",
        "string FindCode(",
        " Fields_2 {",
        "float GetFloat_2(",
    ];
    assert_has(&csharp(&schema(&types)), &methods);
}

#[test]
fn a_type_that_only_a_newer_version_uses_gets_the_number() {
    let file = schema(&[
        record("Jaw+", &[flag("new", 1)]),
        record("Jaw-", &[flag("old", 1)]),
        record("CodeFields", &[flag("mine", 1)]),
        hero(&[
            holding("Jaw+", 2),
            holding("Jaw-", 1),
            holding("CodeFields", 2),
        ]),
    ]);
    let classes = [
        "class HeroJaw { public bool Old;",
        "class HeroJaw_2 { public bool New;",
        "class HeroCodeFields_2 { public bool Mine;",
    ];
    assert_has(&csharp(&file), &classes);
    assert_has(
        &typescript(&file),
        &["interface Jaw { old:", "interface Jaw_2 { new:"],
    );
}

#[test]
fn a_nested_class_keeps_its_name_from_a_newer_type() {
    let text = csharp(&schema(&[
        json!({"name": "Pet", "variants": [variant("HeroDog", 1, &[flag("a", 1)])]}),
        record("Dog", &[flag("b", 1)]),
        hero(&[holding("Pet", 1), holding("Dog", 2)]),
    ]));
    assert_has(
        &text,
        &[
            "class HeroDog : HeroPet",
            "class HeroDog_2 { public bool B;",
        ],
    );
}

#[derive(BitPack, Default)]
struct Pair<T>(T);

#[test]
fn the_instances_of_a_generic_type_keep_their_numbers() {
    #[derive(BitPack)]
    #[bitpack(version = 2)]
    struct Old {
        #[bitpack(since = 2)]
        added: Pair<u32>,
        #[bitpack(since = 2)]
        again: Pair<u16>,
        first: Pair<u8>,
        second: Pair<u16>,
    }

    #[derive(BitPack, Default)]
    #[bitpack(version = 3, previous = Old)]
    struct New(Pair<u32>, Pair<u16>, Pair<u64>);

    impl From<Old> for New {
        fn from(_: Old) -> Self {
            Self::default()
        }
    }

    let [old, new] = [SchemaFile::of::<Old>(), SchemaFile::of::<New>()].map(Result::unwrap);
    assert_has(
        &csharp(&old),
        &["OldPair3 Added", "OldPair First", "OldPair2 Second"],
    );
    assert_has(
        &typescript(&old),
        &["added: Pair3;", "first: Pair; second: Pair2;"],
    );
    // The instance that replaces a removed one takes its number, as a changed type keeps its name.
    assert_has(&typescript(&new), &["type New = [Pair3, Pair2, Pair];"]);
}

#[test]
fn a_type_that_changed_in_two_holders_keeps_its_name() {
    let file = schema(&[
        record("Tint", &[flag("new", 1)]),
        record("Tint_2", &[flag("old", 1)]),
        at(1, record("Dog_2", &[holding("Tint_2", 1)])),
        after("Dog_2", at(2, record("Dog", &[holding("Tint", 1)]))),
        record("Hero_2", &[holding("Tint_2", 1), holding("Dog", 1)]),
        after("Hero_2", hero(&[holding("Tint", 1), holding("Dog", 1)])),
    ]);
    assert_has(
        &typescript(&file),
        &["interface Tint { new:", "interface Dog {"],
    );
}

#[test]
fn numbers_that_a_person_chose_stay() {
    let file = schema(&[
        record("Tier", &[flag("a", 1)]),
        record("Tier_2", &[flag("b", 1)]),
        hero(&[holding("Tier_2", 1), holding("Tier", 1)]),
    ]);
    assert_has(
        &typescript(&file),
        &["interface Tier { a:", "interface Tier2 { b:"],
    );
}

#[test]
fn old_types_and_upgrades_keep_their_names_from_newer_ones() {
    let file = schema(&[
        record("OldPlus", &[flag("plus", 1)]),
        after("OldPlus", at(2, record("Dog+", &[]))),
        record("OldMinus", &[flag("minus", 1)]),
        after("OldMinus", at(2, record("Dog-", &[]))),
        record("HeroVersion1", &[flag("late", 1)]),
        record("CodeUpgrades", &[flag("mine", 1)]),
        record("Old", &[holding("Dog-", 1)]),
        after(
            "Old",
            hero(&[
                holding("Dog+", 3),
                holding("Dog-", 1),
                holding("HeroVersion1", 3),
                holding("CodeUpgrades", 3),
            ]),
        ),
    ]);
    let names = [
        "interface DogVersion1 { minus:",
        "dogFromVersion1?: ((old: DogVersion1) => Dog)",
        "dog_2FromVersion1?: ((old: Dog_2Version1) => Dog_2)",
        "interface HeroVersion1_2 { late:",
    ];
    assert_has(&typescript(&file), &names);
    let names = [
        "Func<HeroDogVersion1, HeroDog> DogFromVersion1 ",
        "static partial class HeroCodeUpgrades {",
        "class HeroCodeUpgrades_2 { public bool Mine;",
    ];
    assert_has(&csharp(&file), &names);
}

/// A game whose names are all wanted by its replays too, without and with those.
fn before_and_after_replays() -> [String; 2] {
    let own = [
        "Replay",
        "ReplayInfo",
        "ReplayException",
        "ReplayRows",
        "ReplayTypes",
    ];
    let mut types = Vec::from(own.map(|name| record(name, &[flag("mine", 1)])));
    let mut fields = Vec::from(own.map(|name| holding(name, 3)));
    fields.extend([
        holding("Pet", 1),
        flag("Jaw+", 3),
        flag("Jaw-", 1),
        flag("clone", 3),
    ]);
    let pets = [
        variant("HeroPad", 1, &[flag("a", 1)]),
        variant("HeroReplayRate", 1, &[]),
    ];
    types.extend([
        json!({"name": "Pet", "variants": pets}),
        record("Old", &[flag("old", 1)]),
        after("Old", hero(&fields)),
    ]);
    let game = schema(&types);
    let frame = schema(&[
        record("Version1", &[flag("jump", 1)]),
        record("CodeField", &[flag("duck", 1)]),
        record("Pad", &[holding("Version1", 1), holding("CodeField", 1)]),
    ]);
    let replays = ReplaySchemas::new(&frame).with_header(&game);
    let with_replays = CSharp::new().generate_with_replays(&game, replays).unwrap();
    [csharp(&game), with_replays.text().to_owned()]
}

#[test]
fn adding_replays_changes_no_class_of_the_game() {
    let [before, after] = before_and_after_replays();
    let (types, _) = before.split_once("internal sealed class").unwrap();
    let classes = Vec::from_iter(types.split("\n[global::System.Serializable]").skip(1));
    assert_eq!(classes.len(), 8);
    for class in classes {
        let (class, _) = class.split_once("\n}\n").unwrap();
        assert!(after.contains(class), "{class}");
    }
    for class in [
        "HeroReplayInfo_2",
        "HeroVersion1_2",
        "HeroPad_2",
        "HeroReplayRecorder",
    ] {
        assert!(after.contains(&format!("class {class}")), "{class}");
    }
}

#[test]
#[ignore = "needs Mono and .NET"]
fn a_file_whose_replay_classes_have_numbers_runs() {
    let [_, source] = before_and_after_replays();
    let program = "static class Program { static void Main() {
        var hero = Hero.CreateDefault();
        hero.MyReplayInfo = new HeroReplayInfo { Mine = true };
        var file = new System.IO.MemoryStream();
        var recorder = new HeroReplayRecorder(file, hero, new HeroReplayRate_2(50), leaveOpen: true);
        recorder.Record(new HeroPad_2());
        recorder.Finish();
        file.Position = 0;
        HeroReplayInfo_2 info = HeroReplay_2.Inspect(file);
        System.Console.WriteLine(info.GetHeader().Clone().MyReplayInfo.Mine);
    } }";
    let game = Game::in_unity().with_file("Hero.cs", &source);
    assert_eq!(
        game.with_file("Program.cs", program).csharp_lines(),
        ["True"]
    );
}
