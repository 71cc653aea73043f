//! Integers, `NonZero` and `char`. `widths` covers `bits` at every width.

use std::num::{NonZeroI8, NonZeroU8, NonZeroU16, NonZeroU128, NonZeroUsize};

use codec_core::{BitPack, ErrorKind};

use crate::derive::support::{cannot_store, newtype, refuses, stores, stores_as};

#[test]
fn a_plain_integer_is_its_little_endian_bytes() {
    macro_rules! each {
        ($($integer:ty)*) => {$(
            for value in [<$integer>::MIN, 0, 1, <$integer>::MAX / 3, <$integer>::MAX] {
                stores(value, &value.to_le_bytes());
            }
        )*};
    }
    each!(u8 u16 u32 u64 u128 i8 i16 i32 i64 i128);
}

#[test]
fn signed_bits_are_twos_complement() {
    newtype!(Nibble: #[bits(4)] i32);

    stores(Nibble(-8), &[0b1000]);
    stores(Nibble(-1), &[0b1111]);
    stores(Nibble(7), &[0b0111]);
    for outside in [i32::MIN, -9, 8, i32::MAX] {
        cannot_store(Nibble(outside), ErrorKind::OutOfRange, "");
    }
}

#[test]
fn a_range_stores_the_distance_from_its_start() {
    newtype!(Inclusive: #[range(-3..=2)] i8);
    newtype!(Exclusive: #[range(1000..1008)] u16);
    newtype!(Single: #[range(7..=7)] u8);

    stores(Inclusive(-3), &[0]);
    stores(Inclusive(2), &[5]);
    refuses::<Inclusive>(&[6], ErrorKind::InvalidValue, "");
    cannot_store(Inclusive(-4), ErrorKind::OutOfRange, "");
    cannot_store(Inclusive(3), ErrorKind::OutOfRange, "");
    stores(Exclusive(1007), &[7]);
    cannot_store(Exclusive(1008), ErrorKind::OutOfRange, "");
    stores(Single(7), &[]);
    cannot_store(Single(8), ErrorKind::OutOfRange, "");
}

#[test]
fn a_range_may_span_its_whole_type() {
    newtype!(Byte: #[range(0..256)] u8);
    newtype!(Signed: #[range(i8::MIN..=i8::MAX)] i8);
    newtype!(Widest: #[range(i128::MIN..=i128::MAX)] i128);
    newtype!(Shifted: #[range(1..=1 << 70)] u128);

    stores(Byte(255), &[255]);
    stores(Signed(-128), &[0]);
    stores(Signed(127), &[255]);
    stores(Widest(i128::MIN), &[0; 16]);
    stores(Widest(i128::MAX), &[255; 16]);
    stores(
        Shifted(1 << 70),
        &[255, 255, 255, 255, 255, 255, 255, 255, 63],
    );
}

#[test]
fn arguments_may_be_constants_of_any_integer_type() {
    const HAIR_STYLES: usize = 12;
    const NAMES: [&str; 3] = ["a", "b", "c"];
    type Item = u8;

    #[derive(BitPack, Debug, PartialEq)]
    struct Head {
        #[range(0..HAIR_STYLES)]
        hair: Item,
        #[bits(Self::WIDTH - 1)]
        hat: Item,
        #[range(0..NAMES.len())]
        name: Item,
    }

    impl Head {
        const WIDTH: u32 = 3;
    }

    stores(
        Head {
            hair: 11,
            hat: 1,
            name: 2,
        },
        &[0b1001_1011],
    );
    cannot_store(
        Head {
            hair: 12,
            hat: 1,
            name: 2,
        },
        ErrorKind::OutOfRange,
        "hair",
    );
}

#[test]
fn arguments_may_be_any_constant_expression() {
    const SLOTS: usize = 30;
    const ROWS: usize = 2;
    newtype!(Row:
        #[bits(if SLOTS > 16 { 4 } else { 2 })]
        #[bitpack(max_len = SLOTS / ROWS)]
        Vec<u8>
    );

    stores(Row(vec![9]), &[0x91]);
}

#[test]
fn pointer_sized_integers_take_the_width_they_are_given() {
    #[derive(BitPack, Debug, PartialEq)]
    struct Cursor(
        #[bits(12)] usize,
        #[range(-8..8)] isize,
        #[bits(8)] NonZeroUsize,
    );

    stores(Cursor(0xABC, -7, NonZeroUsize::MIN), &[0xBC, 0x1A, 1]);
}

#[test]
fn non_zero_is_stored_like_its_integer_and_refuses_zero() {
    newtype!(Count: #[range(1..=4)] NonZeroU16);
    newtype!(Step: #[bits(3)] NonZeroI8);

    stores(NonZeroU8::MAX, &[255]);
    stores(NonZeroU128::MAX, &[255; 16]);
    refuses::<NonZeroU8>(&[0], ErrorKind::InvalidValue, "");
    stores(Count(NonZeroU16::new(4).unwrap()), &[3]);
    stores(Step(NonZeroI8::new(-2).unwrap()), &[0b110]);
    refuses::<Step>(&[0], ErrorKind::InvalidValue, "");
}

#[test]
fn a_char_is_its_code_point() {
    newtype!(Ascii: #[bits(7)] char);
    newtype!(Initial: #[range('A'..='Z')] char);

    stores('🦀', &[0x80, 0xF9, 0x01]);
    refuses::<char>(&[0x00, 0xD8, 0x00], ErrorKind::InvalidValue, "");
    refuses::<char>(&[0x00, 0x00, 0x11], ErrorKind::InvalidValue, "");
    stores(Ascii('a'), b"a");
    cannot_store(Ascii('é'), ErrorKind::OutOfRange, "");
    stores(Initial('Z'), &[25]);
}

#[test]
fn clamp_moves_an_integer_to_the_nearer_end() {
    newtype!(Ranged: #[range(10..=20)] #[bitpack(clamp)] u8);
    newtype!(Narrow: #[bits(4)] #[bitpack(clamp)] i64);

    stores_as(&Ranged(0), &[0], &Ranged(10));
    stores(Ranged(15), &[5]);
    stores_as(&Ranged(255), &[10], &Ranged(20));
    stores_as(&Narrow(i64::MIN), &[8], &Narrow(-8));
    stores_as(&Narrow(i64::MAX), &[7], &Narrow(7));
}
