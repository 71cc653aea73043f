//! Versions past 7, which a code spells with an escape, up to the last.

use codec_core::{BitPack, CodeFormat, ErrorKind};
use codec_schema::SchemaFile;

use crate::versions::{Saved, assert_loads, assert_saves};

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 7)]
struct Seventh {
    #[bits(3)]
    level: u8,
}

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 8)]
struct Eighth {
    #[bits(3)]
    level: u8,
    #[bitpack(since = 8)]
    boss: bool,
}

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 127)]
struct Last {
    #[bits(8)]
    #[bitpack(was(version = 63, bits = 3), was(version = 126, bits = 5))]
    level: u8,
    #[bitpack(since = 8)]
    boss: bool,
    #[bitpack(since = 127, default = 42)]
    lives: u8,
}

const SEVENTH: Saved = (&[135, 2], "WX8");
const EIGHTH: Saved = (&[8, 7], "0AN0Z");
const LAST: Saved = (&[127, 228, 3], "4H8A3DQ");

fn last(level: u8, boss: bool, lives: u8) -> Last {
    Last { level, boss, lives }
}

#[test]
fn the_last_version_reads_those_on_both_sides_of_the_escape() {
    assert_saves(&Seventh { level: 5 }, SEVENTH);
    assert_saves(
        &Eighth {
            level: 6,
            boss: true,
        },
        EIGHTH,
    );
    assert_saves(&last(200, true, 3), LAST);

    assert_loads(SEVENTH, &last(5, false, 42));
    assert_loads(EIGHTH, &last(6, true, 42));
    assert_loads(LAST, &last(200, true, 3));
}

#[test]
fn every_version_is_written_read_and_recognised() {
    let (format, value) = (CodeFormat::default(), last(5, false, 42));
    for version in 1..=127u8 {
        let bits = match version {
            ..8 => 7 + 3,
            8..64 => 7 + 3 + 1,
            64..127 => 7 + 5 + 1,
            _ => 7 + 8 + 1 + 8,
        };
        let number = u32::from(version) | 5 << 7 | if version == 127 { 42 << 16 } else { 0 };
        let bytes = value.to_bytes_at_version(version).unwrap();
        assert_eq!(bytes, number.to_le_bytes()[..usize::div_ceil(bits, 8)]);
        let read = Last::from_prefix(&bytes).unwrap();
        assert_eq!((read.value, read.bits), (last(5, false, 42), bits));

        let code = format.encode_at_version(&value, version).unwrap();
        assert_eq!(Last::from_code(&code).unwrap(), value);
        assert_eq!(format.version_of::<Seventh>(&code).unwrap(), version);
        let expected = match version {
            ..8 => Ok(Seventh { level: 5 }),
            found => Err(ErrorKind::NewerVersion {
                found,
                supported: 7,
            }),
        };
        assert_eq!(
            Seventh::from_code(&code).map_err(|error| error.kind()),
            expected
        );
        assert_eq!(
            Seventh::from_bytes(&bytes).map_err(|error| error.kind()),
            expected
        );
    }
}

#[test]
fn a_nested_version_passes_the_escape_too() {
    let (seventh, eighth) = ("6P4C", "5MUJX");
    assert_eq!((true, Seventh { level: 5 }).to_code().unwrap(), seventh);
    assert_eq!(
        (
            true,
            Eighth {
                level: 6,
                boss: true
            }
        )
            .to_code()
            .unwrap(),
        eighth
    );
    assert_eq!(
        <(bool, Last)>::from_code(seventh).unwrap(),
        (true, last(5, false, 42))
    );
    assert_eq!(
        <(bool, Last)>::from_code(eighth).unwrap(),
        (true, last(6, true, 42))
    );

    let code = (true, last(200, true, 3)).to_code().unwrap();
    let error = <(bool, Eighth)>::from_code(&code).unwrap_err();
    assert_eq!(
        error.kind(),
        ErrorKind::NewerVersion {
            found: 127,
            supported: 8
        }
    );
}

#[test]
fn the_lock_follows_them() {
    let newest = SchemaFile::of::<Last>().unwrap();
    assert_eq!(
        SchemaFile::from_json(&newest.to_json()).unwrap().version(),
        127
    );
    assert_eq!(
        newest.breaks_since(&SchemaFile::of::<Eighth>().unwrap()),
        []
    );
}
