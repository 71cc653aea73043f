//! The types that are generated.

pub mod armory;
pub mod avatar;
pub mod everything;
pub mod garden;
pub mod likely;
pub mod names;
pub mod pad;
pub mod ranch;
pub mod releases;
pub mod sliders;
pub mod stash;
pub mod tiles;
pub mod voyage;
pub mod yard;

use codec_core::BitPack;

use crate::json::Json;

/// A root type that both drivers know.
pub trait Subject: BitPack + Json {
    /// Its name in generated code.
    const NAME: &'static str;
}
