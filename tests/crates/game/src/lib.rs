//! A crate that reaches the derive through `engine`, under strict lints.

#![deny(
    warnings,
    missing_docs,
    rust_2018_idioms,
    unreachable_pub,
    unused_results
)]
#![deny(trivial_casts, trivial_numeric_casts, unused_qualifications)]
#![deny(clippy::pedantic, clippy::nursery)]
#![forbid(unsafe_code, non_snake_case, non_upper_case_globals, unused_imports)]

use engine::packing::BitPack;

const STYLES: usize = 4;
const TANK: f32 = 3.0;

engine::item!(Hat);

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(crate = engine::packing, tag_bits = 2)]
#[repr(u8)]
enum Slot<T, const BITS: u32> {
    Empty,
    Full(#[bits(BITS)] T) = 1 << 1,
}

#[derive(BitPack)]
#[bitpack(crate = engine::packing, version = 1)]
struct OldHero;

/// The player's character.
#[derive(BitPack, Debug, PartialEq)]
#[bitpack(crate = engine::packing, version = 3, previous = OldHero, validate = Self::check)]
pub struct Hero {
    hat: Hat,
    #[range(0..STYLES)]
    #[bitpack(was(version = 2, bits = 1))]
    hair: u8,
    #[quantize(0..TANK, step = 1)]
    #[bitpack(since = 3, default = 1.0, clamp)]
    fuel: f32,
    #[bits(2)]
    #[bitpack(since = 3, default = 1, with = u8)]
    lives: u32,
    #[bitpack(since = 3, max_len = STYLES - 1)]
    slots: Vec<Slot<u8, 2>>,
    #[bitpack(skip)]
    _cache: u8,
}

impl Hero {
    const fn check(&self) -> Result<(), &'static str> {
        match self.lives {
            0 => Err("the hero has no lives"),
            _ => Ok(()),
        }
    }
}

impl From<OldHero> for Hero {
    fn from(_: OldHero) -> Self {
        Self {
            hat: Hat(1),
            hair: 2,
            fuel: 3.0,
            lives: 1,
            slots: vec![Slot::Full(3)],
            _cache: 0,
        }
    }
}

#[test]
fn derives_through_the_wrapper() {
    let hero = Hero::from_bytes(&[1]).unwrap();
    assert_eq!(hero.to_bytes().unwrap(), [0x83, 0xF0, 0x72]);
    assert_eq!(Hero::from_bytes(&[0x83, 0xF0, 0x72]), Ok(hero));
}
