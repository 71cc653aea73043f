//! What an error says at run time.

use codec_core::{BitPack, ErrorKind};

use crate::derive::support::{cannot_store, newtype, refuses};

#[derive(BitPack, Clone, Debug)]
struct Hat {
    #[range(-45..=45)]
    tilt: i8,
}

#[derive(BitPack, Clone, Debug)]
struct Hero {
    hat: Option<Hat>,
}

#[derive(BitPack, Debug)]
struct Save {
    #[bitpack(max_len = 255)]
    party: Vec<Hero>,
}

#[test]
fn a_value_that_does_not_fit_is_named_with_its_path_and_range() {
    let party = [0, 45, 46, 47]
        .map(|tilt| Hero {
            hat: Some(Hat { tilt }),
        })
        .into();
    let error = cannot_store(Save { party }, ErrorKind::OutOfRange, "party[2].hat.tilt");
    assert_eq!(
        error.to_string(),
        "party[2].hat.tilt: 46 is outside -45..=45; keep the value in range, widen the field or mark it `clamp`"
    );
}

#[test]
fn a_field_that_has_clamp_is_not_advised_to_use_it() {
    newtype!(Debt: #[range(-5..=0)] #[bitpack(clamp)] std::num::NonZeroI8);
    newtype!(Letter: #[range(0..=0xD800)] #[bitpack(clamp)] char);
    newtype!(Wear: #[quantize(0.0..1.0)] #[bitpack(clamp)] f32);

    let messages = [
        cannot_store(Debt(3.try_into().unwrap()), ErrorKind::OutOfRange, ""),
        cannot_store(Letter('\u{E000}'), ErrorKind::OutOfRange, ""),
        cannot_store(Wear(f32::NAN), ErrorKind::OutOfRange, ""),
    ];
    assert_eq!(
        messages.map(|error| error.to_string()),
        [
            "3 is outside -5..=0; keep the value in range or widen the field",
            "57344 is outside 0..=55296; keep the value in range or widen the field",
            "NaN cannot be quantized; give a number in 0.0..=1.0",
        ]
    );
}

#[test]
fn a_value_that_outgrew_an_older_version_is_advised_a_newer_one() {
    #[derive(BitPack)]
    #[bitpack(version = 3)]
    struct Kart {
        #[range(0..=15)]
        #[bitpack(clamp, was(version = 2, range = 0..=7))]
        body: u8,
        #[quantize(0.0..100.0)]
        #[bitpack(was(version = 1, bits = 4), was(version = 2, quantize = 0.0..1.0))]
        fuel: f32,
    }

    let message = |body, fuel| {
        let error = Kart { body, fuel }.to_bytes_at_version(1).unwrap_err();
        error.to_string()
    };
    assert_eq!(
        message(9, 0.0),
        "body: 9 is outside 0..=7; keep the value in range or write a newer version"
    );
    assert_eq!(
        message(0, 35.0),
        "fuel: 35.0 is outside 0.0..=1.0; keep the value in range or write a newer version"
    );
}

#[test]
fn bad_data_is_named_with_its_path() {
    refuses::<Save>(
        &[3, 1, 1, 255],
        ErrorKind::InvalidValue,
        "party[2].hat.tilt",
    );
    refuses::<Save>(&[3, 1], ErrorKind::UnexpectedEnd, "party[1].hat");
}

#[test]
fn a_path_uses_the_declared_name() {
    #[derive(BitPack)]
    enum Shape {
        #[bitpack(name = "Body")]
        Torso {
            #[bits(1)]
            #[bitpack(name = "Belly")]
            belly: u8,
        },
    }

    cannot_store(
        Shape::Torso { belly: 2 },
        ErrorKind::OutOfRange,
        "Body.Belly",
    );
}

#[test]
fn a_buffer_is_untouched_when_the_last_field_of_a_large_value_does_not_fit() {
    newtype!(Map: #[bits(7)] [u8; 600]);

    let mut tiles = [1; 600];
    tiles[599] = 128;
    cannot_store(Map(tiles), ErrorKind::OutOfRange, "[599]");
}

#[test]
fn a_short_buffer_is_untouched_and_told_the_size_needed() {
    fn check<const LEN: usize>() {
        for len in 0..LEN {
            let mut buffer = vec![0xA5; len];
            let error = [1_u8; LEN].pack_into(&mut buffer).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::BufferTooSmall { needed: LEN });
            assert_eq!(buffer, vec![0xA5; len]);
        }
        assert_eq!([1_u8; LEN].pack_into(&mut [0; LEN]), Ok(LEN));
    }

    check::<20>();
    check::<200>();
}

#[test]
fn one_byte_or_bit_is_singular() {
    let starts = |error: codec_core::Error, start: &str| {
        assert!(error.to_string().starts_with(start), "{error}");
    };
    starts(
        u32::from_bytes(&[0]).unwrap_err(),
        "the data ends after 1 byte;",
    );
    starts(
        u32::from_bytes(&[0, 0]).unwrap_err(),
        "the data ends after 2 bytes;",
    );
    starts(
        7u8.pack_into(&mut []).unwrap_err(),
        "the value takes 1 byte,",
    );
    starts(
        <[bool; 7]>::from_bytes(&[0x80]).unwrap_err(),
        "the 1 bit after the value must be zero",
    );
}
