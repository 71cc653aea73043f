//! The lock suggests a `was` only where one compiles and mends the break.

use crate::lock::release::Release;

#[track_caller]
fn needs_previous(old: &Release, new: &Release, change: &str) {
    let advice = "undo that, or raise the version and keep the old type as `previous`";
    old.is_broken_by(
        new,
        &[&format!("`x` went from {change} in version 1: {advice}")],
    );
}

#[test]
fn a_field_that_loses_values_needs_previous() {
    needs_previous(&holding!(u8), &holding!(i8), "0..=255 to -128..=127");
    needs_previous(
        &holding!(u8),
        &holding!(
            #[bits(4)]
            u8
        ),
        "8 to 4 bits",
    );
    needs_previous(
        &holding!(u8),
        &holding!(std::num::NonZeroU16),
        "8 to 16 bits",
    );
    needs_previous(
        &holding!(
            #[bitpack(max_len = 8)]
            String
        ),
        &holding!(
            #[bitpack(max_len = 4)]
            String
        ),
        "a `max_len` of 8 to 4",
    );
    needs_previous(
        &holding!(
            #[quantize(0.0..2.0)]
            f32
        ),
        &holding!(
            #[quantize(0.0..1.0)]
            f32
        ),
        "128 levels in 0.0..=2.0 to 128 levels in 0.0..=1.0",
    );
}

#[test]
fn a_sign_is_gained_with_a_range() {
    let old = holding!(u8);
    let expected = "`x` went from 8 to 16 bits in version 1: raise the version and add `was`, as in \
                    `#[bitpack(was(version = 1, range = 0..=255))]`";
    old.is_broken_by(&holding!(i16), &[expected]);
    old.is_kept_by(&holding!(version 2, #[bitpack(was(version = 1, range = 0..=255))] i16));
}

#[test]
fn a_was_that_lacks_an_option_is_to_be_corrected() {
    let old = holding!(
        #[quantize(0.0..1.0)]
        f32
    );
    let new = holding!(
        version 2,
        #[bits(10)] #[quantize(0.0..2.0)] #[bitpack(was(version = 1, quantize = 0.0..1.0))] f32
    );
    let expected = "`x` went from 128 levels in 0.0..=1.0 to 1024 levels in 0.0..=1.0 in version 1: \
                    correct its `was` for version 1, which needs `quantize = 0.0..=1.0, bits = 7`";
    old.is_broken_by(&new, &[expected]);
}

#[test]
fn a_was_that_is_too_small_is_corrected_only_if_the_field_has_room() {
    let new = holding!(version 2, #[bits(6)] #[bitpack(was(version = 1, bits = 3))] u8);
    let expected = "`x` went from 4 to 3 bits in version 1: correct its `was` for version 1, which \
                    needs `bits = 4`";
    holding!(
        #[bits(4)]
        u8
    )
    .is_broken_by(&new, &[expected]);
    let expected =
        "`x` went from 8 to 3 bits in version 1: undo that, or keep the old type as `previous`";
    holding!(u8).is_broken_by(&new, &[expected]);
}

#[test]
fn nested_collections_get_a_limit_for_each_level() {
    let old = holding!(#[bitpack(max_len = [2, 5])] Vec<String>);
    let expected = "`x` went from a `max_len` of 2 to 3 in version 1: raise the version and add \
                    `was`, as in `#[bitpack(was(version = 1, max_len = [2, 5]))]`";
    old.is_broken_by(
        &holding!(#[bitpack(max_len = [3, 5])] Vec<String>),
        &[expected],
    );
    old.is_kept_by(&holding!(
        version 2,
        #[bitpack(max_len = [3, 5], was(version = 1, max_len = [2, 5]))] Vec<String>
    ));
}
