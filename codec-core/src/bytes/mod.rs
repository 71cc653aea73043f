//! The bits back end: each choice in whole bits.
//!
//! Each call first makes a fast pass that only learns whether all went well. If not, a careful
//! pass finds the error, or finishes the rare value that the fast pass could not be sure of.

#[cfg(feature = "bitvec")]
pub(crate) mod bit_by_bit;
mod count;
#[cfg(feature = "alloc")]
pub(crate) mod listed;
mod prefix;
mod reader;
#[cfg(feature = "alloc")]
mod run_reader;
mod run_writer;
mod whole_bytes;
mod writer;

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::hint::black_box;

pub use prefix::Prefix;
use reader::Reader;
pub(crate) use whole_bytes::is_plain_byte;
use writer::{Filling, Output, Writer};

use crate::choice::MAX_VERSION;
use crate::error::{Failed, Failure, failure};
use crate::schema::rules::Rules;
use crate::schema::size::Size;
use crate::stream::is_bulky;
use crate::{BitPack, Error, ErrorKind};

/// Types up to this size are packed on the stack first, so that a failure changes no buffer and
/// a `Vec` is filled in one copy.
const SCRATCH_BYTES: usize = 128;

/// The room on the stack in which `pack_into` tries out a value whose type has hooks.
const TRIAL_BYTES: usize = 2048;

/// How a pass treats a value that does not fit.
trait Pass: Failure {
    /// Whether it only notes that one did not, which saves a branch for each field.
    const DEFERS: bool;
}

impl Pass for Failed {
    const DEFERS: bool = true;
}

