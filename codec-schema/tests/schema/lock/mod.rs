//! Schema files, and the lock that holds a type to one.

#![allow(dead_code, reason = "most types here are only exported")]

/// Defines the items with `BitPack` derived, and evaluates to the `Release` of their `Kart`.
macro_rules! release {
    ($($item:item)*) => {{
        $(#[derive(codec_core::BitPack)] $item)*
        $crate::lock::release::Release::of::<Kart>()
    }};
}

/// A release whose only field, `x`, has these attributes and this type.
macro_rules! holding {
    (version $version:literal, $(#[$attribute:meta])* $ty:ty) => {
        release! {
            #[bitpack(version = $version)]
            struct Kart {
                $(#[$attribute])*
                x: $ty,
            }
        }
    };
    ($($field:tt)*) => { holding!(version 1, $($field)*) };
}

mod advice;
mod assertion;
mod bad_files;
mod defaults;
mod edits;
mod everything;
mod files;
mod format;
mod hand_written;
mod learned;
mod migrations;
mod moves;
mod newtypes;
mod notes;
mod plan;
mod release;
mod varint_and_wrap;
