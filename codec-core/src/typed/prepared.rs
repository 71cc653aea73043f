//! The plan and model of each Rust type, made once for the process.

use alloc::boxed::Box;
use core::ops::Deref;
#[cfg(feature = "std")]
use std::sync::OnceLock;

use crate::engine::Prepared;
use crate::{BitPack, Schema};

/// What share codes need of `T` at `version`. Without `std` it is made for each call.
///
/// Schemas are told apart by address, and inlined copies of this function could each have their own.
#[inline(never)]
pub fn prepared<T: BitPack>(version: u8) -> impl Deref<Target = Prepared> {
    #[cfg(feature = "std")]
    return shared(T::SCHEMA, version);
    #[cfg(not(feature = "std"))]
    made(T::SCHEMA, version)
}

#[cfg(not(feature = "std"))]
fn made(schema: &Schema, version: u8) -> Box<Prepared> {
    Box::new(Prepared::new(schema, version, |older| made(schema, older)))
}

/// An entry in a tree that only grows, so that threads read it without a lock.
#[cfg(feature = "std")]
struct Entry {
    key: (usize, u8),
    /// Apart from the key, so that a slow model keeps only its own users waiting.
    prepared: OnceLock<Prepared>,
    /// Each level of the tree branches on the next bit of the key's hash.
    below: [OnceLock<Box<Entry>>; 2],
}

#[cfg(feature = "std")]
fn shared(schema: &'static Schema, version: u8) -> &'static Prepared {
    static ROOT: OnceLock<Box<Entry>> = OnceLock::new();

    let key = ((&raw const *schema).addr(), version);
    let mut hash = (key.0 as u64 ^ u64::from(version)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mut place = &ROOT;
    loop {
        let entry = place.get_or_init(|| {
            let (prepared, below) = Default::default();
            Box::new(Entry {
                key,
                prepared,
                below,
            })
        });
        if entry.key == key {
            return entry
                .prepared
                .get_or_init(|| Prepared::new(schema, version, |older| shared(schema, older)));
        }
        hash = hash.rotate_left(1);
        place = &entry.below[hash as usize & 1];
    }
}
