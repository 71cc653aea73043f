//! Real codes against the reference, digit for digit.

use codec_core::BitPack;

use crate::learned::reference::Reference;
use crate::learned::saves::{LEARNED, Save};
use crate::learned::sections::{by_hand, net};
use crate::learned::support::{Modelled, choices, plan};

/// Returns how many of the values' codes are modelled. The reference's code is decoded in any case.
fn assert_agreement<T: BitPack + std::fmt::Debug>(section: &str, values: &[T]) -> usize {
    let (real, plan) = (Modelled::new::<T>(section), plan::<T>());
    let reference = Reference::new(section, &plan);
    let mut modelled = 0;
    for value in values {
        let (expected, dense) = (
            reference.interval(&choices(value)).base36(),
            value.to_code().unwrap(),
        );
        assert_eq!(real.decode(&expected), Ok(choices(value)), "{value:?}");
        let is_shorter = expected.len() < dense.len();
        assert_eq!(
            real.encode(value),
            if is_shorter { expected } else { dense },
            "{value:?}"
        );
        modelled += usize::from(is_shorter);
    }
    modelled
}

#[test]
fn every_line_and_word_is_read_as_the_reference_reads_it() {
    for (noise, least) in [(0, 20), (10, 20), (60, 10)] {
        let modelled = assert_agreement(&by_hand(1000, 9, noise), &Save::mixed(2, 45));
        assert!(modelled >= least, "{modelled} with noise {noise}");
    }
}

#[test]
fn nets_with_extreme_weights_agree() {
    for noise in [300, 2000, 100_000] {
        assert_agreement(&by_hand(1000, 5, noise), &Save::mixed(3, 12));
    }
}

#[test]
fn sections_with_no_samples_or_one_agree() {
    for samples in [0, 1] {
        assert_agreement(&by_hand(1000, samples, 20), &Save::mixed(4, 15));
    }
}

#[test]
fn the_budget_may_end_anywhere() {
    for budget in 0..60 {
        assert_agreement(&by_hand(budget, 3, 20), &Save::mixed(budget as u64, 3));
    }
}

#[test]
fn a_section_from_the_learner_agrees() {
    let modelled = assert_agreement(&LEARNED, &Save::mixed(5, 18));
    assert!(modelled >= 6, "{modelled}");
}

#[test]
fn weights_and_masses_stop_at_their_limits() {
    #[derive(BitPack, Debug)]
    struct Tiles(
        #[range(0..4)]
        #[bitpack(max_len = 50)]
        Vec<u8>,
    );
    // Each sample has thousands of entries with one context, so rewards and sums run away.
    let weights = net([vec![0; 11], vec![20, 9, 7, 5, 3, 512]].concat());
    let (zeros, ones) = ("Bnf".repeat(540), "D".repeat(300));
    let section = format!(
        "[version 1]\n(length) 0..=50\n[] 0..=3 learned 0\n@budget 50\n@likeness 0\n\
         @mixer 1 16 {weights} {weights}\n@column 0\n@counts 0 0\n@votes 1 0 65535 0\n\
         @sample EAA{zeros}\n@sample FAA{ones}\n"
    );
    assert_agreement(&section, &[Tiles(vec![0, 1, 3, 2])]);
}
