//! The plan and model of each Rust type, made once for the process.

use core::ops::Deref;
#[cfg(feature = "std")]
use {crate::Schema, alloc::boxed::Box, std::sync::OnceLock};

use crate::BitPack;
use crate::engine::Prepared;

/// What share codes need of `T` at `version`. Without `std` it is made for each call.
///
/// Schemas are told apart by address, and inlined copies of this function could each have their own.
#[inline(never)]
pub fn prepared<T: BitPack>(version: u8) -> impl Deref<Target = Prepared> {
    #[cfg(feature = "std")]
    return shared(T::SCHEMA, version);
    #[cfg(not(feature = "std"))]
    alloc::boxed::Box::new(Prepared::new(T::SCHEMA, version))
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
                .get_or_init(|| Prepared::new(schema, version));
        }
        hash = hash.rotate_left(1);
        place = &entry.below[hash as usize & 1];
    }
}
