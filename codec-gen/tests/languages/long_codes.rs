//! The ports estimate most choices in floating point. These codes try the limits of that.

use codec_core::{BitPack, CodeFormat};
use codec_schema::SchemaFile;
use fastrand::Rng;
use test_support::csharp::{Runtime, run};

use crate::errors::forged;
use crate::games::Game;
use crate::ports::{Comparison, Options};
use crate::subjects::Subject;
use crate::subjects::likely::{LENGTH, Likely, in_each_list};
use crate::subjects::releases::Current;

#[test]
#[ignore = "needs Node, Mono, .NET and `npm ci`"]
fn short_codes_of_many_likely_values() {
    let mut comparison = Comparison::default();
    let codes = in_each_list(&[0; LENGTH]).map(|it| comparison.round_trip(&it, Options::DEFAULT));
    assert_eq!(
        codes,
        ["7VI0000000000Q", "7B90000000000A", "714I000001E", "6W29019"]
    );
    comparison.assert_same();
}

#[test]
#[ignore = "needs Node, Mono, .NET and `npm ci`"]
fn unlikely_values_among_many_likely_ones() {
    let (mut comparison, mut rng) = (Comparison::default(), Rng::with_seed(3));
    for (unlikely, alphabet) in [(1, "base36"), (20, "crockford"), (500, "base62")] {
        let mut values = [0; LENGTH];
        for _ in 0..unlikely {
            values[rng.usize(..LENGTH)] = rng.u8(1..4);
        }
        for value in in_each_list(&values) {
            comparison.round_trip(&value, Options::of(alphabet));
        }
    }
    comparison.assert_same();
}

/// A run of first or last outcomes puts the point next to the edge of the outcome before the run.
#[test]
#[ignore = "needs Node, Mono, .NET and `npm ci`"]
fn points_next_to_the_edge_of_an_outcome() {
    let mut comparison = Comparison::default();
    for run in (0..70).chain([300]) {
        for (before, repeated) in [(1, 0), (2, 0), (0, 3), (2, 3)] {
            let values = [vec![before], vec![repeated; run]].concat().repeat(3);
            for value in in_each_list(&values) {
                comparison.round_trip(&value, Options::DEFAULT);
            }
        }
    }
    comparison.assert_same();
}

/// Noise, in which every `period` bytes end in a `run` of the byte `repeated`.
fn noise_with_runs(length: usize, period: usize, run: usize, repeated: u8) -> Vec<u8> {
    let mut rng = Rng::with_seed(5);
    let byte = |at| match at % period < period - run {
        true => rng.u8(..),
        false => repeated,
    };
    (0..length).map(byte).collect()
}

/// The ports read a long code by its top bits, and a long run leaves those in doubt. The lengths lie
/// on both sides of 256 characters, from which Rust tries the dense code after the modelled one.
#[test]
#[ignore = "needs Node, Mono, .NET and `npm ci`"]
fn long_runs_in_long_codes() {
    let mut comparison = Comparison::default();
    for length in (150..170).chain([1200]) {
        for (period, run, repeated) in [(1, 0, 0), (50, 30, 0), (50, 30, 255), (300, 200, 255)] {
            let value = Likely {
                heavy: noise_with_runs(length, period, run, repeated),
                ..Likely::default()
            };
            comparison.round_trip(&value, Options::DEFAULT);
        }
    }
    comparison.assert_same();
}

#[test]
#[ignore = "needs Mono and .NET"]
fn reading_6000_dense_bytes_allocates_under_5_mb_in_csharp() {
    #[derive(BitPack)]
    struct Plain {
        #[bitpack(max_len = 16_384)]
        bytes: Vec<u8>,
    }

    let runs = [
        (1, 0, 0),
        (1, 1, 0),
        (1, 1, 255),
        (100, 50, 0),
        (100, 50, 255),
    ];
    let codes = runs.map(|(period, run, repeated)| {
        let bytes = noise_with_runs(6000, period, run, repeated);
        Plain { bytes }.to_code().unwrap()
    });
    let game = Game::new("Allocations.cs")
        .with_csharp("Plain", &SchemaFile::of::<Plain>().unwrap())
        .with_file("codes.txt", &codes.join("\n"));
    for runtime in Runtime::ALL {
        let printed = run(&mut runtime.compile(game.folder(), &["-checked"]).command());
        let bytes = Vec::from_iter(printed.lines().map(|line| line.parse::<u64>().unwrap()));
        assert_eq!(bytes.len(), codes.len());
        assert!(
            bytes.iter().all(|&it| it < 5_000_000),
            "{runtime:?}: {bytes:?}"
        );
    }
}

#[test]
#[ignore = "needs Node, Mono, .NET and `npm ci`"]
fn damage_to_short_codes_of_many_values() {
    let (mut comparison, mut rng, mut read) = (Comparison::default(), Rng::with_seed(4), 0);
    for value in in_each_list(&[0; LENGTH]) {
        let code = value.to_code().unwrap();
        for _ in 0..15 {
            let code = forged::<Likely>(&code, &mut rng);
            read += usize::from(comparison.decode::<Likely>(&code, Options::DEFAULT).is_ok());
        }
    }
    assert!(read < 30, "{read}");
    comparison.assert_same();
}

/// Decodes every code of up to three characters that passes the check, and counts them.
fn decode_the_shortest<T: Subject>(comparison: &mut Comparison) -> usize {
    let digit = |number: u32, place| char::from_digit(number / 36_u32.pow(place) % 36, 36).unwrap();
    let codes = (1..=3).flat_map(|length| {
        (0..36_u32.pow(length))
            .map(move |it| String::from_iter((0..length).map(|at| digit(it, at))))
    });
    codes
        .filter(|code| CodeFormat::default().version_of::<T>(code).is_ok())
        .map(|code| comparison.decode::<T>(&code, Options::DEFAULT))
        .count()
}

/// Such a code is mistyped, whatever version or variant it seems to hold after it has run out.
#[test]
#[ignore = "needs Node, Mono, .NET and `npm ci`"]
fn codes_that_run_out_before_another_failure() {
    let mut comparison = Comparison::default();
    assert!(decode_the_shortest::<Current>(&mut comparison) > 700);
    assert!(decode_the_shortest::<Likely>(&mut comparison) > 700);
    comparison.assert_same();
}
