//! Every kind of field in a frame.

use std::collections::BTreeMap;

use codec_core::BitPack;
use fastrand::Rng;
use replay_format::{
    ErrorKind, KeyState, Limits, Recorder, SixKeyStates, SixKeys, TickRate, table, to_bare,
};

use crate::samples::{Level, Pad, level, play, record};

#[derive(BitPack, Clone, Debug, PartialEq)]
enum Order {
    Wait,
    Move(#[range(-3..=3)] i8),
    Cast { spell: Option<bool> },
}

#[derive(BitPack, Clone, Debug, PartialEq)]
struct Commander {
    #[quantize(-1.0..1.0)]
    aim: Option<f32>,
    #[bitpack(max_len = 2)]
    orders: Vec<Order>,
}

#[derive(BitPack, Clone, Debug, PartialEq)]
struct Everything {
    players: [Commander; 2],
    raw: f64,
    wide: i128,
    flags: [bool; 70],
    #[bitpack(max_len = 3)]
    chat: String,
    #[bits(3)]
    #[bitpack(max_len = 3, unordered)]
    selected: Vec<u8>,
    #[bitpack(max_len = 2)]
    touches: BTreeMap<u8, u16>,
    level: Option<Level>,
}

fn commander(rng: &mut Rng) -> Commander {
    let order = |rng: &mut Rng| match rng.u8(..3) {
        0 => Order::Wait,
        1 => Order::Move(rng.i8(-3..=3)),
        _ => Order::Cast {
            spell: rng.bool().then(|| rng.bool()),
        },
    };
    Commander {
        aim: rng.bool().then(|| rng.f32() * 2.0 - 1.0),
        orders: (0..rng.u8(..3)).map(|_| order(rng)).collect(),
    }
}

#[test]
fn playback_gives_what_record_returned_which_is_what_bytes_would_keep() {
    let mut rng = Rng::with_seed(4);
    let mut recorder = Recorder::new(Vec::new(), &(), TickRate::HZ_60).unwrap();
    let (mut returned, mut altered) = (Vec::new(), 0);
    for _ in 0..300 {
        let frame = Everything {
            players: [commander(&mut rng), commander(&mut rng)],
            raw: rng.f64(),
            wide: rng.i128(..) >> rng.u8(..128),
            flags: std::array::from_fn(|_| rng.u8(..9) == 0),
            chat: ["", "gg", "é"][rng.usize(..3)].into(),
            selected: (0..rng.u8(..4)).map(|_| rng.u8(..8)).collect(),
            touches: (0..rng.u8(..3))
                .map(|_| (rng.u8(..), rng.u16(..)))
                .collect(),
            level: rng.bool().then(level),
        };
        let played = recorder.record(&frame).unwrap();
        assert_eq!(
            played,
            Everything::from_bytes(&frame.to_bytes().unwrap()).unwrap()
        );
        altered += usize::from(played != frame);
        returned.push(played);
    }
    assert!(altered > 200);
    let replay = recorder.finish().unwrap();
    assert_eq!(play::<(), Everything>(&replay).unwrap(), returned);
    assert_eq!(
        play::<(), Everything>(&to_bare(&replay[..], Limits::default()).unwrap()).unwrap(),
        returned
    );
}

#[test]
fn tools_see_a_column_for_every_place_in_the_frame() {
    let frame = Commander {
        aim: Some(-1.0),
        orders: vec![Order::Move(-2)],
    };
    let replay = record(&level(), &[frame]);
    let mut reader = table::Reader::new(&replay[..], Limits::default()).unwrap();
    let columns: Vec<_> = reader
        .columns()
        .iter()
        .map(|column| format!("{} {:?}", column.name(), column.range()))
        .collect();
    assert_eq!(
        columns,
        [
            "aim? 0..=1",
            "aim -63..=63",
            "orders.(length) 0..=2",
            "orders[0] 0..=2",
            "orders[0].Move -3..=3",
            "orders[0].Cast.spell? 0..=1",
            "orders[0].Cast.spell 0..=1",
            "orders[1] 0..=2",
            "orders[1].Move -3..=3",
            "orders[1].Cast.spell? 0..=1",
            "orders[1].Cast.spell 0..=1",
        ]
    );
    assert_eq!(
        reader.read_row().unwrap().unwrap(),
        [1, -63, 1, 1, -2, 0, 0, 0, 0, 0, 0]
    );
}

#[test]
fn a_frame_that_does_not_fit_is_refused_with_its_tick_and_recording_goes_on() {
    let mut recorder = Recorder::new(Vec::new(), &(), TickRate::HZ_60).unwrap();
    recorder.record(&Pad::default()).unwrap();
    let error = recorder
        .record(&Pad {
            steer: 8,
            ..Pad::default()
        })
        .unwrap_err();
    assert_eq!(
        error.kind(),
        ErrorKind::Codec(codec_core::ErrorKind::OutOfRange)
    );
    assert!(
        error
            .to_string()
            .starts_with("tick 1: steer: 8 is outside -7..=7"),
        "{error}"
    );
    recorder.record(&Pad::default()).unwrap();
    assert_eq!(
        play::<(), Pad>(&recorder.finish().unwrap()).unwrap(),
        [Pad::default(); 2]
    );
}

#[test]
fn no_ticks_and_no_columns_are_replays_too() {
    assert_eq!(play::<(), Pad>(&record::<(), Pad>(&(), &[])).unwrap(), []);
    assert_eq!(
        play::<(), ()>(&record(&(), &[(); 1000])).unwrap().len(),
        1000
    );
}

#[test]
fn each_key_has_its_own_state() {
    let mut states = SixKeyStates::default();
    for keys in [0b00_0111_u8, 0b00_0111, 0b10_0101] {
        states.update(SixKeys::from(std::array::from_fn(|key| {
            keys >> key & 1 == 1
        })));
    }
    let SixKeyStates {
        up,
        down,
        left,
        right,
        a,
        b,
    } = states;
    let [held, rest] = [KeyState::Held(3), KeyState::AtRest];
    assert_eq!(
        [up, down, left, right, a, b],
        [
            held,
            KeyState::JustReleased,
            held,
            rest,
            rest,
            KeyState::JustPressed
        ]
    );
}

#[test]
fn varints_and_wrapped_floats_play_back() {
    #[derive(BitPack, Debug, PartialEq)]
    struct Turn(
        #[bitpack(varint)] i128,
        #[quantize(0.0..360.0, step = 1.0)]
        #[bitpack(wrap)]
        f32,
    );

    let turns = |yaw: fn(i16) -> i16| {
        let turn = |at: i16| {
            Turn(
                i128::from(at.signum()) << (at.abs() % 128).min(126),
                yaw(at).into(),
            )
        };
        Vec::from_iter((-400..400).map(turn))
    };
    for replay in crate::versions::both_forms(&(), &turns(|at| at)) {
        let player = replay_format::Player::<_, (), Turn>::new(&replay[..]).unwrap();
        let played = Vec::from_iter(player.map(Result::unwrap));
        assert_eq!(played, turns(|at| at.rem_euclid(360)));
    }
}
