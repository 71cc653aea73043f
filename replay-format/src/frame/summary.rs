//! The game's summary as bytes: a fingerprint of its own, and then the value, stored as a header is.

use codec_core::BitPack;
use codec_core::engine::Halt;
use crc32fast::Hasher;

use super::Described;
use super::fingerprint::{HeaderShape, Scale};
use super::header::{self, Header};
use crate::Error;
use crate::container::head::FINGERPRINT_BITS;

const SUMMARY: &str = "summary";
const FINGERPRINT_BYTES: usize = FINGERPRINT_BITS as usize / 8;

pub(crate) fn pack<S: BitPack>(summary: &S) -> Result<Vec<u8>, Error> {
    let (value, _) = header::pack(SUMMARY, summary)?;
    seal(S::SCHEMA, &value)
}

/// Puts the fingerprint before a `value` that is stored as a header is.
pub fn seal(of: &dyn Described, value: &[u8]) -> Result<Vec<u8>, Error> {
    let stored = Header::read_as(SUMMARY, of, value)?;
    Ok([&fingerprint(&stored.shape)[..], value].concat())
}

pub(crate) fn unpack<S: BitPack>(bytes: &[u8]) -> Result<S, Error> {
    read(S::SCHEMA, bytes)?.value()
}

/// The choices of a stored summary of the type `of`.
pub fn read(of: &dyn Described, bytes: &[u8]) -> Result<Header, Error> {
    let wrong_type = || header::refusal(SUMMARY, of, Halt::Malformed);
    let (expected, value) = bytes.split_first_chunk().ok_or_else(wrong_type)?;
    let stored = Header::read_as(SUMMARY, of, value)?;
    if fingerprint(&stored.shape) != *expected {
        return Err(wrong_type());
    }
    Ok(stored)
}

fn fingerprint(shape: &HeaderShape) -> [u8; FINGERPRINT_BYTES] {
    let mut hasher = Hasher::new();
    hasher.update(&[shape.kind, b's']);
    hasher.combine(&Scale::hash_of(&shape.scales));
    let [low @ .., _] = hasher.finalize().to_le_bytes();
    low
}
