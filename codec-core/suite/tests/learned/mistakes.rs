//! Sections that are refused, and what the error says.

use std::collections::BTreeSet;

use codec_core::BitPack;
use codec_core::engine::model_in;

use crate::learned::support::plan;

#[derive(BitPack)]
struct Kart {
    seed: u32,
    #[bitpack(max_len = 3)]
    badges: BTreeSet<u8>,
}

/// Lines 1 to 4.
const SLOTS: &str =
    "[version 1]\nseed 0..=4294967295 learned 0\nbadges.(length) 0..=3\nbadges[] 0..=255\n";

/// A mixer with two nets of one unit.
fn mixer(inputs: usize) -> String {
    format!("@mixer 1 {inputs} {0} {0}\n", "gA".repeat(inputs + 1))
}

/// A sound section of eight lines.
fn sound() -> String {
    format!("{SLOTS}@likeness 3\n{}@column 0\n@column 0\n", mixer(6))
}

fn problem(text: &str) -> Option<String> {
    model_in(text, 1, &plan::<Kart>()).err()
}

#[test]
fn a_wrong_line_is_named_with_its_mistake() {
    assert_eq!(problem(&sound()), None);
    let unit = "gA".repeat(7);
    let not_whole = "a net must be 1 to 64 units of 14 digits each";
    for (line, expected) in [
        ("@colum 0", "\"@colum\" starts no line of a learned model"),
        (
            "more 0..=1",
            "the line of a field must come before the `@` lines",
        ),
        ("@budget", "expected `@budget N`"),
        (
            "@budget 16777216",
            "\"16777216\" is not a number from 0 to 16777215",
        ),
        ("@budget -1", "\"-1\" is not a number from 0 to 16777215"),
        ("@likeness 1 2", "expected `@likeness MEMORY`"),
        ("@likeness 25", "\"25\" is not a number from 0 to 24"),
        ("@mixer 1 6 gA", "expected `@mixer GUESSES INPUTS NET NET`"),
        ("@mixer 5 6 gA gA", "\"5\" is not a number from 0 to 4"),
        ("@mixer 1 0 gA gA", "\"0\" is not a number from 1 to 256"),
        (
            "@mixer 1 257 gA gA",
            "\"257\" is not a number from 1 to 256",
        ),
        (&format!("@mixer 1 6 {unit} {unit}g"), not_whole),
        (&format!("@mixer 1 6 {} {unit}", unit.repeat(65)), not_whole),
        (
            "@mixer 1 6 g= gA",
            "its data must be letters, digits, `-` and `_`",
        ),
        ("@column", "expected `@column MIXER FORMULA`"),
        ("@column 1", "there is no mixer \"1\" before it"),
        (
            "@column 0 5",
            "the column gives 7 inputs, and its mixer takes 6",
        ),
        ("@column 0 1 +", "\"+\" needs more numbers before it"),
        ("@column 0 count", "\"count\" needs more numbers before it"),
        ("@column 0 1 abs", "\"abs\" is no word of a formula"),
        (
            "@column 0 2147483648",
            "\"2147483648\" is no word of a formula",
        ),
        ("@column 0 0 pick:1,", "\"pick:1,\" is no word of a formula"),
        (
            &format!("@column 0{}", " 1".repeat(65)),
            "a formula has at most 64 words",
        ),
        ("@counts", "expected `@counts SAY FORMULA`"),
        ("@counts 1", "a table's formula must leave a base"),
        (
            "@counts 65536 0",
            "\"65536\" is not a number from 0 to 65535",
        ),
        ("@recent 1", "expected `@recent SAY KEEP FORMULA`"),
        ("@recent 1 0 0", "\"0\" is not a number from 1 to 1024"),
        (
            "@recent 1 1025 0",
            "\"1025\" is not a number from 1 to 1024",
        ),
        ("@votes 1 0 1", "expected `@votes SAY LIKENESS GAIN REACH`"),
        ("@votes 1 1 1 0", "there is no likeness \"1\" before it"),
        (
            "@votes 1 0 65536 0",
            "\"65536\" is not a number from 0 to 65535",
        ),
        (
            "@votes 1 0 1 16777216",
            "\"16777216\" is not a number from 0 to 16777215",
        ),
        (
            "@votes 1 0 1 0",
            "`@votes` must follow `@counts` or `@votes`",
        ),
        ("@sample", "expected `@sample DATA`"),
        (
            "@sample Cé",
            "its data must be letters, digits, `-` and `_`",
        ),
        ("@sample Cg", "the sample is cut short"),
        ("@sample CA", "the sample is cut short"),
        ("@sample B", "the sample is cut short"),
        ("@sample CCC", "the sample runs past the last column"),
        ("@sample AZC", "the sample runs past the last column"),
        ("@sample hggggA", "a number in a sample has at most 25 bits"),
        ("@sample wgggC", "a value in a sample has at most 24 bits"),
        ("@sample CAABoA", "a run in a sample has at most 255 zeros"),
    ] {
        assert_eq!(
            problem(&(sound() + line)),
            Some(format!("line 9: {expected}")),
            "{line}"
        );
    }
}

