//! Naming the slips that people make when they type JSON.

/// The message for an `error` in `text`, with its likely cause.
pub fn syntax_message(text: &str, error: &serde_json::Error) -> String {
    match likely_cause(text, error) {
        Some(cause) => format!("{error}; {cause}"),
        None => format!("{error}"),
    }
}

/// What to mend, for the slips that the parser only calls "expected value" or the like.
fn likely_cause(text: &str, error: &serde_json::Error) -> Option<&'static str> {
    const CAUSES: [(&[&str], &str); 6] = [
        (&["//", "/*"], "JSON has no comments"),
        (&["#"], "JSON has no comments, and text needs double quotes"),
        (&["`"], "remove the backticks around the JSON"),
        (&["'", "‘", "“", "”"], "use straight double quotes"),
        (&["NaN", "Infinity"], "a number must be finite"),
        (&["True", "False"], "write true and false in lower case"),
    ];
    let line = text.lines().nth(error.line().checked_sub(1)?)?;
    let rest = line.get(error.column().checked_sub(1)?..)?;
    CAUSES
        .into_iter()
        .find(|(starts, _)| starts.iter().any(|start| rest.starts_with(start)))
        .map(|(_, cause)| cause)
}

/// The key that `name` most resembles, if it is close enough to be a slip.
pub fn nearest<'k>(name: &str, keys: impl Iterator<Item = &'k str>) -> Option<&'k str> {
    let name = letters(name);
    keys.filter_map(|key| {
        let spelling = letters(key);
        let allowed = spelling.len().div_ceil(3);
        // Spares the quadratic comparison when the name is very long.
        if name.len().abs_diff(spelling.len()) > allowed {
            return None;
        }
        let slips = strsim::osa_distance(&name, &spelling);
        (slips <= allowed && slips < spelling.len()).then_some((slips, key))
    })
    .min_by_key(|&(slips, _)| slips)
    .map(|(_, key)| key)
}

fn letters(name: &str) -> String {
    name.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}
