//! One cell as an integer.

/// What can stand between cells, in the order in which they win a tie.
pub(super) const DELIMITERS: [u8; 4] = *b",;\t|";

/// True and false, as spreadsheets in several languages write them.
const BOOLEANS: [(&str, &str); 8] = [
    ("true", "false"),
    ("wahr", "falsch"),
    ("vrai", "faux"),
    ("verdadero", "falso"),
    ("vero", "falso"),
    ("verdadeiro", "falso"),
    ("waar", "onwaar"),
    ("prawda", "fałsz"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Problem {
    Empty,
    Text,
    Fraction,
    /// As `1,000`: one, or a thousand.
    Grouped,
    /// As `1.23E+11`, which is how a spreadsheet saves a number after dropping its last digits.
    Rounded,
    TooLarge,
}

impl Problem {
    /// What follows the cell's text in a message.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Empty => "is empty; write 0 for a key that is up or an axis at rest",
            Self::Text => "is not a number; write an integer in plain digits, TRUE or FALSE",
            Self::Fraction => "is a fraction; scale the column to integers, such as -127 to 127",
            Self::Grouped => {
                "could have decimals or a thousands separator; save it as digits alone"
            }
            Self::Rounded => "may have lost digits to its exponent; save it as digits alone",
            Self::TooLarge => "is too large; a value must fit 128 bits",
        }
    }
}

/// Whether a cell is meant as a value, even if it is a bad one.
pub fn is_numeric(text: &str) -> bool {
    !matches!(parse(text, b','), Err(Problem::Empty | Problem::Text))
}

/// Whether a cell is several values with spaces between them.
pub fn is_spaced_numbers(text: &str) -> bool {
    text.split_whitespace().nth(1).is_some() && text.split_whitespace().all(is_numeric)
}

/// The quick way, for the cells that nearly all are.
pub fn parse_digits(bytes: &[u8]) -> Option<i128> {
    let value: i64 = str::from_utf8(bytes).ok()?.parse().ok()?;
    Some(value.into())
}

pub fn parse(text: &str, delimiter: u8) -> Result<i128, Problem> {
    let word = text.to_lowercase();
    if text.is_empty() {
        return Err(Problem::Empty);
    } else if let Some((yes, _)) = BOOLEANS
        .iter()
        .find(|(yes, no)| word == *yes || word == *no)
    {
        return Ok((word == *yes).into());
    }
    let (sign, size) = match text.strip_prefix(['-', '−']) {
        Some(size) => ("-", size),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    };
    let (mantissa, exponent) = match size.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, exponent.parse().map_err(|_| Problem::Text)?),
        None => (size, 0_i16),
    };
    let (whole, decimals) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let digits = [whole, decimals].concat();
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Problem::Text);
    }
    // Between commas, a point can only be a decimal point.
    let may_group = size == mantissa && (delimiter != b',' || mantissa.contains(','));
    if may_group && decimals.len() == 3 && matches!(whole.len(), 1..=3) && !whole.starts_with('0') {
        return Err(Problem::Grouped);
    }
    let point = whole.len().saturating_add_signed(exponent.into());
    let (whole, decimals) = digits.split_at_checked(point).ok_or(Problem::Rounded)?;
    if decimals.bytes().any(|digit| digit != b'0') {
        return Err(Problem::Fraction);
    }
    format!("{sign}0{whole}")
        .parse()
        .map_err(|_| Problem::TooLarge)
}
