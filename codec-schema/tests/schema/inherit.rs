//! Inherited sections. `codec-gen`'s tests also hold their codes against the other languages.

use codec_schema::engine::{document, inherit, with_model};
use codec_schema::{Codec, ErrorKind, SchemaFile};
use serde_json::{Value, json};

fn integer(min: i64, max: i64) -> Value {
    json!({"type": "integer", "min": min, "max": max})
}

fn array(length: usize, item: Value) -> Value {
    json!({"type": "array", "length": length, "item": item})
}

fn changed(name: &str, old: Value, new: Value) -> Value {
    json!({"name": name, "layout": new, "was": [{"version": 1, "layout": old}]})
}

/// The text of a file whose root has `fields`, and whose sections are for the versions from 1 on.
fn text(version: u8, others: &[Value], fields: &[Value], sections: &[&[&str]]) -> String {
    let root = json!({"name": "Root", "version": version, "fields": fields});
    let models = (1..)
        .zip(sections)
        .map(|(version, lines)| json!({"version": version, "lines": lines}));
    let file = json!({
        "bitpack_schema": 3,
        "root": {"type": "named", "name": "Root"},
        "types": Vec::from_iter(others.iter().chain([&root])),
        "models": Vec::from_iter(models),
    });
    file.to_string()
}

/// The lines that the newest version of `text` gets, and a codec that has them.
fn inherited(text: &str) -> (String, Codec) {
    let file = SchemaFile::from_json(text).unwrap();
    let section = file.inherit_model().unwrap();
    let text = with_model(text, file.version(), Some(&section)).unwrap();
    let lines = Vec::from_iter(section.to_string().lines().skip(2).map(String::from));
    (
        lines.join(", "),
        Codec::new(&SchemaFile::from_json(&text).unwrap()).unwrap(),
    )
}

fn assert_round_trip(codec: &Codec, value: &Value) -> usize {
    let code = codec.to_code(value).unwrap();
    assert_eq!(codec.from_code(&code).unwrap(), *value);
    code.len()
}

#[test]
fn a_change_in_each_of_hundreds_of_slots_takes_a_few_lines() {
    let cell = json!({"name": "Cell", "fields": [
        changed("a", integer(0, 7), integer(-1, 20)),
        {"name": "b", "layout": integer(0, 7)},
        {"name": "c", "since": 2, "default": 9, "layout": integer(0, 999)},
        {"name": "d", "until": 1, "layout": integer(0, 7)},
    ]});
    let row =
        |name| json!({"name": name, "layout": array(64, json!({"type": "named", "name": "Cell"}))});
    let rows = ["p", "q", "r"].map(row);
    let (lines, codec) = inherited(&text(2, &[cell], &rows, &[&["cell 0..=7 base 2"; 576]]));
    assert!(lines.len() < 200, "{lines}");
    let cells = vec![json!({"a": 2, "b": 2, "c": 9}); 64];
    assert_eq!(
        assert_round_trip(&codec, &json!({"p": cells, "q": cells, "r": cells})),
        4
    );
}

#[test]
fn an_array_that_outgrows_its_own_slots_keeps_each_element_s_odds() {
    let mut field = changed(
        "bars",
        array(3, integer(0, 255)),
        array(100, integer(0, 255)),
    );
    field["was"][0]["fill"] = 5.into();
    let old = [
        "bars[0] 0..=255 base 10",
        "bars[1] 0..=255 base 20",
        "bars[2] 0..=255 base 30",
    ];
    let (lines, codec) = inherited(&text(2, &[], &[field], &[&old]));
    assert_eq!(lines, "@for 0 1, @keep 1, @again 2 4, @new 255 usual 5");
    let bars = [vec![10, 20, 30], vec![5; 97]].concat();
    assert_eq!(assert_round_trip(&codec, &json!({"bars": bars})), 3);
}

#[test]
fn a_key_of_several_choices_may_widen_and_gain_one() {
    let key = json!({"name": "Key", "fields": [
        changed("x", integer(0, 9), integer(-2, 9)),
        {"name": "y", "since": 2, "default": 1, "layout": integer(0, 3)},
        {"name": "z", "layout": integer(0, 4)},
    ]});
    let set = json!({"type": "set", "max_len": 3, "item": {"type": "named", "name": "Key"}});
    let old = ["keys.(length) 0..=3 base 2", "keys[] 0..=49 keys 7 49"];
    let (lines, codec) = inherited(&text(
        2,
        &[key],
        &[json!({"name": "keys", "layout": set})],
        &[&old],
    ));
    assert_eq!(lines, "@keep 1, @old 239 usual 2-11 usual 1 usual 0-4");
    let keys = |keys: &[[i8; 3]]| json!({"keys": Vec::from_iter(keys.iter().map(|[x, y, z]| json!({"x": x, "y": y, "z": z})))});
    assert_eq!(assert_round_trip(&codec, &keys(&[[1, 1, 2], [9, 1, 4]])), 3);
    assert_round_trip(&codec, &keys(&[[-2, 1, 0], [1, 1, 2], [9, 0, 4]]));
}

