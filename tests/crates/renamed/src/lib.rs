//! A crate of an old edition that knows `codec-core` under another name.

#![cfg(test)]

use packing::BitPack;

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(crate = packing, tag_bits = 4)]
enum Gear {
    Forward(#[range(1..=6)] u8),
    Reverse,
}

#[test]
fn derives_through_the_new_name() {
    assert_eq!(Gear::Forward(6).to_bytes().unwrap(), [0x50]);
    assert_eq!(Gear::from_bytes(&[1]), Ok(Gear::Reverse));
}
