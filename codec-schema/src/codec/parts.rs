//! A [`Codec`] one level below codes and bytes, where a value is a list of choices. Replays store
//! choices in ways of their own.

use codec_core::engine::{Choice, Plan, Take, mismatch, read_listed};
use codec_core::{Error, ErrorKind};
use serde_json::Value;

use super::Codec;
use crate::types::Types;
use crate::value::{Allowance, Converter, Pick, Unpacker, indices};

/// The plan of the newest version.
pub fn newest_plan(codec: &Codec) -> &Plan {
    &codec.newest.dense.plan
}

/// The plan of a `version` from 1 to the newest.
pub fn plan_at(codec: &Codec, version: u8) -> Result<Plan, Error> {
    Ok(codec.version(version)?.dense.plan.clone())
}

/// The name of the file's type, if it is a struct or an enum.
pub fn root_name(codec: &Codec) -> Option<&str> {
    let root = Types::new(&codec.document.types).definition(&codec.document.root);
    root.map(|root| &*root.name)
}

/// The `kind` of the file's type.
pub fn kind(codec: &Codec) -> u8 {
    codec.document.kind
}

/// The newest version of the file's type, if it declares one.
pub fn declared_version(codec: &Codec) -> Option<u8> {
    let newest = &codec.newest.dense;
    newest.declares_version.then_some(newest.version)
}

/// The choices that [`newest_plan`] walks for `value`. The type's own version is not among them.
pub fn choices_of(codec: &Codec, value: &Value) -> Result<Vec<u128>, Error> {
    let skipped = usize::from(codec.newest.dense.declares_version);
    Ok(indices(&picks_of(codec, value)?).skip(skipped).collect())
}

/// Every choice of `value` in the newest version, after that version if the type declares one.
pub fn picks_of(codec: &Codec, value: &Value) -> Result<Vec<Pick>, Error> {
    codec.pack(value, &codec.newest)
}

/// One line of JSON for the value that makes `choices`, which start as those of [`picks_of`] do.
pub fn json_of(codec: &Codec, choices: &[u128]) -> Result<String, Error> {
    let datum = read_listed(choices, |take: Take<'_>| codec.unpack(take, choices.len()))?;
    codec.text_of(&datum)
}

/// Why `choices` are those of no value, and the place of the last one that was read. A value that
/// needs a migration has no fault.
pub fn first_fault(codec: &Codec, choices: &[u128]) -> Option<(usize, Error)> {
    let mut taken = 0_usize;
    let take = &mut |choice: Choice| {
        taken += 1;
        match choices.get(taken - 1) {
            Some(&index) if index <= choice.last => Ok(index),
            Some(_) => Err(Error::new(ErrorKind::OutOfRange, "the number is too large")),
            None => Err(mismatch()),
        }
    };
    let converter = &mut Converter::new(&codec.document.types);
    let allowance = &mut Allowance::for_input(choices.len());
    let unpacker = Unpacker::new(converter, take, allowance).without_migrating();
    let error = codec.unpack_root(unpacker).err()?;
    Some((taken.saturating_sub(1), error))
}
