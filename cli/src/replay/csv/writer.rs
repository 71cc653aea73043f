//! Rows of numbers as CSV.

use std::io::{self, Write};

use super::names;
use crate::replay::typed::Notation;

pub struct Writer<W> {
    writer: W,
    line: Vec<u8>,
}

impl<W: Write> Writer<W> {
    /// Writes the header row.
    pub fn new(mut writer: W, names: &[&str]) -> io::Result<Self> {
        writeln!(writer, "{}", text_cells(names))?;
        Ok(Self {
            writer,
            line: Vec::new(),
        })
    }

    pub fn write_row<'a>(
        &mut self,
        row: impl Iterator<Item = (i128, &'a Notation)>,
    ) -> io::Result<()> {
        self.line.clear();
        for (value, notation) in row {
            match (value, notation) {
                // Most cells are one digit, and formatting costs more than decoding them.
                (0..=9, Notation::Integer) => self.line.extend([b'0' + value as u8, b',']),
                _ => match notation.word(value) {
                    Some(word) => write!(self.line, "{},", text_cells(&[word]))?,
                    None => write!(self.line, "{},", notation.show(value))?,
                },
            }
        }
        self.line.pop();
        self.line.push(b'\n');
        self.writer.write_all(&self.line)
    }
}

/// Neighbouring cells that read back as `texts`, and never as numbers or formulas.
fn text_cells(texts: &[&str]) -> String {
    let quoted = |cell: String| match cell.contains(names::splits) || cell.contains('"') {
        true => format!("\"{}\"", cell.replace('"', "\"\"")),
        false => cell,
    };
    Vec::from_iter(names::to_cells(texts).into_iter().map(quoted)).join(",")
}
