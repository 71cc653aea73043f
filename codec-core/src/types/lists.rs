//! `Vec` and `String`, and the length that every collection starts with.

#[cfg(feature = "alloc")]
use super::boxed::push_boxed;
#[cfg(feature = "alloc")]
use super::order::{OrderCheck, Sorted, pack_sorted};
use crate::choice::Choice;
use crate::error::{Failure, failure, in_element};
use crate::schema::rules::{Plain, Ruled};
#[cfg(feature = "alloc")]
use crate::schema::{Schema, Shape};
#[cfg(feature = "alloc")]
use crate::stream::is_bulky;
#[cfg(feature = "alloc")]
use crate::stream::unpack_each;
#[cfg(feature = "alloc")]
use crate::support::markers::Inside;
use crate::{BitPack, ErrorKind, Sink, Source};
#[cfg(feature = "alloc")]
use alloc::string::String;
#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::ops::Deref;

#[inline]
pub(crate) fn pack_length<R: Ruled, S: Sink>(
    len: usize,
    unit: &'static str,
    sink: &mut S,
) -> Result<(), S::Error> {
    let length = const { R::RULES.length() };
    let max_len = length.last;
    if len as u128 > max_len {
        return Err(failure!(
            ErrorKind::TooManyElements,
            "{len} {unit} are more than the {max_len} allowed"
        ));
    }
    sink.put(len as u128, length);
    Ok(())
}

#[inline]
pub(crate) fn unpack_length<R: Ruled, S: Source>(source: &mut S) -> Result<usize, S::Error> {
    Ok(source.take(const { R::RULES.length() })? as usize)
}

/// Reads the `len` elements of `C`, a `Vec` or an array, onto the heap.
#[cfg(feature = "alloc")]
#[inline]
pub(super) fn unpack_elements<C: BitPack, T: BitPack, R: Ruled, S: Source>(
    len: usize,
    source: &mut S,
) -> Result<Vec<T>, S::Error> {
    if const { R::RULES.sorts(C::SCHEMA.shape) } {
        let mut order = OrderCheck::new(true);
        unpack_each(len, source, |source| {
            order.unpack::<T, Inside<R, C>, S>(source)
        })
    } else if const { is_bulky::<T>() } {
        let mut elements = Vec::new();
        for index in 0..len {
            let element = T::__unpack_boxed::<Inside<R, C>, S>(source);
            push_boxed(&mut elements, in_element(index, element)?);
        }
        Ok(elements)
    } else {
        source.take_each::<T, Inside<R, C>>(len)
    }
}

/// Packs `front` and then `back` as one `Vec`. Only a `VecDeque` has a `back`.
#[cfg(feature = "alloc")]
#[inline]
pub(super) fn pack_list<T: BitPack, R: Ruled, S: Sink>(
    front: &[T],
    back: &[T],
    sink: &mut S,
) -> Result<(), S::Error> {
    pack_length::<R, S>(front.len() + back.len(), "elements", sink)?;
    if const { R::RULES.sorts(Vec::<T>::SCHEMA.shape) } {
        let elements = front.iter().chain(back).enumerate();
        let entries = elements.map(|(at, element)| Sorted::new(at, element, ()));
        return pack_sorted::<T, (), Inside<R, Vec<T>>, S>(&mut Vec::from_iter(entries), sink);
    }
    sink.put_each::<T, Inside<R, Vec<T>>>(front, 0)?;
    if back.is_empty() {
        return Ok(());
    }
    sink.put_each::<T, Inside<R, Vec<T>>>(back, front.len())
}

#[inline]
pub(super) fn pack_text<R: Ruled, S: Sink>(text: &str, sink: &mut S) -> Result<(), S::Error> {
    if const { R::RULES.words.is_some() }
        && let Some(words) = const { R::RULES.listed_words() }
    {
        let tag = words.tag_of(text);
        sink.put(tag as u128, const { tag_choice::<R>() });
        if tag > 0 {
            return Ok(());
        }
    }
    pack_length::<R, S>(text.len(), "bytes of UTF-8", sink)?;
    sink.put_each::<u8, Plain>(text.as_bytes(), 0)
}

