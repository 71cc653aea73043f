//! One cell as the value of a frame's field.

use anyhow::{Result, anyhow, bail, ensure};

use crate::replay::csv::cell::{self, Problem};
use crate::replay::csv::names;
use crate::replay::typed::{Field, Notation};
use crate::text::{listed, quoted};

/// What a cell gives its column.
pub struct Reading {
    pub value: i128,
    /// Whether the cell was out of range, and the field's `clamp` or `wrap` brought it in.
    pub was_moved: bool,
}

/// Reads `text` as the game would record it. An error's message follows the cell's text.
pub fn read(text: &str, delimiter: u8, field: &Field) -> Result<Reading> {
    let (min, max) = field.column.range().into_inner();
    let exactly = |value| Reading {
        value,
        was_moved: false,
    };
    match field.notation {
        Notation::Integer => {
            let given = integer(text, delimiter)?;
            let value = given.clamp(min, max);
            let was_moved = value != given;
            match was_moved && !field.clamps {
                true => bail!("is outside {min} to {max}; keep it in range"),
                false => Ok(Reading { value, was_moved }),
            }
        }
        Notation::Fraction { levels, bits } => {
            let (start, end) = (levels.start, levels.end);
            let given = float(text, delimiter, bits, |it| (start..=end).contains(&it))?;
            ensure!(given.is_finite(), "is not finite; write a number like 0.25");
            let clamped = field.clamps.then(|| given.clamp(start, end));
            let Some(level) = levels.level(clamped.unwrap_or(given)) else {
                let [min, max] = [min, max].map(|it| field.notation.show(it));
                bail!("is outside {min} to {max}; write the field's own value, and not its level");
            };
            Ok(Reading {
                value: min + i128::from(level),
                was_moved: (start - given).max(given - end) > levels.step() / 2.0,
            })
        }
        Notation::Float(bits) => {
            let pattern = text.strip_prefix("0x");
            let pattern = pattern.filter(|digits| digits.len() == bits as usize / 4);
            let pattern = match pattern.and_then(|it| u64::from_str_radix(it, 16).ok()) {
                Some(pattern) => pattern,
                None => match float(text, delimiter, bits, |_| true)? {
                    // A cast may give any NaN.
                    float if bits == 32 && float.is_nan() => f32::NAN.to_bits().into(),
                    float if bits == 32 => (float as f32).to_bits().into(),
                    float => float.to_bits(),
                },
            };
            Ok(exactly(pattern.into()))
        }
        Notation::Word(ref words) => {
            // A word that looks like a number is written with a mark, so plain digits are a tag.
            let word = || Some(words.tag_of(&names::from_cell(text)) as i128).filter(|&it| it > 0);
            let tag = cell::parse_digits(text.as_bytes()).or_else(word);
            let tag = tag.filter(|tag| (min..=max).contains(tag));
            tag.map(exactly).ok_or_else(|| {
                anyhow!(
                    "is not one of the schema's words; check its spelling, or write 0 and put \
                     its bytes in the `(text)` columns"
                )
            })
        }
        Notation::Variant(ref names) => {
            // Names come last, as one that looks like a number is written as its tag.
            let tag = cell::parse_digits(text.as_bytes());
            let exact = names.iter().find(|(_, name)| name == text);
            let near = || names.iter().find(|(_, it)| it.eq_ignore_ascii_case(text));
            let tag = tag.or_else(|| exact.or_else(near).map(|&(tag, _)| tag as i128));
            let tag = tag.or_else(|| integer(text, delimiter).ok());
            let tag = tag.filter(|tag| (min..=max).contains(tag));
            tag.map(exactly).ok_or_else(|| {
                let first = names.iter().take(8).map(|(_, name)| quoted(name));
                anyhow!(
                    "is no variant; the schema has {}",
                    listed(first, names.len())
                )
            })
        }
    }
}

pub fn integer(text: &str, delimiter: u8) -> Result<i128> {
    let quick = cell::parse_digits(text.as_bytes());
    let value = quick.map_or_else(|| cell::parse(text, delimiter), Ok);
    value.map_err(|problem| match problem {
        Problem::Fraction => anyhow!("is a fraction, but the field holds whole numbers; round it"),
        other => anyhow!(other.advice()),
    })
}

/// The float of `bits` bits that is nearest to `text`. `fits` says which values the column holds,
/// which settles most cells like `1,250`.
fn float(text: &str, delimiter: u8, bits: u32, fits: impl Fn(f64) -> bool) -> Result<f64> {
    let plain = text.replacen('−', "-", 1).replacen(',', ".", 1);
    // Sheets that put semicolons between cells do so because their decimal mark is a comma.
    let is_decimal_comma = delimiter == b';' && text.contains(',');
    if !is_decimal_comma
        && cell::parse(text, delimiter) == Err(Problem::Grouped)
        && plain.replace('.', "").parse().is_ok_and(fits)
    {
        bail!(
            "could have decimals or a thousands separator; add a 0 to its decimals, or remove the \
             separator"
        );
    }
    let value = match bits {
        32 => plain.parse::<f32>().map(f64::from),
        _ => plain.parse(),
    };
    match value {
        Ok(value) if value.is_infinite() && plain.contains(|it: char| it.is_ascii_digit()) => {
            bail!("is too large for a float of {bits} bits")
        }
        Ok(value) => Ok(value),
        Err(_) => bail!("is not a number; write it like 0.25"),
    }
}
