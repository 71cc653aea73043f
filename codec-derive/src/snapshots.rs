//! The generated code for each shape of type. Accept a change with `INSTA_UPDATE=always`.

macro_rules! snapshots {
    ($($name:ident: $input:item)*) => {$(
        #[test]
        fn $name() {
            let output = crate::derive(&syn::parse_quote!($input));
            let code = prettyplease::unparse(&syn::parse2(output).unwrap());
            insta::with_settings!({
                description => stringify!($input),
                omit_expression => true,
                prepend_module_to_snapshot => false,
            }, {
                insta::assert_snapshot!(code);
            });
        }
    )*};
}

snapshots! {
    unit_struct:
    struct Marker;

    tuple_struct:
    struct Lap(#[range(1..=99)] u8);

    named_struct:
    struct Kart { turbo: bool, #[quantize(0.0..1.0)] wear: f32 }

    plain_enum:
    enum Gear { Forward, Reverse }

    enum_with_data:
    #[bitpack(tag_bits = 2)]
    enum Order { Wait, Cast { spell: u8 } }

    generic_struct:
    struct Row<T, const LEN: usize>(#[bitpack(max_len = LEN)] Vec<T>);

    added_field:
    #[bitpack(version = 2)]
    struct Kart { #[bitpack(since = 2, default = true)] horn: bool }

    grown_field:
    struct Kart { #[bitpack(was(version = 1, bits = 3))] body: u8 }

    previous_type:
    #[bitpack(version = 2, previous = OldKart)]
    struct Kart;

    hooks:
    #[bitpack(validate = Self::check)]
    struct Spawn { #[bitpack(with = [f32; 3])] at: Vec3, #[bitpack(skip)] seen: bool }

    mistake:
    #[bitpack(verison = 1)]
    struct Kart;
}
