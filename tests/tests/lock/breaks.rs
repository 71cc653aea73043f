//! Every kind of edit that the lock refuses, with what it says.

use std::collections::{BTreeMap, BTreeSet};

use codec_core::BitPack;

use crate::release::Release;

#[test]
fn more_bits() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[bits(3)]
            hair: u8,
        }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[bits(4)]
            hair: u8,
        }
    };
    old.is_broken_by(
        &new,
        &[
            "`hair` went from 3 to 4 bits in version 1: raise the version and add `was`, as \
             in `#[bitpack(was(version = 1, bits = 3))]`",
        ],
    );
}

#[test]
fn more_bits_in_a_new_version_without_was() {
    let old = release! {
        #[bitpack(version = 2)]
        struct Kart {
            #[bits(3)]
            hair: u8,
        }
    };
    let new = release! {
        #[bitpack(version = 3)]
        struct Kart {
            #[bits(4)]
            hair: u8,
        }
    };
    old.is_broken_by(
        &new,
        &[
            "`hair` went from 3 to 4 bits in versions 1 to 2: add `was`, as in \
             `#[bitpack(was(version = 2, bits = 3))]`",
        ],
    );
}

#[test]
fn more_bits_under_a_model_that_no_longer_fits() {
    let old = release! {
        #[bitpack(version = 1, model = "models/versions-lock.model")]
        struct Kart {
            #[bits(3)]
            hair: u8,
            seed: u16,
        }
    };
    let new = release! {
        #[bitpack(version = 1, model = "models/versions-lock.model")]
        struct Kart {
            #[bits(4)]
            hair: u8,
            seed: u16,
        }
    };
    old.is_broken_by(
        &new,
        &[
            "`hair` went from 3 to 4 bits in version 1: raise the version and add `was`, as \
             in `#[bitpack(was(version = 1, bits = 3))]`",
        ],
    );
}

#[test]
fn a_wider_integer_without_bits() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { laps: u8 }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart { laps: u16 }
    };
    old.is_broken_by(
        &new,
        &[
            "`laps` went from 8 to 16 bits in version 1: raise the version and add `was`, as \
             in `#[bitpack(was(version = 1, bits = 8))]`",
        ],
    );
}

#[test]
fn a_range_that_grows_within_its_bits() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[range(0..5)]
            hair: u8,
        }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[range(0..6)]
            hair: u8,
        }
    };
    old.is_broken_by(
        &new,
        &[
            "`hair` went from 0..=4 to 0..=5 in version 1: raise the version and add `was`, \
             as in `#[bitpack(was(version = 1, range = 0..=4))]`",
        ],
    );
}

#[test]
fn a_range_that_moves() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[range(0..8)]
            hair: u8,
        }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[range(1..9)]
            hair: u8,
        }
    };
    old.is_broken_by(
        &new,
        &[
            "`hair` went from 0..=7 to 1..=8 in version 1: undo that, or raise the version and \
             keep the old type as `previous`",
        ],
    );
}

#[test]
fn signed_bits_that_become_the_same_range() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[bits(4)]
            trim: i8,
        }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[range(-8..8)]
            trim: i8,
        }
    };
    old.is_broken_by(
        &new,
        &[
            "`trim` went from two's complement to a distance from its lowest value in bytes \
             in version 1: raise the version and add `was`, as in `#[bitpack(was(version = 1, \
             bits = 4))]`",
        ],
    );
}

#[test]
fn an_integer_that_loses_zero() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { laps: u8 }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart { laps: std::num::NonZeroU8 }
    };
    old.is_broken_by(
        &new,
        &[
            "`laps` no longer reads 0 in version 1: undo that, or raise the version and keep \
             the old type as `previous`",
        ],
    );
}

#[test]
fn an_edited_was() {
    let old = release! {
        #[bitpack(version = 2)]
        struct Kart {
            #[bits(5)]
            #[bitpack(was(version = 1, bits = 3))]
            hair: u8,
        }
    };
    let new = release! {
        #[bitpack(version = 2)]
        struct Kart {
            #[bits(5)]
            #[bitpack(was(version = 1, bits = 4))]
            hair: u8,
        }
    };
    old.is_broken_by(
        &new,
        &[
            "`hair` went from 3 to 4 bits in version 1: correct its `was` for version 1, which \
             needs `bits = 3`",
        ],
    );
}

