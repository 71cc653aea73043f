//! What packing and unpacking ask of the allocator.

use std::collections::{BTreeMap, BTreeSet};
use std::hint::black_box;

use allocation_counter::measure;
use codec_core::bitvec::vec::BitVec;
use codec_core::{BitPack, ErrorKind};
use fastrand::Rng;

use crate::derive::support::newtype;

#[derive(BitPack, Clone, Copy, Debug, PartialEq)]
enum Order {
    Wait,
    Move(#[quantize(-1.0..1.0)] [f32; 2]),
}

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 1)]
struct Turn<const ORDERS: usize> {
    orders: [Order; ORDERS],
    #[range(1..=6)]
    #[bitpack(unordered)]
    dice: [u8; 3],
    seed: Option<u128>,
}

fn allocates_nothing<const ORDERS: usize>() {
    let mut orders = [Order::Move([0.0, 1.0]); ORDERS];
    orders[0] = Order::Wait;
    let mut turn = Turn {
        orders,
        dice: [1, 3, 3],
        seed: Some(7),
    };
    let mut buffer = [0; 512];
    let used = measure(|| {
        let len = turn.pack_into(&mut buffer).unwrap();
        assert_eq!(Turn::from_bytes(&buffer[..len]).as_ref(), Ok(&turn));

        assert!(Turn::<ORDERS>::from_bytes(&buffer[..len - 1]).is_err());
        assert!(turn.pack_into(&mut buffer[..len - 1]).is_err());
        turn.dice[1] = 7;
        assert_eq!(turn.pack_into(&mut buffer).unwrap_err().path(), "dice[1]");
    });
    assert_eq!(used.count_total, 0);
    assert!(
        measure(|| drop(black_box(7_u8.to_bytes()))).count_total > 0,
        "the counter is not counting"
    );
}

#[test]
fn pack_into_and_from_bytes_allocate_nothing_even_when_they_fail() {
    allocates_nothing::<2>();
    allocates_nothing::<200>();
}

#[test]
fn pack_into_allocates_nothing_for_a_vec_or_string() {
    newtype!(Names: #[bitpack(max_len = 8)] Vec<String>);

    let names = Names(vec!["Ada".into(), "Bo".into()]);
    let used = measure(|| assert_eq!(names.pack_into(&mut [0; 16]), Ok(7)));
    assert_eq!(used.count_total, 0);
}

/// Feeds `T` lengths in the billions, followed by far too little.
fn stays_in_proportion<T>()
where
    Limitless<T>: BitPack,
{
    let mut rng = Rng::with_seed(5);
    for len in [4, 8, 16, 100, 1000] {
        for _ in 0..20 {
            let mut bytes: Vec<u8> = (0..len).map(|_| rng.u8(..)).collect();
            bytes[3] |= 0x80;
            let used = measure(|| {
                let kind = Limitless::<T>::from_bytes(&bytes)
                    .err()
                    .map(|error| error.kind());
                assert!(matches!(
                    kind,
                    Some(ErrorKind::UnexpectedEnd | ErrorKind::InvalidValue)
                ));
            });
            assert!(
                used.bytes_max <= 1024 + 32 * len,
                "{} bytes for {len}",
                used.bytes_max
            );
        }
    }
}

#[derive(BitPack)]
struct Limitless<T>(#[bitpack(max_len = u32::MAX)] T);

#[test]
fn a_stored_length_is_not_trusted_with_memory() {
    stays_in_proportion::<String>();
    stays_in_proportion::<BitVec>();
    stays_in_proportion::<Vec<bool>>();
    stays_in_proportion::<Vec<[u64; 100]>>();
    stays_in_proportion::<Vec<Vec<Vec<u8>>>>();
    stays_in_proportion::<BTreeSet<u32>>();
    stays_in_proportion::<BTreeMap<u8, String>>();
}