#[test]
fn lines_in_the_wrong_order_or_too_many_of_them_are_refused() {
    for (text, expected) in [
        (
            format!("{SLOTS}@counts 1 0"),
            "line 5: a table needs a `@column` before it",
        ),
        (
            sound() + "@sample C\n@budget 1",
            "line 10: only samples may follow a sample",
        ),
        (
            sound() + "@recent 1 1 0\n@votes 1 0 1 0",
            "line 10: `@votes` must follow `@counts` or `@votes`",
        ),
        (
            sound() + &"@likeness 1\n".repeat(16),
            "line 24: there are at most 16 likenesses",
        ),
        (
            sound() + &"@counts 1 0\n".repeat(33),
            "line 41: a column has at most 32 tables",
        ),
        (
            sound() + &"@sample C\n".repeat(4097),
            "line 4105: there are at most 4,096 samples",
        ),
    ] {
        assert_eq!(problem(&text).as_deref(), Some(expected));
    }
}

#[test]
fn the_line_of_a_slot_must_fit_the_columns() {
    let lacks = "the section lacks a `@column` line that it needs";
    for (from, to, expected) in [
        (
            "learned 0",
            "learned 1",
            format!("line 2, for `seed`: {lacks}"),
        ),
        (
            "learned 0",
            "learned",
            "line 2, for `seed`: \"\" is not a number from 0 to 2147483647".into(),
        ),
        (
            "learned 0",
            "learned 0 1",
            "line 2, for `seed`: \"1\" is not `keys`".into(),
        ),
        (
            "learned 0",
            "learned 0 keys 1",
            "line 2, for `seed`: `keys` is for a set or an `unordered` field".into(),
        ),
        (
            "learned 0",
            "base 0",
            "line 2, for `seed`: in a section with `@` lines, the only odds are `learned`".into(),
        ),
        (
            "=255",
            "=255 learned 2",
            format!("line 4, for `badges[]`: {lacks}"),
        ),
        (
            "=255",
            "=255 learned 2 keys 1",
            format!("line 4, for `badges[]`: {lacks}"),
        ),
        (
            "=255",
            "=255 learned 1 keys 3 1 3",
            "line 4, for `badges[]`: a key is listed twice".into(),
        ),
        (
            "=255",
            "=255 learned 1 keys 256",
            "line 4, for `badges[]`: \"256\" is not a number from 0 to 255".into(),
        ),
    ] {
        assert_eq!(problem(&sound().replace(from, to)), Some(expected));
    }
    assert_eq!(problem(SLOTS), Some(format!("line 2, for `seed`: {lacks}")));
}

#[test]
fn samples_that_take_too_long_to_load_are_refused() {
    // Each sample counts 8,192 columns and one value, so 2,047 of them fit.
    let text = |samples| sound() + &"@column 0\n".repeat(8190) + &"@sample C\n".repeat(samples);
    let expected = "line 10246: the samples are too large for a model; store fewer of them";
    assert_eq!(problem(&text(2048)).as_deref(), Some(expected));
}

#[test]
fn a_budget_that_lets_a_short_code_ask_for_too_much_work_is_refused() {
    // The work is 256 + 2 × 21 for the nets + 3 × 256 + KEEP + 1 sample + 2,551 entries, or 3,718.
    let text = |budget: u64| {
        format!(
            "{}@budget {budget}\n{}@column 1\n@counts 1 0\n@votes 1 0 1 0\n@recent 1 100 0\n@sample ACCAC{}",
            sound(),
            mixer(21),
            "Bnf".repeat(10)
        )
    };
    let most = (1 << 34) / 3718;
    assert_eq!(problem(&text(most)), None);
    let expected = format!(
        "line 9: a budget of {} would let one code ask for too much work; these tables allow at most {most}",
        most + 1
    );
    assert_eq!(problem(&text(most + 1)), Some(expected));
}