#[test]
fn a_quantizer_with_other_ends_or_levels() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[quantize(0.0..1.0)]
            wear: f32,
            #[quantize(-1.0..1.0)]
            trim: f32,
            #[quantize(0.0..10.0, step = 0.25)]
            fuel: f32,
        }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[quantize(0.0..2.0)]
            wear: f32,
            #[bits(8)]
            #[quantize(-1.0..1.0)]
            trim: f32,
            fuel: f32,
        }
    };
    old.is_broken_by(
        &new,
        &[
            "`wear` went from 128 levels in 0.0..=1.0 to 128 levels in 0.0..=2.0 in version \
             1: raise the version and add `was`, as in `#[bitpack(was(version = 1, quantize = \
             0.0..=1.0, bits = 7))]`",
            "`trim` went from 127 levels in -1.0..=1.0 to 255 levels in -1.0..=1.0 in \
             version 1: raise the version and add `was`, as in `#[bitpack(was(version = 1, \
             quantize = -1.0..=1.0, bits = 7))]`",
            "`fuel` went from 41 levels in 0.0..=10.0 to a whole f32 in version 1: raise the \
             version and add `was`, as in `#[bitpack(was(version = 1, quantize = 0.0..=10.0, \
             step = 0.25))]`",
        ],
    );
}

#[test]
fn a_wider_float() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart {
            x: f32,
            #[quantize(0.0..0.1)]
            y: f32,
        }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart {
            x: f64,
            #[quantize(0.0..0.1)]
            y: f64,
        }
    };
    old.is_broken_by(
        &new,
        &[
            "`x` went from a whole f32 to a whole f64 in version 1: undo that, or raise the \
             version and keep the old type as `previous`",
            "`y` went from `f32` to `f64`, which moves the ends of its range in version 1: \
             undo that, or raise the version and keep the old type as `previous`",
        ],
    );
}

#[test]
fn a_max_len() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[bitpack(max_len = 12)]
            driver: String,
            #[bitpack(max_len = 4)]
            laps: Vec<u8>,
        }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[bitpack(max_len = 13)]
            driver: String,
            #[bitpack(max_len = 3)]
            laps: Vec<u8>,
        }
    };
    old.is_broken_by(
        &new,
        &[
            "`driver` went from a `max_len` of 12 to 13 in version 1: raise the version and \
             add `was`, as in `#[bitpack(was(version = 1, max_len = 12))]`",
            "`laps` went from a `max_len` of 4 to 3 in version 1: undo that, or raise the version \
             and keep the old type as `previous`",
        ],
    );
}

#[test]
fn an_array_length() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { wheels: [bool; 4] }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart { wheels: [bool; 6] }
    };
    old.is_broken_by(
        &new,
        &[
            "`wheels` went from an ordered array of 4 to an ordered array of 6 in version 1: \
             undo that, or raise the version and keep the old type as `previous`",
        ],
    );
}

#[test]
fn unordered() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[bitpack(max_len = 4)]
            items: Vec<u8>,
            #[bitpack(unordered)]
            pair: [u8; 2],
        }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[bitpack(max_len = 4, unordered)]
            items: Vec<u8>,
            pair: [u8; 2],
        }
    };
    old.is_broken_by(
        &new,
        &[
            "`items` became `unordered` in version 1: undo that, or raise the version and \
             keep the old type as `previous`",
            "`pair` is no longer `unordered` in version 1: undo that, or raise the version \
             and keep the old type as `previous`",
        ],
    );
}

#[test]
fn the_layout_of_a_with() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[bitpack(with = u16)]
            laps: u8,
        }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[bitpack(with = u32)]
            laps: u8,
        }
    };
    old.is_broken_by(
        &new,
        &[
            "`laps` went from 16 to 32 bits in version 1: raise the version and add `was`, \
             as in `#[bitpack(was(version = 1, bits = 16))]`",
        ],
    );
}

#[test]
fn a_field_that_becomes_optional() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { laps: u8 }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart { laps: Option<u8> }
    };
    old.is_broken_by(
        &new,
        &[
            "`laps` went from an integer in 0..=255 to an option in version 1: undo that, or \
             raise the version and keep the old type as `previous`",
        ],
    );
}

#[test]
fn a_change_deep_inside() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[bitpack(max_len = 2)]
            parts: BTreeMap<u8, Option<(bool, Part)>>,
        }
        struct Part {
            #[bits(2)]
            tier: u8,
        }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[bitpack(max_len = 2)]
            parts: BTreeMap<u8, Option<(bool, Part)>>,
        }
        struct Part {
            #[bits(3)]
            tier: u8,
        }
    };
    old.is_broken_by(
        &new,
        &[
            "`parts[].1.tier` went from 2 to 3 bits in version 1: raise the version and add \
             `was`, as in `#[bitpack(was(version = 1, bits = 2))]`",
        ],
    );
}

