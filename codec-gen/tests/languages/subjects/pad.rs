//! Frame types: `Pad` has every kind of field that a tick handles without allocating, and `Orders`
//! has the others that `Everything` lacks.

use std::array::from_fn;
use std::collections::BTreeMap;

use codec_core::BitPack;
use fastrand::Rng;

use crate::json::{Json, Order, array, json_object, object, variant};
use crate::sampler::{double, maybe, single, up_to};

#[derive(BitPack, Clone, Debug, PartialEq)]
#[bitpack(version = 2, kind = 3)]
pub struct Pad {
    pub buttons: [bool; 3],
    #[bitpack(was(version = 1, range = -3..=3))]
    #[range(-80..=80)]
    pub steer: i8,
    #[quantize(-0.25..=0.25, step = 0.002)]
    #[bitpack(clamp, since = 2, default = 0.1)]
    pub turn: f32,
    pub hands: [Option<Hand>; 2],
    #[bitpack(since = 2)]
    pub more: More,
}

#[derive(BitPack, Clone, Debug, Default, PartialEq)]
pub struct More {
    #[quantize(-180.0..180.0, step = 1.5)]
    #[bitpack(wrap)]
    yaw: f32,
    #[bits(30)]
    #[quantize(-3.1..77.7)]
    depth: f64,
    #[bitpack(varint)]
    scroll: (i32, u64),
    #[range(0..=5)]
    #[bitpack(clamp, unordered)]
    fingers: [u8; 4],
    typed: Option<Option<char>>,
    raw: f32,
    grid: [[Option<i16>; 2]; 2],
}

#[derive(BitPack, Clone, Debug, PartialEq)]
#[bitpack(version = 2, tag_bits = 3)]
#[repr(u8)]
pub enum Hand {
    Open = 0,
    Point(#[bits(4)] u8, bool) = 2,
    #[bitpack(since = 2)]
    Grab(Grip) = 5,
}

#[derive(BitPack, Clone, Debug, PartialEq)]
pub struct Grip {
    #[quantize(0.2..1.0)]
    force: f32,
}

/// `Pad` as it was released.
#[derive(BitPack)]
#[bitpack(version = 1, kind = 3)]
pub struct Released<Hand> {
    pub buttons: [bool; 3],
    #[range(-3..=3)]
    pub steer: i8,
    pub hands: [Option<Hand>; 2],
}

#[derive(BitPack)]
#[bitpack(version = 1, tag_bits = 3)]
pub enum FirstHand {
    Open = 0,
}

#[derive(BitPack)]
#[bitpack(version = 1, tag_bits = 3)]
#[repr(u8)]
pub enum SecondHand {
    Open = 0,
    Point(#[bits(4)] u8, bool) = 2,
}

#[derive(BitPack)]
#[bitpack(version = 1, tag_bits = 3)]
pub enum WavingHand {
    Open = 0,
    Wave = 7,
}

#[derive(BitPack)]
#[bitpack(version = 1, tag_bits = 3)]
#[repr(u8)]
pub enum ThrowingHand {
    Throw(u8) = 6,
}

#[derive(BitPack)]
#[bitpack(version = 3)]
pub struct FutureHand;

#[derive(BitPack, Clone, Debug, PartialEq)]
#[bitpack(version = 2, previous = FirstOrders)]
pub struct Orders {
    #[bitpack(varint)]
    wide: (i128, u128),
    #[range(-5..=1 << 70)]
    #[bitpack(clamp)]
    capped: i128,
    #[quantize(-0.0..1.0)]
    share: f64,
    #[bitpack(max_len = 2)]
    squads: Vec<Hand>,
    #[bitpack(max_len = 3, varint)]
    targets: BTreeMap<i16, BTreeMap<u8, bool>>,
    crowd: [Option<Hand>; 65],
    #[bitpack(max_len = 2)]
    stamps: Vec<Stamp>,
}

#[derive(BitPack)]
pub struct FirstOrders(pub u8);

/// `drivers/Replays.cs` and `drivers/replays.mjs` have the same conversion.
impl TryFrom<FirstOrders> for Orders {
    type Error = &'static str;

    fn try_from(FirstOrders(count): FirstOrders) -> Result<Self, Self::Error> {
        (count > 0).then_some(()).ok_or("there are no troops")?;
        Ok(Self {
            wide: (0, count.into()),
            capped: 0,
            share: 0.0,
            squads: Vec::new(),
            targets: BTreeMap::new(),
            crowd: from_fn(|_| None),
            stamps: Vec::new(),
        })
    }
}

/// It has a version and nothing else, so a list of them has no columns beside its length.
#[derive(BitPack, Clone, Debug, PartialEq)]
#[bitpack(version = 4)]
struct Stamp;

json_object!(Pad: buttons steer turn hands more);
json_object!(More: yaw depth scroll fingers typed raw grid);
json_object!(Grip: force);
json_object!(Orders: wide capped share squads targets crowd stamps);

impl Json for Stamp {
    fn json(&self, _: Order) -> String {
        object([])
    }
}

impl Json for Hand {
    fn json(&self, order: Order) -> String {
        match self {
            Self::Open => variant(0, "Open", None),
            Self::Point(at, far) => {
                variant(1, "Point", Some(array([at.json(order), far.json(order)])))
            }
            Self::Grab(grip) => variant(2, "Grab", Some(object([("$newtype", grip.json(order))]))),
        }
    }
}

fn hand(r: &mut Rng) -> Hand {
    match r.u8(..3) {
        0 => Hand::Open,
        1 => Hand::Point(r.u8(..16), r.bool()),
        _ => Hand::Grab(Grip {
            force: single(r, 0.2, 1.0, 127),
        }),
    }
}

pub fn pad(r: &mut Rng) -> Pad {
    Pad {
        buttons: from_fn(|_| r.bool()),
        steer: r.i8(-80..=80),
        turn: single(r, -0.25, 0.25, 250) * [1.0, 1.0, 3.0, f32::INFINITY][r.usize(..4)],
        hands: from_fn(|_| maybe(r, hand)),
        more: More {
            yaw: single(r, -180.0, 180.0, 240) + [0.0, 0.0, 360.0, -720.0, 1e9][r.usize(..5)],
            depth: double(r, -3.1, 77.7, (1 << 30) - 1),
            scroll: (r.i32(..) >> r.u8(..32), r.u64(..) >> r.u8(..64)),
            fingers: from_fn(|_| r.u8(..8)),
            typed: maybe(r, |r| maybe(r, |r| r.char('\0'..='ÿ'))),
            raw: r.f32() * 1e3 - 5e2,
            grid: from_fn(|_| from_fn(|_| maybe(r, |r| r.i16(..)))),
        },
    }
}

pub fn orders(r: &mut Rng) -> Orders {
    let inner = |r: &mut Rng| up_to(r, 3, |r| (r.u8(..), r.bool()));
    Orders {
        wide: (r.i128(..) >> r.u8(..128), r.u128(..) >> r.u8(..128)),
        capped: r.i128(..) >> r.u8(50..128),
        share: double(r, 0.0, 1.0, 127),
        squads: up_to(r, 2, hand),
        targets: up_to(r, 3, |r| (r.i16(..) >> r.u8(..16), inner(r))),
        crowd: from_fn(|_| (r.u8(..9) == 0).then(|| hand(r))),
        stamps: up_to(r, 2, |_| Stamp),
    }
}
