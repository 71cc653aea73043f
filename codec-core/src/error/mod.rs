//! The one error type.

mod advice;
mod kind;
mod text;

use core::fmt;

pub use advice::Advice;
pub use kind::ErrorKind;
use text::Text;

/// A failure to pack or unpack: its [kind](Self::kind), [where](Self::path) it happened, the
/// [problem](Self::problem), and [what to do](Self::advice). It displays as the last three.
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
/// assert_eq!(error.problem(), "100 is outside 1..=99");
/// ```
#[derive(Clone)]
pub struct Error {
    kind: ErrorKind,
    /// The path, the problem, and then any advice that was written for this error alone.
    text: Text,
    path_len: u32,
    own_advice_len: u16,
    stock_advice: Advice,
}

impl Error {
    /// Makes an error, for a hand-written [`BitPack`](crate::BitPack) or a format of your own.
    #[cold]
    pub fn new(kind: ErrorKind, problem: impl fmt::Display) -> Self {
        Self::of_parts(kind, &"", &problem, &"")
    }

    /// Replaces what the error tells its reader to do.
    #[cold]
    #[must_use]
    pub fn with_advice(self, advice: impl fmt::Display) -> Self {
        Self::of_parts(self.kind, &self.path(), &self.problem(), &advice)
    }

    fn of_parts(
        kind: ErrorKind,
        path: &dyn fmt::Display,
        problem: &dyn fmt::Display,
        advice: &dyn fmt::Display,
    ) -> Self {
        let mut text = Text::EMPTY;
        let [path_end, problem_end, end] = [path, problem, advice].map(|part| {
            text.push(part);
            text.as_str().len()
        });
        Self {
            kind,
            text,
            path_len: path_end as u32,
            own_advice_len: (end - problem_end).try_into().unwrap_or(0),
            stock_advice: Advice::None,
        }
    }

    /// Makes an error with the usual advice for its kind.
    #[cold]
    pub(crate) fn advised(kind: ErrorKind, problem: fmt::Arguments<'_>) -> Self {
        Self {
            stock_advice: Advice::Usual,
            ..Self::new(kind, problem)
        }
    }

    /// Makes the error for a number that does not fit, where what helps depends on the field.
    #[cold]
    pub(crate) fn out_of_range(problem: fmt::Arguments<'_>, stock_advice: Advice) -> Self {
        Self {
            stock_advice,
            ..Self::new(ErrorKind::OutOfRange, problem)
        }
    }

    /// Turns the result of loading back what is being saved into the result of saving it.
    #[inline]
    pub(crate) fn unless_loaded<T>(loaded: &Result<T, Self>) -> Result<(), Self> {
        match loaded {
            Ok(_) => Ok(()),
            Err(error) => Err(Self {
                stock_advice: Advice::WouldNotLoad,
                ..error.clone()
            }),
        }
    }

    /// What went wrong, to match on.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The field at fault, such as `party[2].hat.tilt`. Empty when no one field is.
    #[must_use]
    pub fn path(&self) -> &str {
        self.parts()[0]
    }

    /// What went wrong in words, such as `100 is outside 1..=99`.
    #[must_use]
    pub fn problem(&self) -> &str {
        self.parts()[1]
    }

    /// What to do about the problem. Empty when the problem says all.
    #[must_use]
    pub fn advice(&self) -> &str {
        match self.parts()[2] {
            "" => self.stock_advice.text(self.kind),
            own => own,
        }
    }

    fn parts(&self) -> [&str; 3] {
        fn split(text: &str, at: usize) -> (&str, &str) {
            text.split_at_checked(at).unwrap_or((text, ""))
        }
        let (path, rest) = split(self.text.as_str(), self.path_len as usize);
        let (problem, advice) = split(rest, rest.len() - usize::from(self.own_advice_len));
        [path, problem, advice]
    }

    /// Puts `segment` in front of the path.
    #[cold]
    fn within(self, segment: &dyn fmt::Display) -> Self {
        let [path, problem, advice] = self.parts();
        let needs_dot = !path.is_empty() && !path.starts_with('[');
        let dot = if needs_dot { "." } else { "" };
        let path = format_args!("{segment}{dot}{path}");
        Self {
            stock_advice: self.stock_advice,
            ..Self::of_parts(self.kind, &path, &problem, &advice)
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (path, problem, advice) = (self.path(), self.problem(), self.advice());
        let colon = if path.is_empty() { "" } else { ": " };
        let semicolon = if advice.is_empty() { "" } else { "; " };
        write!(f, "{path}{colon}{problem}{semicolon}{advice}")
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind)
    }
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.parts() == other.parts()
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
        if name.is_empty() {
            self
        } else {
            self.within(&name)
        }
    }

    #[cold]
    fn in_element(self, index: usize) -> Self {
        self.within(&format_args!("[{index}]"))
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

/// Adds the field `name` to the path of an error.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn in_field<T, E: Failure>(name: &str, result: Result<T, E>) -> Result<T, E> {
    match result {
        Ok(value) => Ok(value),
        Err(error) => Err(error.in_field(name)),
    }
}

/// Fails with `error`, which lies in the field `name`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn failed_in<T, E: Failure>(name: &str, error: E) -> Result<T, E> {
    Err(error.in_field(name))
}

/// Adds the element `index` to the path of an error.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn in_element<T, E: Failure>(index: usize, result: Result<T, E>) -> Result<T, E> {
    match result {
        Ok(value) => Ok(value),
        Err(error) => Err(error.in_element(index)),
    }
}

/// The error for choices that are not the ones a schema promised.
#[cold]
pub fn mismatch() -> Error {
    Error::advised(
        ErrorKind::SchemaMismatch,
        format_args!("a hand-written `BitPack` does not follow its schema"),
    )
}

/// The error for data of a version that this build does not have.
#[cold]
pub fn newer_version(found: u8, supported: u8) -> Error {
    Error::advised(
        ErrorKind::NewerVersion { found, supported },
        format_args!("this was made by version {found}, and only up to {supported} can be read"),
    )
}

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
    fn keeps_its_parts_apart_whatever_they_hold() {
        let error = Error::new(ErrorKind::Rejected, "a; b: c").with_advice("first");
        let error = error
            .in_field("keys; held")
            .with_advice("d; e")
            .in_element(1);
        let parts = [error.path(), error.problem(), error.advice()];
        assert_eq!(parts, ["[1].keys; held", "a; b: c", "d; e"]);
        assert_eq!(std::format!("{error}"), "[1].keys; held: a; b: c; d; e");
    }

    #[test]
    fn long_text_is_kept_with_an_allocator_and_cut_between_characters_without() {
        let name = "é".repeat(60);
        let error = Error::new(ErrorKind::Rejected, "no").in_field(&name);
        let kept = if cfg!(feature = "alloc") { 60 } else { 47 };
        assert_eq!(error.path(), "é".repeat(kept));
    }
}