#[test]
fn a_shared_struct_is_listed_once() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { body: Paint, rims: Paint }
        struct Paint(#[bits(2)] u8);
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart { body: Paint, rims: Paint }
        struct Paint(#[bits(3)] u8);
    };
    old.is_broken_by(
        &new,
        &[
            "`body` went from 2 to 3 bits in version 1: raise the version and add `was`, as \
             in `#[bitpack(was(version = 1, bits = 2))]`",
        ],
    );
}

#[test]
fn two_fields_of_one_size_swapped() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { top: u8, shoes: bool, bottom: u8 }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart { bottom: u8, shoes: bool, top: u8 }
    };
    old.is_broken_by(
        &new,
        &[
            "`top` and `bottom` swapped places in version 1: undo that, or raise the version \
             and keep the old type as `previous`",
        ],
    );
}

#[test]
fn two_fields_swapped_behind_declared_renames() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { top: u8, bottom: u8 }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[bitpack(was(name = "bottom"))]
            legs: u8,
            #[bitpack(was(name = "top"))]
            torso: u8,
        }
    };
    old.is_broken_by(
        &new,
        &[
            "`torso` and `legs` swapped places in version 1: undo that, or raise the version \
             and keep the old type as `previous`",
        ],
    );
}

#[test]
fn an_undeclared_rename() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { hair: u8 }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart { style: u8 }
    };
    old.is_broken_by(
        &new,
        &[
            "`hair` became `style` in version 1: if it means the same, add \
             `#[bitpack(was(name = \"hair\"))]`; if not, put it back and make the change in a \
             new version",
        ],
    );
}

#[test]
fn a_field_added_without_since() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { hair: u8 }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart { horn: bool, hair: u8 }
    };
    old.is_broken_by(
        &new,
        &[
            "`horn` was added in version 1: raise the version and mark it `#[bitpack(since = \
             2)]`",
        ],
    );
}

#[test]
fn a_field_added_to_a_released_version() {
    let old = release! {
        #[bitpack(version = 2)]
        struct Kart { hair: u8 }
    };
    let new = release! {
        #[bitpack(version = 2)]
        struct Kart {
            hair: u8,
            #[bitpack(since = 2)]
            horn: bool,
        }
    };
    old.is_broken_by(
        &new,
        &[
            "`horn` was added in version 2: raise the version and mark it `#[bitpack(since = \
             3)]`",
        ],
    );
}

#[test]
fn a_field_removed_or_skipped() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { hair: u8, horn: bool, cape: bool }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart {
            hair: u8,
            #[bitpack(skip)]
            horn: bool,
        }
    };
    old.is_broken_by(
        &new,
        &[
            "`horn` was removed in version 1: undo that, or raise the version and keep the \
             old type as `previous`",
            "`cape` was removed in version 1: undo that, or raise the version and keep the \
             old type as `previous`",
        ],
    );
}

#[test]
fn variants_reordered() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { tyre: Tyre }
        enum Tyre { Soft, Hard, Wet }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart { tyre: Tyre }
        enum Tyre { Wet, Soft, Hard }
    };
    old.is_broken_by(
        &new,
        &[
            "the order within `tyre` went from `Soft, Hard, Wet` to `Wet, Soft, Hard` in \
             version 1: undo that, or raise the version and keep the old type as `previous`",
        ],
    );
}

#[test]
fn discriminants_swapped() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { tyre: Tyre }
        enum Tyre { Soft = 1, Hard = 2 }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart { tyre: Tyre }
        enum Tyre { Soft = 2, Hard = 1 }
    };
    old.is_broken_by(
        &new,
        &[
            "`tyre.Soft` and `tyre.Hard` swapped places in version 1: undo that, or raise \
             the version and keep the old type as `previous`",
        ],
    );
}

#[test]
fn a_variant_added_without_since() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { tyre: Tyre }
        enum Tyre { Soft, Hard, Wet }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart { tyre: Tyre }
        enum Tyre { Soft, Hard, Wet, Snow }
    };
    old.is_broken_by(
        &new,
        &[
            "`tyre.Snow` was added in version 1: raise the version and mark it \
             `#[bitpack(since = 2)]`",
        ],
    );
}

