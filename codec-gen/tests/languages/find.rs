//! Rust, Node, Mono and .NET find the same code in a message, or give the same error.

use std::collections::BTreeSet;

use avatar_schema::Avatar;
use codec_core::{BitPack, ErrorKind};
use fastrand::Rng;
use serde_json::Value;

use crate::ports::{ALPHABETS, Comparison, Options};
use crate::subjects::avatar;
use crate::subjects::releases::{Current, Dog1, NextKennel, Other, Toy};

#[test]
#[ignore = "needs Node, Mono, .NET and `npm ci`"]
fn messages() {
    let mut comparison = Comparison::default();
    let pastes: Value = include_str!("../../../tests/pastes.json").parse().unwrap();
    for message in pastes["messages"].as_array().unwrap() {
        let found = comparison.find::<Avatar>(message.as_str().unwrap(), Options::DEFAULT);
        assert_eq!(found.unwrap(), pastes["code"]);
    }

    let mut in_sentence =
        |code: &str| comparison.find::<Current>(&format!("mine: {code}!"), Options::DEFAULT);
    let old = Other::<_, Toy>(vec![Dog1(true)], [].into(), [].into())
        .to_code()
        .unwrap();
    assert_eq!(in_sentence(&old), Ok(old));
    let newer = in_sentence(&NextKennel(1).to_code().unwrap()).unwrap_err();
    assert!(matches!(newer.kind(), ErrorKind::NewerVersion { .. }));
    for (length, kind) in [
        (99_993, ErrorKind::EmptyCode),
        (99_994, ErrorKind::CodeTooLong { limit: 100_000 }),
    ] {
        assert_eq!(in_sentence(&"😀".repeat(length)).unwrap_err().kind(), kind);
    }

    let mut rng = Rng::with_seed(4);
    let mut found = 0;
    for seed in 0..3000 {
        let options = Options {
            groups: [0, 0, 2, 4, 6][rng.usize(..5)],
            ..Options::of(ALPHABETS[seed as usize % 3])
        };
        let code = comparison.write(&avatar::sample(seed), options).unwrap();
        let short = comparison.write(&Avatar::default(), options).unwrap();
        let link = link([&code, &short, &short][rng.usize(..3)], &mut rng);
        found += u32::from(comparison.find::<Avatar>(&link, options).is_ok());
    }
    assert!((500..2500).contains(&found), "{found}");

    let (mut rng, mut outcomes) = (Rng::with_seed(3), BTreeSet::new());
    for seed in 0..3000 {
        let options = Options {
            groups: [0, 0, 4, 9][rng.usize(..4)],
            ..Options::of(ALPHABETS[seed as usize % 3])
        };
        let code = |seed| comparison.write(&avatar::sample(seed), options).unwrap();
        let message = jumble(&code(seed), &code(seed + 1), &mut rng);
        let outcome = comparison.find::<Avatar>(&message, options);
        let kind = outcome.map_or_else(|it| format!("{:?}", it.kind()), |_| "Found".to_owned());
        outcomes.extend(kind.split(' ').next().map(str::to_owned));
    }
    for kind in [
        "Found",
        "EmptyCode",
        "InvalidCharacter",
        "Mistyped",
        "SeveralCodes",
    ] {
        assert!(outcomes.contains(kind), "{outcomes:?}");
    }
    comparison.assert_same();
}

/// Something like a link, which may have `code` among its words, whole or damaged.
fn link(code: &str, rng: &mut Rng) -> String {
    let words = Vec::from_iter("deck Top a v2 page2 a1b2 FAQS 2024 größe champions".split(' '));
    let gaps = Vec::from_iter("/ / / / - - - -- // ? # = . _ ! %2F %2523 %25 \n \u{A0}".split(' '));
    let mut link = ["https://game.example/", "/", ""][rng.usize(..3)].to_owned();
    for _ in 0..rng.usize(1..6) {
        let (head, tail) = code.split_at(rng.usize(..code.len()));
        link += &match rng.u8(..10) {
            0 => code.to_owned(),
            1 | 2 => code.to_lowercase(),
            3 => [head, gaps[rng.usize(..gaps.len())], tail].concat(),
            _ => words[rng.usize(..words.len())].to_owned(),
        };
        link += gaps[rng.usize(..gaps.len())];
    }
    link
}

/// A few words and codes, whole or damaged, with all sorts of characters between them.
fn jumble(code: &str, other: &str, rng: &mut Rng) -> String {
    const WORDS: [&str; 9] = [
        "try",
        "OK",
        "PS5",
        "10am",
        "2024",
        "FANTASTIC",
        "Größe",
        "код",
        "５ａ",
    ];
    const GAPS: [&str; 16] = [
        " ",
        " ",
        " ",
        "",
        "\n",
        "\r\n",
        ": ",
        "—",
        "||",
        "`",
        "%20",
        "%",
        "试",
        "😀",
        "\u{E0020}",
        ". ",
    ];
    let mut message = String::new();
    for _ in 0..rng.usize(1..5) {
        let (head, tail) = code.split_at(rng.usize(..code.len()));
        message += &match rng.u8(..10) {
            0 => code.to_owned(),
            1 => other.to_owned(),
            2 => code.to_lowercase(),
            3 => code.replace('-', " "),
            4 => head.to_owned(),
            5 => format!("{head}О{tail}"),
            _ => WORDS[rng.usize(..WORDS.len())].to_owned(),
        };
        message += GAPS[rng.usize(..GAPS.len())];
    }
    message
}
