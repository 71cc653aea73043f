//! The fast paths for lists, long arrays and text agree with the `bitvec` view, which goes one bit
//! at a time.

use std::fmt::Debug;

use codec_core::bitvec::prelude::*;
use codec_core::{BitPack, Error, ErrorKind};
use fastrand::Rng;

/// `lead` moves `value` to any bit offset, and `tail` shows where `value` ended.
macro_rules! framed {
    ($name:ident, $order:ty $(, $option:ident)?) => {
        #[derive(BitPack, Debug, PartialEq)]
        $(#[bitpack($option)])?
        struct $name<T> {
            #[bitpack(max_len = 255)]
            lead: BitVec,
            value: T,
            #[bits(3)]
            tail: u8,
        }

        impl<T: BitPack + Debug + PartialEq> $name<T> {
            fn check(offset: usize, value: T, rng: &mut Rng) -> bool {
                let lead = (0..offset).map(|_| rng.bool()).collect();
                agrees::<_, $order>(&Self { lead, value, tail: 5 }, rng)
            }
        }
    };
}

framed!(LsbFirst, Lsb0);
framed!(MsbFirst, Msb0, msb_first);

fn outcome<T>(result: Result<T, Error>) -> Result<T, (ErrorKind, String)> {
    result.map_err(|error| (error.kind(), error.path().to_owned()))
}

/// Compares every way to save and load `value`, and returns whether it could be saved.
fn agrees<T: BitPack + Debug + PartialEq, O: BitOrder>(value: &T, rng: &mut Rng) -> bool {
    let bits = match value.to_bitvec() {
        Ok(bits) => bits,
        Err(error) => {
            let mut buffer = [0xA5; 8192];
            assert_eq!(value.to_bytes(), Err(error.clone()));
            assert_eq!(value.pack_into(&mut buffer), Err(error));
            assert!(buffer == [0xA5; 8192]);
            return false;
        }
    };
    let mut bytes = vec![0; bits.len().div_ceil(8)];
    bytes.view_bits_mut::<O>()[..bits.len()].clone_from_bitslice(&bits);
    assert_eq!(value.to_bytes().unwrap(), bytes);
    let mut buffer = vec![0xFF; bytes.len() + 9];
    assert_eq!(value.pack_into(&mut buffer), Ok(bytes.len()));
    assert_eq!(buffer, [&bytes[..], &[0xFF; 9]].concat());
    assert_eq!(&T::from_bytes(&bytes).unwrap(), value);
    assert_eq!(T::from_prefix(&buffer).unwrap().bits, bits.len());

    for len in [
        bytes.len() - 1,
        bytes.len().saturating_sub(rng.usize(2..10)),
        rng.usize(..bytes.len()),
    ] {
        reads_alike::<T, O>(&bytes[..len]);
    }
    let at = rng.usize(..bytes.len());
    bytes[at] ^= rng.u8(1..);
    reads_alike::<T, O>(&bytes);
    true
}

fn reads_alike<T: BitPack + Debug + PartialEq, O: BitOrder>(bytes: &[u8]) {
    let bits = bytes.view_bits::<O>();
    match T::from_prefix(bytes) {
        Ok(front) => assert_eq!(T::from_bitslice(&bits[..front.bits]), Ok(front.value)),
        Err(error) => assert_eq!(outcome(T::from_bitslice(bits)), outcome(Err(error))),
    }
}

/// Tries values from `make` at every offset in a word, in both bit orders. The lengths pass every
/// size at which the writer changes its method. Returns how many values could not be saved.
fn refusals<T: BitPack + Debug + PartialEq>(
    long: usize,
    make: impl Fn(usize, &mut Rng) -> T,
) -> usize {
    let (mut rng, mut refused) = (Rng::with_seed(16), 0);
    for offset in 0..64 {
        let longer = if offset % 7 == 0 { long } else { long / 8 };
        for len in [offset % 15, rng.usize(longer / 2..=longer)] {
            refused += usize::from(!LsbFirst::check(offset, make(len, &mut rng), &mut rng));
            refused += usize::from(!MsbFirst::check(offset, make(len, &mut rng), &mut rng));
        }
    }
    refused
}

#[derive(BitPack, Debug, PartialEq)]
struct List<T>(#[bitpack(max_len = 5000)] Vec<T>);

fn list<T>(len: usize, rng: &mut Rng, make: impl Fn(&mut Rng) -> T) -> List<T> {
    List((0..len).map(|_| make(rng)).collect())
}

#[derive(BitPack, Debug, PartialEq)]
enum Order {
    Wait,
    Follow(u64),
    Guard(Option<i128>, Option<bool>),
}

#[derive(BitPack, Debug, PartialEq)]
struct Unit {
    #[range(0..=100)]
    health: u8,
    /// Its range leaves out 0, which stands in for a `None`.
    #[range(7..10_000)]
    target: Option<u16>,
    #[bits(5)]
    lean: Option<i8>,
    #[quantize(1.0..2.0)]
    scale: Option<f32>,
    #[bitpack(varint)]
    gold: Option<i64>,
    order: Order,
    #[bitpack(max_len = 3)]
    cargo: Vec<u32>,
}

fn unit(rng: &mut Rng) -> Unit {
    Unit {
        health: rng.u8(..=100),
        target: rng.bool().then(|| rng.u16(7..10_000)),
        lean: rng.bool().then(|| rng.i8(-16..16)),
        scale: rng.bool().then(|| rng.u8(1..=2).into()),
        gold: rng.bool().then(|| rng.i64(..) >> rng.u8(..64)),
        order: match rng.u8(..3) {
            0 => Order::Wait,
            1 => Order::Follow(rng.u64(..)),
            _ => Order::Guard(
                rng.bool().then(|| rng.i128(..)),
                rng.bool().then(|| rng.bool()),
            ),
        },
        cargo: (0..rng.u8(..=3)).map(|_| rng.u32(..)).collect(),
    }
}

#[test]
fn records() {
    assert_eq!(refusals(300, |len, rng| list(len, rng, unit)), 0);
}

#[test]
fn a_record_that_does_not_fit() {
    let spoiled = |len: usize, rng: &mut Rng| {
        let mut units = list(len + 1, rng, unit);
        let unit = &mut units.0[rng.usize(..=len)];
        match rng.u8(..6) {
            0 => unit.health = rng.u8(101..),
            1 => unit.target = Some(0),
            2 => unit.target = Some(rng.u16(10_000..)),
            3 => unit.lean = Some(16),
            4 => unit.scale = Some(f32::NAN),
            _ => unit.cargo = vec![0; 4],
        }
        units
    };
    assert_eq!(refusals(300, spoiled), 256);
}

#[test]
fn the_shortest_and_the_longest_elements_of_a_batch() {
    let optional = |rng: &mut Rng| rng.bool().then(|| rng.bool());
    assert_eq!(refusals(5000, |len, rng| list(len, rng, optional)), 0);
    let widest =
        |rng: &mut Rng| -> [[u8; 51]; 5] { [(); 5].map(|()| [(); 51].map(|()| rng.u8(..))) };
    assert_eq!(refusals(20, |len, rng| list(len, rng, widest)), 0);
}

#[derive(BitPack, Debug, PartialEq)]
struct Blobs {
    bytes: List<u8>,
    flag: bool,
    #[bitpack(max_len = 5000)]
    text: String,
    array: [u8; 65],
    boxed: Box<[u8; 70]>,
    /// These take 8 bits too, and must not be copied unchecked.
    #[range(0..=200)]
    #[bitpack(max_len = 5000)]
    limited: Vec<u8>,
    signed: [i8; 65],
}

fn blobs(len: usize, rng: &mut Rng) -> Blobs {
    Blobs {
        bytes: list(len, rng, |rng| rng.u8(..)),
        flag: rng.bool(),
        text: (0..len).map(|_| rng.char(' '..'ř')).collect(),
        array: [(); 65].map(|()| rng.u8(..)),
        boxed: Box::new([(); 70].map(|()| rng.u8(..))),
        limited: (0..len).map(|_| rng.u8(..=200)).collect(),
        signed: [(); 65].map(|()| rng.i8(..)),
    }
}

#[test]
fn bytes_and_text() {
    assert_eq!(refusals(400, blobs), 0);
    let spoiled = |len, rng: &mut Rng| Blobs {
        limited: vec![201; 20],
        ..blobs(len, rng)
    };
    assert_eq!(refusals(16, spoiled), 256);
}

#[test]
fn bytes_and_text_inside_a_list() {
    let nested = |len, rng: &mut Rng| list(len % 3, rng, |rng| blobs(rng.usize(..30), rng));
    assert_eq!(refusals(16, nested), 0);
}

/// A fast pass that fails is hidden by the careful pass, which then calls the hook again.
#[test]
fn a_list_is_read_once() {
    use std::sync::atomic::{AtomicUsize, Ordering};

    static READS: AtomicUsize = AtomicUsize::new(0);

    fn count(_: &Counted) -> Result<(), &'static str> {
        READS.fetch_add(1, Ordering::Relaxed);
        Ok(())
    }

    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(validate = count)]
    struct Counted(Unit, Blobs);

    let mut rng = Rng::with_seed(16);
    let value = list(100, &mut rng, |rng| Counted(unit(rng), blobs(20, rng)));
    let bytes = value.to_bytes().unwrap();
    assert_eq!(READS.swap(0, Ordering::Relaxed), 100, "saving loads back");
    assert_eq!(List::from_bytes(&bytes), Ok(value));
    assert_eq!(READS.load(Ordering::Relaxed), 100);
}

/// A list's length is compared with the input by the sizes of the newest version.
#[test]
fn older_elements_that_are_shorter() {
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 2)]
    struct Scores {
        #[bits(9)]
        #[bitpack(max_len = 255)]
        #[bitpack(was(version = 1, bits = 2, max_len = 255))]
        values: Vec<u32>,
    }

    let values = (0..200).map(|at| at % 4).collect();
    let scores = Scores { values };
    for (version, len) in [(1, 52), (2, 227)] {
        let bytes = scores.to_bytes_at_version(version).unwrap();
        assert_eq!(bytes.len(), len);
        assert_eq!(Scores::from_bytes(&bytes).unwrap(), scores);
        reads_alike::<Scores, Lsb0>(&bytes[..len - 1]);
    }
}
