//! Edits to a model.

use super::ADD_WAS;

broken! {
    more_bits_under_a_model_that_no_longer_fits:
        [version = 1, model = "tests/models/versions-lock.model"] { #[bits(3)] hair: u8, seed: u16 }
        => [version = 1, model = "tests/models/versions-lock.model"] { #[bits(4)] hair: u8, seed: u16 },
        "`hair` went from 3 to 4 bits in version 1: {ADD_WAS} `#[bitpack(was(version = 1, bits = \
         3))]`";

    an_edited_model:
        [version = 1, model = "tests/models/versions-lock.model"] { #[bits(3)] hair: u8, seed: u16 }
        => [version = 1, model = "tests/models/versions-lock-edited.model"] {
            #[bits(3)] hair: u8,
            seed: u16,
        },
        "the model of version 1 was edited (`hair 0..=7 base 2` became `hair 0..=7 base 3`): put \
         the section back, and raise the version to fit a new one";

    a_model_section_removed:
        [version = 2, model = "tests/models/versions-lock-refitted.model"] {
            #[bits(3)] hair: u8,
            seed: u16,
        }
        => [version = 2, model = "tests/models/versions-lock.model"] { #[bits(3)] hair: u8, seed: u16 },
        "the model lost its section for version 2, so the codes that used it cannot be read: put \
         it back; the old schema file has its lines";
}

kept! {
    a_first_model:
        [version = 1] { #[bits(3)] hair: u8, seed: u16 }
        => [version = 1, model = "tests/models/versions-lock.model"] { #[bits(3)] hair: u8, seed: u16 };

    a_model_refitted_in_a_new_version:
        [version = 1, model = "tests/models/versions-lock.model"] { #[bits(3)] hair: u8, seed: u16 }
        => [version = 2, model = "tests/models/versions-lock-refitted.model"] {
            #[bits(3)] hair: u8,
            seed: u16,
        };

    model_comments_and_labels:
        [version = 1, model = "tests/models/versions-lock.model"] { #[bits(3)] hair: u8, seed: u16 }
        => [version = 1, model = "tests/models/versions-lock-relabelled.model"] {
            #[bits(3)] hair: u8,
            seed: u16,
        };
}
