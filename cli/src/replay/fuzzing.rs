//! The CSV reader and writer, for the fuzz target in `fuzz/`.

use anyhow::Result;

use super::csv::{Reader, Writer};
use super::typed::Notation;

/// The names of the columns of `text`, and its rows.
pub fn read_csv(text: &[u8]) -> Result<(Vec<String>, Vec<Vec<i128>>)> {
    let mut reader = Reader::new(text, &[], &[])?;
    let names = reader.names().into_iter().map(String::from).collect();
    let mut rows = Vec::new();
    while let Some(row) = reader.next()? {
        rows.push(row.to_vec());
    }
    drop(reader.into_notes());
    Ok((names, rows))
}

/// A header of `names` and then `rows`, as CSV.
pub fn write_csv(names: &[String], rows: &[Vec<i128>]) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    let header = Vec::from_iter(names.iter().map(String::as_str));
    let mut writer = Writer::new(&mut text, &header)?;
    for row in rows {
        writer.write_row(row.iter().map(|&it| (it, &Notation::Integer)))?;
    }
    Ok(text)
}
