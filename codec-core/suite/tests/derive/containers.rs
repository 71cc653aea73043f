//! Types of a fixed size that hold others, and how a field's attributes reach into them.

use std::marker::PhantomData;

use codec_core::bitvec::prelude::*;
use codec_core::{BitPack, ErrorKind};

use crate::derive::support::{cannot_store, newtype, stores};

#[test]
fn an_array_is_its_elements() {
    type Grid = [[u8; 2]; 2];
    newtype!(Board: #[bits(2)] Grid);
    newtype!(Color: #[bits(4)] #[quantize(0.0..15.0)] [f32; 3]);

    stores([0_u8; 0], &[]);
    stores([true, false, true], &[0b101]);
    stores(Board([[0, 1], [2, 3]]), &[0b1110_0100]);
    cannot_store(Board([[0, 1], [4, 3]]), ErrorKind::OutOfRange, "[1][0]");
    stores(Color([1.0, 2.0, 15.0]), &[0x21, 0x0F]);
}

#[test]
fn an_option_is_one_bit_and_then_its_value() {
    newtype!(Hat: #[range(10..14)] Option<u8>);

    stores(Hat(None), &[0]);
    stores(Hat(Some(12)), &[0b101]);
    stores(Some(None::<bool>), &[0b01]);
    stores(Some(Some(true)), &[0b111]);
    assert_eq!(Hat::MAX_BITS, 3);
}

#[test]
fn a_box_adds_nothing() {
    newtype!(Boxed: #[bits(4)] Box<[u8; 2]>);

    stores(Boxed(Box::new([1, 2])), &[0x21]);
}

#[test]
fn a_tuple_is_its_parts() {
    newtype!(Pair: #[bits(4)] (u8, i16));

    stores((), &[]);
    stores((true, 0xFF_u8), &[0xFF, 1]);
    stores(Pair((1, -1)), &[0xF1]);
    cannot_store(Pair((1, 8)), ErrorKind::OutOfRange, "1");
}

#[test]
fn beside_quantize_bits_is_for_the_floats_and_range_for_the_integers() {
    newtype!(Mixed: #[bits(2)] #[quantize(0.0..3.0)] #[range(1..=4)] (f32, u8, bool));

    stores(Mixed((2.0, 4, true)), &[0b1_1110]);
}

#[test]
fn attributes_stop_at_a_derived_type() {
    newtype!(Inner: u8);
    newtype!(Outer: #[bits(4)] (Inner, u8));

    stores(Outer((Inner(0xFF), 1)), &[0xFF, 1]);
}

#[test]
fn phantom_data_takes_no_bits() {
    stores((PhantomData::<str>, true), &[1]);
}

#[test]
fn a_bit_array_is_stored_in_index_order_whatever_its_layout() {
    stores(BitArray::<[u8; 2], Lsb0>::new([0x01, 0x02]), &[0x01, 0x02]);
    stores(BitArray::<[u16; 1], Msb0>::new([0x8040]), &[0x01, 0x02]);
}
