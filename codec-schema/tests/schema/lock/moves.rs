//! Types and tuple fields that change places, which no field name gives away.

use std::collections::BTreeMap;

use codec_core::BitPack;

const UNDO: &str = "undo that, or raise the version and keep the old type as `previous`";

#[derive(BitPack, PartialEq, Eq, PartialOrd, Ord)]
struct Gold(u8);

#[derive(BitPack, PartialEq, Eq, PartialOrd, Ord)]
struct Xp(u8);

#[derive(BitPack)]
struct Pair<A, B> {
    a: A,
    b: B,
}

fn moved(path: &str, from: &str, to: &str) -> String {
    format!("`{path}` went from {from} to `{to}`, which had another place in version 1: {UNDO}")
}

fn swapped(first: &str, second: &str) -> [String; 2] {
    [moved(first, "`Gold`", "Xp"), moved(second, "`Xp`", "Gold")]
}

#[test]
fn newtypes_of_one_layout_that_trade_places() {
    let [a, b] = &swapped("x.a", "x.b");
    holding!(Pair<Gold, Xp>).is_broken_by(&holding!(Pair<Xp, Gold>), &[a, b]);

    let [a, b] = &swapped("x[].(key)", "x[]");
    let map = holding!(#[bitpack(max_len = 2)] BTreeMap<Gold, Xp>);
    map.is_broken_by(
        &holding!(#[bitpack(max_len = 2)] BTreeMap<Xp, Gold>),
        &[a, b],
    );

    let [a, b] = &swapped("0", "1");
    release!(
        struct Kart(Gold, Xp);
    )
    .is_broken_by(
        &release!(
            struct Kart(Xp, Gold);
        ),
        &[a, b],
    );
}

mod item {
    #[derive(codec_core::BitPack)]
    pub struct Id(u8);
}

mod shop {
    #[derive(codec_core::BitPack)]
    pub struct Id(u8);
}

/// The way round that the docs give, since a schema has no module names.
#[test]
fn named_fields_show_a_swap_of_types_with_one_name() {
    let old = release! {
        enum Kart { Buy { item: item::Id, shop: shop::Id } }
    };
    let new = release! {
        enum Kart { Buy { shop: shop::Id, item: item::Id } }
    };
    let expected = format!("`Buy.item` and `Buy.shop` swapped places in version 1: {UNDO}");
    old.is_broken_by(&new, &[&expected]);
}

#[test]
fn a_newtype_that_trades_places_with_a_plain_value() {
    let expected = moved("x.1", "an integer in 0..=255", "Gold");
    holding!((Gold, u8)).is_broken_by(&holding!((u8, Gold)), &[&expected]);
}

#[test]
fn a_type_may_be_renamed_or_wrapped_in_one_that_is_in_use() {
    #[derive(BitPack)]
    struct Coins(u8);
    #[derive(BitPack)]
    struct Price(Gold);

    holding!(Pair<Gold, Xp>).is_kept_by(&holding!(Pair<Coins, Xp>));
    holding!((Gold, u8)).is_kept_by(&holding!((Gold, Gold)));
    holding!((Price, Gold)).is_kept_by(&holding!((Price, Price)));
    holding!((Price, Gold)).is_kept_by(&holding!((Gold, Gold)));
}

#[test]
fn instances_of_a_generic_type_may_be_numbered_anew() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { a: Pair<u8, bool>, b: Pair<bool, u8> }
    };
    let new = release! {
        #[bitpack(version = 2)]
        struct Kart {
            #[bitpack(since = 2)]
            first: Pair<bool, u8>,
            a: Pair<u8, bool>,
            b: Pair<bool, u8>,
        }
    };
    old.is_kept_by(&new);
}

#[test]
fn a_tuple_field_may_be_added_before_others() {
    #[derive(BitPack)]
    struct One(u8);
    #[derive(BitPack)]
    struct Two(#[bitpack(since = 2)] bool, u8);
    #[derive(BitPack)]
    struct Three(#[bitpack(since = 2)] u8, u8, bool);

    holding!((u8, bool)).is_kept_by(&holding!(version 2, Three));
    holding!(One).is_kept_by(&holding!(version 2, Two));
    holding!(u8).is_kept_by(&holding!(version 2, Two));

    let old = release! {
        #[bitpack(version = 1)]
        enum Kart { A(u8, bool) }
    };
    let new = release! {
        #[bitpack(version = 2)]
        enum Kart { A(#[bitpack(since = 2)] u8, u8, bool) }
    };
    old.is_kept_by(&new);
}

#[test]
fn a_released_tuple_field_may_not_pass_an_older_one() {
    let old = release! {
        #[bitpack(version = 2)]
        struct Kart(u8, #[bitpack(since = 2)] u8);
    };
    let new = release! {
        #[bitpack(version = 2)]
        struct Kart(#[bitpack(since = 2)] u8, u8);
    };
    let expected = format!("a field with `since` moved within the value in version 2: {UNDO}");
    old.is_broken_by(&new, &[&expected]);
}
