//! Edits to the versions that a type declares.

use codec_core::BitPack;

use super::ADD_WAS;
use crate::lock::release::Release;

broken! {
    a_field_added_to_a_released_version:
        [version = 2] { hair: u8 }
        => [version = 2] { hair: u8, #[bitpack(since = 2)] horn: bool },
        "`horn` was added in version 2: raise the version and mark it `#[bitpack(since = 3)]`";

    a_version_going_down:
        [version = 3] { hair: u8 }
        => [version = 2] { hair: u8 },
        "the version went down from 3 to 2, so what later versions saved cannot be read: put \
         back version 3, and undo a change in a new version";

    a_version_declared_late:
        [] { hair: u8 }
        => [version = 1] { hair: u8 },
        "the type declares a version late, so its codes survive but its saved bytes, which start \
         with no version, do not: remove `version`, or if no bytes were ever saved, mend any \
         other break and then delete the schema file and write it again";

    a_version_no_longer_declared:
        [version = 1] { hair: u8 }
        => [] { hair: u8 },
        "the type no longer declares a version, which its saved bytes start with: put back \
         `version = 1`";

    a_nested_type_gaining_version:
        [version = 1] { pet: Pet } with { struct Pet { fur: u8 } }
        => [version = 1] { pet: Pet } with { #[bitpack(version = 1)] struct Pet { fur: u8 } },
        "`pet` gained a version of its own in version 1: remove its `version` and count its \
         `since` and `was` in the enclosing type's versions, or keep the old enclosing type as \
         `previous`";

    a_nested_type_losing_version:
        [version = 1] { pet: Pet } with { #[bitpack(version = 1)] struct Pet(u8); }
        => [version = 1] { pet: Pet } with { struct Pet(u8); },
        "`pet` lost the version that its data starts with in version 1: put back its `version`";

    a_nested_version_edited_or_going_down:
        [version = 3] { pet: Pet } with { #[bitpack(version = 2)] struct Pet { fur: u8 } }
        => [version = 3] { pet: Pet } with { #[bitpack(version = 1)] struct Pet { fur: u16 } },
        "the version of `pet` went down from 2 to 1, so what later versions saved cannot be \
         read: put back version 2, and undo a change in a new version",
        "`pet.fur` went from 8 to 16 bits in version 1 of `Pet`: {ADD_WAS} \
         `#[bitpack(was(version = 1, bits = 8))]`";
}

kept! {
    a_new_version_with_since_and_was:
        [version = 1] { #[bits(3)] hair: u8, #[bitpack(max_len = 2)] laps: Vec<Lap> } with {
            enum Lap { Fast, Slow }
        }
        => [version = 2] {
            #[bitpack(since = 2)] horn: bool,
            #[range(0..12)] #[bitpack(was(version = 1, range = 0..8))] hair: u8,
            #[bitpack(max_len = 9, was(version = 1, max_len = 2))] laps: Vec<Lap>,
        } with { enum Lap { Fast, #[bitpack(since = 2)] Pit, Slow } };

    a_nested_versioned_type_gaining_a_version:
        [version = 1] { pet: Pet } with { #[bitpack(version = 1)] struct Pet { fur: u8 } }
        => [version = 1] { pet: Pet } with {
            #[bitpack(version = 2)] struct Pet { fur: u8, #[bitpack(since = 2)] tail: bool }
        };
}

#[test]
fn an_old_version_dropped_with_its_previous() {
    #[derive(BitPack)]
    #[bitpack(version = 1)]
    struct First {
        hair: u8,
        cape: bool,
    }

    #[derive(BitPack)]
    #[bitpack(version = 2, previous = First)]
    struct Second {
        hair: u8,
    }

    impl From<First> for Second {
        fn from(old: First) -> Self {
            Self { hair: old.hair }
        }
    }

    let new = release! {
        #[bitpack(version = 2)]
        struct Kart { hair: u8 }
    };
    Release::of::<Second>().is_broken_by(
        &new,
        &[
            "`cape` was removed in version 1: put it back in its place with its released attributes, \
             as in `#[bitpack(until = 1)] cape: PhantomData<T>`, where `T` was its type",
            "the migration from version 1 to 2 is gone, so older data would load without it: put \
             back `previous = First` and its conversion, on the type that reads version 2",
        ],
    );
}

#[test]
fn old_versions_moved_behind_previous() {
    #[derive(BitPack)]
    #[bitpack(version = 1)]
    struct First {
        hair: u8,
    }

    #[derive(BitPack)]
    #[bitpack(version = 2, previous = First)]
    struct Second {
        #[bitpack(was(name = "hair"))]
        style: u8,
        horn: u8,
    }

    #[derive(BitPack)]
    #[bitpack(version = 3, previous = Second)]
    struct Third {
        horn: u8,
    }

    impl From<First> for Second {
        fn from(old: First) -> Self {
            Self {
                style: old.hair,
                horn: 3,
            }
        }
    }

    impl From<Second> for Third {
        fn from(old: Second) -> Self {
            Self { horn: old.horn }
        }
    }

    let old = release! {
        #[bitpack(version = 2)]
        struct Kart {
            #[bitpack(was(name = "hair"))]
            style: u8,
            #[bitpack(since = 2, default = 3)]
            horn: u8,
        }
    };
    old.is_kept_by(&Release::of::<Second>());
    old.is_kept_by(&Release::of::<Third>());
}
