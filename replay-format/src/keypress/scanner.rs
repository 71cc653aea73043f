//! The characters and numbers of a text, and where they are.

use std::fmt::{self, Display};
use std::io::{self, BufReader, Read};

use crate::Error;

/// The most bytes in one number or one gap, so that an endless one is refused.
const LONGEST_RUN: usize = 1 << 20;

/// A line and a column, both from 1.
#[derive(Clone, Copy)]
pub(super) struct Place {
    line: u64,
    column: u64,
}

impl Place {
    pub(super) fn invalid(self, problem: impl Display, advice: impl Display) -> Error {
        Error::invalid(problem, advice).at(self)
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// What was found at a place, for a message.
pub(super) fn describe(found: Option<u8>) -> String {
    match found {
        None => "the end of the text".to_owned(),
        Some(byte) if byte.is_ascii_graphic() => format!("\"{}\"", char::from(byte)),
        Some(byte) => format!("the byte {byte:#04X}"),
    }
}

pub(super) struct Scanner<R> {
    bytes: io::Bytes<BufReader<R>>,
    ahead: Option<u8>,
    place: Place,
}

impl<R: Read> Scanner<R> {
    pub(super) fn new(reader: R) -> Self {
        Self {
            bytes: BufReader::new(reader).bytes(),
            ahead: None,
            place: Place { line: 1, column: 1 },
        }
    }

    /// Where the next byte is.
    pub(super) fn place(&self) -> Place {
        self.place
    }

    fn peek(&mut self) -> Result<Option<u8>, Error> {
        if self.ahead.is_none() {
            self.ahead = self.bytes.next().transpose()?;
        }
        Ok(self.ahead)
    }

    /// Passes the byte that was last looked at.
    pub(super) fn advance(&mut self) {
        self.place.column += 1;
        if self.ahead.take() == Some(b'\n') {
            self.place.line += 1;
            self.place.column = 1;
        }
    }

    /// Passes a UTF-8 byte order mark, if the text starts with one.
    pub(super) fn skip_mark(&mut self) -> Result<(), Error> {
        for (matched, byte) in "\u{FEFF}".bytes().enumerate() {
            match self.peek()? {
                Some(found) if found == byte => self.ahead = None,
                _ if matched == 0 => break,
                _ => {
                    return Err(self
                        .place
                        .invalid("the text is not ASCII", "save it as that"));
                }
            }
        }
        Ok(())
    }

    /// Passes white space, and looks at the byte after it.
    pub(super) fn visible(&mut self) -> Result<Option<u8>, Error> {
        let start = self.place;
        for _ in 0..=LONGEST_RUN {
            match self.peek()? {
                Some(byte) if byte.is_ascii_whitespace() => self.advance(),
                other => return Ok(other),
            }
        }
        Err(start.invalid(
            "over 1 MiB of white space follows",
            "check that this is the right file",
        ))
    }

    /// Reads the digits that come next, if any do. A number too large for 64 bits is `u64::MAX`.
    ///
    /// It may be wrapped over lines, but a space ends it: `1 2` must not read as 12.
    pub(super) fn number(&mut self) -> Result<Option<u64>, Error> {
        let mut number: Option<u64> = None;
        let start = self.place;
        for _ in 0..=LONGEST_RUN {
            match self.peek()? {
                Some(digit @ b'0'..=b'9') => {
                    let tens = number.unwrap_or(0).saturating_mul(10);
                    number = Some(tens.saturating_add(u64::from(digit - b'0')));
                }
                Some(b'\r' | b'\n') => {}
                _ => return Ok(number),
            }
            self.advance();
        }
        Err(start.invalid(
            "the number is over 1 MiB long",
            "check that this is the right file",
        ))
    }
}
