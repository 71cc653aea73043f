//! A model file as its sections, one for each version.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// A line that is neither empty nor a comment, with its number in the file.
pub(super) type Numbered<'a> = (usize, &'a str);

/// The lines under `[version N]`, if the file has that heading.
///
/// Every heading is checked, since a damaged one would hide its section or lengthen another.
pub(super) fn find(file: &str, version: u8) -> Result<Option<Vec<Numbered<'_>>>, String> {
    let mut headings = Vec::new();
    let mut section = Vec::new();
    for (number, line) in (1..).zip(file.trim_start_matches('\u{FEFF}').lines()) {
        let line = line.split('#').next().unwrap_or_default().trim();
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
            (None, Some(&current)) if line.contains("0..=") => {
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
