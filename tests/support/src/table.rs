//! Results as Markdown, ready to paste into the docs.

use std::fmt;

/// A table of `N` columns: a name, then figures.
pub struct Table<const N: usize> {
    header: [String; N],
    rows: Vec<[String; N]>,
}

impl<const N: usize> Table<N> {
    /// A table with these column titles and no rows.
    pub fn new(header: [&str; N]) -> Self {
        Self {
            header: header.map(String::from),
            rows: Vec::new(),
        }
    }

    /// Adds a row at the bottom.
    pub fn push(&mut self, row: [String; N]) {
        self.rows.push(row);
    }
}

impl<const N: usize> fmt::Display for Table<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut widths = [0; N];
        for row in self.rows.iter().chain([&self.header]) {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = cell.chars().count().max(*width);
            }
        }
        let rule = std::array::from_fn(|column| match column {
            0 => "-".repeat(widths[column]),
            _ => format!("{:->1$}", ':', widths[column]),
        });
        for row in [&self.header, &rule].into_iter().chain(&self.rows) {
            for (column, (cell, width)) in row.iter().zip(widths).enumerate() {
                match column {
                    0 => write!(f, "| {cell:<width$} ")?,
                    _ => write!(f, "| {cell:>width$} ")?,
                }
            }
            writeln!(f, "|")?;
        }
        Ok(())
    }
}
