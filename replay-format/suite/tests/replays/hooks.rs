//! A value that would never load is refused when it is saved, and costs no recording.

use std::time::Duration;

use codec_core::BitPack;
use replay_format::{ClipRecorder, Error, ErrorKind, Recorder, TickRate, as_played};

use crate::samples::{play, record};

/// Its levels are 0, 0.5 and 1, so 0.8 passes the check only before it is quantized.
#[derive(BitPack, Debug, PartialEq)]
#[bitpack(validate = Self::check)]
struct Share(#[quantize(0.0..=1.0, step = 0.5)] f32);

impl Share {
    fn check(&self) -> Result<(), &'static str> {
        (self.0 < 0.9).then_some(()).ok_or("leave some for others")
    }
}

#[derive(BitPack, Debug, PartialEq)]
struct Digit(
    #[bitpack(with = u8, store = |it| *it as u8 - b'0', load = |it| char::from_digit(it.into(), 10))]
     char,
);

#[track_caller]
fn rejection<T>(place: &str, outcome: Result<T, Error>) -> Error {
    let error = outcome.err().expect("the value was saved");
    let rejected = ErrorKind::Codec(codec_core::ErrorKind::Rejected);
    assert_eq!(error.kind(), rejected);
    assert!(error.to_string().starts_with(place), "{error}");
    error
}

fn assert_never_saved<T: BitPack>(good: T, bad: T) {
    let (rate, keep) = (TickRate::HZ_60, Duration::from_secs(1));
    rejection("", as_played(&bad));

    let mut file = Vec::new();
    rejection("the header", Recorder::<_, T>::new(&mut file, &bad, rate));
    rejection("the header", ClipRecorder::<T>::new(&bad, rate, keep));
    assert_eq!(file, b"");

    let mut recorder = Recorder::new(Vec::new(), &(), rate).unwrap();
    rejection("tick 0", recorder.record(&bad));
    let played = [recorder.record(&good).unwrap()];
    let error = rejection("the summary", recorder.finish_with(&bad));
    assert_eq!(error.into_replay(), Some(record(&(), &played)));

    let mut recorder = Recorder::new(&mut file, &(), rate).unwrap();
    recorder.record(&good).unwrap();
    rejection("the summary", recorder.finish_with(&bad));
    assert_eq!(play::<(), T>(&file).unwrap().len(), 1);

    let (mut clips, mut clip) = (ClipRecorder::new(&(), rate, keep).unwrap(), Vec::new());
    rejection("tick 0", clips.record(&bad, Vec::new));
    clips.record(&good, Vec::new).unwrap();
    rejection("the summary", clips.save_with(&mut clip, &bad));
    assert_eq!((clip.len(), clips.tick()), (0, 1));
    clips.save_with(&mut clip, &good).unwrap();
}

#[test]
fn a_value_that_validate_refuses_is_never_saved() {
    assert_never_saved(Share(0.5), Share(1.0));
}

#[test]
fn a_value_that_validate_refuses_after_quantizing_is_never_saved() {
    assert_never_saved(Share(0.5), Share(0.8));
    assert_never_saved([None, Some(Share(0.0))], [None, Some(Share(0.8))]);
}

#[test]
fn a_value_that_load_refuses_is_never_saved() {
    assert_never_saved(Digit('4'), Digit('x'));
}
