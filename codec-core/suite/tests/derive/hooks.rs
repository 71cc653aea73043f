//! A value that a hook would refuse to load is not saved.

use std::cell::Cell;
use std::num::NonZeroU8;

use codec_core::{BitPack, CodeFormat, ErrorKind};

#[derive(BitPack, Debug, PartialEq, Clone, Copy)]
#[bitpack(validate = Self::check)]
struct Mix(#[quantize(0.0..1.0)] [f32; 2]);

impl Mix {
    fn check(&self) -> Result<(), &'static str> {
        let fits = self.0[0] + self.0[1] <= 1.0;
        fits.then_some(()).ok_or("the parts sum to more than 1")
    }
}

/// The path and message with which every way of saving `value` fails.
fn refusal<T: BitPack>(value: &T) -> String {
    let mut buffer = vec![0xAA; T::MAX_BYTES];
    let version = T::SCHEMA.version();
    let errors = [
        value.to_bytes().unwrap_err(),
        value.to_bytes_at_version(version).unwrap_err(),
        value.pack_into(&mut buffer).unwrap_err(),
        value.to_bitvec().unwrap_err(),
        value.to_code().unwrap_err(),
        (CodeFormat::default().encode_at_version(value, version)).unwrap_err(),
    ];
    assert!(buffer.iter().all(|&byte| byte == 0xAA));
    assert!(errors.iter().all(|it| *it == errors[0]), "{errors:?}");
    assert_eq!(errors[0].kind(), ErrorKind::Rejected);
    let message = errors[0].to_string();
    let advice = "; the value was not saved, because as stored it would not load";
    message.strip_suffix(advice).unwrap().to_owned()
}

#[test]
fn validate_refuses_before_and_after_quantizing() {
    assert_eq!(refusal(&Mix([0.9, 0.9])), "the parts sum to more than 1");
    // Each half is stored as 0.504.
    assert_eq!(Mix([0.5, 0.5]).check(), Ok(()));
    assert_eq!(refusal(&Mix([0.5, 0.5])), "the parts sum to more than 1");
    assert_eq!(Mix([0.0, 1.0]).to_bytes().unwrap(), [0x80, 0x3F]);
}

#[test]
fn a_hook_deep_inside_a_large_value_refuses_too() {
    #[derive(BitPack)]
    enum Layer {
        Paints(#[bitpack(max_len = 3000)] Vec<Option<Box<(u8, Mix)>>>),
    }
    let layer = |len: usize, last| {
        let mut paints = vec![Some(Box::new((0, Mix([0.0; 2])))); len];
        paints[len - 1] = Some(Box::new((0, Mix([last; 2]))));
        Layer::Paints(paints)
    };
    for (len, path) in [(2, "Paints[1].1"), (1500, "Paints[1499].1")] {
        let message = format!("{path}: the parts sum to more than 1");
        assert_eq!(refusal(&layer(len, 0.5)), message);
        let (sound, mut buffer) = (layer(len, 0.25), vec![0; Layer::MAX_BYTES]);
        let used = sound.pack_into(&mut buffer).unwrap();
        assert_eq!(buffer[..used], sound.to_bytes().unwrap());
    }
}

#[test]
fn a_conversion_refuses_what_it_would_not_take_back() {
    #[derive(BitPack)]
    struct Digit(
        #[bitpack(with = u8, store = |it| *it as u8 - b'0')]
        #[bitpack(load = |it| char::from_digit(it.into(), 10))]
        char,
    );
    let message = "the stored value is not one that this field can hold";
    assert_eq!(refusal(&Digit('A')), message);
    assert_eq!(Digit('7').to_bytes().unwrap(), [7]);

    // `clamp` stores a 0, which `TryFrom` refuses.
    #[derive(BitPack)]
    struct Lives {
        #[range(0..=0)]
        #[bitpack(with = u8, clamp)]
        left: NonZeroU8,
    }
    let left = NonZeroU8::MIN;
    assert!(refusal(&Lives { left }).starts_with("left: "));
}

#[test]
fn a_type_whose_conversions_cannot_fail_is_not_loaded_back() {
    thread_local!(static LOADS: Cell<u8> = const { Cell::new(0) });

    #[derive(Clone)]
    struct Counted(u8);
    impl From<u8> for Counted {
        fn from(stored: u8) -> Self {
            LOADS.set(LOADS.get() + 1);
            Self(stored)
        }
    }
    impl From<Counted> for u8 {
        fn from(counted: Counted) -> Self {
            counted.0
        }
    }
    #[derive(BitPack)]
    struct Pair(
        #[bitpack(with = u8)] Counted,
        #[bitpack(with = u8, store = |it| it.0, load = Counted::from)] Counted,
    );

    let pair = Pair(Counted(1), Counted(2));
    assert_eq!(pair.to_bytes().unwrap(), [1, 2]);
    assert_eq!(pair.pack_into(&mut [0; 2]), Ok(2));
    pair.to_code().unwrap();
    assert_eq!(LOADS.get(), 0);
}
