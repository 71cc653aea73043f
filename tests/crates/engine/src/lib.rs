//! A wrapper crate, whose users do not depend on `codec-core` themselves.

pub use codec_core as packing;

/// The width of an item's number.
pub const ITEM_BITS: u32 = 4;

/// Declares an item type.
#[macro_export]
macro_rules! item {
    ($name:ident) => {
        #[derive($crate::packing::BitPack, Debug, PartialEq)]
        #[bitpack(crate = $crate::packing)]
        struct $name(#[bits($crate::ITEM_BITS)] u8);
    };
}
