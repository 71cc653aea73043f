//! The options in `#[bitpack(...)]` that are not about one kind of type.

use std::num::NonZeroU8;
use std::time::Duration;

use codec_core::{BitPack, ErrorKind};
use glam::Vec3;

use crate::derive::support::{cannot_store, newtype, refuses, stores, stores_as};

#[test]
fn a_skipped_field_loads_its_default() {
    #[derive(BitPack, Debug, PartialEq)]
    struct Timer(
        #[bitpack(skip)] Duration,
        u8,
        #[bitpack(skip, default = "idle")] &'static str,
    );

    stores_as(
        &Timer(Duration::MAX, 7, "running"),
        &[7],
        &Timer(Duration::ZERO, 7, "idle"),
    );
}

#[test]
fn validate_refuses_a_decoded_value() {
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(validate = Self::check)]
    struct Span(u8, u8);

    impl Span {
        fn check(&self) -> Result<(), &str> {
            if self.0 <= self.1 {
                Ok(())
            } else {
                Err("it ends before it starts")
            }
        }
    }

    stores(Span(1, 2), &[1, 2]);
    let error = refuses::<[Span; 2]>(&[1, 2, 2, 1], ErrorKind::Rejected, "[1]");
    assert_eq!(error.to_string(), "[1]: it ends before it starts");
}

#[test]
fn with_stores_a_foreign_type_under_the_fields_attributes() {
    #[derive(BitPack, Debug, PartialEq)]
    struct Spawn {
        #[bits(8)]
        #[quantize(0.0..255.0)]
        #[bitpack(with = [f32; 3])]
        at: Vec3,
    }

    stores(
        Spawn {
            at: Vec3::new(1.0, 2.0, 255.0),
        },
        &[1, 2, 255],
    );
    cannot_store(
        Spawn {
            at: Vec3::new(1.0, -2.0, 0.0),
        },
        ErrorKind::OutOfRange,
        "at[1]",
    );
}

#[test]
fn with_may_fail_in_either_direction() {
    #[derive(BitPack, Debug, PartialEq)]
    struct Converted {
        #[bitpack(with = i8)]
        small: u64,
    }

    stores(Converted { small: 127 }, &[127]);
    cannot_store(Converted { small: 128 }, ErrorKind::Rejected, "small");
    refuses::<Converted>(&[128], ErrorKind::Rejected, "small");
}

#[test]
fn msb_first_on_the_outermost_type_gives_network_order() {
    #[derive(BitPack, Debug, PartialEq)]
    struct Inner(#[bits(3)] u8, #[bits(10)] i16);
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(msb_first)]
    struct Network(Inner);
    newtype!(Wrapped: Network);

    stores(Network(Inner(0b110, -2)), &[0b1101_1111, 0b1111_0000]);
    refuses::<Network>(&[0, 1], ErrorKind::TrailingData, "");
    stores(
        Wrapped(Network(Inner(0b110, -2))),
        &[0b1111_0110, 0b0001_1111],
    );
}

#[test]
fn a_version_comes_first_in_seven_bits() {
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 3)]
    struct Save(bool);

    stores(Save(true), &[0x83]);
    refuses::<Save>(&[0], ErrorKind::InvalidValue, "");
    refuses::<Save>(
        &[4],
        ErrorKind::NewerVersion {
            found: 4,
            supported: 3,
        },
        "",
    );
}

#[test]
fn since_without_default_loads_the_value_nearest_to_nothing() {
    #[derive(BitPack, Debug, Default, PartialEq)]
    enum Horn {
        #[default]
        Loud = 5,
        Quiet = 2,
    }
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 2)]
    struct Added(
        #[bitpack(since = 2)] i8,
        #[bitpack(since = 2)]
        #[range(5..10)]
        u8,
        #[bitpack(since = 2)]
        #[range(-10..-5)]
        i8,
        #[bitpack(since = 2)] NonZeroU8,
        #[bitpack(since = 2)]
        #[quantize(-1.0..1.0)]
        f32,
        #[bitpack(since = 2)] Option<bool>,
        #[bitpack(since = 2, max_len = 3)] String,
        #[bitpack(since = 2)] Horn,
        #[bitpack(since = 2, with = [f32; 3])] Vec3,
        #[bitpack(since = 2, with = [f32; 3], default = Vec3::ONE)] Vec3,
    );

    let old = Added(
        0,
        5,
        -6,
        NonZeroU8::MIN,
        0.0,
        None,
        String::new(),
        Horn::Quiet,
        Vec3::ZERO,
        Vec3::ONE,
    );
    assert_eq!(old.to_bytes_at_version(1).unwrap(), [1]);
    assert_eq!(Added::from_bytes(&[1]), Ok(old));
}

#[test]
fn was_inherits_from_the_next_newer_layout() {
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 3)]
    struct Parts(
        #[bits(8)]
        #[bitpack(
            max_len = 511,
            was(version = 2, bits = 4),
            was(version = 1, max_len = 1)
        )]
        Vec<u8>,
    );

    stores(Parts(vec![9]), &[0x83, 0, 9]);
    for (version, bytes) in [(2, &[0x82, 0, 9][..]), (1, &[0x81, 9])] {
        assert_eq!(Parts(vec![9]).to_bytes_at_version(version).unwrap(), bytes);
        assert_eq!(Parts::from_bytes(bytes), Ok(Parts(vec![9])));
        let error = Parts(vec![16]).to_bytes_at_version(version).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::OutOfRange);
    }
}

#[test]
fn previous_reads_older_versions_through_their_own_type() {
    #[derive(BitPack)]
    #[bitpack(version = 1)]
    struct Old(bool);
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 2, previous = Old)]
    struct New(u8);

    impl From<Old> for New {
        fn from(old: Old) -> Self {
            Self(if old.0 { 100 } else { 0 })
        }
    }

    stores(New(1), &[0x82, 0]);
    assert_eq!(New::from_bytes(&[0x81]), Ok(New(100)));
}
