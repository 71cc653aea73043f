//! Varints, wrapped floats, conversions, arrays that grow, and the field types from `std`.
//!
//! Like their golden files, these types and values never change.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet, VecDeque};
use std::net::Ipv4Addr;
use std::num::Wrapping;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use codec_core::BitPack;
use test_support::golden::{check, schema_file};

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 2)]
struct Layouts {
    #[bitpack(max_len = 40, varint)]
    unsigned: Vec<u64>,
    #[bitpack(max_len = 60, varint)]
    signed: VecDeque<i128>,
    #[range(-3..=300)]
    #[bitpack(varint, was(version = 1, varint = false))]
    narrow: i16,
    #[bitpack(max_len = 4, varint)]
    stock: HashMap<i32, Wrapping<u16>>,
    #[bitpack(max_len = 4)]
    seen: HashSet<u8>,
    #[bits(8)]
    #[quantize(-180.0..180.0)]
    #[bitpack(wrap)]
    arc: (f32, f32),
    #[quantize(0.0..360.0, step = 1.0)]
    #[bitpack(wrap, was(version = 1, wrap = false))]
    hue: f64,
    played: Duration,
    #[quantize(0.0..60.0, step = 0.001)]
    lap: Duration,
    rolls: [Result<RangeInclusive<u8>, bool>; 2],
    #[bitpack(max_len = 5)]
    texts: (Box<str>, Arc<str>, Cow<'static, str>),
    #[bitpack(max_len = 2)]
    owned: (Box<[u8]>, Rc<bool>, Arc<i8>),
    #[bitpack(with = [u8; 4], store = Ipv4Addr::octets, load = Ipv4Addr::from)]
    host: Ipv4Addr,
    #[bitpack(max_len = 3, with = u32, each)]
    peers: Vec<Option<Ipv4Addr>>,
    #[quantize(0.0..1.0, step = 0.125)]
    #[bitpack(was(version = 1, len = 2, fill = 0.5))]
    sliders: Box<[f32; 4]>,
    #[bitpack(was(version = 1, len = 1, bits = 4))]
    slots: [u8; 2],
}

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(msb_first)]
struct Network(Layouts);

/// The numbers on both sides of each cut between a varint's parts, and the ends of the type.
fn around_the_cuts() -> impl Iterator<Item = i128> {
    let cuts = [3, 5, 8, 12, 16, 24, 32, 48, 64, 96].map(|power| 1i128 << power);
    let sides = cuts
        .into_iter()
        .flat_map(|cut| [cut - 1, cut, -cut, -cut - 1]);
    sides.chain([0, -1, i128::MIN, i128::MAX])
}

fn layouts() -> Layouts {
    Layouts {
        unsigned: around_the_cuts()
            .filter_map(|it| it.try_into().ok())
            .collect(),
        signed: around_the_cuts().collect(),
        narrow: 299,
        stock: [
            (-70_000, Wrapping(7)),
            (3, Wrapping(65_535)),
            (40, Wrapping(0)),
        ]
        .into(),
        seen: [200, 4, 9].into(),
        arc: (-180.0, 178.593_75),
        hue: 359.0,
        played: Duration::new(86_400, 999_999_999),
        lap: Duration::from_millis(41_300),
        rolls: [Ok(1..=6), Err(true)],
        texts: ("né".into(), "".into(), "猫".into()),
        owned: ([1, 255].into(), true.into(), (-2).into()),
        host: Ipv4Addr::new(192, 0, 2, 1),
        peers: vec![None, Some(Ipv4Addr::new(192, 0, 2, 9))],
        sliders: Box::new([0.125, 1.0, 0.5, 0.5]),
        slots: [13, 0],
    }
}

#[test]
fn each_layout_keeps_its_meaning() {
    let file = schema_file::<Layouts>("layouts");
    check("layouts", &file, &layouts(), 2);
    check("layouts-version-1", &file, &layouts(), 1);

    let file = schema_file::<Network>("layouts-msb-first");
    check("layouts-msb-first", &file, &Network(layouts()), 1);
}
