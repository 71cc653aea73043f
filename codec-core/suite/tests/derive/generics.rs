//! Generic types, and the bounds that the derive gives them.

use std::marker::PhantomData;

use codec_core::{BitPack, ErrorKind};

use crate::derive::support::{cannot_store, stores};

/// Implements none of what the derive could ask for.
#[derive(Debug, PartialEq)]
struct Opaque;

trait Game {
    type Score;
    const LEVELS: u8;
}

impl Game for Opaque {
    type Score = u16;
    const LEVELS: u8 = 5;
}

#[test]
fn parameters_may_have_defaults_and_where_clauses() {
    #[derive(BitPack, Debug, PartialEq)]
    struct Pair<A, B = i8>(#[bits(4)] A, #[bits(4)] B)
    where
        A: Copy;

    stores::<Pair<u64>>(Pair(1, -1), &[0xF1]);
    stores(Pair([1_u8, 2], Some(3_u8)), &[0x21, 0x07]);
}

#[test]
fn const_parameters_may_size_fields() {
    #[derive(BitPack, Debug, PartialEq)]
    struct Row<const LEN: usize, const BITS: u32 = 4>(#[bits(BITS)] [u8; LEN]);

    stores(Row::<2>([1, 2]), &[0x21]);
    stores(Row::<3, 2>([1, 2, 3]), &[0b11_1001]);
    cannot_store(Row::<1, 1>([2]), ErrorKind::OutOfRange, "[0]");
}

#[test]
fn an_enum_may_be_generic() {
    #[derive(BitPack, Debug, PartialEq)]
    enum Either<L, R> {
        Left(L),
        Right { value: R },
    }

    stores(Either::<bool, u8>::Left(true), &[0b10]);
    stores(Either::<bool, u8>::Right { value: 0x80 }, &[1, 1]);
}

#[test]
fn only_stored_types_must_be_packable() {
    #[derive(BitPack, Debug, PartialEq)]
    struct Save<'a, G: Game> {
        score: G::Score,
        #[range(0..<G as Game>::LEVELS)]
        level: u8,
        #[bitpack(skip)]
        game: Option<&'a G>,
        marker: PhantomData<G>,
    }

    let save = |level| Save::<Opaque> {
        score: 0x0201,
        level,
        game: None,
        marker: PhantomData,
    };
    stores(save(4), &[1, 2, 4]);
    cannot_store(save(5), ErrorKind::OutOfRange, "level");
}

#[test]
fn bound_replaces_the_inferred_bounds() {
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(bound = "T: BitPack + Default")]
    struct Cached<T> {
        value: T,
        #[bitpack(skip, default = [T::default()])]
        cache: [T; 1],
    }

    stores(
        Cached {
            value: 7_u8,
            cache: [0],
        },
        &[7],
    );
}

#[test]
fn a_generic_type_may_have_versions() {
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 2)]
    struct Slot<T, const LEN: usize> {
        #[bits(9)]
        #[bitpack(was(version = 1, bits = 1))]
        item: T,
        #[bitpack(since = 2, max_len = LEN)]
        spares: Vec<T>,
    }

    let slot = || Slot::<u16, 3> {
        item: 1,
        spares: vec![],
    };
    stores(slot(), &[0x82, 0, 0]);
    assert_eq!(Slot::from_bytes(&[0x81]), Ok(slot()));
}
