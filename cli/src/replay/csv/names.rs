//! Column names and words as cells that stay text in a spreadsheet and in a terminal.
//!
//! A name that would not is marked with an apostrophe in front, as spreadsheets mark text, and its
//! troublesome characters are spelled as `\u{1b}`. Reading undoes both, and leaves other cells alone.

use super::cell::{self, DELIMITERS};
use crate::text::is_hidden;

const MARK: char = '\'';
const ESCAPE: &str = "\\u{";
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// The cells of the header row, before any quoting.
pub fn to_cells(names: &[&str]) -> Vec<String> {
    // Unmarked, those would be read as the first tick, perhaps with a decimal comma.
    let looks_like_a_tick =
        names.iter().all(|name| cell::is_numeric(name)) || cell::is_numeric(&names.join(","));
    let to_cell = |&name: &&str| {
        if (looks_like_a_tick && cell::is_numeric(name)) || needs_mark(name) || is_marked(name) {
            format!("{MARK}{}", escape(name))
        } else {
            name.to_owned()
        }
    };
    names.iter().map(to_cell).collect()
}

pub fn from_cell(cell: &str) -> String {
    match cell.strip_prefix(MARK) {
        Some(escaped) if is_marked(cell) => unescape(escaped),
        _ => cell.to_owned(),
    }
}

fn needs_mark(name: &str) -> bool {
    let core = name.trim_start_matches(MARK);
    core.is_empty()
        || core.starts_with(FORMULA_STARTS)
        || core.starts_with("sep=")
        || cell::is_spaced_numbers(core)
        || escape(core) != core
}

fn is_marked(cell: &str) -> bool {
    let is_numeric = || cell::is_numeric(cell.trim_start_matches(MARK));
    cell.starts_with(MARK) && (needs_mark(cell) || is_numeric())
}

fn escape(name: &str) -> String {
    let mut escaped = String::new();
    // A spreadsheet that expects another delimiter starts a cell there.
    let mut may_start_cell = false;
    for (at, character) in name.char_indices() {
        let is_at_edge = at == 0 || at + character.len_utf8() == name.len();
        if (is_hidden(character) && character != '\n')
            || (is_at_edge && character.is_whitespace())
            || (may_start_cell && FORMULA_STARTS.contains(&character))
            || name[at..].starts_with(ESCAPE)
        {
            escaped.extend(character.escape_unicode());
        } else {
            escaped.push(character);
        }
        may_start_cell = splits(character) || (may_start_cell && matches!(character, ' ' | '"'));
    }
    escaped
}

/// Whether a character ends a cell that is not in quotes.
pub fn splits(character: char) -> bool {
    character == '\n' || DELIMITERS.map(char::from).contains(&character)
}

fn unescape(escaped: &str) -> String {
    let mut pieces = escaped.split(ESCAPE);
    let mut name = String::from_iter(pieces.next());
    for piece in pieces {
        let spelled = piece.split_once('}').and_then(|(code, rest)| {
            Some((char::from_u32(u32::from_str_radix(code, 16).ok()?)?, rest))
        });
        match spelled {
            Some((character, rest)) => {
                name.push(character);
                name.push_str(rest);
            }
            None => name.extend([ESCAPE, piece]),
        }
    }
    name
}
