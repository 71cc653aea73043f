//! Bare replays and share codes.

use codec_core::{Alphabet, CodeFormat, ErrorKind as CodecKind};
use replay_format::{
    ErrorKind, Limit, Limits, Recorder, SixKeys, TickRate, from_code, inspect, table, to_bare,
    to_code,
};

use crate::samples::{Level, Pad, busy_replay, level, pads, play, record};

#[test]
fn a_bare_replay_takes_at_most_16_bytes_besides_its_header_and_inputs() {
    let header_bytes = codec_core::BitPack::to_bytes(&level()).unwrap().len() as u64;
    for (replay, header_bytes) in [
        (record(&level(), &pads(20_000)), header_bytes),
        (record(&7_u64, &pads(20_000)), 8),
        (record(&(), &[SixKeys::default()]), 0),
    ] {
        let info = inspect(
            &to_bare(&replay[..], Limits::default()).unwrap()[..],
            Limits::default(),
        )
        .unwrap();
        assert!(
            info.file_bytes - info.input_bytes <= 16 + header_bytes,
            "{info:?}"
        );
        assert_eq!((info.columns, info.problem), (None, None));
    }
}

#[test]
fn tools_say_why_they_cannot_read_a_bare_replay() {
    let bare = to_bare(&busy_replay(&pads(9))[..], Limits::default()).unwrap();
    assert_eq!(to_bare(&bare[..], Limits::default()).as_ref(), Ok(&bare));
    let error = table::Reader::new(&bare[..], Limits::default()).unwrap_err();
    assert!(
        error.to_string().starts_with("the replay is bare"),
        "{error}"
    );
}

#[test]
fn a_code_is_the_bare_form_in_chunks_of_any_length_and_alphabet() {
    let alphabets = [
        (Alphabet::BASE36, 9, 14),
        (Alphabet::BASE62, 14, 19),
        (Alphabet::CROCKFORD, 5, 8),
        (Alphabet::custom("ab").unwrap(), 1, 8),
    ];
    for ticks in (0..200).step_by(3) {
        let replay = busy_replay(&pads(ticks));
        let bare = to_bare(&replay[..], Limits::default()).unwrap();
        for (alphabet, chunk, digits) in alphabets {
            let (format, characters) = (CodeFormat::new(alphabet), alphabet.to_string());
            let code = to_code(&replay[..], format, Limits::default()).unwrap();
            let value = |number, digit| {
                number * characters.len() as u128 + characters.find(digit).unwrap() as u128
            };
            for (text, bytes) in code.as_bytes().chunks(digits).zip(bare.chunks(chunk)) {
                let number = text.iter().map(|&digit| char::from(digit)).fold(0, value);
                assert_eq!(number.to_be_bytes()[16 - bytes.len()..], *bytes);
            }
            assert_eq!(from_code(&code, format).as_ref(), Ok(&bare));
        }
    }
}

#[test]
fn a_code_is_pasted_as_forgivingly_as_any_other() {
    let format = CodeFormat::default().with_groups(5);
    let code = to_code(&busy_replay(&pads(100))[..], format, Limits::default()).unwrap();
    assert_eq!(code.find('-'), Some(5));
    let bare = from_code(&format!("`{}`\n", code.to_lowercase()), format).unwrap();
    assert_eq!(play::<Level, Pad>(&bare).unwrap(), pads(100));
    assert_eq!(
        from_code(" ", format).unwrap_err().kind(),
        ErrorKind::Codec(CodecKind::EmptyCode)
    );
}

#[test]
fn every_wrong_lost_or_added_character_is_mistyped() {
    let format = CodeFormat::default();
    let code = to_code(&busy_replay(&pads(60))[..], format, Limits::default()).unwrap();
    for at in 0..code.len() {
        let (front, back) = code.split_at(at);
        let wrong = ('0'..='9')
            .chain('A'..='Z')
            .map(|c| format!("{front}{c}{}", &back[1..]));
        let others = [
            format!("{front}{}", &back[1..]),
            format!("{front}0{back}"),
            format!("{front}{}", &back[..1]),
        ];
        for damaged in wrong.chain(others).filter(|damaged| *damaged != code) {
            assert_eq!(
                from_code(&damaged, format).unwrap_err().kind(),
                ErrorKind::Codec(CodecKind::Mistyped)
            );
        }
    }
}

#[test]
fn a_replay_too_long_for_a_code_says_so() {
    let error = to_code(
        &busy_replay(&pads(500))[..],
        CodeFormat::default().with_limit(50),
        Limits::default(),
    )
    .unwrap_err();
    assert_eq!(
        error.kind(),
        ErrorKind::Codec(CodecKind::CodeTooLong { limit: 50 })
    );
}

#[test]
fn a_code_is_made_under_the_limits_that_are_given() {
    let mut limits = Limits::default();
    limits.ticks = 59;
    let error = to_code(&busy_replay(&pads(60))[..], CodeFormat::default(), limits).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LimitExceeded(Limit::Ticks));
}

/// A replay of `frames` whose blocks end every `interval` ticks, and at a snapshot after `snapshot`.
fn in_blocks(frames: &[Pad], interval: Option<u64>, snapshot: usize) -> Vec<u8> {
    let mut recorder = Recorder::new(Vec::new(), &(), TickRate::new(60, 1).unwrap()).unwrap();
    recorder.set_flush_interval(interval);
    for (tick, frame) in frames.iter().enumerate() {
        if tick == snapshot {
            recorder.snapshot(b"state").unwrap();
        }
        recorder.record(frame).unwrap();
    }
    recorder.finish().unwrap()
}

#[test]
fn the_bare_form_does_not_depend_on_the_blocks() {
    let frames = pads(300);
    let bare = |replay: Vec<u8>| to_bare(&replay[..], Limits::default()).unwrap();
    let single = bare(in_blocks(&frames, None, usize::MAX));
    for (interval, snapshot) in [
        (Some(1), usize::MAX),
        (Some(100), 200),
        (None, 100),
        (None, 0),
    ] {
        assert_eq!(bare(in_blocks(&frames, interval, snapshot)), single);
    }
}

#[test]
fn a_replay_that_is_too_long_for_a_code_is_refused_before_its_end_is_read() {
    let format = CodeFormat::default().with_limit(200);
    for interval in [Some(10), Some(2000)] {
        let replay = in_blocks(&pads(5000), interval, usize::MAX);
        let error = to_code(&replay[..replay.len() / 2], format, Limits::default()).unwrap_err();
        assert_eq!(
            error.kind(),
            ErrorKind::Codec(CodecKind::CodeTooLong { limit: 200 })
        );
    }
}