#[test]
fn a_variant_renamed_and_its_data_changed() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { tyre: Tyre }
        enum Tyre { Soft, Hard(u8) }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart { tyre: Tyre }
        enum Tyre { Slick, Hard(u16) }
    };
    old.is_broken_by(
        &new,
        &[
            "`tyre.Soft` became `tyre.Slick` in version 1: if it means the same, add \
             `#[bitpack(was(name = \"Soft\"))]`; if not, put it back and make the change in a \
             new version",
            "`tyre.Hard` went from 8 to 16 bits in version 1: raise the version and add \
             `was`, as in `#[bitpack(was(version = 1, bits = 8))]`",
        ],
    );
}

#[test]
fn other_tag_bits() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { tyre: Tyre }
        #[bitpack(tag_bits = 3)]
        enum Tyre { Soft, Hard }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart { tyre: Tyre }
        #[bitpack(tag_bits = 4)]
        enum Tyre { Soft, Hard }
    };
    old.is_broken_by(
        &new,
        &[
            "`tyre` went from `tag_bits = 3` to `tag_bits = 4` in version 1: undo that, or \
             raise the version and keep the old type as `previous`",
        ],
    );
}

#[test]
fn tag_bits_gained() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { tyre: Tyre }
        enum Tyre { Soft, Hard }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart { tyre: Tyre }
        #[bitpack(tag_bits = 3)]
        enum Tyre { Soft, Hard }
    };
    old.is_broken_by(
        &new,
        &[
            "`tyre` went from no `tag_bits` to `tag_bits = 3` in version 1: undo that, or \
             raise the version and keep the old type as `previous`",
        ],
    );
}

#[test]
fn a_tag_bits_variant_inserted_before_another() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { tyre: Tyre }
        #[bitpack(tag_bits = 3)]
        enum Tyre { Soft, Hard }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart { tyre: Tyre }
        #[bitpack(tag_bits = 3)]
        enum Tyre { Soft, Medium, Hard }
    };
    old.is_broken_by(
        &new,
        &[
            "`tyre.Hard` went from tag 1 to 2 in version 1: give it the discriminant 1 \
             again",
        ],
    );
}

#[test]
fn a_tag_bits_variant_removed() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { tyre: Tyre }
        #[bitpack(tag_bits = 3)]
        enum Tyre { Soft, Hard }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart { tyre: Tyre }
        #[bitpack(tag_bits = 3)]
        enum Tyre { Soft }
    };
    old.is_broken_by(
        &new,
        &[
            "`tyre.Hard` was removed in version 1: undo that, or raise the version and keep \
             the old type as `previous`",
        ],
    );
}

#[test]
fn keys_that_are_no_longer_ranked() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[bitpack(max_len = 3)]
            perks: BTreeSet<Perk>,
            #[bitpack(max_len = 3)]
            levels: BTreeMap<(u8, Perk), u8>,
        }
        #[derive(PartialEq, Eq, PartialOrd, Ord)]
        #[bitpack(tag_bits = 3)]
        enum Perk { Boost, Shield }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[bitpack(max_len = 3)]
            perks: BTreeSet<Perk>,
            #[bitpack(max_len = 3)]
            levels: BTreeMap<(u8, Perk), u8>,
        }
        #[derive(PartialEq, Eq, PartialOrd, Ord)]
        #[bitpack(tag_bits = 3)]
        enum Perk { Boost, Shield, Magnet(u8) }
    };
    old.is_broken_by(
        &new,
        &[
            "the keys of `perks` went from being ranked together to being coded in turn in \
             version 1: keys are ranked while they are one fixed run of at most 128 bits, so \
             change that only in a new version, with `since` on a variant with data",
            "the keys of `levels` went from being ranked together to being coded in turn in \
             version 1: keys are ranked while they are one fixed run of at most 128 bits, so \
             change that only in a new version, with `since` on a variant with data",
        ],
    );
}

#[test]
fn an_edited_default() {
    let old = release! {
        #[bitpack(version = 2)]
        struct Kart {
            #[bitpack(since = 2, default = 3)]
            horn: u8,
        }
    };
    let new = release! {
        #[bitpack(version = 2)]
        struct Kart {
            #[bitpack(since = 2, default = 4)]
            horn: u8,
        }
    };
    old.is_broken_by(
        &new,
        &[
            "the default of `horn` went from 3 to 4 in version 1: older data loads with it, \
             so put the old value in `default`",
        ],
    );
}

