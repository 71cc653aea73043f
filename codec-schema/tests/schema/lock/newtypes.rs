//! A newtype changes no code, whatever it holds, and hides no break.

use std::collections::BTreeSet;
use std::marker::PhantomData;

use codec_core::BitPack;

use crate::lock::release::Release;

const UNDO: &str = "undo that, or raise the version and keep the old type as `previous`";

#[derive(BitPack, PartialEq, Eq, PartialOrd, Ord)]
struct New<T>(T);

#[derive(BitPack)]
struct Place(u8, bool);

#[derive(BitPack)]
#[bitpack(version = 1)]
struct Pet(u8, bool);

#[derive(BitPack)]
#[bitpack(version = 2)]
struct Holder<T> {
    x: T,
    last: u8,
}

/// Asserts that `A` and `B` pass each other's locks, and write the same codes.
#[track_caller]
fn are_alike<A: BitPack, B: BitPack>() {
    let (a, b) = (Release::of::<Holder<A>>(), Release::of::<Holder<B>>());
    a.is_kept_by(&b);
    b.is_kept_by(&a);
}

#[track_caller]
fn may_be_wrapped<T: BitPack>() {
    are_alike::<T, New<T>>();
    are_alike::<T, New<New<T>>>();
    are_alike::<New<T>, New<New<T>>>();
}

#[test]
fn a_wrapped_tuple_keeps_its_code() {
    let bare = Holder {
        x: (7_u8, true),
        last: 9,
    };
    let wrapped = Holder {
        x: New(bare.x),
        last: 9,
    };
    assert_eq!(wrapped.to_code().unwrap(), bare.to_code().unwrap());
    may_be_wrapped::<(u8, bool)>();
}

#[test]
fn any_shape_may_be_wrapped_and_unwrapped() {
    #[derive(BitPack)]
    struct Named {
        a: u8,
        b: bool,
    }
    #[derive(BitPack)]
    struct OnceANewtype {
        #[bitpack(was(name = "0"))]
        a: u8,
    }
    #[derive(BitPack)]
    struct Grown(u8, #[bitpack(since = 2)] bool);
    #[derive(BitPack)]
    enum Tyre {
        Soft,
        Hard(u8, bool),
    }
    #[derive(BitPack)]
    struct Unit;

    may_be_wrapped::<(u8,)>();
    may_be_wrapped::<((u8, bool), bool)>();
    may_be_wrapped::<(Place, Place)>();
    may_be_wrapped::<((), u8)>();
    may_be_wrapped::<Option<(u8, bool)>>();
    may_be_wrapped::<[(u8, bool); 2]>();
    may_be_wrapped::<Place>();
    may_be_wrapped::<Named>();
    may_be_wrapped::<OnceANewtype>();
    may_be_wrapped::<Grown>();
    may_be_wrapped::<Tyre>();
    may_be_wrapped::<Unit>();
    may_be_wrapped::<PhantomData<u8>>();
    are_alike::<((u8, bool), u8), (New<(u8, bool)>, u8)>();
    are_alike::<((), u8), (New<()>, u8)>();
    are_alike::<Option<(u8, bool)>, Option<New<(u8, bool)>>>();
}

#[test]
fn a_ranked_key_may_be_wrapped() {
    holding!(#[bitpack(max_len = 3)] BTreeSet<(u8, bool)>)
        .is_kept_by(&holding!(#[bitpack(max_len = 3)] BTreeSet<New<(u8, bool)>>));
}

#[test]
fn a_tuple_struct_with_a_version_may_be_wrapped() {
    holding!(Pet).is_kept_by(&holding!(New<New<Pet>>));
    holding!(New<Pet>).is_kept_by(&holding!(Pet));
    holding!(Pet).is_broken_by(
        &holding!(New<Place>),
        &["`x` lost the version that its data starts with in version 1: put back its `version`"],
    );
}

#[test]
fn a_break_inside_a_new_newtype_is_named() {
    holding!((u8, bool)).is_broken_by(
        &holding!(New<(u8, u8)>),
        &[&format!(
            "`x.1` went from a bool to an integer in 0..=255 in version 1: {UNDO}"
        )],
    );
}

#[test]
fn a_field_added_to_a_newtype_is_not_taken_for_unwrapping() {
    holding!(New<Place>).is_broken_by(
        &holding!((Place, bool)),
        &["`x.1` was added in version 1: raise the version and mark it `#[bitpack(since = 2)]`"],
    );
}

#[test]
fn a_default_is_compared_through_a_new_newtype() {
    #[derive(BitPack)]
    struct Grown(u8, #[bitpack(since = 2)] bool);

    let old = holding!(version 2, #[bitpack(since = 2, default = Grown(1, true))] Grown);
    old.is_kept_by(
        &holding!(version 2, #[bitpack(since = 2, default = New(Grown(1, true)))] New<Grown>),
    );
    old.is_broken_by(
        &holding!(version 2, #[bitpack(since = 2, default = New(Grown(1, false)))] New<Grown>),
        &[r#"the default of `x` went from {"0":1,"1":true} to {"0":{"0":1,"1":false}} in version 1: older data loads with it, so put the old value in `default`"#],
    );
}

#[test]
fn a_newtype_kept_as_previous_would_read_the_version_twice() {
    #[derive(BitPack)]
    #[bitpack(version = 1)]
    struct First {
        a: u8,
    }
    #[derive(BitPack)]
    #[bitpack(version = 2, previous = New<First>)]
    struct Second;
    impl From<New<First>> for Second {
        fn from(_: New<First>) -> Self {
            Self
        }
    }
    let [old, new] = [Release::of::<First>(), Release::of::<Second>()].map(|it| it.schema());
    assert_ne!(new.breaks_since(&old), []);
}
