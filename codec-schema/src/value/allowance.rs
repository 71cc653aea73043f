//! A bound on how much larger than its input a value may be.

use codec_core::{Error, ErrorKind};

/// The parts that any value may have. As a `serde_json::Value` they take about 64 MiB at most.
const BASE_PARTS: usize = 500_000;

/// The parts that each byte or character of input adds, and each value in given JSON.
const PARTS_PER_INPUT: usize = 200;

/// An object takes about this many times the memory of a number.
const PARTS_PER_OBJECT: usize = 10;

const NAME_BYTES_PER_PART: usize = 32;

/// How many more parts a value may have. Elements that take no bits and fields that take their
/// defaults cost no input, so a few bytes could otherwise fill the memory.
pub(crate) struct Allowance {
    left: usize,
}

impl Allowance {
    /// For a default on its own, which is spelled out in full.
    pub(super) const UNLIMITED: Self = Self { left: usize::MAX };

    /// For a value that is read from `length` bytes or characters.
    pub(crate) fn for_input(length: usize) -> Self {
        let earned = length.saturating_mul(PARTS_PER_INPUT);
        Self {
            left: earned.saturating_add(BASE_PARTS),
        }
    }

    pub(super) fn earn(&mut self) {
        self.left = self.left.saturating_add(PARTS_PER_INPUT);
    }

    pub(super) fn spend(&mut self, parts: usize) -> Result<(), Error> {
        self.left = self.left.checked_sub(parts).ok_or_else(too_large)?;
        Ok(())
    }

    /// For a table with `rows` rows, whose longest label has `label_bytes` bytes.
    pub(crate) fn spend_on_rows(&mut self, rows: usize, label_bytes: usize) -> Result<(), Error> {
        self.spend(rows.saturating_mul(1 + label_bytes / NAME_BYTES_PER_PART))
    }

    pub(super) fn spend_on_name(&mut self, name: &str) -> Result<(), Error> {
        self.spend(name.len() / NAME_BYTES_PER_PART)
    }

    pub(super) fn spend_on_object<'n>(
        &mut self,
        keys: impl IntoIterator<Item = &'n str>,
    ) -> Result<(), Error> {
        let names = keys.into_iter().map(|key| key.len() / NAME_BYTES_PER_PART);
        self.spend(PARTS_PER_OBJECT + names.sum::<usize>())
    }
}

fn too_large() -> Error {
    let message = format_args!(
        "the value is too large: the limit is {BASE_PARTS} parts, and {PARTS_PER_INPUT} more for \
         each byte, character or JSON value given"
    );
    Error::new(ErrorKind::TooManyElements, message)
        .with_advice("in the schema, shorten the arrays that take no bits and the defaults")
}
