//! BitPack, with all its checks, on the avatar that ships.

use avatar_schema::Avatar;
use codec_core::BitPack as _;

use super::Contender;

#[derive(Default)]
pub struct BitPack;

impl Contender for BitPack {
    const NAME: &str = "BitPack";

    type Value = Avatar;

    #[inline(always)]
    fn encode(&mut self, avatar: &Avatar, buffer: &mut [u8]) -> usize {
        avatar.pack_into(buffer).unwrap()
    }

    #[inline(always)]
    fn decode(&mut self, bytes: &[u8]) -> Avatar {
        Avatar::from_bytes(bytes).unwrap()
    }
}
