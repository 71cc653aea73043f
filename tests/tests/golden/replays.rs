//! Replays.

use std::io::Cursor;

use codec_core::{BitPack, CodeFormat};
use replay_format::{
    Column, ErrorKind, Limits, Player, Recorder, SixKeys, TickRate, from_code, inspect, keypress,
    table, to_bare, to_code,
};
use test_support::golden::unchanged;

use crate::types::{Member, Save, unusual, usual};

#[derive(BitPack, Clone, Debug, PartialEq)]
#[bitpack(version = 1)]
struct Input {
    keys: SixKeys,
    #[range(-80..=80)]
    stick: [i8; 2],
    cursor: u64,
    summon: Option<Member>,
}

/// Numbers that look random, from no crate that could change them.
fn noise(tick: u64) -> u64 {
    let mixed = (tick + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 20
}

/// Held keys, rhythms, pauses, ramps and jumps, so that every part of the model has its say.
fn input(tick: u64) -> Input {
    let moving = tick.min(400) + tick.saturating_sub(700);
    let key = |key: usize| {
        noise(moving / [23, 31, 9, 57, 4, 2][key] % [99, 99, 5, 99, 7, 2][key] + key as u64)
            .is_multiple_of(3)
    };
    let ramp = ((moving * 3 % 400) as i64 - 200).abs() - 100;
    Input {
        keys: std::array::from_fn(key).into(),
        stick: [
            ramp.clamp(-80, 80) as i8,
            [0, 0, 80, -33][noise(moving / 11) as usize % 4],
        ],
        cursor: if moving % 97 == 5 {
            u64::MAX - noise(moving)
        } else {
            moving / 4 * 1000 + noise(moving / 4) % 9
        },
        summon: (moving % 150 > 140).then(|| unusual().party[moving as usize / 150 % 3].clone()),
    }
}

const TICKS: u64 = 1200;

fn frames(replay: &[u8]) -> Vec<Input> {
    let player = Player::<_, Save, Input>::new(replay).unwrap();
    assert_eq!(
        (player.header(), player.rate().to_string()),
        (&usual(), "60000/1001".into())
    );
    player.map(Result::unwrap).collect()
}

#[test]
fn a_replay_keeps_its_frames_hashes_and_snapshots_in_every_form() {
    let mut recorder =
        Recorder::new(Vec::new(), &usual(), TickRate::new(60_000, 1001).unwrap()).unwrap();
    recorder.set_flush_interval(Some(300));
    for tick in 0..TICKS {
        if tick % 250 == 0 {
            recorder.checkpoint(noise(tick)).unwrap();
        }
        if tick == 1000 {
            recorder.snapshot(b"the state").unwrap();
        }
        recorder.record(&input(tick)).unwrap();
    }
    let replay = unchanged("1/game.replay", recorder.finish().unwrap());
    let bare = unchanged(
        "1/game-bare.replay",
        to_bare(&replay[..], Limits::default()).unwrap(),
    );
    let code = unchanged(
        "1/game.code",
        to_code(&replay[..], CodeFormat::default(), Limits::default()).unwrap(),
    );
    let from_code = from_code(str::from_utf8(&code).unwrap(), CodeFormat::default()).unwrap();
    for form in [&replay, &bare, &from_code] {
        assert_eq!(frames(form), Vec::from_iter((0..TICKS).map(input)));
    }

    let mut player = Player::<_, Save, Input>::new(Cursor::new(replay)).unwrap();
    assert_eq!(player.seek(1100).unwrap().snapshot.unwrap(), b"the state");
    assert_eq!(player.verify(|| noise(1000)), Ok(true));
    assert_eq!(player.next(), Some(Ok(input(1000))));
}

/// The replay as a file, as a bare replay and as the bytes of a code.
fn golden_forms(name: &str, today: Vec<u8>) -> [Vec<u8>; 3] {
    let (format, limits) = (CodeFormat::default(), Limits::default());
    let replay = unchanged(&format!("2/{name}.replay"), today);
    let bare = to_bare(&replay[..], limits).unwrap();
    let code = to_code(&replay[..], format, limits).unwrap();
    let code = unchanged(&format!("2/{name}.code"), code);
    [
        replay,
        unchanged(&format!("2/{name}-bare.replay"), bare),
        from_code(str::from_utf8(&code).unwrap(), format).unwrap(),
    ]
}

#[test]
fn a_summary_is_kept_in_every_form() {
    let rate = TickRate::new(60_000, 1001).unwrap();
    let mut recorder = Recorder::new(Vec::new(), &usual(), rate).unwrap();
    (0..200).for_each(|tick| _ = recorder.record(&input(tick)).unwrap());
    for form in golden_forms("scored", recorder.finish_with(&unusual()).unwrap()) {
        let info = inspect(&form[..], Limits::default()).unwrap();
        assert_eq!(info.summary_as(), Ok(Some(unusual())));
        assert_eq!(frames(&form), Vec::from_iter((0..200).map(input)));
    }
}

#[test]
fn a_clip_keeps_its_state_and_its_tick_numbers_in_every_form() {
    let mut recorder = Recorder::new(Vec::new(), &usual(), TickRate::HZ_60).unwrap();
    recorder.start_from(700, b"the start").unwrap();
    for tick in 700..1000 {
        if tick == 900 {
            recorder.snapshot(b"the state").unwrap();
        }
        recorder.record(&input(tick)).unwrap();
    }
    recorder.checkpoint(noise(1000)).unwrap();
    let forms = golden_forms("clip", recorder.finish_with(&-5_i16).unwrap());
    for form in &forms {
        let mut player = Player::<_, Save, Input>::new(&form[..]).unwrap();
        let start = player.start().unwrap();
        assert_eq!(
            (start.tick, start.snapshot),
            (700, Some(b"the start".to_vec()))
        );
        assert!(player.by_ref().eq((700..1000).map(input).map(Ok)));
        assert_eq!(player.summary_as(), Ok(Some(-5_i16)));
    }

    let mut player = Player::<_, Save, Input>::new(Cursor::new(&forms[0])).unwrap();
    assert_eq!(player.seek(950).unwrap().snapshot.unwrap(), b"the state");
    assert_eq!(player.by_ref().count(), 100);
    assert_eq!(player.verify(|| noise(1000)), Ok(true));
}

#[test]
fn a_crashed_six_key_replay_opens_as_a_table() {
    let mut today = Vec::new();
    let mut recorder = Recorder::new(&mut today, &(), TickRate::HZ_60).unwrap();
    (0..TICKS).for_each(|tick| _ = recorder.record(&input(tick).keys).unwrap());
    drop(recorder);
    let replay = unchanged("1/six-keys-unfinished.replay", today);

    let mut reader = table::Reader::new(&replay[..], Limits::default()).unwrap();
    let names: Vec<&str> = reader
        .columns()
        .iter()
        .map(|column| column.name())
        .collect();
    assert_eq!(names, ["up", "down", "left", "right", "a", "b"]);
    for tick in 0..TICKS {
        let keys = <[bool; 6]>::from(input(tick).keys).map(i128::from);
        assert_eq!(reader.read_row().unwrap(), Some(&keys[..]));
    }
    assert_eq!(reader.read_row().unwrap_err().kind(), ErrorKind::Unfinished);
}

#[test]
fn a_table_keeps_its_names_ranges_and_rows() {
    let columns = [
        ("fire", 0..=1),
        ("Größe (px)", -3..=900),
        ("as_wide", -3..=900),
        ("turn", -32768..=32767),
        ("constant", 7..=7),
    ];
    let columns = columns.map(|(name, range)| Column::new(name, range).unwrap());
    let row = |tick| {
        let Input {
            keys,
            stick,
            cursor,
            ..
        } = input(tick);
        let size = i128::from(cursor / 1000 % 904) - 3;
        [
            keys.a.into(),
            size,
            897 - size,
            i128::from(stick[0]) * 400,
            7,
        ]
    };
    let rate = TickRate::new(1000, 7).unwrap();
    let mut writer =
        table::Writer::new(Vec::new(), columns.to_vec(), rate, Limits::default()).unwrap();
    (0..TICKS).for_each(|tick| writer.write_row(&row(tick)).unwrap());
    let replay = unchanged("1/table.replay", writer.finish().unwrap());

    let mut reader = table::Reader::new(&replay[..], Limits::default()).unwrap();
    assert_eq!((reader.columns(), reader.rate()), (&columns[..], rate));
    for tick in 0..TICKS {
        assert_eq!(reader.read_row().unwrap(), Some(&row(tick)[..]));
    }
    assert_eq!(reader.read_row().unwrap(), None);
}

#[test]
fn keypress_texts_keep_their_keys() {
    // It ends on a key, as keypress text has no idle ticks after the last.
    let frames = (0..100).map(|tick| input(tick).keys);
    let frames = Vec::from_iter(frames.chain([[true; 6].into()]));
    for (name, format) in [
        ("1/six-keys.keypress", keypress::Format::TEXT),
        ("1/six-keys.keypress-csv", keypress::Format::CSV),
    ] {
        let mut writer = keypress::Writer::new(Vec::new(), format);
        frames.iter().for_each(|&keys| writer.write(keys).unwrap());
        let text = unchanged(name, writer.finish().unwrap());
        let reader = keypress::Reader::new(&text[..], format, Limits::default());
        assert_eq!(reader.collect::<Result<Vec<_>, _>>().unwrap(), frames);
    }
}
