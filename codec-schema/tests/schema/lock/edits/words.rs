//! Edits to the words of a string.

use std::marker::PhantomData;

use super::ADD_WAS;

const RELEASED: &[&str] = &["Sword", "Bow"];
const GROWN: &[&str] = &["Sword", "Bow", "Axe"];
const SORTED: &[&str] = &["Axe", "Bow", "Sword"];

broken! {
    a_word_appended:
        [version = 1] { #[bitpack(words = RELEASED, max_len = 3)] item: String }
        => [version = 1] { #[bitpack(words = GROWN, max_len = 3)] item: String },
        "`item` gained \"Axe\" as its word 3 in version 1: {ADD_WAS} `#[bitpack(was(version = 1, word_count = 2))]`";

    words_given_to_a_plain_string:
        [version = 1] { #[bitpack(max_len = 3)] item: String }
        => [version = 1] { #[bitpack(words = GROWN, max_len = 3)] item: String },
        "`item` gained \"Sword\" as its word 1 in version 1: {ADD_WAS} `#[bitpack(was(version = 1, words = false))]`";

    words_sorted:
        [version = 1] { #[bitpack(words = RELEASED, max_len = 3)] item: String }
        => [version = 1] { #[bitpack(words = SORTED, max_len = 3)] item: String },
        "`item` went from \"Sword\" to \"Axe\" as its word 1 in version 1: put the released words back \
         in their order; to append others, {ADD_WAS} `#[bitpack(was(version = 1, word_count = 2))]`";

    a_word_appended_under_a_removed_field:
        [version = 1] { #[bitpack(words = RELEASED, max_len = 3)] item: String }
        => [version = 2] { #[bitpack(until = 1, words = GROWN, max_len = 3)] item: PhantomData<String> },
        "`item` gained \"Axe\" as its word 3 in version 1: no later version has this layout, so give \
         it just the released words with `word_count = 2`";
}

kept! {
    a_word_appended_with_was:
        [version = 1] { #[bitpack(words = RELEASED, max_len = 3)] item: String }
        => [version = 2] { #[bitpack(words = GROWN, max_len = 3, was(version = 1, word_count = 2))] item: String };

    words_given_with_was:
        [version = 1] { #[bitpack(max_len = 3)] item: String }
        => [version = 2] { #[bitpack(words = GROWN, max_len = 3, was(version = 1, words = false))] item: String };

    a_removed_field_with_its_released_words:
        [version = 1] { #[bitpack(words = RELEASED, max_len = 3)] item: String }
        => [version = 2] { #[bitpack(until = 1, words = GROWN, word_count = 2, max_len = 3)] item: PhantomData<String> };
}
