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
//!   cache that makes share codes much faster.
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
pub mod engine;
mod error;
mod schema;
mod stream;
mod support;
#[cfg(feature = "alloc")]
mod typed;
mod types;

pub use bitpack::BitPack;
#[cfg(feature = "bitvec")]
pub use bitvec;
pub use bytes::Prefix;
/// Implements [`BitPack`](trait@BitPack) for a struct or enum.
///
/// | On | Attributes |
/// | --- | --- |
/// | A field | `#[bits(4)]`, `#[range(1..=99)]`, `#[quantize(0.0..1.0, step = 0.25)]` |
/// | A field, in `#[bitpack(...)]` | `max_len`, `words`, `word_count`, `unordered`, `clamp`, `wrap`, `varint`, `skip`, `with`, `each`, `store`, `load`, `since`, `until`, `default`, `was`, `name`, `optional`, `object` |
/// | A variant, in `#[bitpack(...)]` | `since`, `name`, `was` |
/// | The type, in `#[bitpack(...)]` | `version`, `previous`, `kind`, `model`, `tag_bits`, `tag_key`, `validate`, `msb_first`, `bound`, `crate` |
///
/// **Ranges, `max_len` and the order of fields and variants are part of the format.**
/// `docs/attributes.md` in the repository explains each attribute.
///
pub use codec_derive::BitPack;
#[cfg(feature = "alloc")]
pub use engine::code::{Alphabet, CodeFormat};
#[cfg(feature = "std")]
pub use engine::code::{Cost, Explanation};
#[cfg(feature = "alloc")]
pub use engine::model::Model;
pub use error::{Error, ErrorKind};
pub use schema::{Field, Schema};
pub use stream::{Sink, Source};

/// What derived code calls. Nothing else may name it, as it changes freely.
#[doc(hidden)]
pub mod __private {
    #[cfg(feature = "bitflags")]
    pub use bitflags::Flags;
    pub use core::clone::Clone;
    pub use core::convert::identity;
    pub use core::default::Default;
    pub use core::marker::PhantomData;
    pub use core::option::Option::{self, None, Some};
    pub use core::primitive::{f64, i128, str, u8, u32};
    pub use core::result::Result::{self, Err, Ok};
    pub use core::{concat, env, include_str};

    pub use crate::error::{failed_in, in_field};
    pub use crate::schema::check::{
        Topic, check_field, check_float_default, check_integer_default, check_previous, check_tag,
        element_of,
    };
    pub use crate::schema::rules::{Plain, Ruled, Rules};
    pub use crate::schema::word_list::{WordList, table_len};
    pub use crate::schema::{Fill, Shape, TypeOptions, Variant, Was};
    pub use crate::support::markers::At;
    pub use crate::support::{
        Convert, Copier, Elements, Grown, NotCopy, Probe, SkipDefault, Tags, Whole, call_load,
        enter_version, load_by, load_can_fail, pack_apart, pack_removed, read_version, rejected,
        store_by, unpack_apart, write_version,
    };
}
