//! Pack game data into compact bytes and short share codes with one derive.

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
mod model;
#[cfg(feature = "alloc")]
mod plan;
mod schema;
mod support;
mod tap;
mod types;

pub use bitpack::BitPack;
#[cfg(feature = "bitvec")]
pub use bitvec;
pub use choice::{Sink, Source};
#[cfg(feature = "alloc")]
pub use code::{Alphabet, CodeFormat};
#[cfg(feature = "std")]
pub use code::{Cost, Explanation};
pub use codec_derive::BitPack;
pub use error::{Error, ErrorKind};
#[cfg(feature = "alloc")]
pub use model::Model;
pub use schema::{Field, Schema};

/// What derived code and the other BitPack crates build on. Not public API: it changes freely.
#[doc(hidden)]
pub mod __private {
    pub use core::clone::Clone;
    pub use core::convert::identity;
    pub use core::default::Default;
    pub use core::option::Option::{None, Some};
    pub use core::primitive::{f64, i128, u8};
    pub use core::result::Result::{self, Ok};
    pub use core::{concat, env, include_str};

    pub use crate::choice::{Choice, MAX_VERSION};
    #[cfg(feature = "alloc")]
    pub use crate::model::{Candidate, Odds, Weights, odds_for, section_of};
    #[cfg(feature = "alloc")]
    pub use crate::plan::{Arm, Halt, Keys, Length, Meaning, Plan, Ranked, Slot, Step, Visitor};
    pub use crate::schema::check::{
        Topic, check_field, check_float_default, check_integer_default, check_previous, check_tag,
    };
    pub use crate::schema::integer::{IntLayout, IntType};
    pub use crate::schema::quantizer::Quantizer;
    pub use crate::schema::rules::{At, Rules};
    pub use crate::schema::{Shape, TypeOptions, Variant, Was};
    pub use crate::support::{
        Convert, SkipDefault, Tags, Whole, enter_version, in_field, newer_version, pack_apart,
        read_version, rejected, require_writable, unpack_apart, write_version,
    };
    pub use crate::tap::{DynTap, Listed, Tap, mismatch};
}
