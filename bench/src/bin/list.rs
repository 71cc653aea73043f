//! Times a long list of small records, which is what bitcode is built for and BitPack is not.

use std::hint::black_box;
use std::time::Duration;

use bitpack_bench::{Entry, Race, Table};
use codec_core::BitPack;
use serde::{Deserialize, Serialize};

const UNITS: usize = 10_000;

#[derive(BitPack, bitcode::Encode, bitcode::Decode, Serialize, Deserialize, Debug, PartialEq)]
struct World {
    #[bitpack(max_len = UNITS)]
    units: Vec<Unit>,
}

#[derive(BitPack, bitcode::Encode, bitcode::Decode, Serialize, Deserialize, Debug, PartialEq)]
struct Unit {
    role: Role,
    #[range(0..=100)]
    health: u8,
    #[range(0..UNITS)]
    target: Option<u16>,
    position: [f32; 2],
}

#[derive(BitPack, bitcode::Encode, bitcode::Decode, Serialize, Deserialize, Debug, PartialEq)]
enum Role {
    Worker,
    Archer,
    Rider,
}

fn world() -> World {
    let mut random = fastrand::Rng::with_seed(1);
    let unit = |_| Unit {
        role: match random.u8(0..3) {
            0 => Role::Worker,
            1 => Role::Archer,
            _ => Role::Rider,
        },
        health: random.u8(0..=100),
        target: random.bool().then(|| random.u16(0..UNITS as u16)),
        position: [random.f32() * 500.0, random.f32() * 500.0],
    };
    World {
        units: (0..UNITS).map(unit).collect(),
    }
}

/// Returns the size in bytes, and the entries for encoding and decoding.
fn enter<'a>(
    race: &mut Race<'a>,
    world: &'a World,
    encode: fn(&World) -> Vec<u8>,
    decode: fn(&[u8]) -> World,
) -> (usize, Entry, Entry) {
    let bytes = encode(world);
    assert_eq!(&decode(&bytes), world);
    (
        bytes.len(),
        race.enter(UNITS, move || drop(black_box(encode(black_box(world))))),
        race.enter(UNITS, move || drop(black_box(decode(black_box(&bytes))))),
    )
}

fn main() {
    bitpack_bench::refuse_debug_build();
    let (world, mut race) = (world(), Race::default());
    let bitpack = enter(
        &mut race,
        &world,
        |world| world.to_bytes().unwrap(),
        |bytes| World::from_bytes(bytes).unwrap(),
    );
    let bitcode = enter(&mut race, &world, bitcode::encode, |bytes| {
        bitcode::decode(bytes).unwrap()
    });
    let postcard = enter(
        &mut race,
        &world,
        |world| postcard::to_allocvec(world).unwrap(),
        |bytes| postcard::from_bytes(bytes).unwrap(),
    );
    let times = race.run(Duration::from_secs(5));
    let mut table = Table::new(["One of 10,000 units", "Bytes", "Encode, ns", "Decode, ns"]);
    for (name, (bytes, encode, decode)) in [
        ("BitPack", bitpack),
        ("bitcode", bitcode),
        ("postcard", postcard),
    ] {
        table.push([
            name.to_owned(),
            format!("{:.2}", bytes as f64 / UNITS as f64),
            format!("{:.1}", times[encode]),
            format!("{:.1}", times[decode]),
        ]);
    }
    print!("{table}");
}
