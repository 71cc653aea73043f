//! Every kind of edit that the lock takes, and every kind that it refuses, with what it says.
//!
//! A case is a name, then the old and the new `Kart`: its `[options]`, its `{ fields }`, and after
//! `with`, any types that they use.

const UNDO: &str = "undo that, or raise the version and keep the old type as `previous`";
const PUT_BACK: &str =
    "put it back in its place with its released attributes, as in `#[bitpack(until = 1)]";
const ADD_WAS: &str = "raise the version and add `was`, as in";

macro_rules! kart {
    ([$($($options:tt)+)?] $fields:tt $({ $($item:item)* })?) => {
        release! {
            $(#[bitpack($($options)+)])?
            struct Kart $fields
            $($($item)*)?
        }
    };
}

/// A test for each case, which ends with all its breaks as format strings.
macro_rules! broken {
    ($(
        $name:ident: $old_options:tt $old:tt $(with $old_types:tt)?
        => $new_options:tt $new:tt $(with $new_types:tt)? $(, $message:literal)+;
    )*) => {$(
        #[test]
        fn $name() {
            let old = kart!($old_options $old $($old_types)?);
            let new = kart!($new_options $new $($new_types)?);
            old.is_broken_by(&new, &[$(&format!($message)),+]);
        }
    )*};
}

/// A test for each case.
macro_rules! kept {
    ($(
        $name:ident: $old_options:tt $old:tt $(with $old_types:tt)?
        => $new_options:tt $new:tt $(with $new_types:tt)?;
    )*) => {$(
        #[test]
        fn $name() {
            let old = kart!($old_options $old $($old_types)?);
            old.is_kept_by(&kart!($new_options $new $($new_types)?));
        }
    )*};
}

mod collections;
mod defaults;
mod fields;
mod keys;
mod models;
mod numbers;
mod options;
mod variants;
mod versions;
mod words;
