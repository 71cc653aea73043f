//! A model file as its sections, one for each version.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::line::is_learned_line;

/// A line that is neither empty nor a comment, with its number in the file.
pub(super) type Numbered<'a> = (usize, &'a str);

/// What ends a line besides LF and CRLF: CR alone, and the other line breaks of Unicode.
const OTHER_LINE_ENDS: [char; 6] = ['\r', '\u{B}', '\u{C}', '\u{85}', '\u{2028}', '\u{2029}'];

/// The lines under `[version N]`, if the file has that heading.
pub(super) fn find(file: &str, version: u8) -> Result<Option<Vec<Numbered<'_>>>, String> {
    let file = file.trim_start_matches('\u{FEFF}');
    // Saved codes may depend on a section as LF alone delimits it, so that reading comes first.
    let by_line_feeds = find_among(file.lines(), version);
    if let Ok(Some(_)) = by_line_feeds {
        return by_line_feeds;
    }
    let lines = file.lines().flat_map(|line| line.split(OTHER_LINE_ENDS));
    let heading = format!("[version {version}]");
    let mut contents = (1..).zip(lines.clone().map(without_comment));
    match contents.find(|(_, content)| content.contains(&heading)) {
        Some((number, content)) if content != heading => Err(format!(
            "line {number}: expected a heading on a line of its own; put `{heading}` on one"
        )),
        None if by_line_feeds.is_ok() => Ok(None),
        _ => find_among(lines, version),
    }
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

/// Every heading is checked, since a damaged one would hide its section or lengthen another.
fn find_among<'a>(
    lines: impl Iterator<Item = &'a str>,
    version: u8,
) -> Result<Option<Vec<Numbered<'a>>>, String> {
    let mut headings = Vec::new();
    let mut section = Vec::new();
    for (number, line) in (1..).zip(lines.map(without_comment)) {
        if line.is_empty() {
            continue;
        }
        let heading = line
            .strip_prefix("[version ")
            .and_then(|rest| rest.strip_suffix(']'));
        match (heading.map(str::parse::<u8>), headings.last()) {
            (Some(Ok(next)), _) if headings.contains(&next) => {
                return Err(format!(
                    "line {number}: version {next} has a section already"
                ));
            }
            (Some(Ok(next)), _) => headings.push(next),
            (None, Some(&current)) if line.contains("0..=") || is_learned_line(line) => {
                if current == version {
                    section.push((number, line));
                }
            }
            _ => {
                return Err(format!(
                    "line {number}: expected a heading such as `[version 1]`, or under it a line \
                     such as `hair 0..=7 base 2`"
                ));
            }
        }
    }
    Ok(headings.contains(&version).then_some(section))
}
