//! Dense codes, digit for digit.

use codec_core::{Alphabet, BitPack, CodeFormat, ErrorKind, Schema, Sink, Source};
use fastrand::Rng;
use num_bigint::BigUint;

use crate::codes::reference::{ALPHABETS, Interval};
use crate::codes::samples::edgy;

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 9, kind = 31)]
struct Mixed {
    #[range(-3..=5)]
    small: i8,
    #[bits(5)]
    signed: i8,
    wide: u128,
    #[range(0..=4_294_967_296)]
    just_past_a_word: u64,
    extra: Option<u32>,
    #[range(0..7)]
    #[bitpack(max_len = 300)]
    list: Vec<u8>,
    inner: Inner,
}

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 2)]
struct Inner(bool);

#[test]
fn codes_equal_the_reference_in_every_alphabet() {
    let mut rng = Rng::with_seed(1);
    let binary = (Alphabet::custom("xY").unwrap(), "xY", 53);
    let base_53 = &ALPHABETS[1].1[..53];
    let above_53 = (Alphabet::custom(base_53).unwrap(), base_53, 59);
    for _ in 0..300 {
        let run = edgy(&mut rng, 6) as u8;
        let value = Mixed {
            small: edgy(&mut rng, 8) as i8 - 3,
            signed: edgy(&mut rng, 31) as i8 - 16,
            wide: edgy(&mut rng, u128::MAX),
            just_past_a_word: edgy(&mut rng, 1 << 32) as u64,
            extra: rng.bool().then(|| edgy(&mut rng, u32::MAX.into()) as u32),
            list: (0..edgy(&mut rng, 300))
                .map(|_| if rng.u8(..40) == 0 { rng.u8(..7) } else { run })
                .collect(),
            inner: Inner(rng.bool()),
        };
        let mut interval = Interval::new(9, false);
        interval
            .even((value.small + 3) as u8, 9u8)
            .even((value.signed + 16) as u8, 32u8);
        interval.even(value.wide, BigUint::from(u128::MAX) + 1u8);
        interval.even(value.just_past_a_word, (1u64 << 32) + 1);
        interval.even(value.extra.is_some(), 2u8);
        if let Some(extra) = value.extra {
            interval.even(extra, 1u64 << 32);
        }
        interval.even(value.list.len(), 301u16);
        for &element in &value.list {
            interval.even(element, 7u8);
        }
        interval.version(2).even(value.inner.0, 2u8);

        for (alphabet, characters, prime) in ALPHABETS.into_iter().chain([binary, above_53]) {
            let (format, code) = (
                CodeFormat::new(alphabet),
                interval.code(characters, prime, 31),
            );
            assert_eq!(format.encode(&value).unwrap(), code);
            assert_eq!(format.decode::<Mixed>(&code).unwrap(), value);
        }
    }
}

#[test]
fn a_type_without_data_still_has_a_checked_code() {
    assert_eq!(().to_code().unwrap(), Interval::new(1, false).base36());
    assert_eq!(().to_code().unwrap(), "4H");
    assert_eq!(<()>::from_code("4H"), Ok(()));
}

#[test]
fn each_value_has_exactly_one_spelling() {
    #[derive(BitPack, Debug, PartialEq)]
    enum Tool {
        Hand,
        Pick(#[range(0..5)] u8),
        Rope(#[bits(7)] u8),
    }
    let characters = ALPHABETS[0].1;
    let mut accepted = Vec::new();
    for len in 1..=4 {
        // Only one number in 53 passes the check, so the longest codes start from those.
        let numbers = (0..36u32.pow(len)).filter(|number| len < 4 || number % 53 == len);
        for number in numbers {
            let code = crate::codes::reference::spell(&number.into(), characters, len);
            if let Ok(tool) = Tool::from_code(&code) {
                assert_eq!(tool.to_code().unwrap(), code);
                accepted.push(code);
            }
        }
    }
    assert_eq!(accepted.len(), 1 + 5 + 128);
}

#[test]
fn an_escape_to_a_small_version_is_refused() {
    #[derive(BitPack, Debug)]
    struct Outer(Inner);
    let mut interval = Interval::new(1, false);
    interval.even(0u8, 8u8).even(2u8, 128u8).even(true, 2u8);
    let error = Outer::from_code(&interval.base36()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Mistyped);
}

#[test]
fn choices_that_spell_no_value_are_a_mistyped_code() {
    let code = Interval::new(1, false).even(0u8, 256u16).base36();
    let error = std::num::NonZeroU8::from_code(&code).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Mistyped);
}

#[test]
fn an_unknown_tag_is_named_even_if_data_follows_it() {
    #[derive(BitPack, Debug)]
    #[bitpack(tag_bits = 3)]
    enum Hat {
        Cap,
    }
    #[derive(BitPack, Debug)]
    struct Party {
        #[bitpack(max_len = 3)]
        hats: Vec<Hat>,
    }
    let mut interval = Interval::new(1, false);
    interval
        .even(2u8, 4u8)
        .even(0u8, 8u8)
        .even(5u8, 8u8)
        .even(12_345u32, 100_000u32);
    let error = Party::from_code(&interval.base36()).unwrap_err();
    assert_eq!(
        (error.kind(), error.path()),
        (ErrorKind::UnknownVariant, "hats[1]")
    );
}

#[test]
fn a_hand_written_type_that_strays_from_its_schema_is_an_error() {
    #[derive(Debug)]
    struct Stray<const CHOICES: usize>;
    impl<const CHOICES: usize> BitPack for Stray<CHOICES> {
        const SCHEMA: &'static Schema = &Schema::choice("Stray", 4);

        fn pack<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
            (0..CHOICES).try_for_each(|_| sink.choice(1, 4))
        }

        fn unpack<S: Source>(source: &mut S) -> Result<Self, S::Error> {
            (0..CHOICES).try_for_each(|_| source.choice(4).map(drop))?;
            Ok(Self)
        }
    }
    let code = Stray::<1>.to_code().unwrap();
    for error in [
        Stray::<0>.to_code().unwrap_err(),
        Stray::<2>.to_code().unwrap_err(),
        Stray::<0>::from_code(&code).unwrap_err(),
        Stray::<2>::from_code(&code).unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::SchemaMismatch);
    }
}

#[test]
fn an_alphabet_must_be_two_or_more_different_letters_and_digits() {
    for (characters, complaint) in [
        ("", "at least 2"),
        ("A", "at least 2"),
        ("ABA", "'A' at position 3 is already"),
        ("AB-", "'-' at position 3"),
        ("ABÇ", "'Ç' at position 3"),
    ] {
        let error = Alphabet::custom(characters).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidAlphabet);
        assert!(error.to_string().contains(complaint), "{error}");
    }
}
