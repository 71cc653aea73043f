//! Edits to the keys of sets and maps.

use std::collections::{BTreeMap, BTreeSet};

broken! {
    keys_that_are_no_longer_ranked:
        [version = 1] {
            #[bitpack(max_len = 3)] perks: BTreeSet<Perk>,
            #[bitpack(max_len = 3)] levels: BTreeMap<(u8, Perk), u8>,
        } with {
            #[derive(PartialEq, Eq, PartialOrd, Ord)]
            #[bitpack(tag_bits = 3)]
            enum Perk { Boost, Shield }
        }
        => [version = 1] {
            #[bitpack(max_len = 3)] perks: BTreeSet<Perk>,
            #[bitpack(max_len = 3)] levels: BTreeMap<(u8, Perk), u8>,
        } with {
            #[derive(PartialEq, Eq, PartialOrd, Ord)]
            #[bitpack(tag_bits = 3)]
            enum Perk { Boost, Shield, Magnet(u8) }
        },
        "the keys of `perks` went from being ranked together to being coded in turn in version \
         1: keys are ranked while they are one fixed run of at most 128 bits, so change that \
         only in a new version, with `since` on a variant with data",
        "the keys of `levels` went from being ranked together to being coded in turn in version \
         1: keys are ranked while they are one fixed run of at most 128 bits, so change that \
         only in a new version, with `since` on a variant with data";
}

kept! {
    a_new_tag_bits_variant_without_data_in_a_key:
        [version = 1] { #[bitpack(max_len = 3)] perks: BTreeSet<Perk> } with {
            #[derive(PartialEq, Eq, PartialOrd, Ord)]
            #[bitpack(tag_bits = 3)]
            enum Perk { Boost, Shield }
        }
        => [version = 1] { #[bitpack(max_len = 3)] perks: BTreeSet<Perk> } with {
            #[derive(PartialEq, Eq, PartialOrd, Ord)]
            #[bitpack(tag_bits = 3)]
            enum Perk { Boost, Shield, Magnet }
        };

    a_key_that_gains_data_in_a_new_version:
        [version = 1] { #[bitpack(max_len = 3)] perks: BTreeSet<Perk> } with {
            #[derive(PartialEq, Eq, PartialOrd, Ord)]
            #[bitpack(tag_bits = 3)]
            enum Perk { Boost, Shield }
        }
        => [version = 2] { #[bitpack(max_len = 3)] perks: BTreeSet<Perk> } with {
            #[derive(PartialEq, Eq, PartialOrd, Ord)]
            #[bitpack(tag_bits = 3)]
            enum Perk {
                Boost,
                Shield,
                #[bitpack(since = 2)]
                Magnet(u8),
            }
        };
}
