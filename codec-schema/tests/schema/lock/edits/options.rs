//! Edits to `kind` and the bit order.

broken! {
    another_kind:
        [kind = 1] { hair: u8 }
        => [kind = 2] { hair: u8 },
        "`kind` went from 1 to 2, so every saved code fails its check: put back `kind = 1`";

    another_bit_order:
        [] { hair: u8 }
        => [msb_first] { hair: u8 },
        "the bit order changed, so saved bytes would be misread: remove `msb_first`";
}

kept! {
    options_that_count_only_on_the_outermost_type:
        [version = 1] { pet: Pet } with { struct Pet { fur: u16 } }
        => [version = 1] { pet: Pet } with {
            #[bitpack(kind = 5, msb_first)] struct Pet { fur: u16 }
        };
}
