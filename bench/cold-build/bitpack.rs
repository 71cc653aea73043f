//! A small user of BitPack. `deku.rs` has the same fields.

use codec_core::BitPack;

#[derive(BitPack, Debug, PartialEq)]
enum Class {
    Light,
    Medium,
    Heavy,
}

#[derive(BitPack, Debug, PartialEq)]
struct Kart {
    class: Class,
    #[bits(4)]
    body: u8,
    #[bits(7)]
    number: u8,
    #[bits(10)]
    trim: i16,
    turbo: bool,
}

fn main() {
    let kart = Kart {
        class: Class::Heavy,
        body: 9,
        number: 42,
        trim: -300,
        turbo: true,
    };
    let bytes = kart.to_bytes().unwrap();
    assert_eq!(bytes.len(), 3);
    assert_eq!(Kart::from_bytes(&bytes).unwrap(), kart);
}
