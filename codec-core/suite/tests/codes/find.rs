//! Finding the one code in a message.

use avatar_schema::Avatar;
use codec_core::{Alphabet, BitPack, CodeFormat, Error, ErrorKind};
use codec_schema::{Codec, SchemaFile};
use serde_json::Value;

const CODE: &str = "76FF40O9SWH";

/// Its codes have four characters and start with a letter, so many of them look like words.
#[derive(BitPack)]
#[bitpack(version = 3)]
struct Small(#[range(0..1500)] u16);

/// Its codes have six characters.
#[derive(BitPack)]
#[bitpack(version = 1)]
struct Deck(#[range(0..1_000_000)] u32);

/// Nearly every 11 characters that pass the check and start with `AL` are one of its codes.
#[derive(BitPack)]
#[bitpack(version = 2)]
struct Wide(#[range(0..150_000_000_000_000)] u64);

fn find(message: &str) -> Result<String, Error> {
    CodeFormat::default().find::<Avatar>(message)
}

fn refusal(message: &str) -> ErrorKind {
    find(message).expect_err(message).kind()
}

#[test]
fn the_pasted_messages_load_by_the_type_and_by_its_schema_file() {
    let pastes: Value = include_str!("../../../../tests/pastes.json")
        .parse()
        .unwrap();
    let messages = pastes["messages"].as_array().unwrap();
    assert_eq!(messages.len(), 30);
    let codec = Codec::new(&SchemaFile::of::<Avatar>().unwrap()).unwrap();
    for message in messages.iter().map(|it| it.as_str().unwrap()) {
        assert_eq!(find(message).as_deref(), Ok(CODE), "{message:?}");
        assert_eq!(codec.find(message).as_deref(), Ok(CODE), "{message:?}");
    }
}

#[test]
fn a_code_is_found_in_any_prose_or_markup() {
    for message in [
        "试试我的76FF40O9SWH吧",
        "コピー７６ＦＦ４０Ｏ９ＳＷＨです",
        "вот мой: 76ff40o9swh, попробуй",
        "جرب 76FF40O9SWH الآن",
        "<b>76FF40O9SWH</b>",
        "[spoiler]76FF-40O9-SWH[/spoiler]",
        "https://example.test/?id=9f8e7d6c5b4a3210ff&code=76FF40O9SWH&v=2",
        "https://example.test/out?to=editor%2F%2376FF40O9SWH%20",
        "mine—76FF40O9SWH—is better",
        "mine\u{2800}76FF40O9SWH",
        "try 76FF4\u{AD}0O9SWH on PS5",
        "76FF40\r\nO9SWH",
        "||76ff 40o9 swh||",
        "[76FF40O9SWH](https://example.test/#76ff-40o9-swh)",
    ] {
        assert_eq!(find(message).as_deref(), Ok(CODE), "{message:?}");
    }
}

#[test]
fn every_code_is_found_alone_and_a_base36_one_wherever_it_is_set_off() {
    let lower_case = Alphabet::custom("abcdefghijklmnopqrstuvwxyz").unwrap();
    for value in (0..1500).map(Small) {
        for alphabet in [Alphabet::BASE62, Alphabet::CROCKFORD, lower_case] {
            let format = CodeFormat::new(alphabet);
            let code = format.encode(&value).unwrap();
            assert_eq!(format.find::<Small>(&format!("({code})")), Ok(code));
        }
        let code = value.to_code().unwrap();
        for before in ["", "try mine: ", "see example.test/#", "hello\n"] {
            let found = CodeFormat::default().find::<Small>(&format!("{before}{code}!"));
            assert_eq!(found.as_ref(), Ok(&code));
        }
    }
}

#[test]
fn a_word_that_passes_the_check_by_luck_loads_nothing() {
    let mut codes = (0..1500).map(|it| Small(it).to_code().unwrap());
    let word = codes
        .find(|it| it.chars().all(char::is_alphabetic))
        .unwrap();
    let lower = word.to_lowercase();
    assert!(Small::from_code(&lower).is_ok());
    for message in [format!("say: {lower}"), format!("WHAT A {word} DAY"), lower] {
        let error = CodeFormat::default().find::<Small>(&message).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::EmptyCode, "{message}");
    }
}

#[test]
fn a_short_code_is_found_in_the_path_of_a_link() {
    for value in (0..1_000_000).step_by(997).map(Deck) {
        let code = value.to_code().unwrap();
        assert_eq!(code.len(), 6);
        if !code.contains(char::is_alphabetic) {
            continue;
        }
        for link in [
            "https://game.example/deck/@",
            "https://game.example/deck-@",
            "…/deck-@",
            "see game.example/v2/top-10-decks-@/edit, it wins",
            "https://web01.example/a1b2/@/page2?ref=ab12cd&v=2",
            "https://game.example/d/@-my-best-deck",
            "[mine](https://game.example/#/deck/@.html)",
            "https://out.example/?to=https%253A%252F%252Fgame.example%252F%2523@",
            "https://out.example/?to=game.example%252523@%2520",
        ] {
            for spelled in [&code, &code.to_lowercase()] {
                let link = link.replace('@', spelled);
                let found = CodeFormat::default().find::<Deck>(&link);
                assert_eq!(found.as_ref(), Ok(&code), "{link}");
            }
        }
    }
    for link in [
        "example.test/#x%252376FF40O9SWH",
        "example.test/avatar-76FF-40O9-SWH",
        "example.test/76ff-40o9-swh",
    ] {
        assert_eq!(find(link).as_deref(), Ok(CODE), "{link}");
    }
}

#[test]
fn a_word_of_a_link_that_passes_the_check_by_luck_loads_nothing() {
    let find = |link: String| {
        CodeFormat::default()
            .find::<Deck>(&link)
            .map_err(|it| it.kind())
    };
    let [lucky, code] = [7, 123_456].map(|it| Deck(it).to_code().unwrap());
    let (lucky, bad) = (lucky.to_lowercase(), format!("{}XY", &code[..4]));
    assert_eq!(find(format!("g.example/{lucky}")), Ok(lucky.to_uppercase()));
    for before in ["/", "/#", "/?code=", "/deck-", " "] {
        let link = |code: &str| format!("https://g.example/{lucky}{before}{code}");
        assert_eq!(find(link(&code)).as_ref(), Ok(&code), "{before}");
        assert_eq!(find(link(&bad)), Err(ErrorKind::Mistyped), "{before}");
    }
    let lower = code.to_lowercase();
    assert_eq!(find(format!("g.example/{lucky}/{lower}")), Ok(code));
    let host = format!("https://{lucky}.example/play");
    assert_eq!(find(host), Err(ErrorKind::EmptyCode));
    let two = format!("g.example/{lucky} or g.example/{lower}");
    assert_eq!(find(two), Err(ErrorKind::SeveralCodes));
}

#[test]
fn a_slug_that_passes_the_check_as_a_whole_loads_nothing() {
    let mut slugs = (10_000..20_000).map(|number| format!("all-top{number}"));
    let slug = slugs.find(|it| Wide::from_code(it).is_ok()).unwrap();
    let find = |link: String| CodeFormat::default().find::<Wide>(&link);
    assert!(find(format!("https://g.example/{slug}")).is_err());
    let code = Wide(1).to_code().unwrap();
    assert_eq!(find(format!("https://g.example/{slug}/#{code}")), Ok(code));
}

#[test]
fn no_group_of_a_mistyped_code_is_tried_in_a_link() {
    let code = Small(7).to_code().unwrap();
    for grouped in [format!("{code}-ABCD-EF"), format!("7ABC-{code}")] {
        for grouped in [grouped.to_lowercase(), grouped] {
            let link = format!("https://g.example/{grouped}");
            assert!(
                CodeFormat::default().find::<Small>(&link).is_err(),
                "{link}"
            );
        }
    }
}

#[test]
fn a_stray_character_in_a_code_is_named() {
    for (message, character, position) in [
        ("7PIH!P8FPP", '!', 5),
        ("try 7pih!p8fpp now", '!', 9),
        ("7PIH#P8FPP", '#', 5),
        ("7PIH/P8FPP", '/', 5),
        ("7.PIHP8FPP", '.', 2),
        ("mine: 7PIHP8FP_P", '_', 15),
        ("7P?IH😀P8FPP", '?', 3),
        ("https://example.test/v2/#7PIH!P8FPP", '!', 30),
    ] {
        let named = ErrorKind::InvalidCharacter {
            character,
            position,
        };
        assert_eq!(refusal(message), named, "{message}");
    }
    for message in [
        "ID:76FF40O9SWX",
        "76FF40O9SWX!wow",
        "example.test/V2/76FF40O9SWX",
    ] {
        assert_eq!(refusal(message), ErrorKind::Mistyped, "{message}");
    }
}

#[test]
fn prose_holds_no_code() {
    for message in [
        "",
        "hello",
        "see you at 5 today",
        "an MP3, in 3D",
        "我有5000元",
        "https://example.test/editor/",
        "https://web01.example/v2/news/2024/summer-sale-2024/page2.html",
        "hi <@80351110224678912>",
    ] {
        assert_eq!(refusal(message), ErrorKind::EmptyCode, "{message}");
    }
}

#[test]
fn a_bad_code_has_its_own_error_with_positions_in_the_message() {
    let error = find("😀 try 76FF4OO9SWH on PS5").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Mistyped);
    assert!(
        error.to_string().ends_with("positions 12, 13, 15"),
        "{error}"
    );
    for message in ["try 76FF-40O9-SW!", "76ff 40o9 swx", "example.test/#76FF40"] {
        assert_eq!(refusal(message), ErrorKind::Mistyped, "{message}");
    }
    let (character, position) = ('О', 11);
    assert_eq!(
        refusal("try 76FF40О9SWH"),
        ErrorKind::InvalidCharacter {
            character,
            position
        }
    );
    let newer = format!("try mine: {}", Small(7).to_code().unwrap());
    let (found, supported) = (3, 1);
    let error = CodeFormat::default().find::<u8>(&newer).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NewerVersion { found, supported });
}

#[test]
fn different_codes_are_refused() {
    let error = find("76FF40O9SWH or 761L4?").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::SeveralCodes);
    assert_eq!(
        error.to_string(),
        "the text holds different codes, at positions 1 and 16; paste only one"
    );
    assert_eq!(refusal("76FF40O9SWH\n761L4"), ErrorKind::SeveralCodes);
}

#[test]
fn a_message_may_have_100_000_characters() {
    let longest = "字".repeat(100_000 - CODE.len()) + CODE;
    assert_eq!(find(&longest).as_deref(), Ok(CODE));
    assert_eq!(
        refusal(&(longest + ".")),
        ErrorKind::CodeTooLong { limit: 100_000 }
    );
}

#[test]
fn decoding_stays_strict() {
    assert!(Avatar::from_code("||76FF40O9SWH||").is_err());
    assert!(Avatar::from_code("76FF\u{E0001}40\0O9\u{2800}SWH\u{3164}").is_ok());
}
