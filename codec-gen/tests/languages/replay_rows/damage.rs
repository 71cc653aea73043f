//! A cut, altered or forged replay gives the rows and the kind of error that Rust gives.

use std::io::Cursor;
use std::ops::Range;

use fastrand::Rng;
use replay_format::{Limits, Player, to_bare};

use crate::replay_rows::pad::{Pad, shown, small_replay};
use crate::replay_rows::script::Script;

fn examine_and_seek(script: &mut Script, replay: &[u8]) {
    script.examine(replay);
    if let Ok(mut player) = Player::<_, (), Pad>::with_limits(Cursor::new(replay), script.limits) {
        script.expect(format!("open {}", Pad::columns()), "ok");
        for tick in [0, 360, 320] {
            script.like(format!("seek {tick}"), player.seek(tick).map(shown));
        }
        script.like("range", player.tick_range().map(|it| format!("{it:?}")));
    }
}

#[test]
#[ignore = "needs Node, Mono and .NET"]
fn a_cut_or_a_flip_at_any_byte() {
    let (mut script, mut rng) = (Script::default(), Rng::with_seed(4));
    let replay = small_replay(&mut script);
    for form in [to_bare(&replay[..], script.limits).unwrap(), replay] {
        examine_and_seek(&mut script, &[&form[..], &[0]].concat());
        for at in 0..form.len() {
            examine_and_seek(&mut script, &form[..at]);
            let mut flipped = form.clone();
            flipped[at] ^= 1 << rng.u8(..8);
            examine_and_seek(&mut script, &flipped);
        }
    }
    script.assert_reaches(&["NotAReplay", "TooNew", "Unfinished", "Damaged"]);
    script.check();
}

#[derive(Clone)]
struct Block {
    kind: u8,
    ticks: u64,
    payload: Vec<u8>,
}

/// The blocks of a replay whose numbers each take one byte.
fn blocks(replay: &[u8]) -> Vec<Block> {
    let (mut rest, mut blocks) = (&replay[5..], Vec::new());
    while let &[kind, ticks @ ..128, len @ ..128, _check, ref after @ ..] = rest {
        let (ticks, payload) = (ticks.into(), after[..len.into()].to_vec());
        rest = &after[payload.len() + 4..];
        blocks.push(Block {
            kind,
            ticks,
            payload,
        });
    }
    assert!(rest.is_empty());
    blocks
}

pub fn heading(kind: u8, ticks: u64, len: u64) -> Vec<u8> {
    let mut bytes = vec![kind];
    for mut number in [ticks, len] {
        while number > 127 {
            bytes.push(number as u8 | 128);
            number >>= 7;
        }
        bytes.push(number as u8);
    }
    bytes.push(crc32fast::hash(&bytes) as u8);
    bytes
}

/// A file of these blocks in which every check holds.
fn sealed(blocks: &[Block]) -> Vec<u8> {
    let (mut replay, mut checksum, mut tick) = (b"\x89BPR\x01".to_vec(), 0_u32, 0_u64);
    for block in blocks {
        let mut bytes = heading(block.kind, block.ticks, block.payload.len() as u64);
        bytes.extend(&block.payload);
        let covered = [&checksum.to_le_bytes()[..], &tick.to_le_bytes(), &bytes].concat();
        (checksum, tick) = (crc32fast::hash(&covered), tick.wrapping_add(block.ticks));
        replay.extend(bytes.into_iter().chain(checksum.to_le_bytes()));
    }
    replay
}

fn garble(bytes: &mut Vec<u8>, places: Range<usize>, rng: &mut Rng) {
    let at = rng.usize(places).min(bytes.len());
    match rng.u8(..6) {
        0 => bytes.truncate(at),
        1 => drop(bytes.splice(at..at, vec![0xFF; rng.usize(1..20)])),
        2 => bytes.insert(at, [0, 0x80, rng.u8(..)][rng.usize(..3)]),
        _ => (bytes.get_mut(at).into_iter()).for_each(|byte| *byte ^= 1 << rng.u8(..8)),
    }
}

#[test]
#[ignore = "needs Node, Mono and .NET"]
fn forgeries_whose_checksums_hold() {
    let (mut script, mut rng) = (Script::default(), Rng::with_seed(5));
    let replay = small_replay(&mut script);
    let (sound, bare) = (
        blocks(&replay),
        to_bare(&replay[..], script.limits).unwrap(),
    );
    assert_eq!(sealed(&sound), replay);
    let mut limits = Limits::default();
    limits.ticks = 100_000;
    script.set_limits(limits);
    for _ in 0..500 {
        let mut forged = sound.clone();
        let at = rng.usize(..forged.len());
        match rng.u8(..9) {
            0 => forged[at].kind = [0, 1, 2, 3, 4, 5, 6, 0x80, 0x81, 0x82][rng.usize(..10)],
            1 => forged[at].ticks = [1, 900, 90_000, 1 << 63, u64::MAX][rng.usize(..5)],
            2 => forged.insert(at, sound[rng.usize(..sound.len())].clone()),
            3 => drop(forged.remove(at)),
            4..7 => garble(&mut forged[0].payload, 0..30, &mut rng),
            _ => garble(&mut forged[at].payload, 0..12, &mut rng),
        }
        script.examine(&sealed(&forged));

        let mut forged = bare[..bare.len() - 4].to_vec();
        garble(&mut forged, 0..24, &mut rng);
        forged.extend(crc32fast::hash(&forged).to_le_bytes());
        script.examine(&forged);
    }

    // A few bytes claim endless input, which even `inspect` notices.
    let endless = Block {
        kind: 3,
        ticks: 90_000,
        payload: vec![0x9A, 0x3C, 0x71, 0xE5],
    };
    let endless = sealed(&[sound[0].clone(), endless]);
    let problem = replay_format::inspect(&endless[..], limits)
        .unwrap()
        .problem;
    assert!(problem.is_some());
    script.examine(&endless);
    script.assert_reaches(&["TooNew", "Damaged", "(Ticks)", "(Columns)"]);
    script.check();
}
