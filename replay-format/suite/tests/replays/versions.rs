//! Opening a replay with other types than recorded it: later ones, earlier ones and wrong ones.

use std::marker::PhantomData;

use codec_core::BitPack;
use replay_format::{Column, ErrorKind, Limits, Player, SixKeys, inspect, to_bare};

use crate::samples::{Level, Pad, level, pads, play, record};

/// The replay of `frames`, and its bare form.
pub fn both_forms<H: BitPack, F: BitPack>(header: &H, frames: &[F]) -> [Vec<u8>; 2] {
    let replay = record(header, frames);
    [to_bare(&replay[..], Limits::default()).unwrap(), replay]
}

pub fn refusal<H: BitPack, F: BitPack>(replay: &[u8]) -> ErrorKind {
    Player::<_, H, F>::new(replay).unwrap_err().kind()
}

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 2)]
struct GrownPad {
    jump: bool,
    #[bitpack(since = 2, default = true)]
    assist: bool,
    shoot: bool,
    #[range(-127..=127)]
    #[bitpack(was(version = 1, range = -7..=7))]
    steer: i16,
}

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 3, previous = GrownPad)]
struct Wheel(i32);

impl From<GrownPad> for Wheel {
    fn from(pad: GrownPad) -> Self {
        Self(i32::from(pad.steer) * 10)
    }
}

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 2)]
struct GrownHeader {
    #[bitpack(since = 2, default = 9)]
    mode: u8,
    seed: i16,
}

#[test]
fn a_removed_field_has_columns_only_in_older_replays() {
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 2)]
    struct Trimmed {
        jump: bool,
        #[bitpack(until = 1)]
        fire: PhantomData<bool>,
        #[range(-7..=7)]
        steer: i8,
    }

    let trimmed = |Pad { jump, steer, .. }| Trimmed {
        jump,
        fire: PhantomData,
        steer,
    };
    let frames = Vec::from_iter(pads(50).into_iter().map(trimmed));
    for replay in both_forms(&pads(9)[8], &pads(50)) {
        let player = Player::<_, Trimmed, Trimmed>::new(&replay[..]).unwrap();
        assert_eq!(player.header(), &frames[8]);
        assert_eq!(play::<Trimmed, Trimmed>(&replay).unwrap(), frames);
    }
    let columns = inspect(&record(&(), &frames)[..], Limits::default())
        .unwrap()
        .columns
        .unwrap();
    assert_eq!(
        Vec::from_iter(columns.iter().map(Column::name)),
        ["jump", "steer"]
    );
}

#[test]
fn frames_and_headers_migrate_even_if_they_had_no_version() {
    for replay in both_forms(&-5_i16, &pads(50)) {
        let player = Player::<_, GrownHeader, GrownPad>::new(&replay[..]).unwrap();
        assert_eq!(player.header(), &GrownHeader { mode: 9, seed: -5 });
        let grown = |pad: Pad| {
            Ok(GrownPad {
                jump: pad.jump,
                assist: true,
                shoot: pad.fire,
                steer: pad.steer.into(),
            })
        };
        assert!(player.eq(pads(50).into_iter().map(grown)));

        let wheels = pads(50)
            .into_iter()
            .map(|pad| Wheel(i32::from(pad.steer) * 10));
        assert_eq!(play::<i16, Wheel>(&replay).unwrap(), Vec::from_iter(wheels));
    }
}

#[test]
fn newer_frames_and_headers_are_too_new_before_tick_0() {
    for replay in both_forms(&(), &[Wheel(1)]) {
        let error = Player::<_, (), GrownPad>::new(&replay[..]).unwrap_err();
        assert_eq!(
            error.to_string(),
            "the replay is too new: its frames are version 3, and `GrownPad` reads only up to 2; \
             update to play it"
        );
    }
    for replay in both_forms(&GrownHeader { mode: 0, seed: 0 }, &pads(1)) {
        assert_eq!(refusal::<i16, Pad>(&replay), ErrorKind::TooNew);
    }
}

