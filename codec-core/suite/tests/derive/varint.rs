//! Integers that take fewer bits near 0.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZero;

use codec_core::{BitPack, CodeFormat, ErrorKind};

use crate::derive::support::{cannot_store, newtype, refuses, stores, stores_as};

#[derive(BitPack, Debug, PartialEq)]
struct Var<T>(#[bitpack(varint)] T);

fn bits(value: impl BitPack) -> usize {
    value.to_bitvec().unwrap().len()
}

#[test]
fn a_value_chooses_its_part_and_then_its_place() {
    stores(Var(0_u64), &[0]);
    stores(Var(7_u64), &[0b1110]);
    stores(Var(8_u64), &[1, 0]);
    stores(Var(1000_u64), &[0x85, 0x2E]);
    stores(
        Var(u64::MAX),
        &[0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xEF, 0xFF, 0x0F],
    );
    stores(Var(-9_i32), &[0xF4, 0x02]);
    stores(Var(-1_i32), &[0b11101]);
    stores(Var(0_i32), &[0b10]);
    stores(Var(7_i32), &[0b11110]);
}

#[test]
fn small_numbers_take_at_most_5_bits_and_a_u64_at_most_68() {
    for small in 0..=7 {
        assert_eq!([bits(Var(small as u8)), bits(Var(small as u128))], [4, 4]);
        assert_eq!(
            [bits(Var(small)), bits(Var(-1 - i128::from(small)))],
            [5, 5]
        );
    }
    assert_eq!(
        [
            Var::<u8>::MAX_BITS,
            Var::<u64>::MAX_BITS,
            Var::<i64>::MAX_BITS,
            Var::<u128>::MAX_BITS
        ],
        [10, 68, 68, 133]
    );
}

#[test]
fn both_sides_of_every_power_of_two_come_back() {
    fn comes_back<T: BitPack + PartialEq + std::fmt::Debug>(value: T) {
        let value = Var(value);
        stores_as(&value, &value.to_bytes().unwrap(), &value);
    }
    for power in (0..128).map(|power| 1_u128 << power) {
        for near in [power - 1, power, power + 1, !power, power.wrapping_neg()] {
            comes_back(near);
            comes_back(near as i128);
            comes_back(near as i64);
            comes_back(near as u32);
            comes_back(near as i8);
        }
    }
}

#[test]
fn each_value_has_one_spelling() {
    let pairs = (0..=u16::MAX).map(|pair| pair.to_le_bytes().to_vec());
    let inputs = (0..=u8::MAX).map(|byte| vec![byte]).chain(pairs);
    let mut loaded =
        Vec::from_iter(inputs.filter_map(|it| Some(Var::<i8>::from_bytes(&it).ok()?.0)));
    loaded.sort();
    assert_eq!(loaded, Vec::from_iter(i8::MIN..=i8::MAX));
}

#[test]
fn a_code_is_that_of_the_same_parts_spelled_as_enums() {
    #[derive(BitPack)]
    enum Byte {
        Small(#[range(0..8)] u8),
        Large(Large),
    }
    #[derive(BitPack)]
    enum Large {
        Below32(#[range(8..32)] u8),
        Rest(#[range(32..=255)] u8),
    }

    for value in 0..=u8::MAX {
        let spelled = match value {
            0..8 => Byte::Small(value),
            8..32 => Byte::Large(Large::Below32(value)),
            _ => Byte::Large(Large::Rest(value)),
        };
        assert_eq!(Var(value).to_code(), spelled.to_code());
    }
    let codes = [0, 1000, u64::MAX].map(|value| Var(value).to_code().unwrap());
    assert_eq!(codes, ["4I1", "5XLTV", "6QZZZZZZZZZZZYQQ"]);
}

#[test]
fn limits_leave_out_the_parts_beyond_them() {
    newtype!(Level: #[range(1..=20)] #[bitpack(varint)] u32);
    newtype!(Clamped: #[bits(5)] #[bitpack(varint, clamp)] usize);
    newtype!(Tiny: #[bits(2)] #[bitpack(varint)] u8);

    stores(Level(1), &[0]);
    stores(Level(20), &[0b11001]);
    refuses::<Level>(&[0b11011], ErrorKind::InvalidValue, "");
    for outside in [0, 21, u32::MAX] {
        cannot_store(Level(outside), ErrorKind::OutOfRange, "");
    }
    stores_as(&Clamped(99), &[0b101111], &Clamped(31));
    stores(Tiny(3), &[3]);
    stores(Var(NonZero::<u8>::MIN), &[0b10]);
    refuses::<Var<NonZero<u8>>>(&[0], ErrorKind::InvalidValue, "");
}

#[test]
fn it_reaches_through_containers_and_keys_sort_by_value() {
    newtype!(Bytes: #[bitpack(varint, max_len = 255)] Vec<u8>);
    newtype!(Keys: #[bitpack(varint, max_len = 3)] BTreeSet<i8>);
    newtype!(Bag: #[bitpack(varint, max_len = 1)] BTreeMap<u8, Option<u8>>);

    stores(Bytes(vec![1; 40]), &[[40].as_slice(), &[0x22; 20]].concat());
    stores(Var([1_u8; 40]), &[0x22; 20]);
    stores(Keys([1, -1].into()), &[0b0111_0110, 0b0011]);
    refuses::<Keys>(&[0b1001_1010, 0b1110], ErrorKind::InvalidValue, "[1]");
    stores(Bag([(2, Some(3))].into()), &[0b1010_1001, 0b01]);
}

#[test]
fn was_turns_it_on_and_off_and_an_added_field_is_nearest_to_zero() {
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 2)]
    struct Purse {
        #[bitpack(varint, was(version = 1, bits = 5, varint = false))]
        gold: u64,
        #[bitpack(was(version = 1, varint = true))]
        gems: u8,
        #[bitpack(varint, since = 2)]
        added: (i64, NonZero<i8>),
        #[range(-900..=-100)]
        #[bitpack(varint, since = 2)]
        debt: i16,
    }

    let purse = Purse {
        gold: 31,
        gems: 1,
        added: (0, NonZero::new(1).unwrap()),
        debt: -100,
    };
    let old = [0b1000_0001, 0b0010_1111];
    assert_eq!(purse.to_bytes_at_version(1).unwrap(), old);
    assert_eq!(Purse::from_bytes(&old).unwrap(), purse);
}

#[test]
fn explain_gives_it_one_row() {
    #[derive(BitPack)]
    struct Purse {
        #[bitpack(varint)]
        gold: [u64; 2],
    }

    let code = Purse { gold: [3, 1000] }.to_code().unwrap();
    let explanation = CodeFormat::default().explain::<Purse>(&code).unwrap();
    let rows = explanation.rows()[2..4].iter();
    let rows = rows.map(|row| format!("{} {} {:.2}", row.path, row.value, row.bits));
    assert_eq!(
        Vec::from_iter(rows),
        ["gold[0] 3 4.00", "gold[1] 1000 15.91"]
    );
}
