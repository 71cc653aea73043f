//! The one order in which sets, maps and `unordered` fields are stored: that of their choices.
//!
//! It is not the elements' own `Ord`, which the schema cannot see and an edit could change.

use crate::choice::Choice;
use crate::error::{Failure, failure};
use crate::schema::rules::Ruled;
use crate::stream::{Sealed, Tap};
use crate::{BitPack, ErrorKind, Sink, Source};

/// The problem of an error for stored elements that do not rise.
pub const OUT_OF_ORDER: &str = "the element is out of order or repeated";

/// The choices of one element, comparable with those of another.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SortKey {
    /// The first choices, from the top bit down.
    head: u128,
    /// The choices past the first 128 bits, which only elements of sets and maps can have.
    #[cfg(feature = "alloc")]
    tail: alloc::vec::Vec<u128>,
    bits: usize,
}

impl SortKey {
    #[inline]
    fn push(&mut self, index: u128, choice: Choice) {
        self.bits += choice.bits() as usize;
        match 128usize.checked_sub(self.bits) {
            Some(free) => self.head |= index.checked_shl(free as u32).unwrap_or(0),
            #[cfg(feature = "alloc")]
            None => self.tail.push(index),
            #[cfg(not(feature = "alloc"))]
            None => {}
        }
    }
}

/// An element with its place in the collection as the caller holds it.
pub(super) struct Sorted<'a, T, V = ()> {
    pub(super) key: SortKey,
    pub(super) position: usize,
    pub(super) element: &'a T,
    #[cfg_attr(
        not(feature = "alloc"),
        expect(dead_code, reason = "only maps have values")
    )]
    pub(super) value: V,
}

impl<'a, T, V> Sorted<'a, T, V> {
    pub(super) fn new(position: usize, element: &'a T, value: V) -> Self {
        Self {
            key: SortKey::default(),
            position,
            element,
            value,
        }
    }
}

/// Sorts `entries`, and packs their elements in that order.
pub(super) fn pack_sorted<T: BitPack, V, R: Ruled, S: Sink>(
    entries: &mut [Sorted<'_, T, V>],
    sink: &mut S,
) -> Result<(), S::Error> {
    for entry in entries.iter_mut() {
        let mut tap = Tap::new(*sink.version(), |index, choice| {
            entry.key.push(index, choice);
        });
        let packed = entry.element.__pack::<R, _>(&mut tap);
        packed.map_err(|error| error.in_element(entry.position))?;
    }
    entries.sort_unstable_by(|a, b| a.key.cmp(&b.key));
    entries
        .iter()
        .try_for_each(|entry| entry.element.__pack::<R, S>(sink))
}

/// Reads elements, and refuses any that is out of order.
pub(super) struct OrderCheck {
    previous: Option<SortKey>,
    repeats: bool,
}

impl OrderCheck {
    pub(super) fn new(repeats: bool) -> Self {
        Self {
            previous: None,
            repeats,
        }
    }

    pub(super) fn unpack<T: BitPack, R: Ruled, S: Source>(
        &mut self,
        source: &mut S,
    ) -> Result<T, S::Error> {
        let mut recorder = Recorder {
            source,
            key: SortKey::default(),
        };
        let element = T::__unpack::<R, _>(&mut recorder)?;
        let key = Some(recorder.key);
        if key < self.previous || (key == self.previous && !self.repeats) {
            return Err(failure!(ErrorKind::InvalidValue, "{OUT_OF_ORDER}"));
        }
        self.previous = key;
        Ok(element)
    }
}

/// A source that notes the choices that pass through it.
struct Recorder<'a, S> {
    source: &'a mut S,
    key: SortKey,
}

impl<S> Sealed for Recorder<'_, S> {}

impl<S: Source> Source for Recorder<'_, S> {
    type Error = S::Error;

    #[inline]
    fn take(&mut self, choice: Choice) -> Result<u128, S::Error> {
        let index = self.source.take(choice)?;
        self.key.push(index, choice);
        Ok(index)
    }

    #[inline]
    fn version(&mut self) -> &mut u8 {
        self.source.version()
    }
}