#[test]
fn a_default_dropped() {
    let old = release! {
        #[bitpack(version = 2)]
        struct Kart {
            #[bitpack(since = 2, default = Some(true))]
            horn: Option<bool>,
        }
    };
    let new = release! {
        #[bitpack(version = 2)]
        struct Kart {
            #[bitpack(since = 2)]
            horn: Option<bool>,
        }
    };
    old.is_broken_by(
        &new,
        &[
            "the default of `horn` went from {\"some\":true} to null in version 1: older \
             data loads with it, so put the old value in `default`",
        ],
    );
}

#[test]
fn a_default_moved_by_one_level_as_its_range_grows() {
    let old = release! {
        #[bitpack(version = 2)]
        struct Kart {
            #[quantize(0.0..4.0, step = 0.25)]
            #[bitpack(since = 2, default = 1.0)]
            fuel: f32,
        }
    };
    let new = release! {
        #[bitpack(version = 3)]
        struct Kart {
            #[quantize(0.0..8.0, step = 0.25)]
            #[bitpack(since = 2, default = 1.25, was(version = 2, quantize = 0.0..4.0))]
            fuel: f32,
        }
    };
    old.is_broken_by(
        &new,
        &[
            "the default of `fuel` went from 1.0 to 1.25 in version 1: older data loads with \
             it, so put the old value in `default`",
        ],
    );
}

#[test]
fn a_default_that_keeps_its_index_but_not_its_value() {
    let old = release! {
        #[bitpack(version = 2)]
        struct Kart {
            #[range(1..9)]
            #[bitpack(since = 2, default = 3)]
            horn: u8,
        }
    };
    let new = release! {
        #[bitpack(version = 3)]
        struct Kart {
            #[range(0..9)]
            #[bitpack(since = 2, default = 2, was(version = 2, range = 1..9))]
            horn: u8,
        }
    };
    old.is_broken_by(
        &new,
        &[
            "the default of `horn` went from 3 to 2 in version 1: older data loads with it, \
             so put the old value in `default`",
        ],
    );
}

#[test]
fn a_default_edited_inside_a_struct() {
    let old = release! {
        #[bitpack(version = 2)]
        struct Kart {
            #[bitpack(since = 2, default = Hat { size: 1 })]
            hat: Hat,
        }
        struct Hat { size: u8 }
    };
    let new = release! {
        #[bitpack(version = 2)]
        struct Kart {
            #[bitpack(since = 2, default = Hat { size: 2 })]
            hat: Hat,
        }
        struct Hat { size: u8 }
    };
    old.is_broken_by(
        &new,
        &[
            "the default of `hat` went from {\"size\":1} to {\"size\":2} in version 1: older \
             data loads with it, so put the old value in `default`",
        ],
    );
}

#[test]
fn a_new_first_variant_that_moves_an_implied_default() {
    let old = release! {
        #[bitpack(version = 2)]
        struct Kart {
            #[bitpack(since = 2)]
            tyre: Tyre,
        }
        #[bitpack(tag_bits = 3)]
        enum Tyre { Soft = 1 }
    };
    let new = release! {
        #[bitpack(version = 2)]
        struct Kart {
            #[bitpack(since = 2)]
            tyre: Tyre,
        }
        #[bitpack(tag_bits = 3)]
        enum Tyre { Bare = 0, Soft = 1 }
    };
    old.is_broken_by(
        &new,
        &[
            "the default of `tyre` went from \"Soft\" to \"Bare\" in version 1: older data \
             loads with it, so put the old value in `default`",
        ],
    );
}

#[test]
fn an_edited_model() {
    let old = release! {
        #[bitpack(version = 1, model = "models/versions-lock.model")]
        struct Kart {
            #[bits(3)]
            hair: u8,
            seed: u16,
        }
    };
    let new = release! {
        #[bitpack(version = 1, model = "models/versions-lock-edited.model")]
        struct Kart {
            #[bits(3)]
            hair: u8,
            seed: u16,
        }
    };
    old.is_broken_by(
        &new,
        &[
            "the model of version 1 was edited (`hair 0..=7 base 2` became `hair 0..=7 base \
             3`): put the section back, and raise the version to fit a new one",
        ],
    );
}

#[test]
fn a_model_section_removed() {
    let old = release! {
        #[bitpack(version = 2, model = "models/versions-lock-refitted.model")]
        struct Kart {
            #[bits(3)]
            hair: u8,
            seed: u16,
        }
    };
    let new = release! {
        #[bitpack(version = 2, model = "models/versions-lock.model")]
        struct Kart {
            #[bits(3)]
            hair: u8,
            seed: u16,
        }
    };
    old.is_broken_by(
        &new,
        &[
            "the model lost its section for version 2, so the codes that used it cannot be \
             read: put it back; the old schema file has its lines",
        ],
    );
}

