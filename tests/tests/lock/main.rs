//! Schema files, and the lock that holds a type to one.

#![allow(dead_code, reason = "most types here are only exported")]

/// Defines the items with `BitPack` derived, and evaluates to the `Release` of their `Kart`.
macro_rules! release {
    ($($item:item)*) => {{
        $(#[derive(codec_core::BitPack)] $item)*
        $crate::release::Release::of::<Kart>()
    }};
}

mod assertion;
mod bad_files;
mod breaks;
mod compatible;
mod everything;
mod format;
mod plan;
mod release;
