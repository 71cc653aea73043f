//! From entries to the fewest lines.

use std::collections::HashMap;
use std::fmt::Write;

use codec_core::engine::inherited::Runs;

use super::entries::{Entry, Rule};

/// How many earlier places are tried as the start of a repeat.
const MAX_TRIES: usize = 128;

const KEEP: &str = "@keep";
const PASS: &str = "@pass";

/// The lines of the section that says `entries` of the model of version `from`.
pub(super) fn section(from: u8, entries: &[Entry]) -> String {
    let lines = single_lines(entries);
    let mut text = format!("@inherit {from}\n");
    let mut places: HashMap<&str, Vec<usize>> = HashMap::new();
    let mut at = 0;
    while let Some(line) = lines.get(at) {
        let alike = |start: usize| {
            (lines[start..].iter().zip(&lines[at..]))
                .take_while(|(a, b)| a == b)
                .count()
        };
        let earlier = places
            .get(&**line)
            .into_iter()
            .flatten()
            .rev()
            .take(MAX_TRIES);
        let repeat = earlier.map(|&start| (alike(start), start)).max();
        let takes_count = line == KEEP || line == PASS;
        let run = match takes_count {
            true => lines[at..].iter().take_while(|it| *it == line).count(),
            false => 1,
        };
        // A repeat is harder to read, so it must stand for several lines, or for a long one.
        let is_worthwhile =
            |&(count, _): &(usize, usize)| count > run + 2 || (count >= run && line.len() > 60);
        let (count, line) = match repeat.filter(is_worthwhile) {
            Some((count, start)) => (count, format!("@again {} {count}", at - start)),
            None if takes_count => (run, format!("{line} {run}")),
            None => (1, line.clone()),
        };
        text += &(line + "\n");
        for start in (at..at + count).filter(|&it| it == at || lines[it] != lines[it - 1]) {
            places.entry(&lines[start]).or_default().push(start);
        }
        at += count;
    }
    text
}

/// The lines with nothing repeated, and with `@keep` and `@pass` for one slot each.
fn single_lines(entries: &[Entry]) -> Vec<String> {
    let (mut lines, mut next_old) = (Vec::new(), 0);
    let mut go_to = |old: usize, lines: &mut Vec<String>| {
        let skipped = old.cast_signed() - std::mem::replace(&mut next_old, old + 1).cast_signed();
        lines.extend((skipped != 0).then(|| format!("@skip {skipped}")));
    };
    for entry in entries {
        match entry {
            Entry::For { depth, count } => lines.push(format!("@for {depth} {count}")),
            Entry::Slot(rule) => {
                for &old in &rule.passed {
                    go_to(old, &mut lines);
                    lines.push(PASS.to_owned());
                }
                rule.old.into_iter().for_each(|old| go_to(old, &mut lines));
                lines.push(slot_line(rule));
            }
        }
    }
    lines
}

fn slot_line(rule: &Rule) -> String {
    if rule.is_kept {
        return KEEP.to_owned();
    }
    let mut line = format!("@{} {}", rule.old.map_or("new", |_| "old"), rule.last);
    // Too many runs leave the cases out, and the check of the whole section then says so.
    let cases = Runs::of(rule.cases.iter().copied()).filter(|it| !it.is_empty());
    let words = cases.iter().map(|it| ("cases", it));
    for (word, runs) in words.chain(rule.usual.iter().map(|it| ("usual", it))) {
        let _ = write!(line, " {word}{runs}");
    }
    line
}
