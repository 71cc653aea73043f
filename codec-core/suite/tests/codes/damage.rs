//! What the check catches, in all three alphabets and both modes. `docs/performance.md` has the figures.

use std::collections::BTreeSet;

use codec_core::{BitPack, CodeFormat, ErrorKind};
use fastrand::Rng;

use crate::codes::reference::ALPHABETS;
use crate::codes::samples::Racer;

/// Runs `test` on the dense codes, and then the modelled ones, of `count` values in each alphabet.
fn for_each_form(count: usize, test: impl Fn(&str, CodeFormat, &str, &[String])) {
    for (alphabet, characters, _) in ALPHABETS {
        for (mode, value) in [
            ("dense", Racer::random as fn(&mut Rng) -> _),
            ("modelled", Racer::near_base),
        ] {
            let (format, mut rng) = (CodeFormat::new(alphabet), Rng::with_seed(7));
            let codes = std::iter::repeat_with(|| format.encode(&value(&mut rng)).unwrap());
            let in_mode =
                |code: &String| format.explain::<Racer>(code).unwrap().rows()[1].value == mode;
            let codes: Vec<String> = codes.filter(in_mode).take(count).collect();
            test(
                &format!("{mode} in base {}", characters.len()),
                format,
                characters,
                &codes,
            );
        }
    }
}

fn replaced(code: &str, at: usize, character: char) -> String {
    format!("{}{character}{}", &code[..at], &code[at + 1..])
}

#[test]
fn every_wrong_character_and_every_swap_of_neighbours_is_mistyped() {
    for_each_form(10, |form, format, characters, codes| {
        for code in codes {
            let wrong = (0..code.len())
                .flat_map(|at| characters.chars().map(move |c| replaced(code, at, c)));
            let swapped = (1..code.len()).map(|at| {
                let mut bytes = code.clone().into_bytes();
                bytes.swap(at - 1, at);
                String::from_utf8(bytes).unwrap()
            });
            for damaged in wrong.chain(swapped).filter(|damaged| damaged != code) {
                let kind = format
                    .decode::<Racer>(&damaged)
                    .map_err(|error| error.kind());
                assert_eq!(
                    kind,
                    Err(ErrorKind::Mistyped),
                    "{form}: {code} as {damaged}"
                );
            }
        }
    });
}

/// Checks that at most 1 in 1,000 of the texts that `damage` makes from a code is accepted.
fn assert_nearly_all_refused(count: usize, damage: impl Fn(&str, &str) -> BTreeSet<String>) {
    for_each_form(count, |form, format, characters, codes| {
        let damaged: Vec<String> = codes
            .iter()
            .flat_map(|code| damage(code, characters))
            .collect();
        let accepted = damaged
            .iter()
            .filter(|text| format.decode::<Racer>(text).is_ok())
            .count();
        println!("{form}: {accepted} of {} accepted", damaged.len());
        assert!(
            accepted * 1000 <= damaged.len(),
            "{form}: {accepted} of {}",
            damaged.len()
        );
    });
}

#[test]
fn nearly_every_insertion_is_refused() {
    assert_nearly_all_refused(60, |code, characters| {
        let at = |at| {
            characters
                .chars()
                .map(move |c| format!("{}{c}{}", &code[..at], &code[at..]))
        };
        (0..=code.len()).flat_map(at).collect()
    });
}

#[test]
fn nearly_every_deletion_is_refused() {
    assert_nearly_all_refused(1500, |code, _| {
        (0..code.len())
            .map(|at| format!("{}{}", &code[..at], &code[at + 1..]))
            .collect()
    });
}

#[test]
fn nearly_every_cut_is_refused() {
    assert_nearly_all_refused(1000, |code, _| {
        (1..code.len())
            .flat_map(|at| [code[..at].to_owned(), code[at..].to_owned()])
            .collect()
    });
}

/// Nearly every length is that of some list, so here the check is almost all that is left.
#[test]
fn a_deletion_from_a_very_short_list_passes_less_often_than_once_in_the_prime() {
    #[derive(BitPack)]
    struct Dice(
        #[range(0..6)]
        #[bitpack(max_len = 4)]
        Vec<u8>,
    );

    for (alphabet, characters, prime) in ALPHABETS {
        let (format, mut rng) = (CodeFormat::new(alphabet), Rng::with_seed(9));
        let (mut accepted, mut trials) = (0, 0);
        for _ in 0..4000 {
            let dice = Dice((0..rng.u8(..=4)).map(|_| rng.u8(..6)).collect());
            let code = format.encode(&dice).unwrap();
            for at in 0..code.len() {
                let damaged = format!("{}{}", &code[..at], &code[at + 1..]);
                accepted += usize::from(format.decode::<Dice>(&damaged).is_ok());
                trials += 1;
            }
        }
        println!("base {}: {accepted} of {trials} accepted", characters.len());
        assert!(accepted * (prime as usize) < trials, "{accepted}");
    }
}

#[test]
fn two_wrong_characters_pass_less_often_than_once_in_the_prime() {
    const TRIALS: usize = 20_000;
    for_each_form(100, |form, format, characters, codes| {
        let mut rng = Rng::with_seed(8);
        let mut passes = |code: &String| {
            let first = rng.usize(..code.len());
            let second = (first + rng.usize(1..code.len())) % code.len();
            let damaged = [first, second].iter().fold(code.clone(), |damaged, &at| {
                let others: Vec<char> = characters
                    .chars()
                    .filter(|&c| !code[at..].starts_with(c))
                    .collect();
                replaced(&damaged, at, others[rng.usize(..others.len())])
            });
            format.decode::<Racer>(&damaged).is_ok()
        };
        let accepted = codes
            .iter()
            .cycle()
            .take(TRIALS)
            .filter(|code| passes(code))
            .count();
        println!("{form}: {accepted} of {TRIALS} accepted");
        let prime = ALPHABETS
            .iter()
            .find(|(_, all, _)| *all == characters)
            .unwrap()
            .2;
        assert!(accepted * (prime as usize) < TRIALS, "{form}: {accepted}");
    });
}

#[test]
fn a_code_of_any_other_kind_is_refused() {
    macro_rules! kinds {
        ($($kind:literal)*) => {[$({
            #[derive(BitPack)]
            #[bitpack(kind = $kind)]
            struct Kinded(u32);
            let write: fn(CodeFormat, u32) -> String = |format, seed| format.encode(&Kinded(seed)).unwrap();
            let read: fn(CodeFormat, &str) -> Result<u32, ErrorKind> = |format, code| {
                format.decode(code).map(|Kinded(seed)| seed).map_err(|error| error.kind())
            };
            (write, read)
        }),*]};
    }
    let kinds = kinds!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
    for (alphabet, ..) in ALPHABETS {
        let format = CodeFormat::new(alphabet);
        for (written, (write, _)) in kinds.iter().enumerate() {
            let code = write(format, 77);
            for (kind, (_, read)) in kinds.iter().enumerate() {
                let expected = if kind == written {
                    Ok(77)
                } else {
                    Err(ErrorKind::Mistyped)
                };
                assert_eq!(read(format, &code), expected);
            }
        }
    }
}
