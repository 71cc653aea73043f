//! The field types from other crates, and every new type in schema files and replays.

mod crates;
mod formats;
mod golden;
mod mistakes;
mod rotations;

use std::fmt::Debug;

use codec_core::BitPack;

/// Asserts that `value` is stored as `bytes`, and comes back from them and from its code.
#[track_caller]
fn stores<T: BitPack + PartialEq + Debug>(value: T, bytes: &[u8]) {
    assert_eq!(value.to_bytes().unwrap(), bytes);
    assert_eq!(T::from_bytes(bytes).unwrap(), value);
    assert_eq!(T::from_code(&value.to_code().unwrap()).unwrap(), value);
}

/// Declares a struct `$name` of one field, to try attributes on a type.
macro_rules! newtype {
    ($name:ident: $(#[$attribute:meta])* $field:ty) => {
        #[derive(codec_core::BitPack, Debug, PartialEq)]
        struct $name($(#[$attribute])* $field);
    };
}
use newtype;
