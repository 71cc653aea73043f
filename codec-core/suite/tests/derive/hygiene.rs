//! The derive in awkward surroundings. `tests/crates` has the cases that need crates of their own.

use crate::derive::support::stores;

/// Types that between them use every part of the generated code.
macro_rules! every_feature {
    ($($derive:tt)+) => {
        const STYLES: ::core::primitive::usize = 4;

        #[derive($($derive)+, ::core::fmt::Debug, ::core::cmp::PartialEq)]
        #[bitpack(version = 1)]
        pub struct Old;

        #[derive($($derive)+, ::core::fmt::Debug, ::core::cmp::PartialEq)]
        #[bitpack(tag_bits = 2)]
        pub enum Kind {
            Error = 1 << 1,
            #[allow(clippy::upper_case_acronyms)]
            SCHEMA = 0,
        }

        #[derive($($derive)+, ::core::fmt::Debug, ::core::cmp::PartialEq)]
        pub enum Either<S, E> {
            Ok { sink: S, version: E },
            None,
        }

        #[derive($($derive)+, ::core::fmt::Debug, ::core::cmp::PartialEq)]
        #[bitpack(version = 3, previous = Old, validate = Self::check)]
        pub struct Every {
            #[range(0..STYLES)]
            #[bitpack(was(version = 2, bits = 1))]
            sink: ::core::primitive::u8,
            #[bits(2)]
            #[quantize(0..STYLES - 1)]
            #[bitpack(since = 3, default = 1.0, clamp)]
            source: ::core::primitive::f32,
            #[bitpack(with = ::core::primitive::u8, since = 3)]
            value: ::core::primitive::u16,
            #[bitpack(skip)]
            version: ::core::primitive::bool,
            r#type: Either<Kind, ::core::primitive::bool>,
        }

        #[derive($($derive)+)]
        #[bitpack(version = 2, tag_key = "type")]
        #[allow(dead_code, reason = "it only has to compile")]
        pub enum Worded {
            Ok {
                #[bitpack(words = ["a"], max_len = 1, optional, until = 1)]
                sink: ::core::marker::PhantomData<::core::option::Option<::std::string::String>>,
                #[bitpack(until = 1, default = true)]
                source: ::core::marker::PhantomData<::core::primitive::bool>,
            },
        }

        impl Every {
            pub const SAMPLE: Self = Self {
                sink: 3,
                source: 2.0,
                value: 0xFF,
                version: false,
                r#type: Either::Ok { sink: Kind::Error, version: true },
            };

            fn check(&self) -> ::core::result::Result<(), ::core::fmt::Error> {
                if self.version {
                    return ::core::result::Result::Err(::core::fmt::Error);
                }
                ::core::result::Result::Ok(())
            }
        }

        impl ::core::convert::From<Old> for Every {
            fn from(_: Old) -> Self {
                Self::SAMPLE
            }
        }
    };
}

const SAMPLE_BYTES: &[u8] = &[0x83, 0xFD, 0x67];

#[test]
fn without_the_prelude() {
    #[no_implicit_prelude]
    mod bare {
        every_feature!(::codec_core::BitPack);
    }

    stores(bare::Every::SAMPLE, SAMPLE_BYTES);
}

#[test]
fn beside_items_named_like_the_standard_ones() {
    #[allow(dead_code, non_camel_case_types, unused_macros)]
    mod decoys {
        mod core {}
        mod std {}
        mod codec_core {}
        macro_rules! decoys {
            ($($name:ident)*) => {$(struct $name;)*};
        }
        decoys!(Result Ok Err Option Some None Default Clone Into Error Schema Sink Source Field);
        decoys!(BitPack u8 u32 u128 i128 isize usize f64 str);

        every_feature!(::codec_core::BitPack);

        impl Every {
            const SCHEMA: () = ();
            fn pack() {}
            fn unpack() {}
        }
    }

    stores(decoys::Every::SAMPLE, SAMPLE_BYTES);
}

#[test]
fn inside_a_macro_that_passes_fragments() {
    macro_rules! declare {
        ($name:ident, $field:ident: $ty:ty, $range:expr, $bits:expr, $version:literal, $option:meta, $hook:path) => {
            #[derive(codec_core::BitPack, Debug, PartialEq)]
            #[bitpack(version = $version, validate = $hook)]
            struct $name {
                #[range($range)]
                $field: $ty,
                #[bits($bits * 2)]
                #[bitpack($option)]
                rest: Vec<$ty>,
            }
        };
    }
    fn accept(_: &Kart) -> Result<(), String> {
        Ok(())
    }
    declare!(Kart, body: u8, 4..=5, 1 + 1, 1, max_len = 15, accept);

    stores(
        Kart {
            body: 5,
            rest: vec![15],
        },
        &[0x81, 0xF1],
    );
}

#[test]
fn a_fragment_keeps_its_precedence_in_every_expression() {
    macro_rules! declare {
        ($sum:expr, $ty:ty) => {
            #[derive(codec_core::BitPack, Debug, PartialEq)]
            #[repr(u8)]
            #[bitpack(tag_bits = 4)]
            enum Scaled {
                Twice(
                    #[quantize(0..$sum * 2, step = 1)] f32,
                    #[bitpack(skip, default = $sum * 2)] u8,
                    #[bits(size_of::<$ty>())] u8,
                ) = $sum * 2,
            }
        };
    }
    const ONE: u8 = 1;
    declare!(ONE + ONE, Option<bool>);

    stores(Scaled::Twice(4.0, 4, 1), &[0xC4]);
}

#[test]
fn beside_the_derives_of_serde() {
    #[derive(serde::Serialize, codec_core::BitPack, serde::Deserialize, Debug, PartialEq)]
    #[serde(rename_all = "UPPERCASE")]
    struct Kart {
        /// A doc comment is an attribute too.
        #[serde(default)]
        #[bits(4)]
        body: u8,
        #[serde(skip)]
        horn: bool,
    }

    assert_eq!(
        serde_json::to_string(&Kart {
            body: 3,
            horn: true
        })
        .unwrap(),
        r#"{"BODY":3}"#
    );
    stores(
        Kart {
            body: 3,
            horn: true,
        },
        &[0x13],
    );
}

#[test]
#[deny(deprecated, unused_parens)]
fn without_warnings_about_the_users_own_tokens() {
    #[derive(codec_core::BitPack)]
    #[deprecated]
    enum Old {
        #[deprecated]
        Kart {
            #[deprecated]
            #[range(0..(1 << 3))]
            body: u8,
        },
    }

    #[allow(deprecated)]
    let bytes = codec_core::BitPack::to_bytes(&Old::Kart { body: 7 });
    assert_eq!(bytes.unwrap(), [7]);
}

#[test]
fn with_fields_and_variants_that_cfg_removes() {
    #[derive(codec_core::BitPack, Debug, PartialEq)]
    enum Tool {
        #[cfg(not(test))]
        Debugger(NoSuchType),
        Hammer,
        Saw(#[cfg(not(test))] NoSuchType, #[cfg_attr(test, bits(3))] u8),
    }

    stores(Tool::Hammer, &[0]);
    stores(Tool::Saw(7), &[0b1111]);
}
