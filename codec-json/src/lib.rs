//! What the BitPack crates share for reading JSON that people wrote. It is outside the compatibility
//! promise.

#![forbid(unsafe_code)]

mod slips;
mod tree;
mod wide;

pub use slips::{nearest, syntax_message};
pub use tree::{Repeats, Tree};
pub use wide::{WideNumbers, is_past_64_bits};
