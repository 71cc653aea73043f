//! From a document to text with one field to a line.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

use crate::document::{Document, FieldType};

/// What is under these keys takes a line for each element, so that a diff shows one field.
const LISTS: [&str; 6] = [
    "types",
    "fields",
    "variants",
    "word_lists",
    "models",
    "lines",
];

pub(crate) fn write(document: &Document) -> String {
    formatted(document, Lines::default()) + "\n"
}

/// `layout` as a file has it.
pub(crate) fn one_line(layout: &FieldType) -> String {
    let mut lines = Lines::default();
    // The layout stands in a field, whose object is not broken into lines.
    lines.open.push(Container {
        bracket: b'{',
        broken: false,
        empty: false,
    });
    formatted(layout, lines)
}

fn formatted(value: &impl Serialize, lines: Lines) -> String {
    let mut text = Vec::new();
    let mut serializer = serde_json::Serializer::with_formatter(&mut text, lines);
    (value.serialize(&mut serializer)).expect("every key is a string, and memory takes all");
    String::from_utf8(text).expect("serde_json writes UTF-8")
}

/// Breaks the outermost object and the `LISTS` into lines, and keeps the rest on one.
#[derive(Default)]
struct Lines {
    open: Vec<Container>,
    /// Whether the last thing written was one of the keys in `LISTS`.
    after_list_key: bool,
}

struct Container {
    bracket: u8,
    broken: bool,
    empty: bool,
}

impl Lines {
    fn begin<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        bracket: u8,
        broken: bool,
    ) -> io::Result<()> {
        let empty = true;
        self.open.push(Container {
            bracket,
            broken,
            empty,
        });
        out.write_all(&[bracket])
    }

    fn next<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.after_list_key = false;
        let Some(container) = self.open.last_mut() else {
            return Ok(());
        };
        let broken = container.broken;
        if !std::mem::take(&mut container.empty) {
            out.write_all(if broken { b"," } else { b", " })?;
        }
        if broken { self.new_line(out) } else { Ok(()) }
    }

    fn end<W: Write + ?Sized>(&mut self, out: &mut W, bracket: u8) -> io::Result<()> {
        if self.open.pop().is_some_and(|it| it.broken && !it.empty) {
            self.new_line(out)?;
        }
        out.write_all(&[bracket])
    }

    fn new_line<W: Write + ?Sized>(&self, out: &mut W) -> io::Result<()> {
        let indent = 2 * self.open.iter().filter(|it| it.broken).count();
        write!(out, "\n{:indent$}", "")
    }
}

impl Formatter for Lines {
    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        let is_word_lists = self.open.len() == 1 && self.after_list_key;
        self.begin(out, b'{', self.open.is_empty() || is_word_lists)
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, _: bool) -> io::Result<()> {
        self.next(out)
    }

    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        self.after_list_key = LISTS.contains(&text);
        out.write_all(text.as_bytes())
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.end(out, b'}')
    }

    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        let is_word_list = matches!(&self.open[..], [_, it] if it.broken && it.bracket == b'{');
        self.begin(out, b'[', self.after_list_key || is_word_list)
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, _: bool) -> io::Result<()> {
        self.next(out)
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.end(out, b']')
    }
}