#[test]
fn a_coarser_step_is_dense_and_is_named() {
    let levels = |max: f64, levels: u32| json!({"type": "quantized", "min": 0.0, "max": max, "levels": levels});
    let fields = [
        changed("finer", levels(1.0, 3), levels(1.0, 5)),
        changed("coarser", levels(1.0, 5), levels(4.0, 5)),
    ];
    let text = text(
        2,
        &[],
        &fields,
        &[&["finer 0..=2 base 1", "coarser 0..=4 base 1"]],
    );
    assert_eq!(inherited(&text).0, "@old 4 usual 0 2 4, @pass 1, @new 4");
    let file = SchemaFile::from_json(&text).unwrap();
    assert_eq!(inherit(document(&file)).unwrap().unpredicted, ["coarser"]);
}

#[test]
fn a_chain_goes_straight_to_the_model() {
    let added = |name, since| json!({"name": name, "since": since, "default": true, "layout": {"type": "bool"}});
    let fields = [
        json!({"name": "a", "layout": integer(0, 7)}),
        added("b", 2),
        added("c", 3),
    ];
    let second = ["@inherit 1", "@keep 1", "@new 1 usual 1"];
    let file = SchemaFile::from_json(&text(3, &[], &fields, &[&["a 0..=7 base 2"], &second]));
    assert_eq!(
        file.unwrap().inherit_model().unwrap().to_string(),
        "[version 3]\n@inherit 1\n@keep 1\n@new 1 usual 1\n@new 1 usual 1\n"
    );
    let error = SchemaFile::from_json(&text(3, &[], &fields, &[]))
        .unwrap()
        .inherit_model();
    assert_eq!(error.unwrap_err().kind(), ErrorKind::NoSuchVersion);
}

#[test]
fn a_section_that_does_not_fit_says_why() {
    let fields = [changed("a", integer(0, 7), integer(0, 9))];
    let sound: &[&str] = &["@inherit 1", "@old 9 usual 0-7"];
    for (lines, problem) in [
        (
            &["@inherit 3"][..],
            "line 1: `@inherit` must name an earlier version",
        ),
        (
            &["@inherit 2"],
            "it inherits from version 2, which has no model of its own",
        ),
        (&["@inherit 1"], "it has no line for `a`"),
        (
            &["@inherit 1", "@keep 1"],
            "line 2, for `a`: it does not match the old `a`, which is 0..=7",
        ),
        (
            &["@inherit 1", "@new 8"],
            "it describes 0..=8, but the field is 0..=9",
        ),
        (
            &["@inherit 1", "@new 9 usual 10"],
            "`usual` does not fit the field",
        ),
        (
            &["@inherit 1", "@new 9 usual 3 2"],
            "line 2: indices must rise",
        ),
        (
            &["@inherit 1", "@new 9 cases 1"],
            "the field lacks one of the cases",
        ),
        (
            &["@inherit 1", "@skip -1"],
            "`@skip` leaves the old section",
        ),
        (
            &["@inherit 1", "@pass 2"],
            "the old section has no more lines",
        ),
        (
            &["@inherit 1", "@for 0 1"],
            "`@for` must come before an element of a list",
        ),
        (
            &["@inherit 1", "@again 1 1"],
            "`@again` must go back to an earlier line",
        ),
        (
            &["@inherit 1", "@keep 999999999"],
            "repeats more lines than the format allows",
        ),
        (
            &["@inherit 1", "@new 9", "@new 9"],
            "line 3 comes after the last field",
        ),
        (
            &["@inherit 1", "@budget 9"],
            "an inherited section has no such line",
        ),
    ] {
        let text = text(3, &[], &fields, &[&["a 0..=7 base 2"], sound, lines]);
        let error = SchemaFile::from_json(&text).unwrap().check().unwrap_err();
        assert!(error.to_string().contains(problem), "{error}");
    }
}

#[test]
fn an_inherited_section_needs_the_third_format() {
    let fields = [json!({"name": "a", "layout": integer(0, 7)})];
    let text = text(
        2,
        &[],
        &fields,
        &[&["a 0..=7 base 2"], &["@inherit 1", "@keep 1"]],
    );
    let error =
        SchemaFile::from_json(&text.replace(r#""bitpack_schema":3"#, r#""bitpack_schema":2"#));
    assert!(
        error
            .unwrap_err()
            .to_string()
            .contains("an inherited section")
    );
}

/// Each flag passes 1,023 slots and asks one question, so 1,024 flags have a rule. Later ones take a bit.
#[test]
fn a_code_is_dense_past_the_limit_on_work() {
    let list = json!({"type": "list", "max_len": 2000, "item": {"type": "bool"}});
    let fields = [
        json!({"name": "a", "layout": integer(0, 7)}),
        json!({"name": "flags", "since": 2, "default": [], "layout": list}),
    ];
    let second = [
        "@inherit 1",
        "@keep 1",
        "@new 2000",
        "@skip -1",
        "@pass 1",
        "@again 2 2044",
        "@new 1 usual 0",
    ];
    let file = SchemaFile::from_json(&text(2, &[], &fields, &[&["a 0..=7 base 2"], &second]));
    let codec = Codec::new(&file.unwrap()).unwrap();
    let length = |count| assert_round_trip(&codec, &json!({"a": 2, "flags": vec![false; count]}));
    // A character holds 5.17 bits.
    assert_eq!([1024, 1024 + 517].map(length), [5, 105]);
}
