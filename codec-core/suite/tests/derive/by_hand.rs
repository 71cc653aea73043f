//! `BitPack` written by hand, and used inside derived types.

use codec_core::{BitPack, ErrorKind, Field, Schema, Sink, Source};

use crate::derive::support::{cannot_store, newtype, refuses, stores, stores_as};

/// A multiple of 15 degrees.
#[derive(Debug, PartialEq)]
struct Heading(u64);

impl BitPack for Heading {
    const SCHEMA: &'static Schema = &Schema::choice("Heading", 24);

    fn pack<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        sink.choice(self.0 / 15, 24)
    }

    fn unpack<S: Source>(source: &mut S) -> Result<Self, S::Error> {
        Ok(Self(source.choice(24)? * 15))
    }
}

#[derive(Debug, PartialEq)]
struct Course(Heading, bool);

impl BitPack for Course {
    const SCHEMA: &'static Schema = &Schema::record(
        "Course",
        &[
            Field::new("heading", Heading::SCHEMA),
            Field::new("fast", bool::SCHEMA),
        ],
    );

    fn pack<S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        self.0.pack(sink)?;
        self.1.pack(sink)
    }

    fn unpack<S: Source>(source: &mut S) -> Result<Self, S::Error> {
        Ok(Self(Heading::unpack(source)?, bool::unpack(source)?))
    }
}

#[test]
fn a_choice_is_checked_in_both_directions() {
    stores(Heading(345), &[23]);
    cannot_store([Heading(0), Heading(360)], ErrorKind::OutOfRange, "[1]");
    refuses::<Heading>(&[24], ErrorKind::InvalidValue, "");
}

#[test]
fn a_record_is_its_fields() {
    stores(Course(Heading(15), true), &[0b10_0001]);
    assert_eq!(Course::MAX_BITS, 6);
}

#[test]
fn a_choice_can_be_unordered() {
    newtype!(Guns: #[bitpack(unordered)] [Heading; 2]);

    let (given, sorted) = (
        Guns([Heading(30), Heading(15)]),
        Guns([Heading(15), Heading(30)]),
    );
    stores_as(&given, &[0b0100_0001, 0], &sorted);
}
