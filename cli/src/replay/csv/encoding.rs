//! The encodings that spreadsheets save text in.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// UTF-16 as UTF-8, and any other text as it is, either without its byte order mark.
pub fn as_utf8(mut reader: impl Read) -> io::Result<impl Read> {
    let mut start = Vec::new();
    reader.by_ref().take(256).read_to_end(&mut start)?;
    Ok(DecodeReaderBytesBuilder::new()
        .encoding(unmarked_utf16(&start))
        .utf8_passthru(true)
        .strip_bom(true)
        .build(Cursor::new(start).chain(reader)))
}

/// In UTF-16, half of every ASCII character is a zero byte, and no other text has any.
fn unmarked_utf16(start: &[u8]) -> Option<&'static Encoding> {
    let zeros = |half| {
        start
            .iter()
            .skip(half)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    if Encoding::for_bom(start).is_some() || zeros(0).abs_diff(zeros(1)) <= start.len() / 8 {
        return None;
    }
    Some(if zeros(0) > zeros(1) {
        UTF_16BE
    } else {
        UTF_16LE
    })
}

/// What is not UTF-8 is taken as Windows-1252, which Excel saves in western countries.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}
