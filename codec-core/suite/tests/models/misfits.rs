//! Model files that are damaged, or that do not fit their type.

use codec_core::BitPack;
use codec_core::engine::{Odds, Plan, odds_in};

#[derive(BitPack)]
struct Body {
    #[bits(2)]
    hair: u8,
    hat: Option<bool>,
    #[bits(3)]
    #[bitpack(unordered)]
    rings: [u8; 2],
}

/// What is wrong with `text` as the model of `Body`. It goes through the hidden API, which spares
/// a file and a type for each case.
fn problem(text: &str) -> Option<String> {
    odds_in(text, 1, &Plan::new(Body::SCHEMA, 1)).err()
}

const SOUND: &str =
    "[version 1]\nhair 0..=3 base 1\nhat? 0..=1 cases 1\nhat 0..=1\nrings[] 0..=7 keys 2\n";

fn odds(text: &str) -> Option<Vec<Odds>> {
    odds_in(text, 1, &Plan::new(Body::SCHEMA, 1)).unwrap()
}

#[test]
fn every_kind_of_line_end_gives_the_same_odds() {
    assert_eq!(odds(SOUND).unwrap()[0], Odds::Base(vec![1]));
    for end in [
        "\r\n", "\r", "\r\r\n", "\u{B}", "\u{C}", "\u{85}", "\u{2028}", "\u{2029}",
    ] {
        for lead in ["", "# A comment\n\n", "[version 2]\nx 0..=1\n"] {
            let text = format!("{lead}{SOUND}").replace('\n', end);
            assert_eq!(odds(&text), odds(SOUND), "{text:?}");
        }
    }
    let damaged = format!("# A comment\n{SOUND}").replace("base 1", "base 4");
    assert!(
        problem(&damaged.replace('\n', "\r"))
            .unwrap()
            .starts_with("line 3,")
    );
}

#[test]
fn a_section_that_line_feeds_delimit_wins_over_one_behind_a_comment() {
    let hidden = SOUND.replace("base 1", "base 2").replace('\n', "\r");
    assert_eq!(
        odds(&format!("# A comment\r{hidden}\n{SOUND}")),
        odds(SOUND)
    );
}

#[test]
fn a_heading_that_lost_its_line_break_is_named() {
    for text in [
        format!("[version 2]\nx 0..=1{SOUND}"),
        format!("[version 2]\nx 0..=1\n{}", SOUND.replacen('\n', " ", 1)),
    ] {
        let problem = problem(&text).unwrap();
        assert!(
            problem.contains("a heading on a line of its own"),
            "{problem}"
        );
    }
    assert_eq!(
        odds("# No [version 1] yet\rfor now\n[version 2]\nx 0..=1\n"),
        None
    );
}

#[test]
fn each_mistake_is_named_with_its_line() {
    assert_eq!(problem(SOUND), None);
    for (sound, damaged, complaint) in [
        ("[version 1]\n", "", "line 1: expected a heading"),
        ("[version 1]", "[version one]", "line 1: expected a heading"),
        ("hat 0..=1\n", "[Version 2]\n", "line 4: expected a heading"),
        (
            "hat 0..=1\n",
            "[version 1]\n",
            "line 4: version 1 has a section already",
        ),
        (
            "0..=3",
            "0..=7",
            "line 2, for `hair`: it describes `hair` as 0..=7, but the field is 0..=3",
        ),
        ("base 1", "base 4", "\"4\" is not a number from 0 to 3"),
        (
            "base 1",
            "bass 1",
            "\"bass\" is not `base`, `weights`, `keys` or `learned`",
        ),
        ("base 1", "weights 1:5", "need `other:weight`"),
        ("base 1", "weights 1:0 other:1", "\"0\" is not a weight"),
        ("base 1", "weights 1 other:1", "\"1\" is not `value:weight`"),
        ("base 1", "weights 2:1 1:1 other:1", "values must rise"),
        ("base 1", "weights other:1 1:1", "`other` must come last"),
        (
            "base 1",
            "weights 0:1 1:1 2:1 3:1 other:1",
            "there is no `other`",
        ),
        (
            "base 1",
            "weights 0:2147483648 1:2147483648 other:1",
            "more than 2^32",
        ),
        ("base 1", "keys 1", "`keys` is for a set"),
        ("base 1", "cases 1", "the field has no case 1"),
        ("cases 1", "cases 1 0", "cases must rise"),
        ("keys 2", "base 2", "takes only `keys`"),
        ("keys 2", "keys 2 1", "keys must not fall"),
        ("keys 2", "keys 2:1", "\"2:1\" is not `key:yes/no`"),
        ("rings[] 0..=7 keys 2\n", "", "it has no line for `rings[]`"),
        (
            "keys 2\n",
            "keys 2\nmore 0..=1\n",
            "line 6 comes after the last field",
        ),
    ] {
        let problem = problem(&SOUND.replacen(sound, damaged, 1));
        assert!(
            problem
                .as_ref()
                .is_some_and(|text| text.contains(complaint)),
            "{damaged}: {problem:?}"
        );
    }
}

#[test]
fn a_model_that_no_longer_fits_stops_saving_but_dense_codes_still_load() {
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(model = "models/codes-tiles.model")]
    struct Changed(u8);

    assert_eq!(
        Changed(1).to_code().unwrap_err().to_string(),
        "the model of `Changed` does not fit version 1: line 2, for `(value)`: it describes \
         `(length)` as 0..=20000, but the field is 0..=255; if that version has shipped, restore \
         its layout and its section and raise the version, and otherwise delete the section and \
         make it again"
    );
    assert_eq!(Changed::from_code(&1_u8.to_code().unwrap()), Ok(Changed(1)));
}

#[test]
fn lines_at_the_edges_of_the_grammar_code_every_value() {
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(model = "models/misfits-edges.model")]
    struct Edges(
        u64,
        bool,
        bool,
        u8,
        u128,
        #[bitpack(unordered)] [bool; 2],
        #[range(3..4)] u8,
    );

    for case in 0..32_u8 {
        let bit = |place: u8| case >> place & 1 == 1;
        let wide = if bit(2) { u128::MAX } else { 7 };
        let value = Edges(0, bit(0), bit(1), case, wide, [bit(3) && bit(4), bit(3)], 3);
        let code = value.to_code().unwrap();
        // Dense takes 42 characters, so this one is modelled.
        assert!(code.len() < 40, "{code}");
        assert_eq!(Edges::from_code(&code), Ok(value));
    }
}
