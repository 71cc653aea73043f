//! Replays of other releases of a game, and of other games.

use codec_core::BitPack;
use fastrand::Rng;
use replay_format::{Player, as_played};

use super::{Values, assert_answers, assert_csharp_answers, played, record, saved};
use crate::json::Order;
use crate::subjects::armory::{self, Armory};
use crate::subjects::everything::{self, First};
use crate::subjects::pad::{
    FirstHand, FirstOrders, FutureHand, Orders, Pad, Released, SecondHand, ThrowingHand,
    WavingHand, pad,
};

fn released<Hand>(hands: impl IntoIterator<Item = Hand>) -> Vec<Released<Hand>> {
    let frame = |(hand, steer)| Released {
        buttons: [true, false, steer > -3],
        steer,
        hands: [None, Some(hand)],
    };
    hands.into_iter().zip(-3..).map(frame).collect()
}

/// A request to play these values as a `Pad`'s, and Rust's answer, which must be `expected`.
#[track_caller]
fn case<F: BitPack>(
    name: &str,
    (header, frames): (impl BitPack, &[F]),
    expected: &str,
) -> (String, String) {
    let replay = record(&header, frames, &9_i16).0;
    assert_eq!(played::<u32, Pad>(&replay), expected);
    let player = Player::<_, u32, Pad>::new(&replay[..]).into_iter();
    let loaded = Vec::from_iter(player.flatten().map_while(Result::ok));
    let values = Values::new(&7_u32, &loaded, &9_i16, Order::Stored);
    let request = values.request("Pads", "play", &saved(name, &replay));
    (request, expected.to_owned())
}

#[test]
#[ignore = "needs Node, Mono and .NET"]
fn older_frames_play_as_the_newest_type() {
    let first = released([FirstHand::Open, FirstHand::Open]);
    let second = released([SecondHand::Point(9, true), SecondHand::Open]);
    assert_answers([
        case("first.replay", (7_u32, &first), "0..2 [] end"),
        case("second.replay", (7_u32, &second), "0..2 [] end"),
    ]);
}

#[test]
#[ignore = "needs Node, Mono and .NET"]
fn older_frames_play_without_their_removed_fields() {
    let old = Vec::from_iter((0..20).map(armory::first_release));
    let new = Vec::from_iter((0..20).map(|seed| armory::sample(seed, 1, false)));
    let replay = record(&old[3], &old, &old[7]).0;
    assert_eq!(played::<Armory, Armory>(&replay), "0..20 [] end");
    let values = Values::new(&new[3], &new, &new[7], Order::Stored);
    let request = values.request("Armories", "play", &saved("removed.replay", &replay));
    assert_answers([(request, "0..20 [] end".to_owned())]);
}

#[test]
#[ignore = "needs Node, Mono and .NET"]
fn the_game_converts_frames_and_summaries_from_before_a_migration() {
    let header = as_played(&pad(&mut Rng::with_seed(1))).unwrap();
    let new = |count| Orders::try_from(FirstOrders(count)).unwrap();
    let values = Values::new(&header, &[new(4), new(5)], &new(6), Order::Stored);
    let case = |name, last, expected: &str| {
        let replay = record(&header, &[4, last].map(FirstOrders), &FirstOrders(6)).0;
        assert_eq!(played::<Pad, Orders>(&replay), expected);
        let request = values.request("Armies", "play", &saved(name, &replay));
        (request, expected.to_owned())
    };

    // The driver sets no conversion for this type.
    let (first, new) = ([First(1.try_into().unwrap())], everything::sample(0, 4));
    let unset = saved("unset.replay", &record(&first[0], &first, &()).0);
    let unset = Values::new(&new, &[(); 0], &new, Order::Stored).request("All", "play", &unset);
    assert_answers([
        case("converted.replay", 5, "0..2 [] end"),
        case("refused.replay", 0, "0..1 [] CodecRejected"),
        (unset, "0..0 [] CodecNeedsMigration".to_owned()),
    ]);
}

#[test]
#[ignore = "needs Node, Mono and .NET"]
fn a_later_release_is_too_new() {
    #[derive(BitPack)]
    #[bitpack(version = 3)]
    struct Later(u32);

    let waving = released([WavingHand::Open, WavingHand::Wave]);
    let throwing = released([ThrowingHand::Throw(1)]);
    assert_answers([
        case("waving.replay", (7_u32, &waving), "0..1 [] TooNew"),
        case("throwing.replay", (7_u32, &throwing), "0..0 [] TooNew"),
        case(
            "nested.replay",
            (7_u32, &released([FutureHand])),
            "0..0 [] TooNew",
        ),
        case("frames.replay", (7_u32, &[Later(1)]), "0..0 [] TooNew"),
        case("header.replay", (Later(7), &waving), "0..0 [] TooNew"),
    ]);
}

#[test]
#[ignore = "needs Node, Mono and .NET"]
fn other_types_are_wrong_types() {
    let (frames, wrong) = (released([FirstHand::Open]), "0..0 [] WrongType");
    let mut other_summary = case("summary.replay", (7_u32, &frames), "0..1 [] end");
    saved("summary.replay", &record(&7_u32, &frames, &9_u16).0);
    other_summary.1 = "0..1 [] WrongType".to_owned();
    assert_answers([
        case("no-header.replay", ((), &frames), wrong),
        case("long-header.replay", (7_u64, &frames), wrong),
        case("signed-header.replay", (7_i32, &frames), wrong),
        case("no-pins.replay", (7_u32, &[true]), wrong),
        case("no-hand.replay", (7_u32, &released([1_u8])), wrong),
        other_summary,
    ]);
}

#[test]
#[ignore = "needs Node, Mono and .NET"]
fn a_header_with_as_many_bits_is_refused_without_a_player() {
    #[derive(BitPack, Default)]
    #[bitpack(kind = 31)]
    struct Input {
        #[quantize(-1.0..=1.0)]
        stick: [f32; 2],
        tool: Option<(u8, Option<bool>)>,
        #[bitpack(max_len = 12)]
        orders: Vec<Option<u16>>,
        zoom: f32,
    }

    /// Its column is that of a `bool`.
    #[derive(BitPack)]
    struct Pedal(#[quantize(0.0..=5.0, step = 5.0)] f32);

    fn listed(
        name: &str,
        header: impl BitPack,
        frame: impl BitPack,
        expected: &str,
    ) -> (String, String) {
        let file = saved(name, &record(&header, &[frame], &9_i16).0);
        let values = Values::new(&7_u32, &[(); 0], &9_i16, Order::Stored);
        (values.request("Pads", "list", &file), expected.to_owned())
    }

    // None of these frames is a `Pad`, so following always fails.
    let (read, refused) = ("read, WrongType at 0", "WrongType, WrongType at 0");
    assert_csharp_answers([
        listed("list-own.replay", 7_u32, true, read),
        listed("list-pedal.replay", 7_u32, Pedal(5.0), read),
        listed("list-signed.replay", -3_i32, true, refused),
        listed("list-float.replay", 1.5_f32, (5_u32, -5_i8), refused),
        listed("list-input.replay", -3_i32, Input::default(), refused),
    ]);
}
