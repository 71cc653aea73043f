//! Enums and their tags.

use codec_core::{BitPack, ErrorKind};

use crate::derive::support::{cannot_store, refuses, stores};

#[test]
fn the_tag_takes_as_few_bits_as_the_variants_need() {
    #[derive(BitPack, Debug, PartialEq)]
    enum Class {
        Knight,
        Mage,
        Thief,
    }
    #[derive(BitPack, Debug, PartialEq)]
    enum Only {
        One,
    }

    stores(Class::Knight, &[0]);
    stores(Class::Mage, &[1]);
    stores(Class::Thief, &[2]);
    refuses::<Class>(&[3], ErrorKind::InvalidValue, "");
    stores(Only::One, &[]);
    assert_eq!((Class::MAX_BITS, Only::MAX_BITS), (2, 0));
}

#[test]
fn a_variants_fields_follow_its_tag() {
    #[derive(BitPack, Debug, PartialEq)]
    enum Order {
        Wait,
        Move(#[bits(3)] i8, #[bits(3)] i8),
        Cast {
            #[bitpack(skip)]
            cached: u8,
            #[range(1..=200)]
            spell: u8,
        },
    }

    stores(Order::Wait, &[0]);
    stores(Order::Move(-1, 2), &[0b0101_1101]);
    stores(
        Order::Cast {
            cached: 0,
            spell: 200,
        },
        &[0x1E, 0x03],
    );
    assert_eq!(Order::MAX_BITS, 10);
    cannot_store(Order::Move(0, 4), ErrorKind::OutOfRange, "Move.1");
    cannot_store(
        Order::Cast {
            cached: 0,
            spell: 0,
        },
        ErrorKind::OutOfRange,
        "Cast.spell",
    );
}

#[test]
fn the_tag_is_the_rank_by_discriminant_whatever_the_source_order() {
    #[derive(BitPack, Debug, PartialEq)]
    enum Rising {
        Ice = -5,
        Fire = 10,
        Storm,
        Void = 1000,
    }
    #[derive(BitPack, Debug, PartialEq)]
    enum Shuffled {
        Void = 1000,
        Fire = 10,
        Storm,
        Ice = -5,
    }

    let pairs = [
        (Rising::Ice, Shuffled::Ice),
        (Rising::Fire, Shuffled::Fire),
        (Rising::Storm, Shuffled::Storm),
        (Rising::Void, Shuffled::Void),
    ];
    for (tag, (rising, shuffled)) in (0..).zip(pairs) {
        stores(rising, &[tag]);
        stores(shuffled, &[tag]);
    }
}

#[test]
fn discriminants_may_be_expressions_in_the_enums_own_integer_type() {
    const BASE: u8 = 7;
    #[derive(BitPack, Debug, PartialEq)]
    #[repr(u8)]
    #[bitpack(tag_bits = 8)]
    enum Op {
        All = !0,
        Letter = b'A',
        Shifted(bool) = 1 << 4,
        Based = BASE + 1,
        Next,
    }

    stores(Op::All, &[255]);
    stores(Op::Letter, &[65]);
    stores(Op::Shifted(true), &[16, 1]);
    stores(Op::Based, &[8]);
    stores(Op::Next, &[9]);
}

#[test]
fn with_tag_bits_a_variant_can_be_added_without_a_version() {
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(tag_bits = 4)]
    enum Released {
        Hat = 9,
        Cape = 2,
    }
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(tag_bits = 4)]
    enum Patched {
        Hat = 9,
        Mask = 5,
        Cape = 2,
    }

    stores((Released::Hat, Released::Cape), &[0x29]);
    stores((Patched::Hat, Patched::Cape), &[0x29]);
    stores(Patched::Mask, &[5]);
    refuses::<Released>(&[5], ErrorKind::UnknownVariant, "");
}

#[test]
fn a_tag_may_take_64_bits() {
    #[derive(BitPack, Debug, PartialEq)]
    #[repr(u64)]
    #[bitpack(tag_bits = 64)]
    enum Magic {
        Low = 1,
        High = 0xFFFF_FFFF_FFFF_FFFE,
    }

    stores(Magic::Low, &[1, 0, 0, 0, 0, 0, 0, 0]);
    stores(Magic::High, &[254, 255, 255, 255, 255, 255, 255, 255]);
}

#[test]
fn a_variant_with_since_has_no_rank_in_older_versions() {
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 2)]
    enum Class {
        Knight,
        #[bitpack(since = 2)]
        Mage,
        Thief,
    }

    stores(Class::Thief, &[2, 1]);
    assert_eq!(Class::from_bytes(&[0x81]), Ok(Class::Thief));
    assert_eq!(Class::Thief.to_bytes_at_version(1).unwrap(), [0x81]);
    let error = Class::Mage.to_bytes_at_version(1).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NotInVersion);
}
