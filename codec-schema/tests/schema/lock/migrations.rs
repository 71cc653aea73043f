//! A released migration must stay, even where the layouts on both sides of it are alike.

use std::collections::BTreeMap;

use codec_core::BitPack;

use crate::lock::release::Release;

/// A type of one field, whose migration, if it has one, multiplies that field by 10.
macro_rules! link {
    ($name:ident, $version:literal $(, $previous:ident)?) => {
        #[derive(BitPack, PartialEq, Eq, PartialOrd, Ord)]
        #[bitpack(version = $version $(, previous = $previous)?)]
        struct $name {
            x: u8,
        }

        $(impl From<$previous> for $name {
            fn from(old: $previous) -> Self {
                Self { x: old.x.wrapping_mul(10) }
            }
        })?
    };
}

link!(V1, 1);
link!(V2, 2, V1);
link!(V3, 3, V2);
link!(V4, 4, V3);
link!(Bare2, 2);
link!(V3OnBare2, 3, Bare2);
link!(V3OnV1, 3, V1);
link!(V4OnV2, 4, V2);

fn lost(from: u8, of: &str, previous: &str) -> String {
    let to = from + 1;
    format!(
        "the migration from version {from} to {to}{of} is gone, so older data would load without \
         it: put back `previous = {previous}` and its conversion, on the type that reads version {to}"
    )
}

#[test]
fn previous_deleted() {
    let code = V1 { x: 4 }.to_code().unwrap();
    assert_eq!(V2::from_code(&code).unwrap().x, 40);
    assert_eq!(Bare2::from_code(&code).unwrap().x, 4);
    Release::of::<V2>().is_broken_by(&Release::of::<Bare2>(), &[&lost(1, "", "V1")]);
}

#[test]
fn previous_replaced_with_since() {
    #[derive(BitPack)]
    #[bitpack(version = 2, previous = V1)]
    struct Migrated {
        x: u8,
        horn: bool,
    }
    impl From<V1> for Migrated {
        fn from(old: V1) -> Self {
            Self {
                x: old.x.wrapping_mul(10),
                horn: false,
            }
        }
    }
    let new = release! {
        #[bitpack(version = 2)]
        struct Kart { x: u8, #[bitpack(since = 2)] horn: bool }
    };
    Release::of::<Migrated>().is_broken_by(&new, &[&lost(1, "", "V1")]);
}

#[test]
fn any_link_of_a_chain() {
    let [v2, v3, v4] = [
        Release::of::<V2>(),
        Release::of::<V3>(),
        Release::of::<V4>(),
    ];
    v3.is_broken_by(&Release::of::<V3OnBare2>(), &[&lost(1, "", "V1")]);
    v3.is_broken_by(&Release::of::<V3OnV1>(), &[&lost(2, "", "V2")]);
    v4.is_broken_by(&Release::of::<V4OnV2>(), &[&lost(3, "", "V3")]);
    // A migration between other versions does not stand in for the lost one.
    v2.is_broken_by(&Release::of::<V3OnBare2>(), &[&lost(1, "", "V1")]);
}

#[test]
fn a_chain_may_grow_and_its_last_type_may_gain_versions() {
    Release::of::<V2>().is_kept_by(&Release::of::<V4>());
    Release::of::<V2>().is_kept_by(&Release::of::<V3OnV1>());
    Release::of::<Bare2>().is_kept_by(&Release::of::<V2>());
}

#[test]
fn a_previous_without_a_version() {
    #[derive(BitPack)]
    struct Plain {
        x: u8,
    }
    link!(OnPlain, 2, Plain);
    Release::of::<OnPlain>().is_broken_by(&Release::of::<Bare2>(), &[&lost(1, "", "Plain")]);
}

#[test]
fn wherever_the_type_sits() {
    #[derive(BitPack)]
    struct Wrapper<T>(T);
    #[derive(BitPack)]
    enum Seat<T> {
        Empty,
        Taken { by: T },
    }
    #[derive(BitPack)]
    #[bitpack(version = 2)]
    struct Late<T> {
        #[bitpack(since = 2)]
        pet: Option<T>,
    }
    macro_rules! check {
        ($path:literal, $($field:tt)*) => {{
            let old = { type T = V2; holding!($($field)*) };
            let new = { type T = Bare2; holding!($($field)*) };
            old.is_broken_by(&new, &[&lost(1, concat!(" of `", $path, "`"), "V1")]);
        }};
    }
    check!("x", T);
    check!("x", Option<Box<Wrapper<T>>>);
    check!("x.1", (bool, T));
    check!("x[]", [T; 2]);
    check!("x[]", #[bitpack(max_len = 2)] Vec<T>);
    check!("x[]", #[bitpack(max_len = 2)] BTreeMap<u8, T>);
    check!("x[].(key)", #[bitpack(max_len = 2)] BTreeMap<T, u8>);
    check!("x.Taken.by", Seat<T>);
    check!("x.pet", Late<T>);
}

#[test]
fn inside_a_type_that_is_kept_as_previous() {
    #[derive(BitPack)]
    #[bitpack(version = 1)]
    struct Frozen {
        x: Bare2,
    }
    #[derive(BitPack)]
    #[bitpack(version = 2, previous = Frozen)]
    struct Next;
    impl From<Frozen> for Next {
        fn from(_: Frozen) -> Self {
            Self
        }
    }
    holding!(V2).is_broken_by(&Release::of::<Next>(), &[&lost(1, " of `x`", "V1")]);
}
