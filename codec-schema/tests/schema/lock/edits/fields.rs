//! Edits to the names, order and nesting of fields.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use super::{ADD_WAS, PUT_BACK, UNDO};
use crate::lock::release::Release;

broken! {
    a_field_that_becomes_optional:
        [version = 1] { laps: u8 }
        => [version = 1] { laps: Option<u8> },
        "`laps` went from an integer in 0..=255 to an option in version 1: {UNDO}";

    a_change_deep_inside:
        [version = 1] { #[bitpack(max_len = 2)] parts: BTreeMap<u8, Option<(bool, Part)>> } with {
            struct Part { #[bits(2)] tier: u8 }
        }
        => [version = 1] {
            #[bitpack(max_len = 2)] parts: BTreeMap<u8, Option<(bool, Part)>>,
        } with {
            struct Part { #[bits(3)] tier: u8 }
        },
        "`parts[].1.tier` went from 2 to 3 bits in version 1: {ADD_WAS} `#[bitpack(was(version = \
         1, bits = 2))]`";

    a_shared_struct_is_listed_once:
        [version = 1] { body: Paint, rims: Paint } with { struct Paint(#[bits(2)] u8); }
        => [version = 1] { body: Paint, rims: Paint } with { struct Paint(#[bits(3)] u8); },
        "`body` went from 2 to 3 bits in version 1: {ADD_WAS} `#[bitpack(was(version = 1, bits = \
         2))]`";

    two_fields_of_one_size_swapped:
        [version = 1] { top: u8, shoes: bool, bottom: u8 }
        => [version = 1] { bottom: u8, shoes: bool, top: u8 },
        "`top` and `bottom` swapped places in version 1: {UNDO}";

    two_fields_swapped_behind_declared_renames:
        [version = 1] { top: u8, bottom: u8 }
        => [version = 1] {
            #[bitpack(was(name = "bottom"))] legs: u8,
            #[bitpack(was(name = "top"))] torso: u8,
        },
        "`torso` and `legs` swapped places in version 1: {UNDO}";

    an_undeclared_rename:
        [version = 1] { hair: u8 }
        => [version = 1] { style: u8 },
        "`hair` became `style` in version 1: if it means the same, add `#[bitpack(was(name = \
         \"hair\"))]`; if not, put it back and make the change in a new version";

    a_field_added_without_since:
        [version = 1] { hair: u8 }
        => [version = 1] { horn: bool, hair: u8 },
        "`horn` was added in version 1: raise the version and mark it `#[bitpack(since = 2)]`";

    a_removed_field_brought_back:
        [version = 2] { #[bitpack(until = 1)] horn: PhantomData<bool> }
        => [version = 2] { horn: bool },
        "the `until` of `horn` went from 1 to none in version 2: put back `until = 1`";

    a_field_removed_or_skipped:
        [version = 1] { hair: u8, horn: bool, cape: bool }
        => [version = 1] { hair: u8, #[bitpack(skip)] horn: bool },
        "`horn` was removed in version 1: raise the version and {PUT_BACK} horn: PhantomData<T>`, where `T` was its type",
        "`cape` was removed in version 1: raise the version and {PUT_BACK} cape: PhantomData<T>`, where `T` was its type";
}

kept! {
    a_field_removed_with_until:
        [version = 1] { #[bits(3)] horn: u8, hair: u8 }
        => [version = 2] { #[bits(3)] #[bitpack(until = 1)] horn: PhantomData<u8>, hair: u8 };

    declared_renames:
        [version = 1] { hair: u8, tyre: Tyre } with { enum Tyre { Soft, Hard { grip: bool } } }
        => [version = 1] {
            #[bitpack(was(name = "hair"))] style: u8,
            #[bitpack(name = "tyre")] wheel: Tyre,
        } with {
            enum Tyre {
                #[bitpack(was(name = "Soft"))]
                Slick,
                Hard {
                    #[bitpack(was(name = "grip"))]
                    studs: bool,
                },
            }
        };

    newtypes_and_tuple_structs:
        [version = 1] { #[bits(3)] hair: u8, at: (u8, bool), fur: Fur } with {
            struct Fur(Tone);
            struct Tone { r: u8 }
        }
        => [version = 1] { hair: Hair, at: Place, fur: Tone } with {
            struct Hair(#[bits(3)] u8);
            struct Place(u8, bool);
            struct Tone { r: u8 }
        };

    clamp_and_fields_that_store_nothing:
        [version = 1] { #[bits(3)] hair: u8 }
        => [version = 1] {
            #[bitpack(skip)] cache: u64,
            #[bits(3)] #[bitpack(clamp)] hair: u8,
            marker: std::marker::PhantomData<u8>,
        };
}

#[test]
fn blendshapes_renamed_without_was_or_renumbered() {
    avatar_schema::key_table! { struct Shipped { 0 => jaw: "Jaw", 1 => brow: "Brow" } }
    avatar_schema::key_table! { struct Renamed { 0 => jaw: "Chin", 1 => brow: "Brow" } }
    avatar_schema::key_table! { struct Sorted { 0 => brow: "Brow", 1 => jaw: "Jaw" } }

    let old = Release::of::<Shipped>();
    old.is_broken_by(
        &Release::of::<Renamed>(),
        &[
            "`Jaw` became `Chin` in version 1: if it means the same, add `#[bitpack(was(name \
             = \"Jaw\"))]`; if not, put it back and make the change in a new version",
        ],
    );
    old.is_broken_by(
        &Release::of::<Sorted>(),
        &[
            "`Jaw` and `Brow` swapped places in version 1: undo that, or raise the version \
             and keep the old type as `previous`",
        ],
    );
}

#[test]
fn doc_comments_and_type_names() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { tyre: Tyre }
        enum Tyre { Soft, Hard }
    };
    let new = release! {
        /// A kart.
        #[bitpack(version = 1)]
        struct Kart {
            /// What it rolls on.
            tyre: Wheel,
        }
        enum Wheel { Soft, Hard }
    };
    old.is_kept_by(&new);
}
