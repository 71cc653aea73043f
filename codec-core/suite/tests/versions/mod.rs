//! Types that change between releases. Each release is a module that holds its own types, and
//! every literal is checked against the release that wrote it.

mod many;
mod newer;
mod older;
mod story;
mod wrapper;

use codec_core::BitPack;

/// The bytes and the code of `value`.
fn saved(value: &impl BitPack) -> (Vec<u8>, String) {
    (value.to_bytes().unwrap(), value.to_code().unwrap())
}

/// What a release saved: bytes and a code.
type Saved = (&'static [u8], &'static str);

#[track_caller]
fn assert_saves(value: &impl BitPack, expected: Saved) {
    let (bytes, code) = saved(value);
    assert_eq!((&bytes[..], &code[..]), expected);
}

#[track_caller]
fn assert_loads<T: BitPack + PartialEq + std::fmt::Debug>((bytes, code): Saved, expected: &T) {
    assert_eq!(&T::from_bytes(bytes).unwrap(), expected, "{bytes:?}");
    assert_eq!(&T::from_code(code).unwrap(), expected, "{code}");
}
