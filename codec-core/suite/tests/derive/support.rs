//! Assertions that take one value through every way of storing it.

use std::fmt::Debug;

use codec_core::bitvec::prelude::*;
use codec_core::{BitPack, CodeFormat, Error, ErrorKind};
use codec_schema::{Codec, SchemaFile};
use fastrand::Rng;
use serde::Serialize;

/// Asserts that `value` is stored as `bytes`, and comes back unchanged.
#[track_caller]
pub fn stores<T: BitPack + PartialEq + Debug>(value: T, bytes: &[u8]) {
    stores_as(&value, bytes, &value);
}

/// Asserts that `value` is stored as `bytes`, and comes back as `loaded`.
#[track_caller]
pub fn stores_as<T: BitPack + PartialEq + Debug>(value: &T, bytes: &[u8], loaded: &T) {
    assert_eq!(value.to_bytes().unwrap(), bytes, "to_bytes of {value:?}");
    assert_eq!(&T::from_bytes(bytes).unwrap(), loaded, "from_bytes");

    let code = value.to_code().unwrap();
    assert_eq!(&T::from_code(&code).unwrap(), loaded, "from_code of {code}");
    assert_eq!(
        loaded.to_code().unwrap(),
        code,
        "the code of what was loaded"
    );

    let mut buffer = vec![0xFF; bytes.len() + 9];
    assert_eq!(value.pack_into(&mut buffer), Ok(bytes.len()));
    assert_eq!(buffer, [bytes, &[0xFF; 9]].concat(), "pack_into");

    let bits = value.to_bitvec().unwrap();
    assert!(bits.len() <= T::MAX_BITS, "MAX_BITS is {}", T::MAX_BITS);
    assert_eq!(bits.len().div_ceil(8), bytes.len());
    assert_eq!(&T::from_bitslice(&bits).unwrap(), loaded, "from_bitslice");
    let (front, used) = (T::from_prefix(&buffer).unwrap(), bits.len());
    assert_eq!(
        (&front.value, front.bits, front.rest),
        (loaded, used, &[0xFF; 9][..]),
        "from_prefix"
    );
    assert!(
        bits == bytes.view_bits::<Lsb0>()[..used] || bits == bytes.view_bits::<Msb0>()[..used],
        "to_bitvec gave {bits}"
    );

    refuses::<T>(&buffer[..=bytes.len()], ErrorKind::TrailingData, "");
    if let [cut @ .., _] = bytes {
        let error = T::from_bytes(cut).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::UnexpectedEnd, "{error}");
    }
}

/// Asserts that no call stores `value`, and that a buffer is left as it was.
#[track_caller]
pub fn cannot_store<T: BitPack>(value: T, kind: ErrorKind, path: &str) -> Error {
    let error = value.to_bytes().unwrap_err();
    assert_eq!((error.kind(), error.path()), (kind, path), "{error}");
    assert_eq!(value.to_bitvec().unwrap_err(), error);
    assert_eq!(value.to_code().unwrap_err(), error);

    let mut buffer = [0xA5; 1024];
    assert_eq!(value.pack_into(&mut buffer).unwrap_err(), error);
    assert_eq!(buffer, [0xA5; 1024]);
    error
}

/// Asserts that `bytes` are no `T`.
#[track_caller]
pub fn refuses<T: BitPack + Debug>(bytes: &[u8], kind: ErrorKind, path: &str) -> Error {
    let error = T::from_bytes(bytes).unwrap_err();
    assert_eq!((error.kind(), error.path()), (kind, path), "{error}");
    error
}

/// Asserts that `T` and its schema file write the same data for 1,000 seeded values, or fail alike,
/// and that both read it back. The versions take turns, and each must hold some values.
#[track_caller]
pub fn agrees_with_file<T: BitPack + Serialize + PartialEq + Debug>(make: impl Fn(&mut Rng) -> T) {
    let file = SchemaFile::from_json(&SchemaFile::of::<T>().unwrap().to_json()).unwrap();
    assert_eq!(file.check().unwrap(), [""; 0]);
    let (codec, mut rng) = (Codec::new(&file).unwrap(), Rng::with_seed(24));
    let mut written = vec![0; T::SCHEMA.version().into()];
    for version in (1..=T::SCHEMA.version()).cycle().take(1000) {
        let value = make(&mut rng);
        let json = serde_json::to_value(&value).unwrap();
        let bytes = value.to_bytes_at_version(version).ok();
        assert_eq!(
            bytes,
            codec.to_bytes_at_version(&json, version).ok(),
            "{json}"
        );
        let Some(bytes) = bytes else { continue };
        let code = CodeFormat::default()
            .encode_at_version(&value, version)
            .unwrap();
        assert_eq!(code, codec.to_code_at_version(&json, version).unwrap());
        assert_eq!(T::from_bytes(&bytes).as_ref(), Ok(&value));
        assert_eq!(T::from_code(&code).as_ref(), Ok(&value));
        // The two JSON values may list a set in different orders, so their bytes are compared.
        let decoded = codec.from_code(&code).unwrap();
        assert_eq!(codec.to_bytes(&decoded), value.to_bytes());
        written[usize::from(version) - 1] += 1;
    }
    assert!(written.iter().all(|&count| count > 10), "{written:?}");
}

/// Declares a struct `$name` of one field, to try attributes on a type.
macro_rules! newtype {
    ($name:ident: $(#[$attribute:meta])* $field:ty) => {
        #[derive(codec_core::BitPack, Debug, PartialEq)]
        struct $name($(#[$attribute])* $field);
    };
}
pub(crate) use newtype;
