//! The save file and the snapshot in codes, schema files, generated files and replays.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Debug;
use std::io::Cursor;
use std::net::Ipv4Addr;
use std::num::Wrapping;
use std::time::Duration;

use codec_core::{BitPack, CodeFormat, ErrorKind};
use codec_gen::{CSharp, TypeScript};
use codec_schema::{Codec, SchemaFile};
use field_types::{Entity, Save, Snapshot, Status};
use glam::{IVec2, Quat, Vec2, Vec3};
use replay_format::{Limits, Player, Recorder, TickRate, as_played};

fn save() -> Save {
    Save {
        slot: true,
        id: uuid::Uuid::from_u128(u128::MAX / 7),
        name: "Zoë".try_into().unwrap(),
        played: Duration::MAX,
        best_lap: Duration::from_millis(41_300),
        facing: as_played(&Quat::from_rotation_x(2.5)).unwrap(),
        chunk: IVec2::new(-16, 15),
        status: Status::FROZEN,
        bag: [("rope".into(), 2), ("axe".into(), 1)].into(),
        seen: [9, 4, 200].into(),
        log: ["won".into()].into(),
        party: [1, 2, 3].into_iter().map(Into::into).collect(),
        tags: ["new".try_into().unwrap()].into(),
        awake: 7..23,
        last_roll: Some(Ok(1..=6)),
        gold: Wrapping(u64::MAX),
        standing: [(-70_000, [i64::MIN].into()), (3, [-1, 8].into())].into(),
        cells: [IVec2::new(-9, 300), IVec2::ZERO].into(),
        ailments: [Status::HIDDEN].into(),
        time_of_day: Duration::from_secs(3600),
        sliders: Box::new([0.125, 1.0, 0.5, 0.5]),
        cameras: Some([Vec2::new(22.5, 337.5), Vec2::splat(90.0)]),
        bones: [Quat::from_xyzw(0.0, 0.0, 1.0, 0.0), Quat::IDENTITY],
        servers: [Ipv4Addr::new(192, 0, 2, 1)].into(),
        banned: [Ipv4Addr::new(192, 0, 2, 9)].into(),
        hosts: [None, Some(Ipv4Addr::from(1))],
    }
}

fn snapshot(tick: u16) -> Snapshot {
    let entity = |id: u8| Entity {
        position: Vec3::new(id.into(), tick.into(), -0.125),
        rotation: Quat::from_rotation_y(f32::from(id) + f32::from(tick) / 60.0),
        status: Status::from_bits_truncate(id),
        cooldown: Duration::from_millis(u64::from(id) * 10),
        targets: (0..id % 4).collect(),
        id: 1 << (id % 64),
        knockback: IVec2::new(-i32::from(id), tick.into()),
        aim: Vec2::new(-0.1, f32::from(id) * 45.0),
        turrets: (0..id % 3).map(|_| (170.0, 190.0)).collect(),
    };
    Snapshot {
        sequence: Wrapping(tick),
        entities: (0..100).map(entity).collect(),
    }
}

/// Asserts that the type's schema file alone gives the same codes and bytes. Returns the JSON.
fn agrees_with_its_schema_file<T: BitPack + Debug + PartialEq>(value: &T) -> String {
    let exported = SchemaFile::of::<T>().unwrap();
    let file = SchemaFile::from_json(&exported.to_json()).unwrap();
    assert!(exported.breaks_since(&file).is_empty());
    TypeScript::new().generate(&file).unwrap();
    CSharp::new().generate(&file).unwrap();

    let (codec, code) = (Codec::new(&file).unwrap(), value.to_code().unwrap());
    assert_eq!(&T::from_code(&code).unwrap(), value);
    let json = codec.from_code(&code).unwrap();
    assert_eq!(codec.to_code(&json).unwrap(), code);
    assert_eq!(codec.to_bytes(&json).unwrap(), value.to_bytes().unwrap());
    json.to_string()
}

#[test]
fn schema_files_describe_every_type() {
    let json = agrees_with_its_schema_file(&save());
    for part in [r#""best_lap":41.3"#, r#""facing":["X","#, r#"{"Ok":[1,6]}"#] {
        assert!(json.contains(part), "{part} in {json}");
    }
    agrees_with_its_schema_file(&as_played(&snapshot(3)).unwrap());
}

