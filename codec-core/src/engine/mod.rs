//! The run-time engine, on which the other BitPack crates are built.
//!
//! **This module is outside the compatibility promise**, and may change in any release. A game
//! needs none of it.
//!
//! The engine knows a value only as a list of choices, each one of n. A derived type and a schema
//! file both describe their choices as a [`Layout`], which is flattened into a [`Plan`]. Share codes,
//! models and replays follow the plan, so none of them is compiled again for each type.
//!
//! ```
//! use codec_core::engine::{Opened, choices_at, encode_choices, prepared};
//! use codec_core::{BitPack, CodeFormat};
//!
//! #[derive(BitPack)]
//! struct Kart {
//!     #[range(1..=99)]
//!     number: u8,
//!     turbo: bool,
//! }
//!
//! let kart = Kart { number: 42, turbo: true };
//! let (format, prepared) = (CodeFormat::default(), prepared::<Kart>(1));
//! assert_eq!(prepared.plan.slots[0].last, 98);
//! assert_eq!(choices_at(&kart, 1)?, [41, 1]);
//!
//! let code = encode_choices(&format, &prepared, vec![41, 1])?;
//! assert_eq!(code, kart.to_code()?);
//! assert_eq!(Opened::new(&format, 0, 1, &code)?.choices(&prepared)?, [41, 1]);
//! # Ok::<(), codec_core::Error>(())
//! ```

pub(crate) mod code;
mod layout;
pub(crate) mod listed;
pub(crate) mod model;
mod nat;
mod plan;
mod predict;
mod prepared;
mod words;

// What a type stores.
pub use layout::{Case, Layout, Member, Name};
pub use plan::{
    Arm, Budget, Halt, Keys, Length, MAX_UNROLLED, Meaning, Plan, Ranked, Slot, Step, TooLarge,
    Visitor,
};
pub use words::Words;

// Lists of choices, as share codes and as bytes.
pub use crate::bytes::listed::{read_bytes, write_bytes};
pub use code::{Opened, encode_choices, find_with, for_players, grouped, limit_of};
pub use listed::{Take, read_listed};
pub use prepared::Prepared;

// Models.
pub use model::{
    BoundModel, Candidate, Odds, Weights, ancestor_of, bind, bind_inherited, check_fit,
    check_model, inherited, inherited_model, is_learned_line, is_model_line, learned,
    learned_model, model_in, odds_in, section_of,
};

// The rules of numbers and sizes, which derived code applies at compile time.
pub use crate::choice::{Choice, MAX_VERSION};
pub use crate::schema::integer::{IntLayout, IntType};
pub use crate::schema::quantizer::Quantizer;
pub use crate::schema::size::{MAX_EMPTY_ELEMENTS, Size};
pub use crate::schema::varint::{put_varint, take_varint};

// The way in for a Rust type.
pub use crate::schema::check::{Topic, check_field, check_root};
pub use crate::schema::rules::Rules;
pub use crate::schema::word_list::ListedWords;
pub use crate::schema::{Shape, Variant, Was};
pub use crate::stream::Tap;
pub use crate::typed::choices::{choices_at, fields_of, require_loadable, unpack_listed};
pub use crate::typed::prepared::prepared;

// Errors that read the same for a Rust type and a schema file.
pub use crate::error::{Advice, in_element, in_field, mismatch, newer_version};
pub use crate::types::floats::{not_finite, out_of_range as float_out_of_range};
pub use crate::types::order::OUT_OF_ORDER;
