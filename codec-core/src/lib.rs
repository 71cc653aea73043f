//! Pack game data into compact bytes and short share codes with one derive.
//!
//! ```
//! use codec_core::BitPack;
//!
//! #[derive(BitPack, Debug, PartialEq)]
//! #[bitpack(version = 1)]
//! struct Kart {
//!     #[bits(4)]
//!     body: u8,
//!     #[range(1..=99)]
//!     number: u8,
//!     #[quantize(0.0..1.0)]
//!     wear: f32,
//! }
//!
//! let kart = Kart { body: 5, number: 42, wear: 1.0 };
//! assert_eq!(kart.to_bytes()?, [0x81, 0x4A, 0xFD, 0x01]);
//! assert_eq!(Kart::from_code(&kart.to_code()?)?, kart);
//! # Ok::<(), codec_core::Error>(())
//! ```
//!
//! The [`BitPack`](trait@BitPack) trait has the methods, and `docs/attributes.md` in the repository
//! has every attribute. `CodeFormat` chooses a code's alphabet, and `Model` shortens likely codes.
//!
//! # Features
//!
//! - `alloc`: share codes, `to_bytes`, and fields such as `Vec` and `String`.
//! - `std` (default): `alloc`, `HashMap` and `HashSet` fields, `explain`, writing model files, and a
//!   cache for each thread that makes share codes much faster.
//! - `bitvec`: `to_bitvec`, `from_bitslice`, and `BitArray` and `BitVec` fields.
//! - `arrayvec`, `bitflags`, `heapless`, `smallvec`, `uuid`: fields of those crates' types.
//! - `glam`: the vectors and `Quat` of glam 0.33. `glam-030`, `glam-032` and `glam-034` are for
//!   other releases.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod bitpack;
mod bytes;
mod choice;
#[cfg(feature = "alloc")]
mod code;
mod error;
#[cfg(feature = "alloc")]
mod layout;
#[cfg(feature = "alloc")]
mod model;
#[cfg(feature = "alloc")]
mod nat;
#[cfg(feature = "alloc")]
mod plan;
#[cfg(feature = "alloc")]
mod predict;
#[cfg(feature = "alloc")]
mod prepared;
mod schema;
mod support;
mod tap;
mod types;

pub use bitpack::BitPack;
#[cfg(feature = "bitvec")]
pub use bitvec;
pub use bytes::Prefix;
pub use choice::{Sink, Source};
#[cfg(feature = "alloc")]
pub use code::{Alphabet, CodeFormat};
#[cfg(feature = "std")]
pub use code::{Cost, Explanation};
/// Implements [`BitPack`](trait@BitPack) for a struct or enum.
///
/// | On | Attributes |
/// | --- | --- |
/// | A field | `#[bits(4)]`, `#[range(1..=99)]`, `#[quantize(0.0..1.0, step = 0.25)]` |
/// | A field, in `#[bitpack(...)]` | `max_len`, `unordered`, `clamp`, `wrap`, `varint`, `skip`, `with`, `each`, `store`, `load`, `since`, `default`, `was`, `name` |
/// | A variant, in `#[bitpack(...)]` | `since`, `name`, `was` |
/// | The type, in `#[bitpack(...)]` | `version`, `previous`, `kind`, `model`, `tag_bits`, `validate`, `msb_first`, `bound`, `crate` |
///
/// **Ranges, `max_len` and the order of fields and variants are part of the format.**
/// `docs/attributes.md` in the repository has each attribute with an example.
///
pub use codec_derive::BitPack;
pub use error::{Error, ErrorKind};
#[cfg(feature = "alloc")]
pub use model::Model;
pub use schema::{Field, Schema};

/// What derived code and the other BitPack crates build on. Not public API: it changes freely.
#[doc(hidden)]
pub mod __private {
    #[cfg(feature = "bitflags")]
    pub use bitflags::Flags;
    pub use core::clone::Clone;
    pub use core::convert::identity;
    pub use core::default::Default;
    pub use core::option::Option::{self, None, Some};
    pub use core::primitive::{f64, i128, u8};
    pub use core::result::Result::{self, Err, Ok};
    pub use core::{concat, env, include_str};

    #[cfg(feature = "alloc")]
    pub use crate::bytes::listed::{read_bytes, write_bytes};
    pub use crate::choice::{Choice, MAX_VERSION};
    #[cfg(feature = "alloc")]
    pub use crate::code::Opened;
    pub use crate::error::Advice;
    #[cfg(feature = "alloc")]
    pub use crate::layout::{Case, Layout, Member, Name};
    #[cfg(feature = "alloc")]
    pub use crate::model::{
        BoundModel, Candidate, Odds, Weights, bind, check_fit, is_learned_line, is_model_line,
        learned_model, model_for, model_in, odds_in, section_of,
    };
    #[cfg(feature = "alloc")]
    pub use crate::plan::{
        Arm, Budget, Halt, Keys, Length, Meaning, Plan, Ranked, Slot, Step, TooLarge, Visitor,
    };
    #[cfg(feature = "alloc")]
    pub use crate::prepared::Prepared;
    pub use crate::schema::check::{
        Topic, check_field, check_float_default, check_integer_default, check_previous, check_root,
        check_tag,
    };
    pub use crate::schema::integer::{IntLayout, IntType};
    pub use crate::schema::quantizer::Quantizer;
    pub use crate::schema::rules::{At, Plain, Ruled, Rules};
    pub use crate::schema::size::{MAX_EMPTY_ELEMENTS, Size};
    pub use crate::schema::varint::{put_varint, take_varint};
    pub use crate::schema::{Fill, check::element_of};
    pub use crate::schema::{Shape, TypeOptions, Variant, Was};
    pub use crate::support::{
        Convert, Copier, NotCopy, Probe, SkipDefault, Tags, Whole, enter_version, failed_in,
        in_element, in_field, newer_version, pack_apart, read_version, rejected, unpack_apart,
        write_version,
    };
    pub use crate::support::{Elements, Grown, call_load, load_by, load_can_fail, store_by};
    pub use crate::tap::{Take, Tap, mismatch, read_listed, require_loadable, unpack_listed};
    pub use crate::types::floats::{not_finite, out_of_range as float_out_of_range};
    /// The reader of learned models, which `codec-learn` runs on its samples.
    #[cfg(feature = "alloc")]
    pub mod learned {
        pub use crate::model::learned::*;
    }
    #[cfg(feature = "alloc")]
    pub use crate::tap::choices_at;
}
