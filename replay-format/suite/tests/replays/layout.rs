//! The container, byte for byte.

use std::io::Cursor;

use replay_format::{
    ErrorKind, Limits, Player, Recorder, SixKeys, TickRate, inspect, repair, to_bare,
};
use test_support::forged::{block, crc, join, split};

use crate::samples::{Level, Pad, busy_replay, level, pads, play, play_prefix, record, step};

#[test]
fn blocks_are_chained_as_specified() {
    let replay = busy_replay(&pads(60));
    let blocks = split(&replay);
    assert_eq!(join(&blocks), replay);
    let outline: Vec<_> = blocks
        .iter()
        .map(|block| (block.kind, block.ticks))
        .collect();
    assert_eq!(
        outline,
        [
            (1, 0),
            (0x81, 0),
            (2, 20),
            (0x81, 0),
            (2, 20),
            (0x81, 0),
            (2, 10),
            (4, 0),
            (0x81, 0),
            (3, 10)
        ]
    );
    let state = |ticks| pads(ticks).into_iter().fold(0, step).to_le_bytes();
    assert_eq!(
        blocks[1].payload,
        [&[0][..], &state(0), &[15], &state(15)].concat()
    );
    assert_eq!(blocks[3].payload, [&[10][..], &state(30)].concat());
    assert_eq!(blocks[7].payload, state(50));
}

#[test]
fn the_head_holds_the_rate_fingerprint_header_and_columns() {
    let integer =
        |last: u128, min: i128| [&b"v"[..], &last.to_le_bytes(), &min.to_le_bytes()].concat();
    let frame = [integer(1, 0), integer(1, 0), integer(14, -7)].concat();
    let header = [
        integer(u32::MAX.into(), 0),
        integer(20, 0),
        integer(255, 0).repeat(5),
    ]
    .concat();
    let shape = [&[0, 0], &frame[..], b"h", &header].concat();
    let mut bits: Vec<(u64, u32)> = vec![(60, 8), (1, 8), (crc(&shape).into(), 24)];
    // The header has 84 bits: its version, the seed, and the name.
    bits.extend([(11, 8), (1, 7), (77, 32), (5, 5)]);
    bits.extend(
        "Docks"
            .bytes()
            .map(|byte| (byte.into(), 8))
            .chain([(0, 4), (3, 8)]),
    );
    for (name, range) in [
        ("jump", &[(0, 2)][..]),
        ("fire", &[(0, 2)]),
        ("steer", &[(3, 2), (1, 1), (6, 8), (0, 1), (7, 8)]),
    ] {
        bits.push((1, 1));
        bits.extend(
            name.bytes()
                .map(|letter| (u64::from(letter - b'a') + 1, 6))
                .chain([(0, 6)]),
        );
        bits.extend(range);
    }
    let bits: Vec<u8> = bits
        .iter()
        .flat_map(|&(value, len)| (0..len).map(move |at| (value >> at) as u8 & 1))
        .collect();
    let bytes: Vec<u8> = bits
        .chunks(8)
        .map(|bits| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit))
        .collect();
    assert_eq!(split(&record(&level(), &pads(3)))[0].payload, bytes);
}

#[test]
fn floats_and_nesting_enter_the_fingerprint_as_specified() {
    #[derive(codec_core::BitPack)]
    #[bitpack(version = 1, kind = 3)]
    struct Frame(
        #[quantize(-1.0..2.0)] Option<f32>,
        #[bitpack(max_len = 2)] Vec<i128>,
    );
    let choice = |letter: u8, last: u128, rest: &[u8]| {
        let mut bytes = [&[letter], &last.to_le_bytes()[..], rest].concat();
        bytes.resize(33, 0);
        bytes
    };
    let shape = [
        &[3, 0][..],
        &choice(b'v', 1, &[]),
        b"(\x01\0\0\0\0\0\0\0",
        &choice(b'q', 127, &[0, 0, 0x80, 0xBF, 0, 0, 0, 0x40]),
        b")",
        &choice(b'v', 2, &[]),
        b"[",
        &choice(b'v', u128::MAX, &i128::MIN.to_le_bytes()),
        b"]h",
        &choice(b'f', u32::MAX.into(), &[]),
    ];
    let head = &split(&record::<_, Frame>(&0.5_f32, &[]))[0].payload;
    assert_eq!(head[2..5], crc(&shape.concat()).to_le_bytes()[..3]);
}

