//! State hashes.

use replay_format::{Error, ErrorKind, Player, Recorder, TickRate};

use crate::samples::{Level, Pad, busy_replay, pads, step};

/// Plays with a game whose step for the frame of `faulty_tick` is wrong. Returns the ticks compared.
fn verify(replay: &[u8], faulty_tick: u64) -> Result<Vec<u64>, Error> {
    let mut player = Player::<_, Level, Pad>::new(replay)?;
    let (mut state, mut compared) = (0, Vec::new());
    loop {
        let tick = player.tick();
        player.verify(|| {
            compared.push(tick);
            state
        })?;
        let Some(pad) = player.next() else {
            return Ok(compared);
        };
        state = step(state, pad?) + u64::from(tick == faulty_tick);
    }
}

#[test]
fn every_hash_is_compared_once_at_its_own_tick() {
    let compared = verify(&busy_replay(&pads(300)), u64::MAX).unwrap();
    assert_eq!(compared, Vec::from_iter((0..=300).step_by(15)));
}

#[test]
fn a_fault_is_reported_between_the_two_hashes_around_it() {
    let replay = busy_replay(&pads(300));
    for faulty_tick in 0..300 {
        let last_good = faulty_tick / 15 * 15;
        let expected = ErrorKind::Desync {
            last_good: Some(last_good),
            first_bad: last_good + 15,
        };
        assert_eq!(verify(&replay, faulty_tick).unwrap_err().kind(), expected);
    }
}

#[test]
fn a_fault_at_the_start_has_no_last_good_tick_and_playback_can_go_on() {
    let replay = busy_replay(&pads(30));
    let mut player = Player::<_, Level, Pad>::new(&replay[..]).unwrap();
    let error = player.verify(|| 1).unwrap_err();
    assert_eq!(
        error.kind(),
        ErrorKind::Desync {
            last_good: None,
            first_bad: 0
        }
    );
    assert_eq!(player.count(), 30);
}

#[test]
fn a_tick_takes_one_hash_even_across_a_flush() {
    let mut recorder = Recorder::<_, Pad>::new(Vec::new(), &(), TickRate::HZ_60).unwrap();
    recorder.checkpoint(5).unwrap();
    recorder.flush().unwrap();
    recorder.checkpoint(5).unwrap();
    assert_eq!(
        recorder.checkpoint(6).unwrap_err().kind(),
        ErrorKind::InvalidInput
    );
    let replay = recorder.finish().unwrap();
    assert_eq!(
        Player::<_, (), Pad>::new(&replay[..]).unwrap().verify(|| 5),
        Ok(true)
    );
}
