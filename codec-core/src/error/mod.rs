//! The one error type.

mod advice;
mod kind;
mod text;

use core::fmt;

pub use advice::Advice;
pub use kind::ErrorKind;
use text::Text;

/// A failure to pack or unpack: its [kind](Self::kind), [where](Self::path) it happened, and a
/// message that says what to do.
///
/// ```
/// use codec_core::{BitPack, ErrorKind};
///
/// #[derive(BitPack)]
/// struct Kart {
///     #[range(1..=99)]
///     number: u8,
/// }
///
/// let error = Kart { number: 100 }.to_bytes().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::OutOfRange);
/// assert_eq!(error.path(), "number");
/// assert!(error.to_string().starts_with("number: 100 is outside 1..=99"));
/// ```
#[derive(Clone)]
pub struct Error {
    kind: ErrorKind,
    /// The path, then the message.
    text: Text,
    path_len: u32,
    advice: Advice,
}

impl Error {
    /// Makes an error, for a hand-written [`BitPack`](crate::BitPack) or a format of your own.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        let mut text = Text::EMPTY;
        text.push(message);
        Self {
            kind,
            text,
            path_len: 0,
            advice: Advice::None,
        }
    }

    /// Makes an error whose message ends in the usual advice for its kind.
    #[cold]
    pub(crate) fn advised(kind: ErrorKind, message: fmt::Arguments<'_>) -> Self {
        Self {
            advice: Advice::Usual,
            ..Self::new(kind, message)
        }
    }

    /// Makes the error for a number that does not fit, where what helps depends on the field.
    #[cold]
    pub(crate) fn out_of_range(message: fmt::Arguments<'_>, advice: Advice) -> Self {
        Self {
            advice,
            ..Self::new(ErrorKind::OutOfRange, message)
        }
    }

    /// Turns the result of loading back what is being saved into the result of saving it.
    #[inline]
    pub(crate) fn unless_loaded<T>(loaded: &Result<T, Self>) -> Result<(), Self> {
        match loaded {
            Ok(_) => Ok(()),
            Err(error) => Err(Self {
                advice: Advice::WouldNotLoad,
                ..error.clone()
            }),
        }
    }

    /// What went wrong.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The field at fault, such as `party[2].hat.tilt`. Empty when no one field is.
    #[must_use]
    pub fn path(&self) -> &str {
        self.split().0
    }

    fn split(&self) -> (&str, &str) {
        let text = self.text.as_str();
        text.split_at_checked(self.path_len as usize)
            .unwrap_or((text, ""))
    }

    /// Puts `segment` in front of the path.
    #[cold]
    pub(crate) fn within(self, segment: fmt::Arguments<'_>) -> Self {
        let (path, message) = self.split();
        let mut text = Text::EMPTY;
        text.push(segment);
        if !(path.is_empty() || path.starts_with('[') || text.as_str().is_empty()) {
            text.push('.');
        }
        text.push(path);
        let path_len = text.as_str().len() as u32;
        text.push(message);
        Self {
            text,
            path_len,
            ..self
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (path, message) = self.split();
        let colon = if path.is_empty() { "" } else { ": " };
        let advice = self.advice.text(self.kind);
        write!(f, "{path}{colon}{message}{advice}")
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind)
    }
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.split() == other.split()
    }
}

impl Eq for Error {}

impl core::error::Error for Error {}

/// The error of one pass over a value: an [`Error`], or [`Failed`] where speed matters.
pub trait Failure: From<Error> {
    /// Fails, calling `describe` only if the description is wanted.
    fn lazily(describe: impl FnOnce() -> Error) -> Self;
    /// Calls `run`, in a function of its own if describing a failure takes much code.
    fn apart<T>(run: impl FnOnce() -> Result<T, Self>) -> Result<T, Self>;
    /// Notes that the failure lies inside the field `name`.
    fn in_field(self, name: &str) -> Self;
    /// Notes that the failure lies inside element `index`.
    fn in_element(self, index: usize) -> Self;
}

impl Failure for Error {
    #[inline]
    fn lazily(describe: impl FnOnce() -> Error) -> Self {
        describe()
    }

    #[inline(never)]
    fn apart<T>(run: impl FnOnce() -> Result<T, Self>) -> Result<T, Self> {
        run()
    }

    #[cold]
    fn in_field(self, name: &str) -> Self {
        self.within(format_args!("{name}"))
    }

    #[cold]
    fn in_element(self, index: usize) -> Self {
        self.within(format_args!("[{index}]"))
    }
}

/// The fast pass only learns that something failed. A second, careful pass finds out what.
pub(crate) struct Failed;

impl From<Error> for Failed {
    #[inline]
    fn from(_: Error) -> Self {
        Self
    }
}

impl Failure for Failed {
    #[inline(always)]
    fn lazily(_: impl FnOnce() -> Error) -> Self {
        Self
    }

    #[inline(always)]
    fn apart<T>(run: impl FnOnce() -> Result<T, Self>) -> Result<T, Self> {
        run()
    }

    #[inline(always)]
    fn in_field(self, _: &str) -> Self {
        self
    }

    #[inline(always)]
    fn in_element(self, _: usize) -> Self {
        self
    }
}

/// An advised failure whose message is only formatted on the careful pass.
macro_rules! failure {
    ($kind:expr, $($message:tt)+) => {
        $crate::error::Failure::lazily(move || {
            $crate::Error::advised($kind, format_args!($($message)+))
        })
    };
}
pub(crate) use failure;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stays_under_the_size_that_clippy_warns_about() {
        assert!(size_of::<Error>() < 128, "{}", size_of::<Error>());
    }

    #[test]
    fn joins_fields_with_dots_and_elements_without() {
        let error = Error::new(ErrorKind::Rejected, "no")
            .in_field("tilt")
            .in_element(2)
            .in_field("party");
        assert_eq!(error.path(), "party[2].tilt");
        assert_eq!(std::format!("{error}"), "party[2].tilt: no");
    }

    #[test]
    fn long_text_is_kept_with_an_allocator_and_cut_between_characters_without() {
        let name = "é".repeat(60);
        let error = Error::new(ErrorKind::Rejected, "no").in_field(&name);
        let kept = if cfg!(feature = "alloc") { 60 } else { 47 };
        assert_eq!(error.path(), "é".repeat(kept));
    }
}
