//! Seeking.

use std::io::{Cursor, Seek, SeekFrom};

use replay_format::{ErrorKind, Limits, Player, to_bare};
use test_support::forged::{join_raw, split};

use crate::samples::{Level, Pad, busy_replay, pads, step};

fn player(replay: &[u8]) -> Player<Cursor<&[u8]>, Level, Pad> {
    Player::new(Cursor::new(replay)).unwrap()
}

#[test]
fn seeking_to_any_tick_in_any_order_gives_the_snapshot_and_the_inputs_from_it() {
    let all = pads(200);
    let replay = busy_replay(&all);
    let mut targets: Vec<usize> = (0..=200).collect();
    fastrand::Rng::with_seed(3).shuffle(&mut targets);
    let mut kept = player(&replay);
    for target in targets {
        for player in [&mut kept, &mut player(&replay)] {
            let (resume, from) = (player.seek(target as u64).unwrap(), target / 50 * 50);
            let mut state = all[..from].iter().copied().fold(0, step);
            assert_eq!([resume.tick, player.tick()], [from as u64; 2]);
            assert_eq!(
                resume.snapshot,
                (from > 0).then(|| state.to_le_bytes().to_vec())
            );
            // Stopping anywhere must not disturb the next seek.
            for (tick, expected) in all.iter().enumerate().take(target + 33).skip(from) {
                assert_eq!(player.verify(|| state), Ok(tick % 15 == 0));
                assert_eq!(player.next(), Some(Ok(*expected)));
                state = step(state, *expected);
            }
        }
    }
}

#[test]
fn nothing_before_the_snapshot_is_decoded() {
    let mut blocks = split(&busy_replay(&pads(200)));
    for block in blocks.iter_mut().filter(|block| block.kind == 2).take(3) {
        block.raw[4] ^= 0xFF;
    }
    let replay = join_raw(&blocks);
    let mut player = player(&replay);
    assert_eq!(
        player.next().unwrap().unwrap_err().kind(),
        ErrorKind::Damaged
    );
    assert_eq!(player.seek(60).unwrap().tick, 50);
    assert_eq!(
        player.collect::<Result<Vec<_>, _>>().unwrap(),
        pads(200)[50..]
    );
}

#[test]
fn a_block_that_is_missing_before_the_snapshot_cannot_shift_the_ticks() {
    let mut blocks = split(&busy_replay(&pads(200)));
    assert_eq!(blocks.remove(2).ticks, 20);
    assert_eq!(
        player(&join_raw(&blocks)).seek(100).unwrap_err().kind(),
        ErrorKind::Damaged
    );
}

#[test]
fn a_seek_that_fails_leaves_the_player_where_it_was() {
    let replay = busy_replay(&pads(190));
    for (len, target, kind, sound) in [
        (replay.len(), 191, ErrorKind::InvalidInput, 190),
        (replay.len(), u64::MAX, ErrorKind::InvalidInput, 190),
        (replay.len() - 9, 191, ErrorKind::Unfinished, 170),
    ] {
        let mut player = player(&replay[..len]);
        assert_eq!(player.by_ref().take(7).count(), 7);
        assert_eq!(player.seek(target).unwrap_err().kind(), kind);
        assert_eq!(
            player.by_ref().map_while(Result::ok).collect::<Vec<_>>(),
            pads(sound)[7..]
        );
        assert_eq!(player.seek(sound as u64).unwrap().tick, 150);
    }
}

#[test]
fn a_replay_can_start_in_the_middle_of_a_file() {
    let mut file = Cursor::new([b"other data".to_vec(), busy_replay(&pads(120))].concat());
    file.seek(SeekFrom::Start(10)).unwrap();
    let mut player = Player::<_, Level, Pad>::new(file).unwrap();
    assert_eq!(player.seek(110).unwrap().tick, 100);
    assert_eq!(player.seek(3).unwrap().tick, 0);
    assert_eq!(player.collect::<Result<Vec<_>, _>>().unwrap(), pads(120));
}

#[test]
fn a_bare_replay_seeks_to_its_start() {
    let bare = to_bare(&busy_replay(&pads(120))[..], Limits::default()).unwrap();
    let mut player = player(&bare);
    assert_eq!(player.by_ref().count(), 120);
    assert_eq!(
        player.seek(121).unwrap_err().kind(),
        ErrorKind::InvalidInput
    );
    assert_eq!(player.seek(120).unwrap().snapshot, None);
    assert_eq!(player.collect::<Result<Vec<_>, _>>().unwrap(), pads(120));
}
