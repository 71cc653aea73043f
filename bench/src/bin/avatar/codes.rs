//! Checks a type's share codes, then enters them in the race.

use std::hint::black_box;

use avatar_schema::Avatar;
use bitpack_bench::Race;
use codec_core::BitPack;

use crate::plain::Plain;
use crate::row::Row;
use crate::samples::as_loaded;

pub fn enter<T>(race: &mut Race<'_>, name: &'static str, avatars: &[Avatar]) -> Row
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
