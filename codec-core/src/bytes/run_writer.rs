//! The fast pass over the elements of a list, when writing.
//!
//! An element starts at a position that is only known at run time. It gathers as many fields as
//! are sure to fit in a word, by constant shifts, and stores all 8 bytes whether they are full or
//! not. The next store overwrites the spare ones, so no branch depends on the position.

use core::marker::PhantomData;

use super::reader::LOAD_BITS;
use super::writer::Output;
use crate::choice::Choice;
use crate::error::Failed;
use crate::schema::rules::Ruled;
use crate::schema::size::Size;
use crate::stream::Sealed;
use crate::{BitPack, Sink};

/// The room for one element. A store at any `u8` offset fits, so none needs a bounds check.
const WINDOW: usize = u8::MAX as usize + 8;

/// Elements are gathered on the stack, since safe code would have to zero a `Vec` to store in it.
const LONG_BATCH: usize = 2048;

/// The batch for a short list, which would spend most of its time zeroing a long one.
const SHORT_BATCH: usize = 128;

/// Whether every `T` under the rules `R` fits the window, and gains by it. For single bits and
/// whole words, the processor foresees when the ordinary writer's word is full.
pub(super) const fn suits_a_run<T: BitPack, R: Ruled>() -> bool {
    let Size { min, max, .. } = Size::of(T::SCHEMA, R::RULES);
    max <= u8::MAX as usize * 8 && !(min == max && (max == 1 || max == 64 || max == 128))
}

/// Fewer than 8 bits, which are not in the output yet.
#[derive(Clone, Copy)]
pub(super) struct Pending {
    pub(super) word: u64,
    pub(super) filled: u32,
}

/// Writes `elements` after `pending`, in the bit order of the outermost type `T`.
#[inline(never)]
pub(super) fn write_run<T: BitPack, U: BitPack, R: Ruled>(
    mut elements: &[U],
    mut pending: Pending,
    version: u8,
    output: &mut impl Output,
) -> Result<Pending, Failed> {
    let size = const { Size::of(U::SCHEMA, R::RULES) };
    // This leaves no more spare room than a `Vec` that doubles would.
    let likely = elements.len().saturating_mul(size.max.min(2 * size.min)) / 8;
    output.expect(likely);
    let batch: &mut [u8] = if likely <= 4 * SHORT_BATCH {
        &mut [0; SHORT_BATCH + WINDOW]
    } else {
        &mut [0; LONG_BATCH + WINDOW]
    };
    while !elements.is_empty() {
        let len;
        (elements, pending, len) = fill_batch::<T, U, R>(elements, pending, version, batch)?;
        output.push(&batch[..len]);
    }
    Ok(pending)
}

/// Returns the elements and the bits that are left, and the number of bytes in `batch`.
#[inline(never)]
fn fill_batch<'a, T: BitPack, U: BitPack, R: Ruled>(
    mut elements: &'a [U],
    mut pending: Pending,
    version: u8,
    batch: &mut [u8],
) -> Result<(&'a [U], Pending, usize), Failed> {
    let mut len = 0;
    while let [element, rest @ ..] = elements
        && let Some(window) = batch
            .get_mut(len..len + WINDOW)
            .and_then(<[u8]>::first_chunk_mut)
    {
        let mut writer = RunWriter::<T> {
            window,
            len: 0,
            pending,
            group: 0,
            group_bits: 0,
            most_bits: 0,
            audible: u64::MAX,
            version,
            marker: PhantomData,
        };
        element.__pack::<R, _>(&mut writer)?;
        writer.store();
        // Only a type that is implemented by hand can write more than its schema says.
        if writer.len > u8::MAX.into() {
            return Err(Failed);
        }
        (elements, pending, len) = (rest, writer.pending, len + writer.len);
    }
    Ok((elements, pending, len))
}

/// The sink for one element.
struct RunWriter<'a, T> {
    window: &'a mut [u8; WINDOW],
    /// The finished bytes in `window`.
    len: usize,
    pending: Pending,
    /// The fields since the last store, in the low bits.
    group: u64,
    group_bits: u32,
    /// How many bits `group` has at most. A muted field counts too, so that this is a constant.
    most_bits: u32,
    /// All ones, or zero while muted.
    audible: u64,
    version: u8,
    marker: PhantomData<T>,
}

impl<T: BitPack> RunWriter<'_, T> {
    const MSB_FIRST: bool = T::SCHEMA.options.msb_first;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store(&mut self) {
        let Pending { word, filled } = self.pending;
        let bits = filled + self.group_bits;
        let (bytes, rest) = if Self::MSB_FIRST {
            let word = word | self.group.rotate_right(bits);
            (word.to_be_bytes(), word << (bits & !7))
        } else {
            let word = word | self.group << filled;
            (word.to_le_bytes(), word >> (bits & !7))
        };
        let at = usize::from(self.len as u8);
        self.window[at..at + 8].copy_from_slice(&bytes);
        self.len += (bits / 8 % 8) as usize;
        (self.pending.word, self.pending.filled) = (rest, bits % 8);
        (self.group, self.group_bits, self.most_bits) = (0, 0, 0);
    }

    /// Appends `value`, which has 1 to `LOAD_BITS` bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(&mut self, value: u64, bits: u32) {
        if self.most_bits + bits > LOAD_BITS {
            self.store();
        }
        let (value, used) = (value & self.audible, bits & self.audible as u32);
        self.group = if Self::MSB_FIRST {
            self.group << used | value
        } else {
            self.group | value << self.group_bits
        };
        self.group_bits += used;
        self.most_bits += bits;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_wide(&mut self, value: u128, bits: u32) {
        let mut done = 0;
        while done < bits {
            let more = LOAD_BITS.min(bits - done);
            let below = if Self::MSB_FIRST {
                bits - done - more
            } else {
                done
            };
            self.write((value >> below) as u64 & ((1 << more) - 1), more);
            done += more;
        }
    }
}

impl<T> Sealed for RunWriter<'_, T> {}

impl<T: BitPack> Sink for RunWriter<'_, T> {
    type Error = Failed;

    const MUTES: bool = true;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(&mut self, index: u128, choice: Choice) {
        let stored = choice.flip_sign(index);
        match choice.bits() {
            0 => {}
            bits @ 1..=LOAD_BITS => self.write(stored as u64, bits),
            bits => self.write_wide(stored, bits),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn admit(&mut self, index: u128, choice: Choice) -> bool {
        // The cast through `i64` repeats the mask in the upper half.
        index & self.audible as i64 as u128 <= choice.last
    }

    #[inline(always)]
    fn mute(&mut self, muted: bool) {
        self.audible = u64::from(muted).wrapping_sub(1);
    }

    #[inline(always)]
    fn version(&mut self) -> &mut u8 {
        &mut self.version
    }
}
