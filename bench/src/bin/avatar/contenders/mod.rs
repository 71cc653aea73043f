//! The ways to turn an avatar into bytes and back, one to a file.

pub mod bitcode;
pub mod bitpack;
pub mod deku;
pub mod hand_written;
pub mod modular_bitfield;
pub mod postcard;

use avatar_schema::Avatar;

use crate::plain::Plain;

/// One way to store an avatar. Both methods panic on failure, which no sample causes.
pub trait Contender: Default + 'static {
    const NAME: &str;

    type Value: From<Avatar> + Into<Plain> + Clone + Default;

    /// Writes `avatar` to the front of `buffer`, and returns the bytes used.
    fn encode(&mut self, avatar: &Self::Value, buffer: &mut [u8]) -> usize;

    fn decode(&mut self, bytes: &[u8]) -> Self::Value;
}

/// For the contenders that produce bytes of their own.
#[inline(always)]
fn copy_to_front(bytes: &[u8], buffer: &mut [u8]) -> usize {
    buffer[..bytes.len()].copy_from_slice(bytes);
    bytes.len()
}
