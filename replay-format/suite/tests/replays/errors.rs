//! An error keeps its place, its problem and its advice apart.

use codec_core::BitPack;
use replay_format::keypress::{Format, Reader};
use replay_format::{Error, Limits, Recorder, TickRate};

#[derive(BitPack, Debug)]
struct Held {
    #[range(0..=6)]
    #[bitpack(name = "keys; held")]
    keys: u8,
}

fn parts(error: &Error) -> [&str; 3] {
    [error.place(), error.problem(), error.advice()]
}

#[test]
fn a_field_whose_name_holds_a_semicolon_is_reported_whole() {
    let problem = "7 is outside 0..=6";
    let advice = "keep the value in range, widen the field or mark it `clamp`";
    let mut recorder = Recorder::new(Vec::new(), &(), TickRate::HZ_60).unwrap();
    let error = recorder.record(&Held { keys: 7 }).unwrap_err();
    assert_eq!(parts(&error), ["tick 0: keys; held", problem, advice]);
    assert_eq!(
        error.to_string(),
        format!("tick 0: keys; held: {problem}; {advice}")
    );
    assert_eq!(
        error.with_advice("").to_string(),
        "tick 0: keys; held: 7 is outside 0..=6"
    );

    let error = recorder.finish_with(&Held { keys: 7 }).unwrap_err();
    let advice = format!("{advice}; the replay was finished without its summary");
    assert_eq!(parts(&error), ["the summary: keys; held", problem, &advice]);
}

#[test]
fn a_limit_keeps_its_advice_when_it_is_given_a_place() {
    let mut limits = Limits::default();
    limits.ticks = 5;
    let mut reader = Reader::new("9A".as_bytes(), Format::TEXT, limits);
    assert_eq!(
        parts(&reader.next().unwrap().unwrap_err()),
        [
            "line 1, column 1",
            "the replay needs more than the 5 ticks allowed",
            "if that is intended, raise `Limits::ticks`"
        ]
    );
}
