//! A value has one modelled spelling.

use std::collections::BTreeSet;

use codec_core::BitPack;

use crate::codes::reference::{ALPHABETS, spell};
use crate::learned::reference::Reference;
use crate::learned::sections::net;
use crate::learned::support::{Modelled, plan};

/// Tries every text of up to four digits that passes the check, and returns how many are modelled
/// codes. The `slots` may use two columns.
fn count_spellings<T: BitPack>(slots: &str, budget: usize) -> usize {
    let net = net([40, 0, 0, 400, -400, 0, 100, 0, 0, 0, 0, 512]);
    let section = format!(
        "[version 1]\n{slots}\n@budget {budget}\n@mixer 2 11 {net} {net}\n\
         @column 0\n@counts 1 0\n@column 0\n@recent 1 4 0\n@sample D\n"
    );
    let (real, plan) = (Modelled::new::<T>(&section), plan::<T>());
    let reference = Reference::new(&section, &plan);
    let mut count = 0;
    for len in 1..=4 {
        for number in (len..36u32.pow(len)).step_by(53) {
            let code = spell(&number.into(), ALPHABETS[0].1, len);
            if let Some(choices) = real.decode(&code).ok().filter(|_| real.is_modelled(&code)) {
                assert_eq!(reference.interval(&choices).base36(), code, "{choices:?}");
                count += 1;
            }
        }
    }
    count
}

#[derive(BitPack)]
struct Set(
    #[range(0..4)]
    #[bitpack(max_len = 3)]
    BTreeSet<u8>,
);

#[derive(BitPack)]
struct Bag(
    #[range(0..3)]
    #[bitpack(max_len = 3, unordered)]
    Vec<u8>,
);

#[test]
fn a_wrong_guess_is_not_found_again_by_halving() {
    #[derive(BitPack)]
    struct Dice(#[range(0..3)] [u8; 3]);
    let slots = "[0] 0..=2 learned 0\n[1] 0..=2 learned 1\n[2] 0..=2 learned 1";
    for budget in 0..=3 {
        assert_eq!(count_spellings::<Dice>(slots, budget), 3 * 3 * 3);
    }
}

#[test]
fn a_listed_key_is_not_ranked_too() {
    for budget in [2, 9] {
        let set = "(length) 0..=3 learned 0\n[] 0..=3 learned 1 keys 2 0";
        assert_eq!(count_spellings::<Set>(set, budget), 1 + 4 + 6 + 4);
        let bag = "(length) 0..=3 learned 0\n[] 0..=2 learned 1 keys 2 0";
        assert_eq!(count_spellings::<Bag>(bag, budget), 1 + 3 + 6 + 10);
    }
}

#[test]
fn keys_in_turn_have_one_order() {
    for budget in [2, 9] {
        let set = "(length) 0..=3 learned 0\n[] 0..=3 learned 1";
        assert_eq!(count_spellings::<Set>(set, budget), 1 + 4 + 6 + 4);
        let bag = "(length) 0..=3 learned 0\n[] 0..=2 learned 1";
        assert_eq!(count_spellings::<Bag>(bag, budget), 1 + 3 + 6 + 10);
    }
}

#[test]
fn a_predicted_version_is_one_that_the_type_has() {
    #[derive(BitPack)]
    #[bitpack(version = 2)]
    struct Hat(#[bitpack(since = 2)] bool);
    #[derive(BitPack)]
    struct Hero {
        hat: Hat,
    }
    assert_eq!(
        count_spellings::<Hero>("hat.(version) 0..=127 learned 0", 9),
        1 + 2
    );
}
