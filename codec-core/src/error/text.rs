//! A short string that needs no allocator.

use core::fmt;

/// Keeps [`Error`](super::Error) under the 128 bytes at which clippy warns its users.
const CAPACITY: usize = 94;

/// Text held inline. What outgrows it moves to the heap or, with no allocator, loses its end.
#[derive(Clone)]
pub(super) enum Text {
    Inline {
        len: u8,
        bytes: [u8; CAPACITY],
    },
    #[cfg(feature = "alloc")]
    Heap(alloc::string::String),
}

impl Text {
    pub(super) const EMPTY: Self = Self::Inline {
        len: 0,
        bytes: [0; CAPACITY],
    };

    pub(super) fn as_str(&self) -> &str {
        match self {
            Self::Inline { len, bytes } => {
                core::str::from_utf8(&bytes[..usize::from(*len)]).unwrap_or_default()
            }
            #[cfg(feature = "alloc")]
            Self::Heap(text) => text,
        }
    }

    pub(super) fn push(&mut self, more: impl fmt::Display) {
        // Only a caller's own `Display` can fail, and what it wrote until then is still of use.
        let _ = fmt::write(self, format_args!("{more}"));
    }
}

impl fmt::Write for Text {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        match self {
            #[cfg(feature = "alloc")]
            Self::Heap(text) => text.push_str(more),
            #[cfg(feature = "alloc")]
            Self::Inline { len, .. } if usize::from(*len) + more.len() > CAPACITY => {
                *self = Self::Heap([self.as_str(), more].concat());
            }
            Self::Inline { len, bytes } => {
                let start = usize::from(*len);
                let mut taken = more.len().min(CAPACITY - start);
                while !more.is_char_boundary(taken) {
                    taken -= 1;
                }
                bytes[start..start + taken].copy_from_slice(&more.as_bytes()[..taken]);
                *len += taken as u8;
            }
        }
        Ok(())
    }
}
