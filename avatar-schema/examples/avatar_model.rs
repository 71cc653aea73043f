//! Prints the section of version 3 in `avatar.model`, in the format of `docs/format-learned.md`.
//!
//! The learner makes codes short on average, but the avatar promises lengths for the worst case. So
//! this program sets the tables and nets itself. The model asks of each field whether it is the
//! default's, and expects more changes the more it has seen. A changed colour is likely to be a
//! swatch, and the swatches of a field are about equally likely.

use avatar_schema::swatches;

const MODEL_FILE: &str = include_str!("../avatar.model");
const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// Every column has one table and no gauges, which gives a net these inputs among its 11.
const INPUTS: usize = 11;
const BIAS: usize = 0;
const WRONG_GUESSES: usize = 1;
const RIGHT_GUESSES: usize = 2;
const YES_NUMBERS: usize = 3;
const NO_NUMBERS: usize = 4;
const YES_OVER_NO: usize = 6;
const YES_AND_NO: usize = 7;
/// The weight that multiplies by 1.
const ONE: i32 = 512;
/// The weight of `BIAS` that doubles the odds.
const ONE_BIT: i32 = ONE / 4;

/// A table guesses its most common value, which must be the default's. Three swatches of cloth share
/// a red, so the default is stored three times besides its own swatch.
const DEFAULT_COPIES: usize = 3;

/// Each mixer counts its own right and wrong guesses.
#[derive(Clone, Copy)]
enum Mixer {
    /// The items, and the red of each colour, which stands for the whole colour.
    Changes,
    /// Green and blue, which the channels before them mostly settle.
    Channels,
    /// The body weights, which even a player who changes everything else may leave alone.
    Body,
}

/// A predicted slot. Each has a column of its own, and the columns are in wire order.
struct Slot {
    /// Such as `hair_color.g`.
    label: &'static str,
    last: &'static str,
    default: usize,
}

fn main() {
    print!("{}", section());
}

fn section() -> String {
    let slots = predicted_slots();
    // Either body is as likely as the other, so `gender` is dense.
    let mut lines = vec!["[version 3]".to_owned(), "gender 0..=1".to_owned()];
    for (column, Slot { label, last, .. }) in slots.iter().enumerate() {
        lines.push(format!("{label} 0..={last} learned {column}"));
    }
    lines.push(format!("@budget {}", slots.len()));
    lines.extend(mixers());
    for (column, slot) in slots.iter().enumerate() {
        lines.push(column_lines(column, slot));
    }
    lines.extend(samples(&slots));
    lines.join("\n") + "\n"
}

/// The slots after `gender`, from the section of version 1, which also holds the default avatar.
fn predicted_slots() -> Vec<Slot> {
    let slot = |line: &'static str| {
        let (label, rest) = line.split_once(" 0..=")?;
        let (last, default) = rest.split_once(" base ")?;
        Some(Slot {
            label,
            last,
            default: default.parse().ok()?,
        })
    };
    MODEL_FILE.lines().filter_map(slot).skip(1).collect()
}

/// A column and its table. Green is looked up by the red before it, and blue by both.
fn column_lines(column: usize, slot: &Slot) -> String {
    let (mixer, earlier_channels) = match slot.label.split_once('.') {
        None | Some((_, "r")) => (Mixer::Changes, 0),
        Some((_, "g")) => (Mixer::Channels, 1),
        Some((_, "b")) => (Mixer::Channels, 2),
        Some(_) => (Mixer::Body, 0),
    };
    let context = (column - earlier_channels..column).map(|earlier| format!(" {earlier} -1 at"));
    let context = String::from_iter(context);
    format!("@column {}\n@counts 1 0{context}", mixer as usize)
}

/// The default avatar, and then one sample with the swatches of each colour field.
fn samples(slots: &[Slot]) -> Vec<String> {
    let default = stored(0, slots.iter().map(|slot| slot.default));
    let mut samples = vec![default; DEFAULT_COPIES];
    for (column, slot) in slots.iter().enumerate() {
        if let Some(field) = slot.label.strip_suffix(".r") {
            let colors = swatches(field).map(|swatch| stored(column, swatch.rgb.map(level)));
            samples.push(colors.collect());
        }
    }
    Vec::from_iter(samples.iter().map(|sample| format!("@sample {sample}")))
}

/// In the order of [`Mixer`]. The numbers leave about a bit to spare under each promised length.
fn mixers() -> [String; 3] {
    // Halves a range by the swatches in each half, or evenly where there are none.
    let by_share = [(YES_OVER_NO, ONE), (YES_NUMBERS, ONE), (NO_NUMBERS, -ONE)];
    let halving = unit(&by_share, ONE) + &sole_side(ONE) + &sole_side(-ONE);
    [
        by_record(ONE_BIT / 2, ONE * 5 / 4),
        unit(&[(YES_OVER_NO, ONE)], ONE) + &sole_side(ONE),
        by_record(ONE_BIT, ONE * 2),
    ]
    .map(|guess| format!("@mixer 1 {INPUTS} {guess} {halving}"))
}

/// A unit that trusts a guess by the ratio of the right to the wrong guesses so far, raised to
/// `power`.
fn by_record(bias: i32, power: i32) -> String {
    let inputs = [
        (BIAS, bias),
        (RIGHT_GUESSES, power),
        (WRONG_GUESSES, -power),
    ];
    unit(&inputs, ONE)
}

/// A unit that makes an answer 8 times as likely if no swatch has the other answer, since only then
/// do its two inputs cancel. `side` is `ONE` for yes and `-ONE` for no.
fn sole_side(side: i32) -> String {
    let inputs = [(BIAS, 2 * ONE_BIT), (YES_OVER_NO, side), (YES_AND_NO, -ONE)];
    unit(&inputs, side * 3 / 2)
}

/// A unit of a net. The inputs that `inputs` does not list weigh 0.
fn unit(inputs: &[(usize, i32)], output: i32) -> String {
    let mut weights = [0; INPUTS + 1];
    for &(input, weight) in inputs {
        weights[input] = weight;
    }
    weights[INPUTS] = output;
    let numbers =
        weights.map(|weight| usize::try_from(weight + 2048).expect("a weight is at least -2048"));
    String::from_iter(
        numbers
            .iter()
            .flat_map(|number| [digit(number / 64), digit(number % 64)]),
    )
}

/// The digits of a sample that jump to `column`, and store `values` from there on.
fn stored(column: usize, values: impl IntoIterator<Item = usize>) -> String {
    let mut text = String::new();
    for number in [0, column]
        .into_iter()
        .chain(values.into_iter().map(|value| value + 2))
    {
        if number >= 32 {
            text.push(digit(32 + number / 32));
        }
        text.push(digit(number % 32));
    }
    text
}

fn digit(number: usize) -> char {
    char::from(DIGITS[number])
}

/// The nearest of a channel's 128 levels.
fn level(byte: u8) -> usize {
    (usize::from(byte) * 127 + 127) / 255
}

#[test]
fn the_model_file_ends_in_what_this_program_prints() {
    let stored = MODEL_FILE.lines().skip_while(|line| *line != "[version 3]");
    assert_eq!(Vec::from_iter(section().lines()), Vec::from_iter(stored));
}