impl Pass for Error {
    const DEFERS: bool = false;
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn pack_fast<T: BitPack, O: Output>(value: &T, output: O) -> Option<O> {
    let mut writer = Writer::<T, O, Failed>::new(output);
    value.pack(&mut writer).ok()?;
    (!writer.overflowed()).then(|| writer.finish())
}

/// Refuses to save `bytes` that a hook would refuse to load. It is free for a type without hooks.
#[inline]
fn require_loadable<T: BitPack>(bytes: &[u8]) -> Result<(), Error> {
    if const { T::SCHEMA.can_refuse } {
        Error::unless_loaded(&from_bytes::<T>(bytes))?;
    }
    Ok(())
}

#[inline]
pub(crate) fn pack_into<T: BitPack>(value: &T, buffer: &mut [u8]) -> Result<usize, Error> {
    if const { T::SCHEMA.can_refuse } {
        pack_into_after_trial(value, buffer)
    } else {
        pack_into_at_once(value, buffer)
    }
}

/// Loads the value back from a copy first, so that a hook's refusal leaves `buffer` unchanged.
#[inline(never)]
fn pack_into_after_trial<T: BitPack>(value: &T, buffer: &mut [u8]) -> Result<usize, Error> {
    let mut trial = [0; TRIAL_BYTES];
    match pack_into_at_once(value, &mut trial) {
        Ok(len) => require_loadable::<T>(&trial[..len])?,
        Err(error) if !matches!(error.kind(), ErrorKind::BufferTooSmall { .. }) => {
            return Err(error);
        }
        #[cfg(feature = "alloc")]
        Err(_) => drop(to_bytes(value)?),
        // Without an allocator, only `buffer` has room for the trial.
        #[cfg(not(feature = "alloc"))]
        Err(_) => {
            let len = pack_into_at_once(value, buffer)?;
            return require_loadable::<T>(&buffer[..len]).map(|()| len);
        }
    }
    pack_into_at_once(value, buffer)
}

#[inline]
fn pack_into_at_once<T: BitPack>(value: &T, buffer: &mut [u8]) -> Result<usize, Error> {
    if const { T::MAX_BYTES <= SCRATCH_BYTES } {
        let mut scratch = [0; SCRATCH_BYTES];
        if let Some(Filling { len, .. }) = pack_fast(value, Filling::new(&mut scratch))
            && let (Some(target), Some(packed)) = (buffer.get_mut(..len), scratch.get(..len))
        {
            target.copy_from_slice(packed);
            return Ok(len);
        }
    } else {
        let fill = |buffer: &mut [u8]| pack_fast(value, Filling::new(buffer)).map(|done| done.len);
        if fill(&mut []).is_some_and(|needed| needed <= buffer.len())
            && let Some(len) = fill(buffer)
        {
            return Ok(len);
        }
    }
    pack_into_carefully(value, buffer)
}

#[cold]
#[inline(never)]
fn pack_into_carefully<T: BitPack>(value: &T, buffer: &mut [u8]) -> Result<usize, Error> {
    let (needed, len) = (fill_carefully(value, &mut [])?, buffer.len());
    if needed > len {
        return Err(failure!(
            ErrorKind::BufferTooSmall { needed },
            "the value takes {}, and the buffer has {len}",
            count::Count(needed, "byte")
        ));
    }
    fill_carefully(value, buffer)
}

#[inline(never)]
fn fill_carefully<T: BitPack>(value: &T, buffer: &mut [u8]) -> Result<usize, Error> {
    let mut writer = Writer::<T, _, Error>::new(Filling::new(buffer));
    value.pack(&mut writer)?;
    Ok(writer.finish().len)
}

#[cfg(feature = "alloc")]
#[inline]
pub(crate) fn to_bytes<T: BitPack>(value: &T) -> Result<Vec<u8>, Error> {
    let packed = if const { T::MAX_BYTES <= SCRATCH_BYTES } {
        let mut scratch = [0; SCRATCH_BYTES];
        match pack_fast(value, Filling::new(&mut scratch)) {
            Some(Filling { len, .. }) => scratch.get(..len).map(<[u8]>::to_vec),
            None => None,
        }
    } else {
        pack_fast(value, Vec::with_capacity(SCRATCH_BYTES))
    };
    match packed {
        Some(bytes) => require_loadable::<T>(&bytes).map(|()| bytes),
        None => to_bytes_at(value, T::SCHEMA.version()),
    }
}

#[cfg(feature = "alloc")]
#[inline(never)]
pub(crate) fn to_bytes_at<T: BitPack>(value: &T, version: u8) -> Result<Vec<u8>, Error> {
    crate::support::require_writable(T::SCHEMA, version)?;
    let mut writer = Writer::<T, _, Error>::new(Vec::new());
    value.__pack_at(&mut writer, version)?;
    let bytes = writer.finish();
    require_loadable::<T>(&bytes).map(|()| bytes)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn unpack_fast<T: BitPack>(bytes: &[u8]) -> Result<T, Failed> {
    let mut reader = Reader::<T, Failed>::new(bytes);
    let value = T::unpack(&mut reader)?;
    reader.finish()?;
    Ok(value)
}

/// Whether all values of the newest version take `MAX_BYTES`. A slice that is known to have that
/// length lets the compiler drop every bounds check.
const fn has_one_size<T: BitPack>() -> bool {
    let size = Size::of(T::SCHEMA, Rules::NONE);
    size.min == size.max
}

/// Whether `T` is read by the careful pass alone. In a debug build the fast pass gains little, and
/// puts several more copies of the value on the stack.
const fn skips_fast_pass<T>() -> bool {
    cfg!(debug_assertions) && is_bulky::<T>()
}

/// Keeps the careful pass's `result` in a place of its own. If that pass wrote to the caller's,
/// the fast pass would have to build its value in that memory too, and not in registers.
#[inline(always)]
fn set_apart<R>(result: R) -> R {
    black_box(&result);
    result
}

/// A small type is decoded in the caller, since moving it out of a returned `Result` takes as
/// long as decoding it. For others the compiler decides.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn from_bytes<T: BitPack>(bytes: &[u8]) -> Result<T, Error> {
    if const { skips_fast_pass::<T>() } {
        from_bytes_carefully(bytes)
    } else if const { T::MAX_BYTES <= SCRATCH_BYTES && has_one_size::<T>() } {
        from_bytes_inlined(bytes)
    } else {
        from_bytes_called(bytes)
    }
}

#[inline]
fn from_bytes_called<T: BitPack>(bytes: &[u8]) -> Result<T, Error> {
    from_bytes_inlined(bytes)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn from_bytes_inlined<T: BitPack>(bytes: &[u8]) -> Result<T, Error> {
    if (const { !has_one_size::<T>() } || bytes.len() == T::MAX_BYTES)
        && let Ok(value) = unpack_fast::<T>(bytes)
    {
        return Ok(value);
    }
    set_apart(from_bytes_carefully(bytes))
}

#[cold]
#[inline(never)]
fn from_bytes_carefully<T: BitPack>(bytes: &[u8]) -> Result<T, Error> {
    let mut reader = Reader::<T, Error>::new(bytes);
    // The value stays in its `Result`, since each move would be a copy on the stack.
    let result = T::unpack(&mut reader);
    if result.is_ok() {
        reader.finish()?;
    }
    result
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn unpack_prefix<T: BitPack, E: Pass>(bytes: &[u8]) -> Result<(T, usize), E> {
    let mut reader = Reader::<T, E>::new(bytes);
    T::unpack(&mut reader).map(|value| (value, reader.position as usize))
}

#[inline]
pub(crate) fn from_prefix<T: BitPack>(bytes: &[u8]) -> Result<(T, usize), Error> {
    if const { skips_fast_pass::<T>() } {
        return from_prefix_carefully(bytes);
    }
    let front = if const { has_one_size::<T>() } {
        bytes.get(..T::MAX_BYTES)
    } else {
        Some(bytes)
    };
    if let Some(front) = front
        && let Ok(found) = unpack_prefix::<T, Failed>(front)
    {
        return Ok(found);
    }
    set_apart(from_prefix_carefully(bytes))
}

#[cold]
#[inline(never)]
fn from_prefix_carefully<T: BitPack>(bytes: &[u8]) -> Result<(T, usize), Error> {
    unpack_prefix(bytes)
}

pub(crate) fn version_of<T: BitPack>(bytes: &[u8]) -> Result<u8, Error> {
    if T::SCHEMA.options.version.is_none() {
        return Ok(1);
    }
    let mut reader = Reader::<T, Error>::new(bytes);
    crate::support::read_version(&mut reader, MAX_VERSION)
}
