//! Nothing is truncated, with or without debug assertions.

use std::hint::black_box;

use codec_core::{BitPack, ErrorKind};

#[derive(BitPack)]
struct Kart {
    #[bits(4)]
    gear: i8,
    #[range(1..=99)]
    number: u8,
    #[quantize(0.0..1.0)]
    wear: f32,
}

#[test]
fn a_value_that_does_not_fit_is_an_error_that_names_it() {
    let kart = |gear, number, wear| black_box(Kart { gear, number, wear });
    assert_eq!(kart(-8, 99, 1.0).to_bytes().unwrap(), [0x28, 0xFE, 0x03]);
    for (path, kart) in [
        ("gear", kart(8, 1, 0.0)),
        ("gear", kart(-9, 1, 0.0)),
        ("number", kart(0, 0, 0.0)),
        ("number", kart(0, 100, 0.0)),
        ("wear", kart(0, 1, 1.01)),
        ("wear", kart(0, 1, -0.01)),
        ("wear", kart(0, 1, f32::NAN)),
    ] {
        let error = kart.pack_into(&mut [0; Kart::MAX_BYTES]).unwrap_err();
        assert_eq!((error.kind(), error.path()), (ErrorKind::OutOfRange, path));
        assert_eq!(kart.to_code(), Err(error));
    }
}
