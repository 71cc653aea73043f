//! The lines of a model section, as `docs/format-codes.md` defines them.

/// The weights of one line sum to this at most, and one weight is at most half of it.
const MAX_TOTAL: u128 = 1 << 32;

/// A line's label, which is only for people, and the words that give its odds.
pub(crate) fn split(line: &str) -> (&str, &str) {
    line.split_once(' ').unwrap_or((line, ""))
}

/// Whether `line` is well formed, with single spaces. Whether it fits its field is not checked.
pub(crate) fn is_valid(line: &str) -> bool {
    let (label, odds) = split(line);
    let is_plain = !label.contains(|c: char| c.is_control() || c.is_whitespace() || c == '#');
    !label.is_empty() && is_plain && check(odds).is_some()
}

fn check(odds: &str) -> Option<()> {
    let mut words = odds.split(' ').peekable();
    let last = number(words.next()?.strip_prefix("0..=")?, u128::MAX)?;
    let mut cases = Vec::new();
    if words.next_if_eq(&"cases").is_some() {
        while let Some(word) = words.next_if(|word| word.starts_with(char::is_numeric)) {
            cases.push(number(word, last)?);
        }
    }
    cases.is_sorted_by(|a, b| a < b).then_some(())?;
    match words.next() {
        None => Some(()),
        Some("base") => words.try_for_each(|word| number(word, last).map(drop)),
        Some("weights") => weights(words, last),
        Some("keys") => {
            let keys: Option<Vec<_>> = words.map(|word| key(word, last)).collect();
            keys?.is_sorted().then_some(())
        }
        Some(_) => None,
    }
}

fn weights<'a>(words: impl Iterator<Item = &'a str>, last: u128) -> Option<()> {
    let (mut values, mut total, mut has_other) = (Vec::new(), 0, false);
    for word in words {
        let (value, share) = word.split_once(':').filter(|_| !has_other)?;
        match value {
            "other" => has_other = true,
            _ => values.push(number(value, last)?),
        }
        total += weight(share)?;
    }
    let lists_all = values.len() as u128 > last;
    (values.is_sorted_by(|a, b| a < b) && total <= MAX_TOTAL && lists_all != has_other)
        .then_some(())
}

fn key(word: &str, last: u128) -> Option<u128> {
    let Some((key, weights)) = word.split_once(':') else {
        return number(word, last);
    };
    let (yes, no) = weights.split_once('/')?;
    weight(yes).and(weight(no)).and(number(key, last))
}

fn weight(word: &str) -> Option<u128> {
    number(word, MAX_TOTAL / 2).filter(|&weight| weight > 0)
}

fn number(word: &str, last: u128) -> Option<u128> {
    let number = word.parse().ok().filter(|_| !word.starts_with('+'));
    number.filter(|&number| number <= last)
}