#[test]
fn common_rates_take_one_byte_and_any_rate_comes_back() {
    for (ticks, seconds, stored) in [
        (35, 1, &[35][..]),
        (240, 1, &[240]),
        (120, 2, &[60]),
        (60_000, 1001, &[244]),
        (1000, 1, &[0, 0xE8, 7, 1]),
        (25, 2, &[0, 25, 2]),
    ] {
        let rate = TickRate::new(ticks, seconds).unwrap();
        let replay = Recorder::<_, SixKeys>::new(Vec::new(), &(), rate)
            .unwrap()
            .finish()
            .unwrap();
        assert!(split(&replay)[0].payload.starts_with(stored), "{rate}");
        assert_eq!(
            Player::<_, (), SixKeys>::new(&replay[..]).unwrap().rate(),
            rate
        );
    }
    assert!(TickRate::new(0, 1).is_err() && "59.94".parse::<TickRate>().is_err());
}

#[test]
fn a_bare_replay_is_the_head_without_columns_and_the_inputs_in_one_piece() {
    let mut recorder = Recorder::new(Vec::new(), &level(), TickRate::HZ_60).unwrap();
    pads(200).iter().for_each(|pad| drop(recorder.record(pad)));
    let blocks = split(&recorder.finish().unwrap());
    let body = [
        &[0xB1, 200, 1],
        &blocks[0].payload[..17],
        &blocks[1].payload,
    ]
    .concat();
    let bare = to_bare(&busy_replay(&pads(200))[..], Limits::default()).unwrap();
    assert_eq!(bare, [&body[..], &crc(&body).to_le_bytes()].concat());
}

#[test]
fn an_unknown_block_is_skipped_or_too_new_as_its_kind_says() {
    let with_block = |kind| {
        let mut blocks = split(&busy_replay(&pads(60)));
        blocks.insert(3, block(kind, 0, b"from the future"));
        join(&blocks)
    };
    assert_eq!(play::<Level, Pad>(&with_block(0xF0)).unwrap(), pads(60));
    let mut repaired = Vec::new();
    repair(&with_block(0xF0)[..], &mut repaired, Limits::default()).unwrap();
    assert!(
        split(&repaired)
            .iter()
            .any(|block| block.payload == b"from the future")
    );

    let replay = with_block(0x70);
    let (played, error) = play_prefix(&replay);
    assert_eq!(
        (played, error.as_ref().unwrap().kind()),
        (pads(20), ErrorKind::TooNew)
    );
    assert_eq!(
        inspect(&replay[..], Limits::default()).unwrap().problem,
        error
    );
    assert_eq!(
        repair(&replay[..], Vec::new(), Limits::default()).err(),
        error
    );
    assert_eq!(
        Player::<_, Level, Pad>::new(Cursor::new(replay))
            .unwrap()
            .seek(55)
            .err(),
        error
    );
}

#[test]
fn a_newer_format_and_other_files_are_told_apart() {
    let kind = |bytes: &[u8]| play::<Level, Pad>(bytes).unwrap_err().kind();
    assert_eq!(kind(b"\x89BPR\x02 anything"), ErrorKind::TooNew);
    assert_eq!(
        kind(&[&b"\xB3new"[..], &crc(b"\xB3new").to_le_bytes()].concat()),
        ErrorKind::TooNew
    );
    for other in [
        &b""[..],
        b"up,down\n0,1\n",
        b"\x89PNG\r\n\x1a\n",
        b"\0\0\0\0\0\0\0\0",
    ] {
        assert_eq!(kind(other), ErrorKind::NotAReplay);
    }
}

#[test]
fn any_bytes_under_a_valid_checksum_give_frames_or_an_error() {
    let (mut rng, sound) = (fastrand::Rng::with_seed(2), split(&busy_replay(&pads(60))));
    let mut refused = 0;
    for _ in 0..3000 {
        let mut blocks = sound.clone();
        let block = &mut blocks[rng.usize(..sound.len())];
        match rng.u8(..4) {
            0 => block.kind = rng.u8(..6) | rng.u8(..2) << 7,
            1 => block.ticks = rng.u64(..300),
            2 => block.payload = (0..rng.u8(..40)).map(|_| rng.u8(..)).collect(),
            _ => {
                let at = rng.usize(..block.payload.len());
                block.payload[at] = rng.u8(..);
            }
        }
        let replay = join(&blocks);
        let repaired = repair(&replay[..], Vec::new(), Limits::default());
        if let Ok(frames) = play::<Level, Pad>(&replay) {
            assert_eq!(repaired.unwrap().ticks, frames.len() as u64);
        } else {
            refused += 1;
        }
    }
    assert!((500..2500).contains(&refused), "{refused}");
}
