//! Defaults whose layout or type changes around them.

use codec_core::BitPack;

const PUT_BACK: &str = "in version 1: older data loads with it, so put the old value in `default`";

/// A release whose field `x`, added in version 2, has these attributes and this type.
macro_rules! added {
    ($(#[$attribute:meta])* $ty:ty) => {
        release! {
            #[bitpack(version = 3)]
            struct Kart {
                #[bitpack(since = 2)]
                $(#[$attribute])*
                x: $ty,
            }
        }
    };
}

#[test]
fn a_quantized_default_is_compared_as_it_loads() {
    let old = added!(
        #[quantize(0.0..1.0)]
        #[bitpack(default = 0.3)]
        f64
    );
    macro_rules! grown {
        ($($default:tt)*) => {
            release! {
                #[bitpack(version = 4)]
                struct Kart {
                    #[quantize(0.0..100.0)]
                    #[bitpack(since = 2, was(version = 3, quantize = 0.0..1.0), $($default)*)]
                    x: f64,
                }
            }
        };
    }
    let went_to = |value| format!("the default of `x` went from 0.3 to {value} {PUT_BACK}");
    old.is_broken_by(&grown!(), &[&went_to("0.0")]);
    old.is_broken_by(&grown!(default = 0.2), &[&went_to("0.2")]);
    old.is_kept_by(&grown!(default = 0.3));

    let same_level = added!(
        #[quantize(0.0..1.0)]
        #[bitpack(default = 0.301)]
        f64
    );
    old.is_broken_by(&same_level, &[&went_to("0.301")]);
    old.is_kept_by(&added!(
        #[quantize(0.0..1.0)]
        #[bitpack(default = 0.3)]
        f32
    ));
}

#[test]
fn a_float_is_exported_as_written_wherever_it_stands() {
    #[derive(BitPack)]
    struct Inner(
        #[quantize(0.0..1.0)]
        #[bitpack(clamp)]
        [f32; 3],
        u8,
    );

    let release =
        added!(#[bitpack(default = Some(Inner([0.25, 55.0, f32::INFINITY], 7)))] Option<Inner>);
    let json = release.schema().to_json();
    assert!(
        json.contains(r#"{"some": {"0": [0.25, 55.0, "0x7f800000"], "1": 7}}"#),
        "{json}"
    );
    release.is_kept_by(&release);
}

#[derive(BitPack)]
#[bitpack(version = 1)]
struct HatV1 {
    size: u8,
    brim: u8,
    tint: Tint,
}

#[derive(BitPack)]
enum Tint {
    Red,
    Blue,
}

#[derive(BitPack)]
#[bitpack(version = 2, previous = HatV1)]
struct Hat<T = Tint>
where
    T: From<Tint>,
{
    size: u8,
    tint: T,
}

impl<T: From<Tint>> From<HatV1> for Hat<T> {
    fn from(old: HatV1) -> Self {
        Self {
            size: old.size,
            tint: old.tint.into(),
        }
    }
}

#[test]
fn a_default_is_compared_by_name_across_a_migration() {
    let old = added!(
        #[bitpack(default = HatV1 { size: 7, brim: 1, tint: Tint::Red })]
        HatV1
    );
    old.is_kept_by(&added!(
        #[bitpack(default = Hat { size: 7, tint: Tint::Red })]
        Hat
    ));

    let went_to = |value| {
        format!(
            "the default of `x` went from {{\"brim\":1,\"size\":7,\"tint\":\"Red\"}} to {value} \
             {PUT_BACK}; if the migration gives a field or variant another meaning, give that a \
             new name too"
        )
    };
    let resized = added!(
        #[bitpack(default = Hat { size: 99, tint: Tint::Red })]
        Hat
    );
    old.is_broken_by(&resized, &[&went_to(r#"{"size":99,"tint":"Red"}"#)]);
    let dyed = added!(
        #[bitpack(default = Hat { size: 7, tint: Tint::Blue })]
        Hat
    );
    old.is_broken_by(&dyed, &[&went_to(r#"{"size":7,"tint":"Blue"}"#)]);
}

impl From<Tint> for bool {
    fn from(tint: Tint) -> Self {
        matches!(tint, Tint::Red)
    }
}

#[test]
fn a_migration_may_replace_a_variant_or_a_kind_of_value() {
    #[derive(BitPack)]
    enum Warmth {
        Warm,
        Cold,
    }

    impl From<Tint> for Warmth {
        fn from(tint: Tint) -> Self {
            if bool::from(tint) {
                Self::Warm
            } else {
                Self::Cold
            }
        }
    }

    let old = added!(
        #[bitpack(default = HatV1 { size: 7, brim: 1, tint: Tint::Red })]
        HatV1
    );
    old.is_kept_by(&added!(#[bitpack(default = Hat { size: 7, tint: Warmth::Warm })] Hat<Warmth>));
    old.is_kept_by(&added!(#[bitpack(default = Hat { size: 7, tint: true })] Hat<bool>));
}

#[test]
fn a_default_of_a_tuple_struct_that_gains_a_first_field() {
    #[derive(BitPack)]
    struct Before(u8, bool);
    #[derive(BitPack)]
    struct After(#[bitpack(since = 4)] u8, u8, bool);

    macro_rules! after {
        ($default:expr) => {
            release! {
                #[bitpack(version = 4)]
                struct Kart {
                    #[bitpack(since = 2, default = $default)]
                    x: After,
                }
            }
        };
    }
    let old = added!(
        #[bitpack(default = Before(7, true))]
        Before
    );
    old.is_kept_by(&after!(After(0, 7, true)));
    let expected = r#"the default of `x` went from {"0":7,"1":true} to {"0":7,"1":0,"2":true}"#;
    old.is_broken_by(
        &after!(After(7, 0, true)),
        &[&format!("{expected} {PUT_BACK}")],
    );
}
