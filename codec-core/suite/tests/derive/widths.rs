//! Every width and sign of every integer type, at every offset in a word, in both bit orders.
//!
//! The fast path and the `bitvec` view share the code that turns integers into choices, so both are
//! held to a third writer that shares nothing with them.

use std::fmt::Debug;

use codec_core::{BitPack, ErrorKind};
use fastrand::Rng;
use seq_macro::seq;

/// The lead moves the probe to any offset, and the last field shows a wrong end.
type Framed<P> = (Lead, P, bool);

#[derive(BitPack, Debug, PartialEq)]
struct Lead(#[bitpack(max_len = 63)] Vec<bool>);

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(msb_first)]
struct Network<T>(T);

/// An enum with a variant for each width, which holds an unsigned and a signed integer.
trait Probe: BitPack + Debug + PartialEq {
    const WIDEST: u32;
    fn new(width: u32, unsigned: u128, signed: i128) -> Self;
}

macro_rules! probes {
    ($($name:ident $unsigned:ident $signed:ident $widest:tt,)*) => {$(
        seq!(N in 1..=$widest {
            #[derive(BitPack, Debug, PartialEq)]
            enum $name { #(Width~N(#[bits(N)] $unsigned, #[bits(N)] $signed),)* }

            impl Probe for $name {
                const WIDEST: u32 = $widest;

                fn new(width: u32, unsigned: u128, signed: i128) -> Self {
                    let pair = (unsigned.try_into().unwrap(), signed.try_into().unwrap());
                    match width {
                        #(N => Self::Width~N(pair.0, pair.1),)*
                        _ => unreachable!("there is no width {width}"),
                    }
                }
            }
        });

        #[test]
        fn $unsigned() {
            every_width_and_offset::<$name>();
            one_past_each_limit::<$name>();
        }
    )*};
}

probes! {
    Probe8 u8 i8 8,
    Probe16 u16 i16 16,
    Probe32 u32 i32 32,
    Probe64 u64 i64 64,
    Probe128 u128 i128 128,
}

/// Holds `value` to `numbers`, each with its width, as the specification writes them.
fn check<T: BitPack + Debug + PartialEq>(value: &T, numbers: &[(u128, u32)], msb_first: bool) {
    let mut bits = Vec::new();
    for &(number, width) in numbers {
        let start = bits.len();
        bits.extend((0..width).map(|place| number >> place & 1 == 1));
        if msb_first {
            bits[start..].reverse();
        }
    }
    let mut bytes = vec![0; bits.len().div_ceil(8)];
    for (at, &bit) in bits.iter().enumerate() {
        bytes[at / 8] |= u8::from(bit) << if msb_first { 7 - at % 8 } else { at % 8 };
    }

    assert_eq!(value.to_bytes().unwrap(), bytes, "{value:?}");
    let mut buffer = [0xFF; 64];
    let len = value.pack_into(&mut buffer).unwrap();
    assert_eq!(buffer[..len], bytes, "{value:?}");
    assert_eq!(&T::from_bytes(&bytes).unwrap(), value);

    let view = value.to_bitvec().unwrap();
    assert!(view.iter().by_vals().eq(bits), "{value:?} gave {view}");
    assert_eq!(&T::from_bitslice(&view).unwrap(), value);
}

fn every_width_and_offset<P: Probe>() {
    let mut rng = Rng::with_seed(P::WIDEST.into());
    for width in 1..=P::WIDEST {
        for offset in 0..64 {
            let unused = 128 - width;
            let mut pattern = || match rng.u8(..8) {
                0 => 0,
                1 => u128::MAX,
                2 => 1 << 127,
                3 => u128::MAX >> 1,
                _ => rng.u128(..),
            };
            let (unsigned, signed) = (pattern() >> unused, pattern() as i128 >> unused);
            let lead: Vec<bool> = (0..offset).map(|_| rng.bool()).collect();

            let mut numbers = vec![(offset, 6)];
            numbers.extend(lead.iter().map(|&bit| (u128::from(bit), 1)));
            numbers.push((u128::from(width - 1), P::WIDEST.ilog2()));
            numbers.extend([(unsigned, width), (signed as u128, width), (1, 1)]);

            let value: Framed<P> = (Lead(lead), P::new(width, unsigned, signed), true);
            check(&value, &numbers, false);
            check(&Network(value), &numbers, true);
        }
    }
}

fn one_past_each_limit<P: Probe>() {
    for width in 1..P::WIDEST {
        let half = 1 << (width - 1);
        for (unsigned, signed, field) in [(1 << width, 0, 0), (0, half, 1), (0, -half - 1, 1)] {
            let value: Framed<P> = (Lead(Vec::new()), P::new(width, unsigned, signed), true);
            let error = value.to_bytes().unwrap_err();
            assert_eq!(error.kind(), ErrorKind::OutOfRange);
            assert_eq!(error.path(), format!("1.Width{width}.{field}"));
        }
    }
}
