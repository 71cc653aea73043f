//! A save file and a snapshot as a game would write them, with conversion code only for an address.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet, VecDeque};
use std::net::Ipv4Addr;
use std::num::Wrapping;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use arrayvec::{ArrayString, ArrayVec};
use codec_core::BitPack;
use glam::{IVec2, Quat, Vec2, Vec3};
use smallvec::SmallVec;
use uuid::Uuid;

bitflags::bitflags! {
    #[derive(BitPack, Clone, Copy, Debug, Default, PartialEq)]
    pub struct Status: u8 {
        const BURNING = 1;
        const FROZEN = 2;
        const HIDDEN = 4;
    }
}

#[derive(BitPack, Clone, Debug, PartialEq)]
pub struct Entity {
    #[quantize(-512.0..512.0, step = 0.125)]
    pub position: Vec3,
    pub rotation: Quat,
    #[bits(3)]
    pub status: Status,
    #[quantize(0.0..10.0, step = 0.01)]
    pub cooldown: Duration,
    #[range(0..100)]
    pub targets: ArrayVec<u8, 3>,
    #[bitpack(varint)]
    pub id: u64,
    #[bitpack(varint)]
    pub knockback: IVec2,
    #[bits(8)]
    #[quantize(0.0..360.0)]
    #[bitpack(wrap)]
    pub aim: Vec2,
    #[quantize(-180.0..180.0, step = 1.0)]
    #[bitpack(wrap)]
    pub turrets: ArrayVec<(f32, f32), 2>,
}

#[derive(BitPack, Clone, Debug, PartialEq)]
#[bitpack(version = 1)]
pub struct Snapshot {
    #[bitpack(varint)]
    pub sequence: Wrapping<u16>,
    #[bitpack(max_len = 100)]
    pub entities: Box<[Entity]>,
}

/// Version 1 had only `slot`, so that each other type's `since` default is tried. Version 3 made
/// the arrays longer and turned `gold` into a varint.
#[derive(BitPack, Clone, Debug, Default, PartialEq)]
#[bitpack(version = 3)]
pub struct Save {
    pub slot: bool,
    #[bitpack(since = 2)]
    pub id: Uuid,
    #[bitpack(since = 2)]
    pub name: ArrayString<12>,
    #[bitpack(since = 2)]
    pub played: Duration,
    #[quantize(0.0..60.0, step = 0.001)]
    #[bitpack(since = 2)]
    pub best_lap: Duration,
    #[bitpack(since = 2)]
    pub facing: Quat,
    #[bits(5)]
    #[bitpack(since = 2)]
    pub chunk: IVec2,
    #[bitpack(since = 2)]
    pub status: Status,
    #[bitpack(since = 2, max_len = 8, varint)]
    pub bag: HashMap<Arc<str>, u16>,
    #[bitpack(since = 2, max_len = 8)]
    pub seen: HashSet<u8>,
    #[bitpack(since = 2, max_len = 8)]
    pub log: VecDeque<Cow<'static, str>>,
    #[bitpack(since = 2, max_len = 8)]
    pub party: SmallVec<[Rc<u8>; 2]>,
    #[bitpack(since = 2)]
    pub tags: heapless::Vec<heapless::String<4>, 2>,
    #[range(0..=24)]
    #[bitpack(since = 2)]
    pub awake: Range<u8>,
    #[bitpack(since = 2)]
    pub last_roll: Option<Result<RangeInclusive<u8>, bool>>,
    #[bitpack(since = 2, varint, was(version = 2, varint = false))]
    pub gold: Wrapping<u64>,
    #[bitpack(since = 2, max_len = 8, varint)]
    pub standing: HashMap<i32, Box<[i64]>>,
    #[bitpack(since = 2, max_len = 8, varint)]
    pub cells: HashSet<IVec2>,
    #[bitpack(since = 2, varint)]
    pub ailments: heapless::Vec<Status, 2>,
    #[quantize(0.0..86400.0, step = 60.0)]
    #[bitpack(since = 2, wrap)]
    pub time_of_day: Duration,
    #[quantize(0.0..1.0, step = 0.125)]
    #[bitpack(since = 2, was(version = 2, len = 2, fill = 0.5))]
    pub sliders: Box<[f32; 4]>,
    #[bits(4)]
    #[quantize(0.0..360.0)]
    #[bitpack(since = 2, wrap, was(version = 2, len = 1, fill = Vec2::splat(90.0)))]
    pub cameras: Option<[Vec2; 2]>,
    #[bitpack(since = 2, was(version = 2, len = 1))]
    pub bones: [Quat; 2],
    #[bitpack(since = 2, max_len = 4, with = u32, each, varint)]
    pub servers: VecDeque<Ipv4Addr>,
    #[bitpack(since = 2, max_len = 4, with = [u8; 4], each)]
    #[bitpack(store = Ipv4Addr::octets, load = Ipv4Addr::from)]
    pub banned: Box<[Ipv4Addr]>,
    #[bitpack(since = 2, with = u32, each, varint, was(version = 2, len = 1, fill = Some(1)))]
    pub hosts: [Option<Ipv4Addr>; 2],
}