/// Reads a string that has words. `from_word` makes one from a word, and `spelled` reads other text.
#[inline]
pub(super) fn unpack_word<T: Deref<Target = str>, R: Ruled, S: Source>(
    source: &mut S,
    from_word: impl FnOnce(&'static str) -> Option<T>,
    spelled: impl FnOnce(&mut S) -> Result<T, S::Error>,
) -> Result<T, S::Error> {
    let Some(words) = (const { R::RULES.listed_words() }) else {
        return spelled(source);
    };
    let tag = source.take(const { tag_choice::<R>() })? as usize;
    if let Some(number) = tag.checked_sub(1) {
        let word = words.as_slice().get(number).copied().and_then(from_word);
        return word.ok_or_else(|| failure!(ErrorKind::InvalidValue, "no word has the tag {tag}"));
    }
    let text = spelled(source)?;
    match words.tag_of(&text) {
        0 => Ok(text),
        _ => Err(failure!(
            ErrorKind::InvalidValue,
            "a listed word is spelled out"
        )),
    }
}

const fn tag_choice<R: Ruled>() -> Choice {
    match R::RULES.listed_words() {
        Some(words) => words.choice(),
        None => Choice::up_to(0),
    }
}

/// Reads `len` elements into the list `C`, which has room for them without allocating.
#[cfg(any(feature = "arrayvec", feature = "heapless", feature = "smallvec"))]
#[inline]
pub(super) fn unpack_inline<C, T: BitPack, R: Ruled, S: Source>(
    len: usize,
    source: &mut S,
) -> Result<C, S::Error>
where
    C: BitPack + Default + Extend<T> + AsMut<[T]>,
{
    use crate::support::markers::Inside;
    if const { !R::RULES.sorts(C::SCHEMA.shape) && crate::bytes::is_plain_byte::<T, Inside<R, C>>() }
    {
        let mut list = C::default();
        list.extend((0..len).filter_map(|_| T::__BLANK));
        if T::__as_bytes_mut(list.as_mut()).is_some_and(|bytes| source.take_bytes(bytes)) {
            return Ok(list);
        }
    }
    let (mut list, mut order) = (C::default(), super::order::OrderCheck::new(true));
    for index in 0..len {
        let element = if const { R::RULES.sorts(C::SCHEMA.shape) } {
            order.unpack::<T, Inside<R, C>, S>(source)
        } else {
            T::__unpack::<Inside<R, C>, S>(source)
        };
        list.extend([in_element(index, element)?]);
    }
    Ok(list)
}

pub(super) fn not_utf8<E: Failure>() -> E {
    failure!(ErrorKind::InvalidValue, "the text is not UTF-8")
}

#[cfg(feature = "alloc")]
impl<T: BitPack> BitPack for Vec<T> {
    const SCHEMA: &'static Schema = &Schema::new("Vec", Shape::List(T::SCHEMA));

    without_rules!();

    #[inline]
    fn __pack<R: Ruled, S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        pack_list::<T, R, S>(self, &[], sink)
    }

    #[inline]
    fn __unpack<R: Ruled, S: Source>(source: &mut S) -> Result<Self, S::Error> {
        let len = unpack_length::<R, S>(source)?;
        unpack_elements::<Self, T, R, S>(len, source)
    }
}

#[cfg(feature = "alloc")]
impl BitPack for String {
    const SCHEMA: &'static Schema = &Schema::new("String", Shape::Text);

    without_rules!();

    #[inline]
    fn __pack<R: Ruled, S: Sink>(&self, sink: &mut S) -> Result<(), S::Error> {
        pack_text::<R, S>(self, sink)
    }

    #[inline]
    fn __unpack<R: Ruled, S: Source>(source: &mut S) -> Result<Self, S::Error> {
        if const { R::RULES.words.is_some() } {
            let from_word = |word: &str| Some(word.into());
            return unpack_word::<Self, R, S>(source, from_word, unpack_string::<R, S>);
        }
        unpack_string::<R, S>(source)
    }
}

#[cfg(feature = "alloc")]
#[inline]
fn unpack_string<R: Ruled, S: Source>(source: &mut S) -> Result<String, S::Error> {
    let len = unpack_length::<R, S>(source)?;
    String::from_utf8(source.take_each::<u8, Plain>(len)?).map_err(|_| not_utf8())
}
