//! The one bound on a game's types.

/// A type that the plugin can store: a header, a frame, a summary or a state. Every `BitPack` type
/// that Bevy can share between threads is one.
pub trait Stored: codec_core::BitPack + Send + Sync + 'static {}

impl<T: codec_core::BitPack + Send + Sync + 'static> Stored for T {}
