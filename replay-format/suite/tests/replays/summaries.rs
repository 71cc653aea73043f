//! What a game says about a run once it is over.

use codec_core::{BitPack, CodeFormat};
use replay_format::{
    Error, ErrorKind, Limit, Limits, Player, Recorder, TickRate, from_code, inspect, repair,
    to_bare, to_code,
};
use test_support::forged::{block, crc, join, split};

use crate::samples::{Level, Pad, SCORE, Score, level, pads, play, record};

fn scored<S: BitPack>(summary: &S) -> Vec<u8> {
    let mut recorder = Recorder::new(Vec::new(), &level(), TickRate::HZ_60).unwrap();
    pads(100).iter().for_each(|pad| drop(recorder.record(pad)));
    recorder.finish_with(summary).unwrap()
}

fn summary<S: BitPack>(replay: &[u8]) -> Result<Option<S>, Error> {
    inspect(replay, Limits::default())?.summary_as()
}

#[test]
fn the_summary_is_a_skippable_block_after_every_tick() {
    let blocks = split(&scored(&SCORE));
    let outline = Vec::from_iter(blocks.iter().map(|block| (block.kind, block.ticks)));
    assert_eq!(outline, [(1, 0), (2, 100), (0x82, 0), (3, 0)]);
    let integer = |last: u128| [&b"v"[..], &last.to_le_bytes(), &[0; 16]].concat();
    let fingerprint = crc(&[&b"\0s"[..], &integer(99_999), &integer(1)].concat());
    let value: u32 = 1 | 4200 << 7 | 1 << 24;
    assert_eq!(
        blocks[2].payload,
        [&fingerprint.to_le_bytes()[..3], &value.to_le_bytes()].concat()
    );
}

#[test]
fn every_form_keeps_the_summary() {
    let (replay, limits, format) = (scored(&SCORE), Limits::default(), CodeFormat::default());
    let mut repaired = Vec::new();
    repair(&replay[..], &mut repaired, limits).unwrap();
    let bare = to_bare(&replay[..], limits).unwrap();
    assert_eq!(to_bare(&bare[..], limits).unwrap(), bare);
    let shared = from_code(&to_code(&replay[..], format, limits).unwrap(), format).unwrap();
    for (form, version) in [(replay, 1), (repaired, 1), (bare, 2), (shared, 2)] {
        let info = inspect(&form[..], limits).unwrap();
        assert_eq!((info.format_version, info.ticks), (version, 100));
        assert_eq!(
            (info.header_as(), info.summary_as()),
            (Ok(level()), Ok(Some(SCORE)))
        );

        let mut player = Player::<_, Level, Pad>::new(&form[..]).unwrap();
        assert_eq!(player.summary_as::<Score>(), Ok(None));
        assert_eq!(
            player.by_ref().collect::<Result<Vec<_>, _>>(),
            Ok(pads(100))
        );
        assert_eq!(player.summary_as(), Ok(Some(SCORE)));
    }
    assert_eq!(summary::<Score>(&record(&level(), &pads(100))), Ok(None));
}

#[test]
fn another_type_of_the_same_size_is_refused() {
    let kind = |error: Error| error.kind();
    assert_eq!(summary::<u8>(&scored(&200_u8)), Ok(Some(200)));
    assert_eq!(
        summary::<i8>(&scored(&200_u8)).map_err(kind),
        Err(ErrorKind::WrongType)
    );
    assert_eq!(
        summary::<f32>(&scored(&7_u32)).map_err(kind),
        Err(ErrorKind::WrongType)
    );
    assert_eq!(
        summary::<()>(&scored(&SCORE)).map_err(kind),
        Err(ErrorKind::WrongType)
    );
    assert_eq!(summary::<()>(&scored(&())), Ok(Some(())));
}

#[test]
fn a_summary_that_its_hook_refuses_gives_the_hooks_reason() {
    #[derive(BitPack, Debug)]
    #[bitpack(validate = Self::is_modest)]
    struct Modest(u8);

    impl Modest {
        fn is_modest(&self) -> Result<(), &'static str> {
            (self.0 < 100).then_some(()).ok_or("nobody scores that")
        }
    }

    let error = summary::<Modest>(&scored(&200_u8)).unwrap_err();
    assert_eq!(
        error.kind(),
        ErrorKind::Codec(codec_core::ErrorKind::Rejected)
    );
    let message = error.to_string();
    assert!(message.starts_with("the summary: "), "{message}");
    assert!(message.contains("nobody scores that"), "{message}");
}

#[test]
fn a_summary_can_gain_a_version() {
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 2)]
    struct Later {
        #[range(0..=99_999)]
        points: u32,
        has_won: bool,
        #[bitpack(since = 2)]
        deaths: u8,
    }
    let later = Later {
        points: 4200,
        has_won: true,
        deaths: 0,
    };
    assert_eq!(
        summary::<Score>(&scored(&later)).unwrap_err().kind(),
        ErrorKind::TooNew
    );
    assert_eq!(summary(&scored(&SCORE)), Ok(Some(later)));
}

#[test]
fn a_summary_that_ticks_follow_does_not_count() {
    let mut blocks = split(&scored(&SCORE));
    blocks.swap(1, 2);
    let replay = join(&blocks);
    assert_eq!(summary::<Score>(&replay), Ok(None));
    assert_eq!(to_bare(&replay[..], Limits::default()).unwrap()[0], 0xB1);
}

#[test]
fn a_summary_that_makes_no_sense_does_not_stop_playback() {
    let mut blocks = split(&scored(&SCORE));
    blocks[2] = block(0x82, 0, &[1]);
    assert_eq!(
        summary::<Score>(&join(&blocks)).unwrap_err().kind(),
        ErrorKind::WrongType
    );
    assert_eq!(play::<Level, Pad>(&join(&blocks)), Ok(pads(100)));
}

#[test]
fn a_summary_that_is_refused_leaves_a_complete_replay() {
    fn refusal(summary: &impl BitPack) -> Error {
        let (mut replay, mut limits) = (Vec::new(), Limits::default());
        limits.block_bytes = 100;
        let mut recorder =
            Recorder::with_limits(&mut replay, &(), TickRate::HZ_60, limits).unwrap();
        recorder.record(&true).unwrap();
        let error = recorder.finish_with(summary).unwrap_err();
        assert_eq!(replay, record(&(), &[true]));
        error
    }
    let message = refusal(&Score {
        points: 100_000,
        ..SCORE
    })
    .to_string();
    assert!(message.starts_with("the summary: "), "{message}");
    assert!(
        message.ends_with("finished without its summary"),
        "{message}"
    );
    assert_eq!(
        refusal(&[0_u64; 20]).kind(),
        ErrorKind::LimitExceeded(Limit::BlockBytes)
    );
}

#[test]
fn a_summary_of_a_type_with_as_many_bits_is_refused_in_either_form() {
    let replay = scored(&-3_i8);
    let bare = to_bare(&replay[..], Limits::default()).unwrap();
    for form in [replay, bare] {
        assert_eq!(summary(&form), Ok(Some(-3_i8)));
        let error = summary::<u8>(&form).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::WrongType);
    }
}
