//! `init` finds lists, optional keys, dictionaries and shared types.

use super::*;

#[test]
fn arrays_are_fixed_only_if_many_have_one_length() {
    let item = json!({"type": "bool"});
    let list = |max_len| json!({"type": "list", "max_len": max_len, "item": item});
    let fixed = json!({"type": "array", "length": 2, "item": item});
    assert_eq!(layout(&["[true, false]"], 5), fixed);
    assert_eq!(layout(&["[true, false]"], 4), list(7));
    assert_eq!(layout(&["[true, false]", "[]"], 10), list(3));
    let tuple = json!({"type": "tuple", "items": [item, integer(0, 7)]});
    assert_eq!(layout(&["[true, 3]"], 1), tuple);
}

#[test]
fn absent_keys_stay_absent_and_null_stays_null() {
    let text = r#"{"z":1,"gone":true,"nothing":null,"both":null}
{"z":2,"nothing":false,"both":3}
{"z":3,"nothing":null}
"#;
    assert_eq!(through_codes(text, text), text);
    let option = |item| json!({"type": "option", "item": item});
    let flag = || option(json!({"type": "bool"}));
    assert_eq!(
        *root_fields(&init(text).0),
        json!([
            {"name": "z", "layout": integer(0, 7)},
            {"name": "gone", "optional": true, "layout": flag()},
            {"name": "nothing", "layout": flag()},
            {"name": "both", "optional": true, "layout": option(option(integer(0, 7)))},
        ])
    );
}

#[test]
fn a_dictionary_takes_keys_that_no_sample_has() {
    for (seen, new) in [
        (
            &[r#"{"1042":2}"#, r#"{"77":1}"#][..],
            r#"{"5":1,"2000000":3}"#,
        ),
        (&[r#"{"0":1,"1":5}"#], r#"{"9":1}"#),
        (
            &[r#"{"sword":1,"potion":3}"#, r#"{"potion":1,"bow":2}"#],
            r#"{"axe":1}"#,
        ),
        (
            &[r#"{"sword":{"n":1}}"#, r#"{"bow":{"n":2}}"#],
            r#"{"__proto__":{"n":1}}"#,
        ),
        (&[r#"{"":1}"#], r#"{"007":1}"#),
        (&["{}"], r#"{"new":true}"#),
    ] {
        let new = format!("{{\"x\":{new}}}\n");
        assert_eq!(through_codes(&samples(seen, 1), &new), new);
    }
    let many = String::from_iter((0..1025).map(|it| format!("{{\"k{it}\":1}}\n")));
    assert_eq!(through_codes(&many, &many), many);
}

#[test]
fn records_with_a_few_optional_keys_are_no_dictionaries() {
    for seen in [
        [r#"{"x":1,"y":2,"w":3}"#, r#"{"x":1,"y":2,"r":5}"#],
        [r#"{"speed":1}"#, r#"{"label":"a"}"#],
        [r#"{"pos":{"x":1}}"#, r#"{"tint":{"r":1}}"#],
        [r#"{"a":{"id":1}}"#, r#"{"b":{"id":"one"}}"#],
    ] {
        assert_eq!(layout(&seen, 3)["type"], "named", "{seen:?}");
    }
}

#[test]
fn an_empty_object_among_lists_is_an_empty_list() {
    let text = samples(&["{}", "[1,2]"], 1);
    assert_eq!(through_codes(&text, &text), "{\"x\":[]}\n{\"x\":[1,2]}\n");
}

#[test]
fn objects_of_one_shape_share_a_type_that_holds_them_all() {
    let (schema, _) = init(
        r#"{"hair_color": {"r": 1, "g": 2}, "eyes": [{"irisColor": {"g": 200, "r": 3}}],
            "cell": {"x": 1, "y": 1}, "place": {"x": 1, "y": 1.5}}"#,
    );
    let types = schema["types"].as_array().unwrap();
    let names = Value::from_iter(types.iter().map(|it| it["name"].clone()));
    assert_eq!(names, json!(["Color", "Eyes", "Cell", "Place", "Value"]));
    assert_eq!(types[0]["fields"][1]["layout"], integer(0, 511));
}

#[test]
fn a_tag_key_holds_objects_that_no_one_record_does() {
    let text = samples(
        &[
            r#"{"type":"coin","value":1}"#,
            r#"{"type":"key","value":"red"}"#,
        ],
        1,
    );
    let text = text.replace(": ", ":");
    assert_eq!(init(&text).0["types"][0]["tag_key"], "type");
    assert_eq!(through_codes(&text, &text), text);
}

#[test]
fn a_tree_is_taken_as_deep_as_its_samples() {
    let text = "{\"kids\":[{\"kids\":[{\"kids\":[]}]}]}\n";
    assert_eq!(through_codes(text, text), text);
    let notes = init(text).1;
    assert!(notes.contains("a type holds itself in `kids[]"), "{notes}");
    assert!(notes.contains("no sample has a value for `kids[].kids[].kids[]`"));
}

#[test]
fn a_grids_sides_are_stored_before_its_cells() {
    let (schema, _) = init(
        r#"{"data": [0, 0, 0, 0, 0, 0], "height": 2, "id": 2, "width": 3}
           {"data": [0, 0, 0, 0], "height": 2, "id": 3, "width": 2}"#,
    );
    let names = root_fields(&schema)
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["name"].clone());
    assert_eq!(
        Value::from_iter(names),
        json!(["height", "width", "data", "id"])
    );
}
