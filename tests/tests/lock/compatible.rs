//! Every kind of edit that the lock takes.

use std::collections::BTreeSet;

use codec_core::BitPack;

use crate::release::Release;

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

#[test]
fn declared_renames() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { hair: u8, tyre: Tyre }
        enum Tyre { Soft, Hard { grip: bool } }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[bitpack(was(name = "hair"))]
            style: u8,
            #[bitpack(name = "tyre")]
            wheel: Tyre,
        }
        enum Tyre {
            #[bitpack(was(name = "Soft"))]
            Slick,
            Hard {
                #[bitpack(was(name = "grip"))]
                studs: bool,
            },
        }
    };
    old.is_kept_by(&new);
}

#[test]
fn a_new_version_with_since_and_was() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[bits(3)]
            hair: u8,
            #[bitpack(max_len = 2)]
            laps: Vec<Lap>,
        }
        enum Lap { Fast, Slow }
    };
    let new = release! {
        #[bitpack(version = 2)]
        struct Kart {
            #[bitpack(since = 2)]
            horn: bool,
            #[range(0..12)]
            #[bitpack(was(version = 1, range = 0..8))]
            hair: u8,
            #[bitpack(max_len = 9, was(version = 1, max_len = 2))]
            laps: Vec<Lap>,
        }
        enum Lap {
            Fast,
            #[bitpack(since = 2)]
            Pit,
            Slow,
        }
    };
    old.is_kept_by(&new);
}

#[test]
fn the_was_that_a_break_suggests() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[quantize(-1.0..1.0)]
            trim: f32,
            #[quantize(0.0..10.0, step = 0.25)]
            fuel: f32,
            #[bits(4)]
            lean: i8,
        }
    };
    let new = release! {
        #[bitpack(version = 2)]
        struct Kart {
            #[bits(8)]
            #[quantize(-1.0..1.0)]
            #[bitpack(was(version = 1, quantize = -1.0..=1.0, bits = 7))]
            trim: f32,
            #[bitpack(was(version = 1, quantize = 0.0..=10.0, step = 0.25))]
            fuel: f32,
            #[range(-8..8)]
            #[bitpack(was(version = 1, bits = 4))]
            lean: i8,
        }
    };
    old.is_kept_by(&new);
}

#[test]
fn a_new_tag_bits_variant() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { tyre: Tyre }
        #[bitpack(tag_bits = 3)]
        enum Tyre { Soft, Hard = 4 }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart { tyre: Tyre }
        #[bitpack(tag_bits = 3)]
        #[repr(u8)]
        enum Tyre { Soft, Wet(u8) = 2, Hard = 4 }
    };
    old.is_kept_by(&new);
}

#[test]
fn a_new_tag_bits_variant_without_data_in_a_key() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[bitpack(max_len = 3)]
            perks: BTreeSet<Perk>,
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
        }
        #[derive(PartialEq, Eq, PartialOrd, Ord)]
        #[bitpack(tag_bits = 3)]
        enum Perk { Boost, Shield, Magnet }
    };
    old.is_kept_by(&new);
}

#[test]
fn a_key_that_gains_data_in_a_new_version() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[bitpack(max_len = 3)]
            perks: BTreeSet<Perk>,
        }
        #[derive(PartialEq, Eq, PartialOrd, Ord)]
        #[bitpack(tag_bits = 3)]
        enum Perk { Boost, Shield }
    };
    let new = release! {
        #[bitpack(version = 2)]
        struct Kart {
            #[bitpack(max_len = 3)]
            perks: BTreeSet<Perk>,
        }
        #[derive(PartialEq, Eq, PartialOrd, Ord)]
        #[bitpack(tag_bits = 3)]
        enum Perk {
            Boost,
            Shield,
            #[bitpack(since = 2)]
            Magnet(u8),
        }
    };
    old.is_kept_by(&new);
}

#[test]
fn variants_moved_with_their_discriminants() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { tyre: Tyre }
        enum Tyre { Soft, Hard }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart { tyre: Tyre }
        enum Tyre { Hard = 20, Soft = 10 }
    };
    old.is_kept_by(&new);
}

#[test]
fn a_first_model() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[bits(3)]
            hair: u8,
            seed: u16,
        }
    };
    let new = release! {
        #[bitpack(version = 1, model = "models/versions-lock.model")]
        struct Kart {
            #[bits(3)]
            hair: u8,
            seed: u16,
        }
    };
    old.is_kept_by(&new);
}

#[test]
fn a_model_refitted_in_a_new_version() {
    let old = release! {
        #[bitpack(version = 1, model = "models/versions-lock.model")]
        struct Kart {
            #[bits(3)]
            hair: u8,
            seed: u16,
        }
    };
    let new = release! {
        #[bitpack(version = 2, model = "models/versions-lock-refitted.model")]
        struct Kart {
            #[bits(3)]
            hair: u8,
            seed: u16,
        }
    };
    old.is_kept_by(&new);
}

#[test]
fn model_comments_and_labels() {
    let old = release! {
        #[bitpack(version = 1, model = "models/versions-lock.model")]
        struct Kart {
            #[bits(3)]
            hair: u8,
            seed: u16,
        }
    };
    let new = release! {
        #[bitpack(version = 1, model = "models/versions-lock-relabelled.model")]
        struct Kart {
            #[bits(3)]
            hair: u8,
            seed: u16,
        }
    };
    old.is_kept_by(&new);
}

