//! Text into records of cells.
//!
//! The `csv` crate reads an unclosed quote to the end of the file without a word, keeps a quote that
//! follows a space, and gives line numbers that are off after CRLF and empty lines.

use std::borrow::Cow;
use std::io::{self, BufRead};

use anyhow::{Result, bail};

/// Bounds memory where a file has no line breaks, or a quote is never closed.
pub const MAX_RECORD_BYTES: usize = 1 << 20;

#[derive(Clone, Default)]
pub struct Record {
    /// Where it starts, from 1.
    pub line: u64,
    /// The quotes inside plain cells, as there are when the delimiter is the wrong one.
    pub stray_quotes: usize,
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Record {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// A cell with no quotes or ASCII spaces around it.
    pub fn bytes(&self, index: usize) -> &[u8] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.bytes[start..self.ends[index]].trim_ascii()
    }

    /// A cell as text, with no spaces of any kind around it.
    pub fn text(&self, index: usize) -> Cow<'_, str> {
        match String::from_utf8_lossy(self.bytes(index)) {
            Cow::Borrowed(text) => text.trim().into(),
            Cow::Owned(text) => text.trim().to_owned().into(),
        }
    }

    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = Cow<'_, str>> {
        let cells = (0..self.len()).map(|index| self.text(index));
        cells.filter(|cell| !cell.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.filled().next().is_none()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// Only spaces so far in this cell.
    Start,
    Plain,
    Quoted,
    /// After a quote that closes the cell, unless another follows.
    Quote,
    Closed,
}

pub struct Records<R> {
    bytes: io::Bytes<R>,
    delimiter: u8,
    line: u64,
    is_after_return: bool,
}

impl<R: BufRead> Records<R> {
    pub fn new(reader: R, delimiter: u8) -> Self {
        Self {
            bytes: reader.bytes(),
            delimiter,
            line: 1,
            is_after_return: false,
        }
    }

    /// The next byte, with CR and CRLF as LF.
    fn byte(&mut self) -> io::Result<Option<u8>> {
        loop {
            let byte = self.bytes.next().transpose()?;
            let was_after_return =
                std::mem::replace(&mut self.is_after_return, byte == Some(b'\r'));
            match byte {
                Some(b'\n') if was_after_return => {}
                Some(b'\r' | b'\n') => {
                    self.line += 1;
                    return Ok(Some(b'\n'));
                }
                other => return Ok(other),
            }
        }
    }

    /// Reads the next record, which may be empty, and returns whether there was one.
    pub fn read(&mut self, record: &mut Record) -> Result<bool> {
        record.line = self.line;
        record.stray_quotes = 0;
        record.bytes.clear();
        record.ends.clear();
        let mut state = State::Start;
        for length in 0..MAX_RECORD_BYTES {
            let byte = self.byte()?;
            let (line, column) = (record.line, record.len() + 1);
            state = match (state, byte) {
                (State::Quoted, None) => break,
                (State::Quoted, Some(b'"')) => State::Quote,
                (State::Quoted, Some(byte)) | (State::Quote, Some(byte @ b'"')) => {
                    record.bytes.push(byte);
                    State::Quoted
                }
                (_, None | Some(b'\n')) => {
                    record.ends.push(record.bytes.len());
                    return Ok(byte.is_some() || length > 0);
                }
                (_, Some(byte)) if byte == self.delimiter => {
                    record.ends.push(record.bytes.len());
                    State::Start
                }
                (State::Start, Some(b'"')) => State::Quoted,
                (State::Start, Some(b' ' | b'\t')) => State::Start,
                (State::Quote | State::Closed, Some(b' ' | b'\t')) => State::Closed,
                (State::Quote | State::Closed, Some(_)) => bail!(
                    "line {line}, column {column}: text follows a closing quote; put the whole \
                     cell in quotes, and double any quote inside it"
                ),
                (State::Start | State::Plain, Some(byte)) => {
                    record.stray_quotes += usize::from(byte == b'"');
                    record.bytes.push(byte);
                    State::Plain
                }
            };
        }
        let (line, column) = (record.line, record.len() + 1);
        if state == State::Quoted {
            bail!("line {line}, column {column}: a quote is never closed; close or remove it");
        }
        bail!("line {line}, column {column}: the row is over 1 MiB long; check that this is CSV")
    }
}
