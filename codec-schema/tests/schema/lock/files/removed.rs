//! A removed field keeps its released layout, its place and its `until`.

use super::*;

fn hat() -> Value {
    field("hat", up_to(7))
}

fn hat_until(version: u8) -> Value {
    with(hat(), "until", version)
}

fn hair() -> Value {
    field("hair", up_to(3))
}

#[test]
fn a_field_that_has_gone_is_to_be_put_back_with_until() {
    let old = file(2, json!([hat(), hair()]));
    assert_eq!(
        breaks(&old, &file(2, json!([hair()]))),
        [
            r#"`hat` was removed in versions 1 to 2: raise `version` to 3 and put it back in its place as it was released, with `"until": 2`"#
        ]
    );
    assert_keeps(&old, &file(3, json!([hat_until(2), hair()])));
}

#[test]
fn a_released_until_stays() {
    let old = file(3, json!([hat_until(2), hair()]));
    for (hat, expected) in [
        (hat_until(1), "went from 2 to 1 in version 2"),
        (hat_until(3), "went from 2 to 3 in version 3"),
        (hat(), "went from 2 to none in version 3"),
    ] {
        assert_eq!(
            breaks(&old, &file(4, json!([hat, hair()]))),
            [format!(
                r#"the `until` of `hat` {expected}: put back `"until": 2`"#
            )]
        );
    }
    assert_eq!(
        breaks(&file(2, json!([hat()])), &file(2, json!([hat_until(1)]))),
        [
            r#"the `until` of `hat` leaves out a field that is stored in version 2: raise `version` to 3 and write `"until": 2`"#
        ]
    );
}

#[test]
fn a_removed_field_keeps_its_layout_and_place() {
    let old = file(1, json!([hat(), hair()]));
    let wider = with(hat_until(1), "layout", up_to(9));
    assert_eq!(
        breaks(&old, &file(2, json!([wider, hair()]))),
        [
            "`hat` went from 0..=7 to 0..=9 in version 1: undo that, as a removed field keeps its released layout"
        ]
    );
    let moved = breaks(&old, &file(2, json!([hair(), hat_until(1)])));
    assert!(
        moved[0].starts_with("`hat` and `hair` swapped places in version 1"),
        "{moved:?}"
    );
}

#[test]
fn the_default_of_a_removed_field_is_free() {
    let added = |hat, default: u8| with(with(hat, "since", 2), "default", default);
    assert_keeps(
        &file(2, json!([added(hat(), 1)])),
        &file(3, json!([added(hat_until(2), 5)])),
    );
}

#[test]
fn a_default_is_compared_without_its_removed_fields() {
    let release = |version, hat: Value, default: Value| {
        let types = json!([
            {"name": "Cap", "fields": [hat]},
            {"name": "Look", "fields": [hat, hair(), field("cap", named("Cap"))]},
        ]);
        let looks = field(
            "looks",
            json!({"type": "set", "max_len": 3, "item": named("Look")}),
        );
        let looks = with(with(looks, "since", 2), "default", default);
        file_with(version, json!([looks]), json!({"types": types}))
    };
    let look = |hat: u8, hair: u8| json!({"hat": hat, "hair": hair, "cap": {"hat": 0}});
    let old = release(2, hat(), json!([look(0, 2), look(1, 1)]));
    let new = |hair: u8| {
        release(
            3,
            hat_until(2),
            json!([{"hair": 1, "cap": {}}, {"hair": hair, "cap": {}}]),
        )
    };
    assert_keeps(&old, &new(2));
    let found = breaks(&old, &new(3));
    assert!(
        found.len() == 1 && found[0].starts_with("the default of `looks` went"),
        "{found:?}"
    );
}

#[test]
fn only_the_tables_of_its_versions_have_the_field() {
    let file = file(2, json!([hat_until(1), hair()]));
    let row = "hat           3  0..=7; hat is removed after version 1\n";
    assert!(file.table(1).unwrap().contains(row));
    assert!(!file.table(2).unwrap().contains("hat"));
}

#[test]
fn a_migration_inside_a_removed_field_needs_no_note() {
    let types =
        json!({"types": [{"name": "Pet", "version": 2, "previous": up_to(1), "fields": []}]});
    let notes = |pet| {
        let file = file_with(2, json!([pet]), types.clone());
        codec_schema::Codec::new(&file).unwrap().rust_only().len()
    };
    let pet = field("pet", named("Pet"));
    assert_eq!([pet.clone(), with(pet, "until", 1)].map(notes), [1, 0]);
}