#[test]
fn another_kind() {
    let old = release! {
        #[bitpack(kind = 1)]
        struct Kart { hair: u8 }
    };
    let new = release! {
        #[bitpack(kind = 2)]
        struct Kart { hair: u8 }
    };
    old.is_broken_by(
        &new,
        &[
            "`kind` went from 1 to 2, so every saved code fails its check: put back `kind = \
             1`",
        ],
    );
}

#[test]
fn another_bit_order() {
    let old = release! {
        struct Kart { hair: u8 }
    };
    let new = release! {
        #[bitpack(msb_first)]
        struct Kart { hair: u8 }
    };
    old.is_broken_by(
        &new,
        &["the bit order changed, so saved bytes would be misread: remove `msb_first`"],
    );
}

#[test]
fn a_version_going_down() {
    let old = release! {
        #[bitpack(version = 3)]
        struct Kart { hair: u8 }
    };
    let new = release! {
        #[bitpack(version = 2)]
        struct Kart { hair: u8 }
    };
    old.is_broken_by(
        &new,
        &[
            "the version went down from 3 to 2, so what later versions saved cannot be read: \
             put back version 3, and undo a change in a new version",
        ],
    );
}

#[test]
fn a_version_declared_late() {
    let old = release! {
        struct Kart { hair: u8 }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart { hair: u8 }
    };
    old.is_broken_by(
        &new,
        &[
            "the type declares a version late, so its codes survive but its saved bytes, \
             which start with no version, do not: remove `version`, or if no bytes were ever \
             saved, mend any other break and then delete the schema file and write it again",
        ],
    );
}

#[test]
fn a_version_no_longer_declared() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { hair: u8 }
    };
    let new = release! {
        struct Kart { hair: u8 }
    };
    old.is_broken_by(
        &new,
        &[
            "the type no longer declares a version, which its saved bytes start with: put \
             back `version = 1`",
        ],
    );
}

#[test]
fn a_nested_type_gaining_version() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { pet: Pet }
        struct Pet { fur: u8 }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart { pet: Pet }
        #[bitpack(version = 1)]
        struct Pet { fur: u8 }
    };
    old.is_broken_by(
        &new,
        &[
            "`pet` gained a version of its own in version 1: remove its `version` and count \
             its `since` and `was` in the enclosing type's versions, or keep the old \
             enclosing type as `previous`",
        ],
    );
}

#[test]
fn a_nested_type_losing_version() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { pet: Pet }
        #[bitpack(version = 1)]
        struct Pet(u8);
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart { pet: Pet }
        struct Pet(u8);
    };
    old.is_broken_by(
        &new,
        &[
            "`pet` lost the version that its data starts with in version 1: put back its \
             `version`",
        ],
    );
}

#[test]
fn a_nested_version_edited_or_going_down() {
    let old = release! {
        #[bitpack(version = 3)]
        struct Kart { pet: Pet }
        #[bitpack(version = 2)]
        struct Pet { fur: u8 }
    };
    let new = release! {
        #[bitpack(version = 3)]
        struct Kart { pet: Pet }
        #[bitpack(version = 1)]
        struct Pet { fur: u16 }
    };
    old.is_broken_by(
        &new,
        &[
            "the version of `pet` went down from 2 to 1, so what later versions saved cannot \
             be read: put back version 2, and undo a change in a new version",
            "`pet.fur` went from 8 to 16 bits in version 1 of `Pet`: raise the version and \
             add `was`, as in `#[bitpack(was(version = 1, bits = 8))]`",
        ],
    );
}

#[test]
fn an_old_version_dropped_with_its_previous() {
    #[derive(BitPack)]
    #[bitpack(version = 1)]
    struct First {
        hair: u8,
        cape: bool,
    }

    #[derive(BitPack)]
    #[bitpack(version = 2, previous = First)]
    struct Second {
        hair: u8,
    }

    impl From<First> for Second {
        fn from(old: First) -> Self {
            Self { hair: old.hair }
        }
    }

    let new = release! {
        #[bitpack(version = 2)]
        struct Kart { hair: u8 }
    };
    Release::of::<Second>().is_broken_by(
        &new,
        &["`cape` was removed in version 1: undo that, or keep the old type as `previous`"],
    );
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
