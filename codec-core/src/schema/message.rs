//! Text put together at compile time, where `format!` is not available.

const CAPACITY: usize = 640;

/// A compile error in the making. What does not fit is left out.
#[derive(Clone, Copy)]
pub(super) struct Message {
    bytes: [u8; CAPACITY],
    len: usize,
}

/// One piece of a message.
pub(super) enum Piece<'a> {
    Text(&'a str),
    Number(i128),
}

impl Message {
    pub(super) const fn new(mut pieces: &[Piece<'_>]) -> Self {
        let mut message = Self {
            bytes: [0; CAPACITY],
            len: 0,
        };
        while let [piece, rest @ ..] = pieces {
            match *piece {
                Piece::Text(text) => message.push(text.as_bytes()),
                Piece::Number(number) => {
                    if number < 0 {
                        message.push(b"-");
                    }
                    message.push_digits(number.unsigned_abs());
                }
            }
            pieces = rest;
        }
        message
    }

    const fn push_digits(&mut self, number: u128) {
        if number >= 10 {
            self.push_digits(number / 10);
        }
        self.push(&[b'0' + (number % 10) as u8]);
    }

    const fn push(&mut self, text: &[u8]) {
        if self.len + text.len() <= CAPACITY {
            let free = self.bytes.split_at_mut(self.len).1;
            free.split_at_mut(text.len()).0.copy_from_slice(text);
            self.len += text.len();
        }
    }

    pub(super) const fn as_str(&self) -> &str {
        match core::str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => text,
            Err(_) => "",
        }
    }
}

/// Joins string expressions and `[numbers]` into a [`Message`].
macro_rules! message {
    (@piece [$number:expr]) => { $crate::schema::message::Piece::Number($number as i128) };
    (@piece ($text:expr)) => { $crate::schema::message::Piece::Text($text) };
    (@piece $text:literal) => { $crate::schema::message::Piece::Text($text) };
    ($($piece:tt)+) => { $crate::schema::message::Message::new(&[$(message!(@piece $piece)),+]) };
}
pub(super) use message;
