//! Strings with `words` in a frame, a header and a summary.

use codec_core::BitPack;
use replay_format::{ErrorKind, Limits, Recorder, TickRate, inspect};
use test_support::forged::{crc, split};

use crate::samples::{play, record};
use crate::versions::{both_forms, refusal};

const EMOTES: &[&str] = &["", "wave", "gg"];

#[derive(BitPack, Clone, Debug, PartialEq)]
struct Say {
    #[bitpack(words = EMOTES, word_count = 2, max_len = 2)]
    emote: String,
}

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 2)]
struct Appended {
    #[bitpack(words = EMOTES, max_len = 2, was(version = 1, word_count = 2))]
    emote: String,
}

/// The list has grown without a new version.
#[derive(BitPack, Debug, PartialEq)]
struct Longer(#[bitpack(words = EMOTES, max_len = 2)] String);

const SAID: [&str; 4] = ["", "wave", "gg", ""];

fn say(emote: &str) -> Say {
    let emote = emote.to_owned();
    Say { emote }
}

#[test]
fn the_tag_has_a_column_and_counts_in_the_fingerprint_as_that_of_an_enum_does() {
    let replay = record(&say("wave"), &SAID.map(say));
    let columns = inspect(&replay[..], Limits::default()).unwrap().columns;
    let columns = columns.unwrap();
    let columns = Vec::from_iter(columns.iter().map(|it| (it.name(), it.range())));
    let expected = [
        ("emote", 0..=2),
        ("emote.(text).(length)", 0..=2),
        ("emote.(text)[0]", 0..=255),
        ("emote.(text)[1]", 0..=255),
    ];
    assert_eq!(columns, expected);

    let choice = |last: u128| [&b"v"[..], &last.to_le_bytes(), &[0; 16]].concat();
    let (three, byte) = (&choice(2)[..], &choice(255)[..]);
    let frame = [three, b"(", &[0; 8], three, b"[", byte, b"])"].concat();
    let fingerprint = crc(&[&[0, 0][..], &frame, b"h", three].concat());
    assert_eq!(
        split(&replay)[0].payload[2..5],
        fingerprint.to_le_bytes()[..3]
    );
}

#[test]
fn a_replay_opens_after_a_new_version_appends_words_and_not_without_one() {
    for replay in both_forms(&say("gg"), &SAID.map(say)) {
        assert_eq!(play::<Say, Say>(&replay).unwrap(), SAID.map(say));
        let frames = play::<Appended, Appended>(&replay).unwrap();
        assert_eq!(Vec::from_iter(frames.iter().map(|it| &it.emote)), SAID);
        assert_eq!(refusal::<Say, Longer>(&replay), ErrorKind::WrongType);
        assert_eq!(refusal::<Longer, Say>(&replay), ErrorKind::WrongType);
    }

    let recorder = Recorder::<_, bool>::new(Vec::new(), &say("gg"), TickRate::HZ_60).unwrap();
    let replay = recorder.finish_with(&say("wave")).unwrap();
    let info = inspect(&replay[..], Limits::default()).unwrap();
    assert_eq!(info.header_as::<Appended>().unwrap().emote, "gg");
    assert_eq!(
        info.summary_as::<Appended>().unwrap().unwrap().emote,
        "wave"
    );
    let error = info.summary_as::<Longer>().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::WrongType);
}

#[test]
fn a_word_that_is_spelled_out_is_refused() {
    /// The same columns and fingerprint, for another list.
    #[derive(BitPack)]
    struct Other(#[bitpack(words = ["a", "b"], max_len = 2)] String);

    let error = play::<(), Say>(&record(&(), &[Other(String::new())])).unwrap_err();
    assert!(error.to_string().contains("spelled out"), "{error}");
    let replay = record(&Other(String::new()), &[true]);
    assert_eq!(refusal::<Say, bool>(&replay), ErrorKind::WrongType);
}
