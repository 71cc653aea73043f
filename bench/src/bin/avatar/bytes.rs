//! Checks one way to write bytes, then enters it in the race.

use std::hint::black_box;

use avatar_schema::Avatar;
use bitpack_bench::Race;

use crate::ROOM;
use crate::contenders::Contender;
use crate::row::Row;
use crate::samples::as_loaded;

/// Starts a cache line, so that no contender gains from where the allocator put its data.
#[derive(Clone, Default)]
#[repr(align(64))]
struct Aligned<T>(T);

// One real call for each avatar, so that no contender is optimized across avatars.
#[inline(never)]
fn encode<C: Contender>(contender: &mut C, avatar: &C::Value, buffer: &mut [u8]) -> usize {
    contender.encode(avatar, buffer)
}

#[inline(never)]
fn decode<C: Contender>(contender: &mut C, bytes: &[u8], avatar: &mut C::Value) {
    *avatar = contender.decode(bytes);
}

/// The bytes of `avatar`. Panics unless they load with every float on its nearest level.
fn checked_bytes<C: Contender>(avatar: &Avatar) -> Vec<u8> {
    let (mut contender, mut loaded) = Default::default();
    let mut slot = [0; ROOM];
    let len = encode::<C>(&mut contender, &avatar.clone().into(), &mut slot);
    decode(&mut contender, &slot[..len], &mut loaded);
    assert_eq!(loaded.into(), as_loaded(avatar), "{} lost data", C::NAME);
    slot[..len].to_vec()
}

pub fn enter<C: Contender>(race: &mut Race<'_>, avatars: &[Avatar]) -> Row {
    let encoded: Vec<_> = avatars.iter().map(checked_bytes::<C>).collect();

    let mut contender = C::default();
    let value = |avatar: &Avatar| Aligned(C::Value::from(avatar.clone()));
    let values: Vec<_> = avatars.iter().map(value).collect();
    let mut slots = vec![Aligned([0; ROOM]); avatars.len()];
    let encode_all = move || {
        for (Aligned(value), Aligned(slot)) in values.iter().zip(&mut slots) {
            black_box(encode(
                &mut contender,
                value,
                black_box(slot.as_mut_slice()),
            ));
        }
    };

    let mut contender = C::default();
    let inputs = encoded.clone();
    let mut values = vec![Aligned::default(); avatars.len()];
    let decode_all = move || {
        for (bytes, Aligned(value)) in inputs.iter().zip(&mut values) {
            decode(&mut contender, bytes, black_box(value));
        }
    };

    Row {
        name: C::NAME,
        encoded,
        encode: race.enter(avatars.len(), encode_all),
        decode: race.enter(avatars.len(), decode_all),
    }
}
