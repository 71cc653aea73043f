//! Any bytes give an error, or a value that is stored as those same bytes.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::num::NonZeroI8;

use codec_core::BitPack;
use codec_core::bitvec::prelude::*;
use fastrand::Rng;
use seq_macro::seq;

#[derive(BitPack, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[bitpack(tag_bits = 2)]
#[repr(u8)]
enum Item {
    Potion(#[range(1..=7)] u8) = 3,
    Key = 0,
    Scroll(#[bitpack(max_len = 1)] String) = 1,
}

#[derive(BitPack, Debug)]
enum Anything {
    Numbers(#[bits(3)] NonZeroI8, #[range(-100..100)] i64, char),
    Floats(f32, #[quantize(-1.0..1.0)] [f64; 2]),
    Nested(#[bitpack(max_len = [3, 2])] Vec<Vec<Option<Box<Item>>>>),
    Deck(
        #[bits(3)]
        #[bitpack(max_len = 5, unordered)]
        Vec<i8>,
    ),
    Dice(
        #[range(1..=6)]
        #[bitpack(unordered)]
        [u8; 3],
    ),
    Set(#[bitpack(max_len = 3)] BTreeSet<Item>),
    Map(
        #[bits(4)]
        #[bitpack(max_len = 3)]
        BTreeMap<(bool, u8), Option<i8>>,
    ),
    Flags(#[bitpack(max_len = 40)] BitVec, BitArray<[u8; 1]>),
}

#[derive(BitPack, Debug)]
#[bitpack(version = 3)]
struct Grown {
    #[range(0..12)]
    #[bitpack(was(version = 1, range = 0..5))]
    hair: u8,
    #[bitpack(since = 2)]
    item: Option<Item>,
    #[bitpack(since = 3, default = true)]
    glasses: bool,
}

seq!(N in 1..=24 {
    /// Of one size, so that the compiler knows every offset.
    #[derive(BitPack, Debug)]
    struct Fixed(#(#[bits(N)] i32,)* u128, #[bits(65)] i128, #[range(0..7)] u8);
});

#[derive(BitPack, Debug)]
#[bitpack(msb_first)]
struct Network<T>(T);

/// Half of the bytes are small, so that versions and lengths often make sense.
fn bytes(rng: &mut Rng, len: usize) -> Vec<u8> {
    let byte = |_| rng.u8(..) & if rng.bool() { 0xFF } else { 0x83 };
    (0..len).map(byte).collect()
}

/// Feeds `T` bytes in the bit order `O`, and writes what it takes back with `encode`.
fn check<T: BitPack + Debug, O: BitOrder>(encode: fn(&T, &[u8]) -> Vec<u8>) {
    let mut rng = Rng::with_seed(3);
    let (mut taken, mut refused) = (0, 0);
    for _ in 0..5000 {
        let len = rng.usize(..2 * T::MAX_BYTES + 2);
        let mut bytes = bytes(&mut rng, len);
        // Random bytes rarely end where a value does, so most are cut to fit.
        if let Ok(used) = T::from_prefix(&bytes).map(|read| read.bits)
            && rng.u8(..4) > 0
        {
            bytes.truncate(used.div_ceil(8));
            bytes.view_bits_mut::<O>()[used..].fill(false);
        }
        let bits = bytes.view_bits::<O>();
        match T::from_bytes(&bytes) {
            Ok(value) => {
                taken += 1;
                assert_eq!(encode(&value, &bytes), bytes, "{value:?}");
                let used = T::from_prefix(&bytes).unwrap().bits;
                let slowly = T::from_bitslice(&bits[..used]).unwrap();
                assert_eq!(encode(&slowly, &bytes), bytes, "{slowly:?}");
            }
            Err(error) => {
                refused += 1;
                assert!(T::from_bitslice(bits).is_err(), "only bytes gave {error}");
            }
        }
    }
    assert!(
        taken >= 50 && refused >= 50,
        "{taken} taken, {refused} refused"
    );
}

fn in_both_orders<T: BitPack + Debug>() {
    check::<T, Lsb0>(|value, _| {
        let through_a_code = T::from_code(&value.to_code().unwrap()).unwrap();
        assert_eq!(through_a_code.to_bytes(), value.to_bytes());
        value.to_bytes().unwrap()
    });
    check::<Network<T>, Msb0>(|value, _| value.to_bytes().unwrap());
}

#[test]
fn every_kind_of_field() {
    in_both_orders::<Anything>();
}

#[test]
fn a_type_of_one_size() {
    in_both_orders::<Fixed>();
}

#[test]
fn every_version() {
    check::<Grown, Lsb0>(|value, bytes| {
        let version = Grown::version_of_bytes(bytes).unwrap();
        value.to_bytes_at_version(version).unwrap()
    });
}
