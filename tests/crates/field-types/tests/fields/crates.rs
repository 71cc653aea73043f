//! Literal bytes of each crate's types.

use arrayvec::{ArrayString, ArrayVec};
use codec_core::engine::{Topic, check_field};
use codec_core::{BitPack, ErrorKind, Field};
use field_types::Status;
use glam::{IVec2, Vec3};
use smallvec::{SmallVec, smallvec};
use uuid::Uuid;

use crate::{newtype, stores};

#[test]
fn a_vector_is_an_array() {
    newtype!(At: #[quantize(0.0..255.0, step = 1.0)] Vec3);
    stores(At(Vec3::new(1.0, 2.0, 3.0)), &[1, 2, 3]);
    newtype!(Cell: #[bits(4)] IVec2);
    stores(Cell(IVec2::new(1, -1)), &[0xF1]);
}

#[test]
fn the_capacity_is_the_limit_unless_max_len_is_lower() {
    newtype!(Hand: #[bits(2)] ArrayVec<u8, 3>);
    stores(Hand([1, 2, 3].into()), &[0b11_10_01_11]);
    newtype!(Lower: #[bitpack(max_len = 1)] ArrayVec<bool, 3>);
    stores(Lower([true].into_iter().collect()), &[0b1_1]);
    let error = Lower([true; 3].into()).to_bytes().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooManyElements);

    newtype!(Names: #[bitpack(max_len = 200)] Vec<ArrayString<2>>);
    assert_eq!(Names::MAX_BITS, 8 + 200 * (2 + 16));
    let too_long = Names::from_bytes(&[1, 3, 0, 0, 0]).unwrap_err();
    assert_eq!(too_long.kind(), ErrorKind::InvalidValue);
}

#[test]
fn a_capacity_grows_with_was() {
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 2)]
    struct Belt(#[bitpack(was(version = 1, max_len = 1))] heapless::Vec<u8, 4, u8>);
    let belt = Belt([9].into());
    assert_eq!(Belt::from_bytes(&[0b1_0000001, 9]).unwrap(), belt);
    stores(belt, &[0b1_0000010, 9 << 2, 0]);
}

#[test]
fn a_bounded_string_is_utf8() {
    stores(ArrayString::<255>::from("é").unwrap(), &[2, 0xC3, 0xA9]);
    stores(heapless::String::<255>::try_from("Bo").unwrap(), b"\x02Bo");
    let error = ArrayString::<255>::from_bytes(&[1, 0xC3]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidValue);
}

#[test]
fn a_bounded_string_takes_words() {
    newtype!(Short: #[bitpack(words = ["Axe", "Bow"])] ArrayString<3>);
    stores(Short("Bow".try_into().unwrap()), &[2]);
    stores(Short("é".try_into().unwrap()), &[0x38, 0x9C, 0x0A]);
    newtype!(Lower: #[bitpack(words = ["Sword", "A"], max_len = 1)] heapless::String<5>);
    stores(Lower("Sword".try_into().unwrap()), &[1]);
    stores(Lower("B".try_into().unwrap()), &[0x14, 0x02]);
    let spelled_out = Lower::from_bytes(&[0x0C, 0x02]).unwrap_err();
    assert_eq!(spelled_out.kind(), ErrorKind::InvalidValue);
}

/// The derive's own suite lacks these crates, so this runs the compile-time check as a function.
#[test]
#[should_panic = "field `item`: the word \"Sword\" has 5 bytes, but the string has room for 4"]
fn a_word_must_fit_the_capacity() {
    newtype!(Roomy: #[bitpack(words = ["Bow", "Sword"])] ArrayString<5>);
    let field = Field::new("item", <Option<ArrayString<4>>>::SCHEMA);
    check_field(&field.rules(Roomy::SCHEMA.fields()[0].rules), Topic::Words);
}

#[test]
fn bounded_bytes_load_at_any_bit_and_name_where_they_end() {
    type Packet = (bool, ArrayVec<u8, 3>);
    stores::<Packet>((true, [0xFF, 0, 1].into()), &[0xFF, 0x07, 0x08, 0]);
    let error = Packet::from_bytes(&[0xFF, 0x07, 0x08]).unwrap_err();
    assert_eq!(
        (error.kind(), error.path()),
        (ErrorKind::UnexpectedEnd, "1[2]")
    );
}

#[test]
fn a_bounded_list_can_be_unordered() {
    newtype!(Hand: #[bits(2)] #[bitpack(unordered)] ArrayVec<u8, 3>);
    let hand = Hand([3, 1].into_iter().collect());
    assert_eq!(hand.to_bytes().unwrap(), [0b11_01_10]);
    stores(Hand(ArrayVec::new()), &[0]);
    let error = Hand::from_bytes(&[0b01_11_10]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidValue);
}

#[test]
fn a_small_vec_is_a_vec_that_loads_inline_if_it_can() {
    newtype!(Path: #[bitpack(max_len = 255)] SmallVec<[u8; 2]>);
    stores(Path(smallvec![7, 8]), &[2, 7, 8]);
    stores(Path(smallvec![7, 8, 9]), &[3, 7, 8, 9]);
    assert!(!Path::from_bytes(&[2, 7, 8]).unwrap().0.spilled());
}

#[test]
fn a_uuid_is_its_bytes_whatever_the_attributes() {
    newtype!(Owner: #[bits(4)] (Uuid, u8));
    let id = Uuid::from_u128(0x0001_0203_0405_0607_0809_0A0B_0C0D_0EFF);
    let bytes = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 255, 5];
    stores(Owner((id, 5)), &bytes);
}

#[test]
fn flags_are_their_integer_and_keep_unknown_bits() {
    stores(Status::BURNING | Status::HIDDEN, &[5]);
    stores(Status::from_bits_retain(0x82), &[0x82]);
    newtype!(Pair: #[bits(3)] [Status; 2]);
    stores(Pair([Status::FROZEN, Status::HIDDEN]), &[0b100_010]);
    let error = Pair([Status::from_bits_retain(8); 2])
        .to_bytes()
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OutOfRange);
}
