//! Edits to an enum's variants and tags.

use super::{ADD_WAS, UNDO};

broken! {
    variants_reordered:
        [version = 1] { tyre: Tyre } with { enum Tyre { Soft, Hard, Wet } }
        => [version = 1] { tyre: Tyre } with { enum Tyre { Wet, Soft, Hard } },
        "the order within `tyre` went from `Soft, Hard, Wet` to `Wet, Soft, Hard` in version 1: \
         {UNDO}";

    discriminants_swapped:
        [version = 1] { tyre: Tyre } with { enum Tyre { Soft = 1, Hard = 2 } }
        => [version = 1] { tyre: Tyre } with { enum Tyre { Soft = 2, Hard = 1 } },
        "`tyre.Soft` and `tyre.Hard` swapped places in version 1: {UNDO}";

    a_variant_added_without_since:
        [version = 1] { tyre: Tyre } with { enum Tyre { Soft, Hard, Wet } }
        => [version = 1] { tyre: Tyre } with { enum Tyre { Soft, Hard, Wet, Snow } },
        "`tyre.Snow` was added in version 1: raise the version and mark it `#[bitpack(since = \
         2)]`";

    a_variant_renamed_and_its_data_changed:
        [version = 1] { tyre: Tyre } with { enum Tyre { Soft, Hard(u8) } }
        => [version = 1] { tyre: Tyre } with { enum Tyre { Slick, Hard(u16) } },
        "`tyre.Soft` became `tyre.Slick` in version 1: if it means the same, add \
         `#[bitpack(was(name = \"Soft\"))]`; if not, put it back and make the change in a new \
         version",
        "`tyre.Hard` went from 8 to 16 bits in version 1: {ADD_WAS} `#[bitpack(was(version = 1, \
         bits = 8))]`";

    other_tag_bits:
        [version = 1] { tyre: Tyre } with { #[bitpack(tag_bits = 3)] enum Tyre { Soft, Hard } }
        => [version = 1] { tyre: Tyre } with { #[bitpack(tag_bits = 4)] enum Tyre { Soft, Hard } },
        "`tyre` went from `tag_bits = 3` to `tag_bits = 4` in version 1: {UNDO}";

    tag_bits_gained:
        [version = 1] { tyre: Tyre } with { enum Tyre { Soft, Hard } }
        => [version = 1] { tyre: Tyre } with { #[bitpack(tag_bits = 3)] enum Tyre { Soft, Hard } },
        "`tyre` went from no `tag_bits` to `tag_bits = 3` in version 1: {UNDO}";

    a_tag_bits_variant_inserted_before_another:
        [version = 1] { tyre: Tyre } with { #[bitpack(tag_bits = 3)] enum Tyre { Soft, Hard } }
        => [version = 1] { tyre: Tyre } with {
            #[bitpack(tag_bits = 3)] enum Tyre { Soft, Medium, Hard }
        },
        "`tyre.Hard` went from tag 1 to 2 in version 1: give it the discriminant 1 again";

    a_tag_bits_variant_removed:
        [version = 1] { tyre: Tyre } with { #[bitpack(tag_bits = 3)] enum Tyre { Soft, Hard } }
        => [version = 1] { tyre: Tyre } with { #[bitpack(tag_bits = 3)] enum Tyre { Soft } },
        "`tyre.Hard` was removed in version 1: {UNDO}";
}

kept! {
    a_new_tag_bits_variant:
        [version = 1] { tyre: Tyre } with {
            #[bitpack(tag_bits = 3)] enum Tyre { Soft, Hard = 4 }
        }
        => [version = 1] { tyre: Tyre } with {
            #[bitpack(tag_bits = 3)] #[repr(u8)] enum Tyre { Soft, Wet(u8) = 2, Hard = 4 }
        };

    variants_moved_with_their_discriminants:
        [version = 1] { tyre: Tyre } with { enum Tyre { Soft, Hard } }
        => [version = 1] { tyre: Tyre } with { enum Tyre { Hard = 20, Soft = 10 } };
}
