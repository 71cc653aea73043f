//! The golden files of other crates' types. Like those files, these types and values never change.

use arrayvec::{ArrayString, ArrayVec};
use codec_core::BitPack;
use glam::{BVec2, DVec2, IVec2, Quat, UVec4, Vec3, Vec3A};
use smallvec::{SmallVec, smallvec};
use test_support::golden::{check, schema_file};
use uuid::Uuid;

bitflags::bitflags! {
    #[derive(BitPack, Debug, PartialEq)]
    struct Doors: u16 {
        const NORTH = 1;
        const EAST = 4;
    }
}

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 2)]
struct Foreign {
    #[quantize(-512.0..512.0, step = 0.125)]
    position: Vec3,
    #[bitpack(varint)]
    cells: (IVec2, UVec4),
    raw: (Vec3A, DVec2, BVec2),
    rotations: [Quat; 4],
    #[bits(16)]
    #[bitpack(was(version = 1, bits = 4))]
    turret: Quat,
    #[bitpack(since = 2)]
    facing: Quat,
    id: Uuid,
    #[bits(5)]
    doors: Doors,
    #[range(0..100)]
    #[bitpack(was(version = 1, max_len = 3))]
    targets: ArrayVec<u8, 5>,
    name: ArrayString<12>,
    tags: heapless::Vec<heapless::String<4>, 2>,
    #[bitpack(max_len = 6)]
    path: SmallVec<[i8; 2]>,
}

/// Each leaves out another component, and none lies on a level.
const ROTATIONS: [Quat; 4] = [
    Quat::from_xyzw(0.1, -0.3, 0.3, 0.9),
    Quat::from_xyzw(-0.8, 0.4, 0.2, 0.4),
    Quat::from_xyzw(0.1, 0.7, -0.5, 0.5),
    Quat::from_xyzw(0.2, 0.4, 0.8, -0.4),
];

#[test]
fn each_layout_keeps_its_meaning() {
    let rotations = replay_format::as_played(&ROTATIONS).unwrap();
    let components = rotations.iter().flat_map(Quat::to_array);
    test_support::golden::unchanged(
        "2/foreign.rotations",
        String::from_iter(components.map(|it| format!("{it}\n"))),
    );

    let value = Foreign {
        position: Vec3::new(-512.0, 0.125, 511.875),
        cells: (IVec2::new(-9, 7), UVec4::new(0, 8, 4096, u32::MAX)),
        raw: (
            Vec3A::new(1.5, -2.0, 1e-7),
            DVec2::new(0.1, -3.0),
            BVec2::new(false, true),
        ),
        rotations,
        turret: Quat::from_xyzw(0.0, 0.0, 1.0, 0.0),
        facing: Quat::IDENTITY,
        id: Uuid::from_u128(0x0001_0203_0405_0607_0809_0A0B_0C0D_0EFF),
        doors: Doors::NORTH | Doors::EAST | Doors::from_bits_retain(16),
        targets: [99, 0, 7].into_iter().collect(),
        name: "Zoë".try_into().unwrap(),
        tags: ["new".try_into().unwrap()].into(),
        path: smallvec![-1, 2, -128],
    };
    let file = schema_file::<Foreign>("foreign");
    check("foreign", &file, &value, 2);
    check("foreign-version-1", &file, &value, 1);
}
