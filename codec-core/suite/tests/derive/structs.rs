//! Named, tuple and unit structs.

use codec_core::{BitPack, ErrorKind};

use crate::derive::support::{refuses, stores};

#[derive(BitPack, Debug, PartialEq)]
struct Wheel {
    #[bits(3)]
    size: u8,
    spiked: bool,
    #[bits(10)]
    wear: u16,
}

const WHEEL: Wheel = Wheel {
    size: 0b101,
    spiked: true,
    wear: 0b10_0000_0011,
};

#[test]
fn fields_fill_bytes_from_bit_zero_in_declaration_order() {
    stores(WHEEL, &[0b0011_1101, 0b0010_0000]);
    assert_eq!((Wheel::MAX_BITS, Wheel::MAX_BYTES), (14, 2));
}

#[test]
fn a_tuple_struct_is_stored_like_a_named_one() {
    #[derive(BitPack, Debug, PartialEq)]
    struct Unnamed(#[bits(3)] u8, bool, #[bits(10)] u16);

    stores(Unnamed(5, true, 515), &[0x3D, 0x20]);
}

#[test]
fn a_struct_without_fields_takes_no_bytes() {
    #[derive(BitPack, Debug, PartialEq)]
    struct Unit;
    #[derive(BitPack, Debug, PartialEq)]
    struct Braces {}

    stores(Unit, &[]);
    stores(Braces {}, &[]);
    assert_eq!(Unit::MAX_BITS, 0);
}

#[test]
fn a_nested_struct_is_not_padded() {
    #[derive(BitPack, Debug, PartialEq)]
    struct Axle(Wheel, Wheel);

    stores(Axle(WHEEL, WHEEL), &[0x3D, 0x60, 0x0F, 0x08]);
}

#[test]
fn a_packed_struct_is_read_without_borrowing_its_fields() {
    #[derive(BitPack, Clone, Copy, Debug, PartialEq)]
    #[repr(C, packed)]
    struct Header(u8, u32);

    stores(Header(1, 0x0504_0302), &[1, 2, 3, 4, 5]);
}

#[test]
fn padding_must_be_zero() {
    refuses::<Wheel>(&[0x3D, 0x60], ErrorKind::TrailingData, "");
    let read = Wheel::from_prefix(&[0x3D, 0x60, 7]).unwrap();
    assert_eq!((read.value, read.bits, read.rest), (WHEEL, 14, &[7][..]));
}

#[test]
fn the_schema_lists_the_stored_fields() {
    #[derive(BitPack)]
    #[bitpack(version = 3, kind = 9)]
    struct Kart {
        wheels: [Wheel; 4],
        #[bitpack(skip)]
        _cached: u32,
        #[bitpack(name = "Driver", max_len = 3)]
        driver: String,
        r#type: Option<u8>,
    }

    let schema = Kart::SCHEMA;
    assert_eq!(
        (schema.name(), schema.version(), schema.kind()),
        ("Kart", 3, 9)
    );
    let fields = schema.fields().iter();
    let fields: Vec<_> = fields
        .map(|field| (field.name(), field.schema().name(), field.max_bits()))
        .collect();
    assert_eq!(
        fields,
        [
            ("wheels", "array", 56),
            ("Driver", "String", 26),
            ("type", "Option", 9)
        ]
    );
    assert_eq!(Kart::MAX_BITS, 7 + 56 + 26 + 9);
}
