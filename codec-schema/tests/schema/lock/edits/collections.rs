//! Edits to the length and order of collections.

use super::{ADD_WAS, UNDO};

broken! {
    a_max_len:
        [version = 1] {
            #[bitpack(max_len = 12)] driver: String,
            #[bitpack(max_len = 4)] laps: Vec<u8>,
        }
        => [version = 1] {
            #[bitpack(max_len = 13)] driver: String,
            #[bitpack(max_len = 3)] laps: Vec<u8>,
        },
        "`driver` went from a `max_len` of 12 to 13 in version 1: {ADD_WAS} \
         `#[bitpack(was(version = 1, max_len = 12))]`",
        "`laps` went from a `max_len` of 4 to 3 in version 1: {UNDO}";

    an_array_length:
        [version = 1] { wheels: [bool; 4] }
        => [version = 1] { wheels: [bool; 6] },
        "`wheels` went from an ordered array of 4 to an ordered array of 6 in version 1: \
         {ADD_WAS} `#[bitpack(was(version = 1, len = 4))]`";

    unordered:
        [version = 1] {
            #[bitpack(max_len = 4)] items: Vec<u8>,
            #[bitpack(unordered)] pair: [u8; 2],
        }
        => [version = 1] { #[bitpack(max_len = 4, unordered)] items: Vec<u8>, pair: [u8; 2] },
        "`items` became `unordered` in version 1: {UNDO}",
        "`pair` is no longer `unordered` in version 1: {UNDO}";
}