#[test]
fn other_rust_types_with_the_same_layout() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[bits(3)]
            hair: u8,
            laps: u8,
            #[bits(4)]
            lean: i8,
            #[quantize(0.0..1.0)]
            wear: f32,
            lights: [bool; 8],
        }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[range(0..8)]
            hair: i64,
            #[bits(8)]
            laps: Box<u32>,
            #[bits(4)]
            lean: i16,
            #[quantize(0.0..1.0)]
            wear: f64,
            lights: codec_core::bitvec::array::BitArray<[u8; 1]>,
        }
    };
    old.is_kept_by(&new);
}

#[test]
fn newtypes_and_tuple_structs() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart {
            #[bits(3)]
            hair: u8,
            at: (u8, bool),
            fur: Fur,
        }
        struct Fur(Tone);
        struct Tone { r: u8 }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart { hair: Hair, at: Place, fur: Tone }
        struct Hair(#[bits(3)] u8);
        struct Place(u8, bool);
        struct Tone { r: u8 }
    };
    old.is_kept_by(&new);
}

#[test]
fn clamp_and_fields_that_store_nothing() {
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
            #[bitpack(skip)]
            cache: u64,
            #[bits(3)]
            #[bitpack(clamp)]
            hair: u8,
            marker: std::marker::PhantomData<u8>,
        }
    };
    old.is_kept_by(&new);
}

#[test]
fn options_that_count_only_on_the_outermost_type() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { pet: Pet }
        struct Pet { fur: u16 }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart { pet: Pet }
        #[bitpack(kind = 5, msb_first)]
        struct Pet { fur: u16 }
    };
    old.is_kept_by(&new);
}

#[test]
fn a_nested_versioned_type_gaining_a_version() {
    let old = release! {
        #[bitpack(version = 1)]
        struct Kart { pet: Pet }
        #[bitpack(version = 1)]
        struct Pet { fur: u8 }
    };
    let new = release! {
        #[bitpack(version = 1)]
        struct Kart { pet: Pet }
        #[bitpack(version = 2)]
        struct Pet {
            fur: u8,
            #[bitpack(since = 2)]
            tail: bool,
        }
    };
    old.is_kept_by(&new);
}

#[test]
fn a_default_whose_range_grows() {
    let old = release! {
        #[bitpack(version = 2)]
        struct Kart {
            #[range(1..9)]
            #[bitpack(since = 2, default = 3)]
            horn: u8,
            #[range(1..9)]
            #[bitpack(since = 2)]
            bell: u8,
        }
    };
    let new = release! {
        #[bitpack(version = 3)]
        struct Kart {
            #[range(0..99)]
            #[bitpack(since = 2, default = 3, was(version = 2, range = 1..9))]
            horn: u8,
            #[range(0..99)]
            #[bitpack(since = 2, was(version = 2, range = 1..9))]
            bell: u8,
        }
    };
    old.is_kept_by(&new);
}

#[test]
fn a_default_whose_precision_grows() {
    let old = release! {
        #[bitpack(version = 2)]
        struct Kart {
            #[bits(1)]
            #[quantize(0.0..1.0)]
            #[bitpack(since = 2, default = 0.5)]
            tied: f32,
            #[quantize(0.0..1.0)]
            #[bitpack(since = 2, default = 0.3)]
            wear: f32,
        }
    };
    let new = release! {
        #[bitpack(version = 3)]
        struct Kart {
            #[bits(2)]
            #[quantize(0.0..1.0)]
            #[bitpack(since = 2, default = 0.5, was(version = 2, bits = 1))]
            tied: f32,
            #[bits(12)]
            #[quantize(0.0..2.0)]
            #[bitpack(since = 2, default = 0.3, was(version = 2, quantize = 0.0..1.0, bits = 7))]
            wear: f32,
        }
    };
    old.is_kept_by(&new);
}

#[test]
fn a_default_whose_type_grows_and_is_renamed() {
    let old = release! {
        #[bitpack(version = 2)]
        struct Kart {
            #[bitpack(since = 2, default = Hat::Cap { size: 1 })]
            hat: Hat,
        }
        enum Hat { Bare, Cap { size: u8 } }
    };
    let new = release! {
        #[bitpack(version = 3)]
        struct Kart {
            #[bitpack(since = 2, default = Hat::Beanie { bobble: false, width: 1 })]
            hat: Hat,
        }
        enum Hat {
            #[bitpack(since = 3)]
            Crown,
            Bare,
            #[bitpack(was(name = "Cap"))]
            Beanie {
                #[bitpack(since = 3)]
                bobble: bool,
                #[bitpack(was(name = "size"))]
                width: u8,
            },
        }
    };
    old.is_kept_by(&new);
}

#[test]
fn old_versions_moved_behind_previous() {
    #[derive(BitPack)]
    #[bitpack(version = 1)]
    struct First {
        hair: u8,
    }

    #[derive(BitPack)]
    #[bitpack(version = 2, previous = First)]
    struct Second {
        #[bitpack(was(name = "hair"))]
        style: u8,
        horn: u8,
    }

    #[derive(BitPack)]
    #[bitpack(version = 3, previous = Second)]
    struct Third {
        horn: u8,
    }

    impl From<First> for Second {
        fn from(old: First) -> Self {
            Self {
                style: old.hair,
                horn: 3,
            }
        }
    }

    impl From<Second> for Third {
        fn from(old: Second) -> Self {
            Self { horn: old.horn }
        }
    }

    let old = release! {
        #[bitpack(version = 2)]
        struct Kart {
            #[bitpack(was(name = "hair"))]
            style: u8,
            #[bitpack(since = 2, default = 3)]
            horn: u8,
        }
    };
    old.is_kept_by(&Release::of::<Second>());
    old.is_kept_by(&Release::of::<Third>());
}
