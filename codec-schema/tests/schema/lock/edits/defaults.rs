//! Edits to the value that older data loads.

broken! {
    an_edited_default:
        [version = 2] { #[bitpack(since = 2, default = 3)] horn: u8 }
        => [version = 2] { #[bitpack(since = 2, default = 4)] horn: u8 },
        "the default of `horn` went from 3 to 4 in version 1: older data loads with it, so put \
         the old value in `default`";

    a_default_dropped:
        [version = 2] { #[bitpack(since = 2, default = Some(true))] horn: Option<bool> }
        => [version = 2] { #[bitpack(since = 2)] horn: Option<bool> },
        "the default of `horn` went from {{\"some\":true}} to null in version 1: older data \
         loads with it, so put the old value in `default`";

    a_default_moved_by_one_level_as_its_range_grows:
        [version = 2] {
            #[quantize(0.0..4.0, step = 0.25)] #[bitpack(since = 2, default = 1.0)] fuel: f32,
        }
        => [version = 3] {
            #[quantize(0.0..8.0, step = 0.25)]
            #[bitpack(since = 2, default = 1.25, was(version = 2, quantize = 0.0..4.0))]
            fuel: f32,
        },
        "the default of `fuel` went from 1.0 to 1.25 in version 1: older data loads with it, so \
         put the old value in `default`";

    a_default_that_keeps_its_index_but_not_its_value:
        [version = 2] { #[range(1..9)] #[bitpack(since = 2, default = 3)] horn: u8 }
        => [version = 3] {
            #[range(0..9)]
            #[bitpack(since = 2, default = 2, was(version = 2, range = 1..9))]
            horn: u8,
        },
        "the default of `horn` went from 3 to 2 in version 1: older data loads with it, so put \
         the old value in `default`";

    a_default_edited_inside_a_struct:
        [version = 2] { #[bitpack(since = 2, default = Hat { size: 1 })] hat: Hat } with {
            struct Hat { size: u8 }
        }
        => [version = 2] { #[bitpack(since = 2, default = Hat { size: 2 })] hat: Hat } with {
            struct Hat { size: u8 }
        },
        "the default of `hat` went from {{\"size\":1}} to {{\"size\":2}} in version 1: older \
         data loads with it, so put the old value in `default`";

    a_new_first_variant_that_moves_an_implied_default:
        [version = 2] { #[bitpack(since = 2)] tyre: Tyre } with {
            #[bitpack(tag_bits = 3)] enum Tyre { Soft = 1 }
        }
        => [version = 2] { #[bitpack(since = 2)] tyre: Tyre } with {
            #[bitpack(tag_bits = 3)] enum Tyre { Bare = 0, Soft = 1 }
        },
        "the default of `tyre` went from \"Soft\" to \"Bare\" in version 1: older data loads \
         with it, so put the old value in `default`";
}

kept! {
    a_default_whose_range_grows:
        [version = 2] {
            #[range(1..9)] #[bitpack(since = 2, default = 3)] horn: u8,
            #[range(1..9)] #[bitpack(since = 2)] bell: u8,
        }
        => [version = 3] {
            #[range(0..99)]
            #[bitpack(since = 2, default = 3, was(version = 2, range = 1..9))]
            horn: u8,
            #[range(0..99)] #[bitpack(since = 2, was(version = 2, range = 1..9))] bell: u8,
        };

    a_default_whose_precision_grows:
        [version = 2] {
            #[bits(1)] #[quantize(0.0..1.0)] #[bitpack(since = 2, default = 0.5)] tied: f32,
            #[quantize(0.0..1.0)] #[bitpack(since = 2, default = 0.3)] wear: f32,
        }
        => [version = 3] {
            #[bits(2)]
            #[quantize(0.0..1.0)]
            #[bitpack(since = 2, default = 0.5, was(version = 2, bits = 1))]
            tied: f32,
            #[bits(12)]
            #[quantize(0.0..2.0)]
            #[bitpack(since = 2, default = 0.3, was(version = 2, quantize = 0.0..1.0, bits = 7))]
            wear: f32,
        };

    a_default_whose_type_grows_and_is_renamed:
        [version = 2] { #[bitpack(since = 2, default = Hat::Cap { size: 1 })] hat: Hat } with {
            enum Hat { Bare, Cap { size: u8 } }
        }
        => [version = 3] {
            #[bitpack(since = 2, default = Hat::Beanie { bobble: false, width: 1 })] hat: Hat,
        } with {
            enum Hat {
                #[bitpack(since = 3)]
                Crown,
                Bare,
                #[bitpack(was(name = "Cap"))]
                Beanie {
                    #[bitpack(since = 3)]
                    bobble: bool,
                    #[bitpack(was(name = "size"))]
                    width: u8,
                },
            }
        };
}
