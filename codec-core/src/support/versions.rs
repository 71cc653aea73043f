//! Versions at run time: the version choice, and fields that some versions lack.

use crate::choice::Choice;
use crate::error::{Failure, failure, newer_version};
use crate::schema::Shape;
use crate::schema::rules::Ruled;
use crate::stream::Sealed;
use crate::{BitPack, Error, ErrorKind, Schema, Sink, Source};

/// Writes `version` and makes it the enclosing one. Returns the one to restore afterwards.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_version<S: Sink>(sink: &mut S, version: u8) -> u8 {
    sink.put(version.into(), Choice::VERSION);
    core::mem::replace(sink.version(), version)
}

/// Makes `version` the enclosing one. Returns the one to restore afterwards.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn enter_version<S: Source>(source: &mut S, version: u8) -> u8 {
    core::mem::replace(source.version(), version)
}

/// Reads a version, which is 1 to `supported`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_version<S: Source>(source: &mut S, supported: u8) -> Result<u8, S::Error> {
    match source.take(Choice::VERSION)? as u8 {
        0 => Err(failure!(ErrorKind::InvalidValue, "there is no version 0")),
        found if found > supported => Err(Failure::lazily(|| newer_version(found, supported))),
        found => Ok(found),
    }
}

/// Refuses a version that `since` and `was` do not describe.
#[cfg(feature = "alloc")]
pub(crate) fn require_writable(schema: &Schema, version: u8) -> Result<(), Error> {
    let (name, first, newest) = (schema.name(), schema.first_version(), schema.version());
    if (first..=newest).contains(&version) {
        return Ok(());
    }
    Err(Error::new(
        ErrorKind::NotInVersion,
        format_args!("`{name}` writes versions {first} to {newest}, not {version}"),
    ))
}

/// Writes a removed field that has no `default` into a version up to `until`, if it is an option.
#[cold]
pub fn pack_removed<S: Sink>(field: &Schema, until: u8, sink: &mut S) -> Result<(), S::Error> {
    match field.shape {
        Shape::Option(_) => false.pack(sink),
        _ => Err(Failure::lazily(|| {
            let message = format_args!("the versions up to {until} store this removed field");
            Error::new(ErrorKind::NotInVersion, message)
                .with_advice("give it a `default`, or write a newer version")
        })),
    }
}

/// A source of the value nearest to nothing: 0, `None`, empty, the first variant.
///
/// Fields added without a `default` come from here and never from `Default`, because an edit to
/// that would change what saved data means.
pub(crate) struct Zero {
    pub(crate) version: u8,
}

impl Sealed for Zero {}

impl Source for Zero {
    type Error = Error;

    fn take(&mut self, choice: Choice) -> Result<u128, Error> {
        Ok(choice.zero)
    }

    fn version(&mut self) -> &mut u8 {
        &mut self.version
    }
}

/// Refuses to leave `value` out of a version before `since`, unless it is stored like `default`.
#[cold]
pub(crate) fn require_default<T: BitPack, R: Ruled>(
    value: &T,
    default: &T,
    since: u8,
) -> Result<(), Error> {
    // Without an allocator there is no call that writes an older version.
    #[cfg(feature = "alloc")]
    {
        let choices = |value: &T| {
            let mut choices = alloc::vec::Vec::new();
            let listen = |index, _| choices.push(index);
            let mut tap = crate::stream::Tap::new(crate::choice::MAX_VERSION, listen);
            value.__pack::<R, _>(&mut tap).map(|()| choices)
        };
        if choices(value)? == choices(default)? {
            return Ok(());
        }
    }
    #[cfg(not(feature = "alloc"))]
    let _ = (value, default, R::RULES);
    Err(Error::new(
        ErrorKind::NotInVersion,
        format_args!("only its default fits a version before {since}"),
    )
    .with_advice("write a newer version"))
}
