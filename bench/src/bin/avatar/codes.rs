//! Share codes, beside the step from bytes to text alone.

use std::hint::black_box;

use avatar_schema::Avatar;
use bitpack_bench::Race;
use codec_core::BitPack;

use crate::ROOM;
use crate::plain::Plain;
use crate::row::Row;
use crate::samples::as_loaded;

pub fn enter_bitpack<T>(race: &mut Race<'_>, name: &'static str, avatars: &[Avatar]) -> Row
where
    T: BitPack + From<Avatar> + Into<Plain> + 'static,
{
    let checked_code = |avatar: &Avatar| {
        let code = T::from(avatar.clone()).to_code().unwrap();
        assert_eq!(T::from_code(&code).unwrap().into(), as_loaded(avatar));
        code
    };
    let codes: Vec<_> = avatars.iter().map(checked_code).collect();
    let values: Vec<_> = avatars.iter().cloned().map(T::from).collect();
    Row {
        name,
        encoded: codes.iter().cloned().map(String::into_bytes).collect(),
        encode: race.enter(avatars.len(), move || {
            for value in &values {
                black_box(black_box(value).to_code().unwrap());
            }
        }),
        decode: race.enter(avatars.len(), move || {
            for code in &codes {
                black_box(T::from_code(black_box(code)).unwrap());
            }
        }),
    }
}

/// bs58 starts from packed bytes and writes into a buffer, so it neither packs nor allocates.
pub fn enter_bs58<'a>(race: &mut Race<'a>, packed: &'a [Vec<u8>]) -> Row {
    let checked_text = |bytes: &Vec<u8>| {
        let text = bs58::encode(bytes).into_vec();
        assert_eq!(&bs58::decode(&text).into_vec().unwrap(), bytes);
        text
    };
    let texts: Vec<_> = packed.iter().map(checked_text).collect();
    let mut buffer = [0; ROOM];
    Row {
        name: "bs58, text step only",
        encoded: texts.clone(),
        encode: race.enter(packed.len(), move || {
            for bytes in packed {
                let output = black_box(buffer.as_mut_slice());
                black_box(bs58::encode(bytes).onto(output).unwrap());
            }
        }),
        decode: race.enter(packed.len(), move || {
            for text in &texts {
                let output = black_box(buffer.as_mut_slice());
                black_box(bs58::decode(text).onto(output).unwrap());
            }
        }),
    }
}
