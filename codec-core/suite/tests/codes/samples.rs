//! Types and seeded values that several tests share.

use codec_core::BitPack;
use fastrand::Rng;

/// `models/codes-racer.model` is around `Racer::BASE`.
#[derive(BitPack, Clone, Debug, PartialEq)]
#[bitpack(kind = 3, model = "models/codes-racer.model")]
pub struct Racer {
    #[range(1..=99)]
    pub number: u8,
    pub turbo: bool,
    #[range(0..1000)]
    pub parts: [u16; 12],
}

impl Racer {
    pub const BASE: Self = Self {
        number: 7,
        turbo: false,
        parts: [500; 12],
    };

    pub fn random(rng: &mut Rng) -> Self {
        Self {
            number: rng.u8(1..=99),
            turbo: rng.bool(),
            parts: std::array::from_fn(|_| rng.u16(..1000)),
        }
    }

    pub fn near_base(rng: &mut Rng) -> Self {
        let mut racer = Self::BASE;
        for _ in 0..rng.usize(..6) {
            racer.parts[rng.usize(..12)] = rng.u16(..1000);
        }
        racer
    }
}

/// A number that is often at an end of its range, where the decoder's estimate is least sure.
pub fn edgy(rng: &mut Rng, last: u128) -> u128 {
    match rng.u8(..4) {
        0 => 0,
        1 => last,
        _ => rng.u128(..=last),
    }
}
