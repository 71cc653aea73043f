//! Large arrays on small stacks. An overflow aborts the whole test program.

use std::fmt::Debug;
use std::thread;

use codec_core::bitvec::prelude::*;
use codec_core::{Alphabet, BitPack, CodeFormat, ErrorKind};
use replay_format::{Player, Recorder, TickRate};

use crate::derive::support::newtype;

const MIB: usize = 1 << 20;

fn on_stack<T: Send>(size: usize, run: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(size);
        builder.spawn_scoped(scope, run).unwrap().join().unwrap()
    })
}

fn boxed<T: Clone, const N: usize>(element: T) -> Box<[T; N]> {
    vec![element; N].try_into().ok().unwrap()
}

/// `len` bytes that repeat only after 251, so that a misplaced row shows.
fn pattern(len: usize) -> Vec<u8> {
    (0..len).map(|at| (at % 251) as u8).collect()
}

/// Loads `bytes` on a stack of 1 MiB, and asserts that the value saves as the same bytes.
fn load<T: BitPack + Send>(bytes: &[u8]) -> T {
    on_stack(MIB, || {
        let value = T::from_bytes(bytes).unwrap();
        assert!(value.to_bytes().unwrap() == bytes);
        value
    })
}

#[test]
fn a_boxed_array_of_any_size_loads_on_one_mib() {
    let bytes = pattern(MIB);
    assert!(load::<Box<[u8; MIB]>>(&bytes)[..] == bytes);

    let grid = load::<Box<[[u16; 256]; 256]>>(&bytes[..2 * 256 * 256]);
    assert_eq!((grid[0][1], grid[1][0]), (0x0302, 0x0B0A));
}

/// Each `u128` takes one bit, so that a row passes 1 MiB with few elements to read.
const WIDE_ROW: usize = MIB / 16 + 8;

#[test]
fn rows_larger_than_the_stack_load() {
    #[derive(BitPack, Clone, Copy, Debug, PartialEq)]
    struct Tile(#[bits(1)] u128);

    newtype!(Numbers: #[bits(1)] Box<[[[u128; WIDE_ROW]; 1]; 2]>);
    newtype!(Listed: #[bits(1)] #[bitpack(max_len = 255)] Vec<[u128; WIDE_ROW]>);

    let bytes = [[0b01; WIDE_ROW / 8], [0b10; WIDE_ROW / 8]].concat();
    let numbers = load::<Numbers>(&bytes).0;
    assert_eq!(numbers[0][0][..2], [1, 0]);
    assert_eq!(numbers[1][0][..2], [0, 1]);
    assert_eq!(
        load::<Listed>(&[&[2], &bytes[..]].concat()).0[1][..2],
        [0, 1]
    );
    assert_eq!(load::<Box<[[Tile; WIDE_ROW]; 2]>>(&bytes)[1][1], Tile(1));
    let empty = load::<Box<[[Option<Tile>; WIDE_ROW]; 1]>>(&[0; WIDE_ROW / 8]);
    assert_eq!(empty[0][WIDE_ROW - 1], None);
}

#[test]
fn rows_that_are_not_copy_load() {
    newtype!(Cell: u8);

    let cells = load::<Box<[[Cell; MIB / 4]; 2]>>(&pattern(MIB / 2));
    assert_eq!(cells[1][0], Cell(100));
}

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 2)]
struct World {
    #[bits(1)]
    #[bitpack(since = 2)]
    heights: Box<[u128; WIDE_ROW]>,
    #[bits(1)]
    caves: Option<Box<[u128; WIDE_ROW]>>,
}

fn world() -> World {
    let mut world = World {
        heights: boxed(0),
        caves: Some(boxed(1)),
    };
    world.heights[7] = 1;
    world
}

#[test]
fn boxed_fields_load_by_every_route() {
    on_stack(MIB, || {
        let world = world();
        let (bytes, bits) = (world.to_bytes().unwrap(), world.to_bitvec().unwrap());
        assert_eq!(bytes[..2], [2, 0x40]);
        assert!(World::from_bytes(&bytes).unwrap() == world);
        assert!(World::from_prefix(&bytes).unwrap().value == world);
        assert!(World::from_bitslice(&bits).unwrap() == world);

        let format = CodeFormat::new(Alphabet::BASE36).with_limit(30_000);
        assert!(
            format
                .decode::<World>(&format.encode(&world).unwrap())
                .unwrap()
                == world
        );

        let error = World::from_bytes(&bytes[..100]).unwrap_err();
        assert_eq!(
            (error.kind(), error.path()),
            (ErrorKind::UnexpectedEnd, "heights[793]")
        );
    });
}

#[test]
fn a_boxed_array_that_older_data_lacks_loads_as_zeros() {
    on_stack(MIB, || {
        let world = World::from_bytes(&[1]).unwrap();
        assert!(world.heights == boxed(0) && world.caves.is_none());
        assert_eq!(world.to_bytes_at_version(1).unwrap(), [1]);
    });
}

#[test]
fn a_boxed_unordered_array_saves_and_loads_sorted() {
    newtype!(Bag: #[bitpack(unordered)] Box<[u8; 20_000]>);

    on_stack(MIB, || {
        let mut bytes = pattern(20_000);
        let saved = Bag(bytes.clone().try_into().unwrap()).to_bytes().unwrap();
        assert_eq!(Bag::from_bytes(&bytes).unwrap_err().path(), "[251]");
        bytes.sort_unstable();
        assert!(saved == bytes);
        assert!(Bag::from_bytes(&saved).unwrap().0[..] == bytes);
    });
}

#[test]
fn a_replay_with_a_boxed_header_and_boxed_frames_plays() {
    /// Large in memory, so that a frame passes 1 MiB within the limit on columns.
    #[derive(BitPack, Clone, Copy, PartialEq)]
    struct Unit(u8, #[bitpack(skip)] [u128; 32]);
    type Frame = Box<[Unit; 2048]>;

    on_stack(MIB, || {
        let frame: Frame = boxed(Unit(9, [0; 32]));
        let mut recorder = Recorder::new(Vec::new(), &world(), TickRate::HZ_60).unwrap();
        assert!(recorder.record(&frame).unwrap() == frame);
        let bytes = recorder.finish().unwrap();
        let mut player = Player::<_, World, Frame>::new(&bytes[..]).unwrap();
        assert!(*player.header() == world());
        assert!(player.next().unwrap().unwrap() == frame);
    });
}

type Grid = [[u16; 256]; 256];

/// Loads `T`, which ends in a `Grid`, by every route on the stack of a test thread.
fn loads_inline<T: BitPack + Debug>(head: &[u8]) {
    let bytes = [head, &pattern(size_of::<Grid>())].concat();
    let saves_alike = |value: &T| assert!(value.to_bytes().unwrap() == bytes);
    on_stack(2 * MIB, || saves_alike(&T::from_bytes(&bytes).unwrap()));
    on_stack(2 * MIB, || {
        saves_alike(&T::from_prefix(&bytes).unwrap().value)
    });
    on_stack(2 * MIB, || {
        saves_alike(&T::from_bitslice(bytes.view_bits::<Lsb0>()).unwrap());
    });
    on_stack(2 * MIB, || assert!(T::from_bytes(&bytes[..1000]).is_err()));
}

#[test]
fn an_inline_array_of_128_kib_loads_on_two_mib() {
    #[derive(BitPack, Debug)]
    #[bitpack(version = 1)]
    struct Map {
        lit: bool,
        heights: Grid,
    }

    loads_inline::<Grid>(&[]);
    loads_inline::<Map>(&[0x81]);
}
