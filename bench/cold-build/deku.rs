//! A small user of deku. `bitpack.rs` has the same fields.

use deku::prelude::*;

#[derive(DekuRead, DekuWrite, Debug, PartialEq)]
#[deku(id_type = "u8", bits = 2)]
enum Class {
    #[deku(id = 0)]
    Light,
    #[deku(id = 1)]
    Medium,
    #[deku(id = 2)]
    Heavy,
}

#[derive(DekuRead, DekuWrite, Debug, PartialEq)]
struct Kart {
    class: Class,
    #[deku(bits = 4)]
    body: u8,
    #[deku(bits = 7)]
    number: u8,
    #[deku(bits = 10)]
    trim: i16,
    #[deku(bits = 1)]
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
    assert_eq!(Kart::from_bytes((&bytes, 0)).unwrap().1, kart);
}
