//! A released list of words grows only at its end, and only in a new version.

use super::*;

const RELEASED: [&str; 3] = ["Sword", "Shield", "Bow"];
const GROWN: [&str; 4] = ["Sword", "Shield", "Bow", "Axe"];

fn text() -> Value {
    json!({"type": "string", "max_len": 15})
}

fn item() -> Value {
    with(text(), "words", "Item")
}

/// A file whose only field is `field`, and whose list `Item` has `words`.
fn listing(version: u8, words: &[&str], field: Value) -> SchemaFile {
    file_with(
        version,
        json!([field]),
        json!({"word_lists": {"Item": words}}),
    )
}

fn grown_from(old: Value, field: Value) -> Value {
    with(field, "was", json!([{"version": 1, "layout": old}]))
}

#[test]
fn each_edit_names_the_first_word_that_differs() {
    let was = r#"raise `version` to 2 and give the field `"was": [{"version": 1, "layout": {"type": "string", "max_len": 15, "words": "Item", "word_count": 3}}]`"#;
    let put_back = format!("put the released words back in their order; to append others, {was}");
    let old = listing(1, &RELEASED, field("x", item()));
    for (words, change, advice) in [
        (&GROWN[..], r#"gained "Axe" as its word 4"#, was),
        (
            &["Sword", "Bow", "Shield"],
            r#"went from "Shield" to "Bow" as its word 2"#,
            &put_back,
        ),
        (
            &["Sword", "Shield", "bow"],
            r#"went from "Bow" to "bow" as its word 3"#,
            &put_back,
        ),
        (
            &["Axe", "Sword", "Shield", "Bow"],
            r#"went from "Sword" to "Axe" as its word 1"#,
            &put_back,
        ),
        (
            &["Sword", "Shield"],
            r#"lost its word 3, "Bow","#,
            &put_back,
        ),
    ] {
        let new = listing(1, words, field("x", item()));
        assert_eq!(
            breaks(&old, &new),
            [format!("`x` {change} in version 1: {advice}")]
        );
    }
}

#[test]
fn the_advised_was_mends_the_break() {
    let bag = |key, max| json!({"type": "map", "max_len": 7, "key": key, "value": up_to(max)});
    for released in [item(), text(), with(text(), "words", &RELEASED[..])] {
        let old = listing(1, &RELEASED, field("x", bag(released, 9)));
        let new = field("x", bag(item(), 9));
        let advice = &breaks(&old, &listing(2, &GROWN, new.clone()))[0];
        let (_, was) = advice.split_once(r#"`"was": "#).unwrap();
        let was: Value = was.trim_end_matches('`').parse().unwrap();
        assert_keeps(&old, &listing(2, &GROWN, with(new, "was", was)));
    }
}

#[test]
fn a_was_with_another_count_is_to_be_corrected() {
    let old = listing(1, &RELEASED, field("x", item()));
    for was in [item(), with(item(), "word_count", 2)] {
        let new = listing(2, &GROWN, grown_from(was, field("x", item())));
        let advice = r#"in version 1: correct its `was` for version 1, which needs the layout `{"type": "string", "max_len": 15, "words": "Item", "word_count": 3}`"#;
        let found = breaks(&old, &new);
        assert!(found.len() == 1 && found[0].ends_with(advice), "{found:?}");
    }
}

#[test]
fn a_list_may_move_and_be_renamed() {
    let inline = file(1, json!([field("x", with(text(), "words", &RELEASED[..]))]));
    let shared = listing(1, &RELEASED, field("x", item()));
    let gear = json!([field("x", with(text(), "words", "Gear"))]);
    let renamed = file_with(1, gear, json!({"word_lists": {"Gear": RELEASED}}));
    assert_keeps(&inline, &shared);
    assert_keeps(&shared, &renamed);
    assert_keeps(&renamed, &inline);
}

#[test]
fn a_removed_field_keeps_to_its_released_words() {
    let old = listing(1, &RELEASED, field("x", item()));
    let removed = |layout| listing(2, &GROWN, with(field("x", layout), "until", 1));
    assert_eq!(
        breaks(&old, &removed(item())),
        [
            r#"`x` gained "Axe" as its word 4 in version 1: no later version has this layout, so give it just the released words with `"word_count": 3`"#
        ]
    );
    assert_keeps(&old, &removed(with(item(), "word_count", 3)));
}

#[test]
fn a_default_set_is_the_same_in_another_stored_order() {
    let set = |item| json!({"type": "set", "max_len": 3, "item": item});
    let added = |default| {
        with(
            with(field("x", set(item())), "since", 2),
            "default",
            default,
        )
    };
    let old = listing(2, &RELEASED, added(json!(["Axe", "Sword"])));
    let was = json!([{"version": 2, "layout": set(with(item(), "word_count", 3))}]);
    let new = |default| listing(3, &GROWN, with(added(default), "was", was.clone()));
    assert_keeps(&old, &new(json!(["Axe", "Sword"])));
    assert_eq!(breaks(&old, &new(json!(["Axe", "Bow"]))).len(), 1);
}

/// Comparing the list for each field would pass the limit on a comparison's work.
#[test]
fn many_fields_share_ten_thousand_words() {
    let words = Vec::from_iter((0..=10_000).map(|number| format!("item{number}")));
    let fields = |each: fn(Value) -> Value| {
        Value::from_iter((0..2000).map(|number| each(field(&format!("x{number}"), item()))))
    };
    let lists = |words: &[String]| json!({"word_lists": {"Item": words}});
    let grown = fields(|it| grown_from(with(item(), "word_count", 10_000), it));
    assert_keeps(
        &file_with(1, fields(|it| it), lists(&words[..10_000])),
        &file_with(2, grown, lists(&words)),
    );
}

#[test]
fn the_check_names_a_word_that_the_newest_list_lacks() {
    let was = option(with(text(), "words", json!(["Sword", "Bow"])));
    let file = listing(2, &RELEASED, grown_from(was, field("x", option(item()))));
    let error = file.check().unwrap_err().to_string();
    assert!(
        error.contains(r#"its `was` for version 1 has "Bow" as word 2, and its `layout` does not"#),
        "{error}"
    );
}

#[test]
fn the_table_has_the_tag_and_then_the_text() {
    let file = listing(1, &["a", "", "c", "d", "e", "f"], field("x", item()));
    assert_eq!(
        file.table(1).unwrap(),
        r#"Save, version 1 of 1: kind 0, least significant bit first, no model

Field       Bits  Values
(version)      7  1
x              3  0 other text, 1 "a", 2 "", 3 "c", 4 "d", 5 "e" and so on to 6
x.(text)       4  a string of up to 15 bytes
x.(text)[]     8  a byte of UTF-8

At most 134 bits (17 bytes)
"#
    );
}
