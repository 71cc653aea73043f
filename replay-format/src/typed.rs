//! A game's Rust values to and from the choices that a replay stores.

use std::marker::PhantomData;

use codec_core::engine::{Choice, MAX_VERSION, Tap, check_root, unpack_listed};
use codec_core::{BitPack, ErrorKind as CodecKind};

use crate::Error;
use crate::frame::described::UNSEEN_CHANGE;
use crate::frame::packed::{Packed, Role};

/// A header or frame as it will be played back, after quantizing, clamping and sorting.
///
/// [`Recorder::record`](crate::Recorder::record) returns the same. Use this for a header with quantized fields, and for a
/// frame that is simulated before it is recorded.
///
/// ```
/// #[derive(codec_core::BitPack)]
/// struct Setup {
///     #[quantize(0.0..20.0, step = 0.5)]
///     gravity: f32,
/// }
///
/// assert_eq!(replay_format::as_played(&Setup { gravity: 9.81 })?.gravity, 10.0);
/// # Ok::<(), replay_format::Error>(())
/// ```
///
/// # Errors
///
/// If the value does not fit its layout, or would not load.
pub fn as_played<T: BitPack>(value: &T) -> Result<T, Error> {
    let played = value.to_bytes().and_then(|bytes| T::from_bytes(&bytes));
    played.map_err(|error| Error::codec(error).at(T::SCHEMA.name()))
}

/// Packs a header or a summary. What a player would refuse is refused now, while the game can still
/// react.
pub(crate) fn pack<T: BitPack>(role: Role, value: &T) -> Result<Packed, Error> {
    const { check_root(T::SCHEMA) };
    let mut choices = Vec::new();
    let mut tap = Tap::new(MAX_VERSION, |index, choice| choices.push((index, choice)));
    value.pack(&mut tap).map_err(|error| role.locate(error))?;
    let packed = Packed::new(role, T::SCHEMA, &choices)?;
    unpack::<T>(role, &packed)?;
    Ok(packed)
}

pub(crate) fn unpack<T: BitPack>(role: Role, packed: &Packed) -> Result<T, Error> {
    unpack_listed(packed.choices()).map_err(|error| role.refusal(T::SCHEMA, error.into()))
}

pub(crate) fn summary<S: BitPack>(stored: &[u8]) -> Result<S, Error> {
    unpack(
        Role::Summary,
        &Packed::read(Role::Summary, S::SCHEMA, stored)?,
    )
}

/// Turns frames of the type `F` into choices, in a buffer that every tick reuses.
pub(crate) struct FramePacker<F>(Vec<u128>, PhantomData<fn(F) -> F>);

impl<F: BitPack> FramePacker<F> {
    pub(crate) const NEW: Self = {
        check_root(F::SCHEMA);
        Self(Vec::new(), PhantomData)
    };

    /// The choices of `frame`, and the frame as they play back.
    pub(crate) fn pack(&mut self, frame: &F, tick: u64) -> Result<(&[u128], F), Error> {
        self.0.clear();
        let mut tap = Tap::new(MAX_VERSION, |index, _: Choice| self.0.push(index));
        match frame.pack(&mut tap).and_then(|()| unpack_listed(&self.0)) {
            Ok(played) => Ok((&self.0, played)),
            Err(error) => Err(Error::codec(error).at_tick(tick)),
        }
    }
}

/// The error for a stored frame that its type does not load.
#[cold]
pub(crate) fn frame_refusal(tick: u64, error: codec_core::Error) -> Error {
    match error.kind() {
        CodecKind::UnknownVariant => Error::too_new(format_args!(
            "`{}` has a new variant at tick {tick}",
            error.path()
        )),
        CodecKind::InvalidValue => Error::codec(error)
            .at_tick(tick)
            .with_more_advice(UNSEEN_CHANGE),
        _ => Error::codec(error).at_tick(tick),
    }
}