#[test]
fn the_wrong_type_is_refused_before_tick_0() {
    #[derive(BitPack)]
    struct Shifted(bool, bool, #[range(0..=14)] u8);
    #[derive(BitPack)]
    struct Reordered(#[range(-7..=7)] i8, bool, bool);
    #[derive(BitPack)]
    struct Nested(Option<bool>, #[range(-7..=7)] i8);
    #[derive(BitPack)]
    #[bitpack(kind = 1)]
    struct OtherKind(Pad);
    #[derive(BitPack)]
    #[bitpack(version = 1, kind = 1)]
    struct OtherGame(u32, #[bitpack(max_len = 20)] String);

    for replay in both_forms(&level(), &pads(5)) {
        let kinds = [
            refusal::<Level, SixKeys>(&replay),
            refusal::<Level, Shifted>(&replay),
            refusal::<Level, Reordered>(&replay),
            refusal::<Level, Nested>(&replay),
            refusal::<Level, OtherKind>(&replay),
            refusal::<(), Pad>(&replay),
            refusal::<u128, Pad>(&replay),
            refusal::<OtherGame, Pad>(&replay),
        ];
        assert_eq!(kinds, [ErrorKind::WrongType; 8]);
    }
}

#[test]
fn a_type_of_the_same_size_and_another_meaning_is_refused_as_frame_and_as_header() {
    fn assert_told_apart<Recorded: BitPack, Other: BitPack>(value: Recorded) {
        for replay in both_forms(&value, &[true]) {
            assert_eq!(refusal::<Other, bool>(&replay), ErrorKind::WrongType);
        }
        for replay in both_forms(&(), &[value]) {
            assert_eq!(refusal::<(), Other>(&replay), ErrorKind::WrongType);
        }
    }
    #[derive(BitPack)]
    struct Gear<const LOWEST: u8>(#[range(LOWEST..LOWEST + 4)] u8);
    #[derive(BitPack)]
    struct Axis<const END: i8>(#[quantize(-END as f32..END as f32)] f32);
    #[derive(BitPack)]
    struct Short(#[bits(4)] u8, #[bits(2)] u8);
    #[derive(BitPack)]
    struct Dial(#[quantize(0.0..1.0)] f32);
    #[derive(BitPack)]
    struct Hue(
        #[quantize(0.0..1.0)]
        #[bitpack(wrap)]
        f32,
    );

    assert_told_apart::<_, Gear<2>>(Gear::<1>(2));
    assert_told_apart::<_, Axis<2>>(Axis::<1>(1.0));
    assert_told_apart::<_, Hue>(Dial(0.5));
    assert_told_apart::<u32, i32>(7);
    assert_told_apart::<u32, f32>(7);
    assert_told_apart::<u128, i128>(7);
    assert_told_apart::<_, (bool, Short)>(Short(9, 1));
}

#[test]
fn another_rust_type_for_the_same_values_still_plays() {
    #[derive(BitPack)]
    struct Narrow(#[quantize(-0.1..0.1)] f32, #[range(1..=4)] u8);
    #[derive(BitPack)]
    struct Wide(#[quantize(-0.1..0.1)] f64, #[range(1..=4)] i64);
    for replay in both_forms(&Narrow(0.0, 2), &[Narrow(0.1, 3)]) {
        let mut player = Player::<_, Wide, Wide>::new(&replay[..]).unwrap();
        let frame = player.next().unwrap().unwrap();
        assert_eq!((player.header().1, frame.0, frame.1), (2, 0.1, 3));
    }
}

/// One frame type in two releases. Its own version stays, while what is inside it grows.
macro_rules! release {
    ($name:ident, $version:literal, [$($field:tt)*], [$($variant:tt)*]) => {
        mod $name {
            use codec_core::BitPack;

            #[derive(BitPack, Debug, PartialEq)]
            pub struct Frame(#[bitpack(max_len = 2)] pub Vec<Stick>, pub Action);

            #[derive(BitPack, Debug, PartialEq)]
            #[bitpack(version = $version)]
            pub struct Stick { $($field)* pub x: i8 }

            #[derive(BitPack, Debug, PartialEq)]
            #[bitpack(tag_bits = 4)]
            #[repr(u8)]
            pub enum Action { Idle = 0, $($variant)* Use(u8) = 5 }
        }
    };
}
release!(first, 1, [], []);
release!(with_tilt, 2, [#[bitpack(since = 2)] pub tilt: i8,], []);
release!(with_throw, 1, [], [Throw(u16) = 2,]);
release!(with_wave, 1, [], [Wave = 1,]);

#[test]
fn a_nested_type_and_a_tagged_enum_can_grow_inside_one_frame_version() {
    let frames = [first::Frame(
        vec![first::Stick { x: 3 }, first::Stick { x: -4 }],
        first::Action::Use(9),
    )];
    for replay in both_forms(&(), &frames) {
        let tilted = format!("{:?}", play::<(), with_tilt::Frame>(&replay).unwrap());
        assert_eq!(
            tilted,
            "[Frame([Stick { tilt: 0, x: 3 }, Stick { tilt: 0, x: -4 }], Use(9))]"
        );
        let thrown = play::<(), with_throw::Frame>(&replay).unwrap();
        assert_eq!(format!("{thrown:?}"), format!("{frames:?}"));
    }
}

#[test]
fn they_can_grow_inside_a_header_too() {
    let header = first::Frame(vec![first::Stick { x: 3 }], first::Action::Use(9));
    for replay in both_forms(&header, &[true]) {
        let tilted = Player::<_, with_tilt::Frame, bool>::new(&replay[..]).unwrap();
        assert_eq!(tilted.header().0, [with_tilt::Stick { tilt: 0, x: 3 }]);
        let thrown = Player::<_, with_throw::Frame, bool>::new(&replay[..]).unwrap();
        assert_eq!(thrown.header().1, with_throw::Action::Use(9));
    }
}

#[test]
fn an_older_release_calls_what_has_grown_too_new() {
    let tilted = record(&(), &[with_tilt::Frame(vec![], with_tilt::Action::Idle)]);
    assert_eq!(refusal::<(), first::Frame>(&tilted), ErrorKind::TooNew);
    let thrown = record(&(), &[with_throw::Frame(vec![], with_throw::Action::Idle)]);
    assert_eq!(refusal::<(), first::Frame>(&thrown), ErrorKind::TooNew);

    // A variant without data changes no column, so the replay plays until it is used.
    let waved = [with_wave::Action::Idle, with_wave::Action::Wave]
        .map(|action| with_wave::Frame(vec![], action));
    let replay = record(&(), &waved);
    let kinds = Player::<_, (), first::Frame>::new(&replay[..])
        .unwrap()
        .map(|frame| frame.err().map(|error| error.kind()));
    assert_eq!(Vec::from_iter(kinds), [None, Some(ErrorKind::TooNew)]);
}

#[test]
fn a_list_that_became_unordered_with_no_new_version_is_named_as_the_cause() {
    #[derive(BitPack, Debug)]
    struct Before(#[bitpack(max_len = 3)] Vec<u8>);
    #[derive(BitPack, Debug)]
    struct After(#[bitpack(max_len = 3, unordered)] Vec<u8>);

    let frames = record(&(), &[Before(vec![1, 2]), Before(vec![2, 1])]);
    let header = record(&Before(vec![2, 1]), &[true]);
    let in_frames = play::<(), After>(&frames).unwrap_err();
    let in_header = play::<After, bool>(&header).unwrap_err();
    assert_eq!(
        [in_frames.kind(), in_header.kind()],
        [
            ErrorKind::Codec(codec_core::ErrorKind::InvalidValue),
            ErrorKind::WrongType
        ]
    );
    assert!(in_frames.to_string().starts_with("tick 1: "), "{in_frames}");
    for error in [in_frames, in_header] {
        let cause = "a `Vec` becomes `unordered` or a set, raise its `version`";
        assert!(error.to_string().contains(cause), "{error}");
    }
}
