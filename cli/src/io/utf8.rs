//! Bytes as text: UTF-8, or what a byte order mark says. Windows PowerShell's `>` writes marked UTF-16.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};

use encoding_rs::{Decoder, DecoderResult, UTF_8};

const PIECE_BYTES: usize = 16 << 10;

/// Reads a text as valid UTF-8 with no byte order mark. Anything else is an error that gives the line.
pub struct Utf8<R> {
    bytes: BufReader<R>,
    decoder: Decoder,
    has_ended: bool,
    piece: Cursor<String>,
    /// How many of the text's first two bytes are yet to come.
    unchecked_start: usize,
    line: u64,
    is_after_return: bool,
}

impl<R: Read> Utf8<R> {
    pub fn new(bytes: R) -> Self {
        Self {
            bytes: BufReader::new(bytes),
            decoder: UTF_8.new_decoder(),
            has_ended: false,
            piece: Cursor::default(),
            unchecked_start: 2,
            line: 1,
            is_after_return: false,
        }
    }

    fn decode_piece(&mut self) -> io::Result<()> {
        let bytes = self.bytes.fill_buf()?;
        self.has_ended = bytes.is_empty();
        let mut piece = String::with_capacity(PIECE_BYTES);
        let (outcome, used) =
            self.decoder
                .decode_to_string_without_replacement(bytes, &mut piece, self.has_ended);
        self.bytes.consume(used);
        // UTF-32 and unmarked UTF-16 pass for UTF-8, but have a zero byte beside the first letter.
        let start = &piece.as_bytes()[..piece.len().min(self.unchecked_start)];
        self.unchecked_start -= start.len();
        let zero = start.iter().position(|&byte| byte == 0);
        for &byte in &piece.as_bytes()[..zero.unwrap_or(piece.len())] {
            self.line += u64::from(byte == b'\r' || (byte == b'\n' && !self.is_after_return));
            self.is_after_return = byte == b'\r';
        }
        if zero.is_some() || matches!(outcome, DecoderResult::Malformed(..)) {
            let line = self.line;
            let message = format!("line {line} is not UTF-8 text; save the file as UTF-8");
            return Err(io::Error::new(ErrorKind::InvalidData, message));
        }
        self.piece = Cursor::new(piece);
        Ok(())
    }
}

impl<R: Read> Read for Utf8<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.has_ended && self.piece.fill_buf()?.is_empty() {
            self.decode_piece()?;
        }
        self.piece.read(buffer)
    }
}
