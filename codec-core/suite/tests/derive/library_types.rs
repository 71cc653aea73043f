//! Hash maps, pointers, ranges, `Result` and `Duration`.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::{BuildHasherDefault, DefaultHasher};
use std::num::Wrapping;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use codec_core::{BitPack, ErrorKind};

use crate::derive::support::{cannot_store, newtype, refuses, stores, stores_as};

#[test]
fn hash_collections_are_sorted_by_their_choices() {
    #[derive(BitPack, Debug, PartialEq, Eq, Hash)]
    struct NotOrd(u8);
    newtype!(Bag: #[bitpack(max_len = 255)] HashMap<NotOrd, u8>);
    // Each new map has another seed, and so another order.
    for _ in 0..20 {
        let entries = [(NotOrd(9), 1), (NotOrd(2), 7), (NotOrd(5), 0)];
        stores(Bag(entries.into()), &[3, 2, 5, 9, 7, 0, 1]);
    }
    refuses::<Bag>(&[2, 5, 5, 0, 0], ErrorKind::InvalidValue, "[1]");

    type Fixed = BuildHasherDefault<DefaultHasher>;
    newtype!(Seen: #[bits(2)] #[bitpack(max_len = 3)] HashSet<u8, Fixed>);
    stores(Seen([3, 1].into_iter().collect()), &[0b11_01_10]);
}

#[test]
fn every_owner_is_stored_like_a_vec_a_string_or_the_value() {
    newtype!(Lists: #[bits(6)] #[bitpack(max_len = 3)] (Box<[u8]>, Rc<[u8]>, Arc<[u8]>, Cow<'static, [u8]>));
    let lists = ([1].into(), [2].into(), [3].into(), Cow::Borrowed(&[4][..]));
    stores(Lists(lists), &[5, 9, 13, 17]);

    newtype!(Texts: #[bitpack(max_len = 255)] (Box<str>, Rc<str>, Arc<str>, Cow<'static, str>));
    let texts = ("a".into(), "b".into(), "c".into(), "d".into());
    stores(Texts(texts), b"\x01a\x01b\x01c\x01d");

    newtype!(Values: #[bits(2)] (Rc<u8>, Arc<u8>, Cow<'static, u8>, Wrapping<u8>));
    let values = (0.into(), 1.into(), Cow::Borrowed(&2), Wrapping(3));
    stores(Values(values), &[0b11_10_01_00]);
}

#[test]
fn a_pointer_to_a_versioned_type_has_its_versions() {
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 2)]
    struct Lamp(#[bitpack(since = 2)] bool);
    stores(Arc::new(Lamp(true)), &[0x82]);
    assert_eq!(Arc::new(Lamp(false)).to_bytes_at_version(1).unwrap(), [1]);
}

#[test]
fn a_deque_that_wraps_around_is_one_list() {
    newtype!(Queue: #[bits(2)] #[bitpack(max_len = 3)] VecDeque<u8>);
    let wrapped = |last| {
        let mut deque = VecDeque::with_capacity(4);
        deque.extend([2, last]);
        deque.push_front(1);
        assert!(!deque.as_slices().1.is_empty());
        Queue(deque)
    };
    stores(wrapped(3), &[0b11_10_01_11]);
    cannot_store(wrapped(4), ErrorKind::OutOfRange, "[2]");
}

#[test]
fn a_range_is_its_two_ends() {
    newtype!(Spans: #[bits(4)] (Range<u8>, RangeInclusive<u8>));
    stores(Spans((1..2, 3..=4)), &[0x21, 0x43]);
    let mut used_up = 3..=3;
    used_up.next();
    cannot_store(Spans((1..2, used_up)), ErrorKind::InvalidValue, "1");
}

#[test]
fn a_result_is_an_enum() {
    stores(Ok::<u8, bool>(0x81), &[0x02, 0x01]);
    stores(Err::<u8, bool>(true), &[0b1_1]);
}

#[test]
fn a_duration_is_exact_unless_it_is_quantized() {
    stores(Duration::new(1, 5), &[1, 0, 0, 0, 0, 0, 0, 0, 5, 0, 0, 0]);
    let a_whole_second = [0, 0, 0, 0, 0, 0, 0, 0, 0x00, 0xCA, 0x9A, 0x3B];
    refuses::<Duration>(&a_whole_second, ErrorKind::InvalidValue, "nanos");

    newtype!(Lap: #[quantize(0.0..60.0, step = 0.001)] Duration);
    let (exact, rounded) = (
        Duration::from_micros(1_500_400),
        Duration::from_millis(1500),
    );
    stores_as(&Lap(exact), &[0xDC, 0x05], &Lap(rounded));
    for millis in 0..=60_000u16 {
        let lap = Lap::from_bytes(&millis.to_le_bytes()).unwrap();
        assert_eq!(lap.0, Duration::from_millis(millis.into()));
    }
    cannot_store(Lap(Duration::from_secs(61)), ErrorKind::OutOfRange, "");
}