#[test]
fn older_data_loads_nothing_and_the_identity() {
    let old = Save::from_bytes(&[0b0_0000001]).unwrap();
    // Version 2 would have loaded nothing in the short arrays, and version 3 then fills them.
    let filled = Save {
        sliders: Box::new([0.0, 0.0, 0.5, 0.5]),
        hosts: [None, Some(Ipv4Addr::from(1))],
        ..Save::default()
    };
    assert_eq!((old.facing, &old), (Quat::IDENTITY, &filled));
    assert_eq!(old.to_bytes_at_version(1).unwrap(), [1]);
    let codec = Codec::new(&SchemaFile::of::<Save>().unwrap()).unwrap();
    let json = codec.from_bytes(&[1]).unwrap();
    assert_eq!(codec.to_bytes(&json).unwrap(), old.to_bytes().unwrap());
}

#[test]
fn angles_wrap_inside_vectors_tuples_and_durations() {
    let loaded = as_played(&snapshot(0)).unwrap();
    let entity = &loaded.entities[10];
    assert_eq!(entity.aim, Vec2::new(0.0, 90.0));
    assert_eq!(entity.turrets[0], (170.0, -170.0));

    let mut next_day = save();
    next_day.time_of_day += Duration::from_secs(86_400);
    assert_eq!(as_played(&next_day).unwrap(), save());
}

#[test]
fn version_2_has_shorter_arrays_and_loads_their_fills() {
    let mut save = save();
    let (bytes, code) = (
        save.to_bytes_at_version(2).unwrap(),
        CodeFormat::default().encode_at_version(&save, 2).unwrap(),
    );
    assert_eq!(Save::from_bytes(&bytes).unwrap(), save);
    assert_eq!(Save::from_code(&code).unwrap(), save);

    let codec = Codec::new(&SchemaFile::of::<Save>().unwrap()).unwrap();
    let json = codec.from_bytes(&bytes).unwrap();
    assert_eq!(codec.to_bytes(&json).unwrap(), save.to_bytes().unwrap());
    assert_eq!(codec.to_code_at_version(&json, 2).unwrap(), code);

    save.sliders[3] = 0.0;
    let error = save.to_bytes_at_version(2).unwrap_err();
    assert_eq!(
        (error.kind(), error.path()),
        (ErrorKind::NotInVersion, "sliders[3]")
    );
}

#[test]
fn written_defaults_and_older_layouts_reach_the_schema_file() {
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 2)]
    struct Turret {
        #[bitpack(was(version = 1, bits = 4))]
        base: Quat,
        #[bitpack(since = 2, default = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0))]
        barrel: Quat,
        #[quantize(0.0..8.0, step = 0.5)]
        #[bitpack(since = 2, default = Duration::from_millis(1500))]
        reload: Duration,
        #[bitpack(since = 2)]
        state: Result<u8, bool>,
    }
    let bytes = [0b0_0000001, 0b1110_1110, 0b0_1110];
    let old = Turret::from_bytes(&bytes).unwrap();
    assert_eq!(
        (old.base, old.barrel.y, old.state),
        (Quat::IDENTITY, 1.0, Ok(0))
    );
    let codec = Codec::new(&SchemaFile::of::<Turret>().unwrap()).unwrap();
    let json = codec.from_bytes(&bytes).unwrap();
    assert_eq!(codec.to_bytes(&json).unwrap(), old.to_bytes().unwrap());
}

#[test]
fn the_lock_sees_a_new_capacity_but_not_a_new_hasher() {
    #[derive(BitPack)]
    struct Bag<T>(#[bitpack(max_len = 8)] T);
    fn file<T: BitPack>() -> SchemaFile {
        SchemaFile::of::<Bag<T>>().unwrap()
    }
    assert_eq!(
        file::<HashMap<u8, u8>>().to_json(),
        file::<BTreeMap<u8, u8>>().to_json()
    );
    let released = file::<arrayvec::ArrayVec<u8, 4>>();
    assert!(
        !file::<arrayvec::ArrayVec<u8, 5>>()
            .breaks_since(&released)
            .is_empty()
    );
}

#[test]
fn they_are_replay_headers_and_frames() {
    // A hundred of these entities need more columns than the default allows.
    let mut limits = Limits::default();
    limits.columns = 16_384;
    let mut recorder = Recorder::with_limits(Vec::new(), &save(), TickRate::HZ_60, limits).unwrap();
    let played = Vec::from_iter((0..4).map(|tick| recorder.record(&snapshot(tick)).unwrap()));
    let file = Cursor::new(recorder.finish().unwrap());
    let player = Player::<_, Save, Snapshot>::with_limits(file, limits).unwrap();
    assert_eq!(player.header(), &save());
    assert_eq!(Vec::from_iter(player.map(Result::unwrap)), played);
}
