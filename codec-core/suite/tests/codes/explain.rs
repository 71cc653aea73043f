//! `explain`.

use std::collections::BTreeMap;

use codec_core::{BitPack, CodeFormat, ErrorKind};

use crate::codes::samples::Racer;

#[derive(BitPack)]
#[bitpack(version = 1)]
struct Save {
    #[bitpack(max_len = 7)]
    name: String,
    #[bitpack(max_len = 3)]
    party: Vec<Member>,
    #[range(0..16)]
    #[bitpack(max_len = 3)]
    bag: BTreeMap<u8, i8>,
}

#[derive(BitPack)]
enum Member {
    Dog,
    Knight {
        #[quantize(-1.0..1.0)]
        tilt: Option<f32>,
    },
}

#[test]
fn every_field_is_listed_with_its_value_and_bits() {
    let save = Save {
        name: "Zoë".into(),
        party: vec![Member::Dog, Member::Knight { tilt: Some(-0.5) }],
        bag: [(9, 1), (2, 15)].into(),
    };
    let explanation = CodeFormat::default().explain::<Save>(&save.to_code().unwrap());
    assert_eq!(
        explanation.unwrap().to_string(),
        "\
field                  value             bits
(version)              1                 3.00
(mode)                 dense             1.00
name                   \"Zoë\"            35.00
party.(length)         2                 2.00
party[0]               Dog               1.00
party[1]               Knight            1.00
party[1].Knight.tilt?  Some              1.00
party[1].Knight.tilt   -0.492            6.99
bag.(length)           2                 2.00
bag[].(key)            [2, 9]            6.91
bag[0]                 15                4.00
bag[1]                 1                 4.00
(check)                                  5.73
(rounding)                               3.93
total                  15 characters    77.55"
    );
}

#[test]
fn a_modelled_code_shows_what_the_model_saves() {
    let racer = Racer {
        number: 8,
        ..Racer::BASE
    };
    let code = racer.to_code().unwrap();
    let explanation = CodeFormat::default().explain::<Racer>(&code).unwrap();
    let rows = explanation.rows();
    assert_eq!(
        (&*rows[1].value, &*rows[2].path, &*rows[2].value),
        ("modelled", "number", "8")
    );
    assert!((rows[2].bits - (2.0 * 98.0_f64).log2()).abs() < 1e-9);
    assert!((rows[3].bits - 3.0_f64.log2()).abs() < 1e-9);
    let total: f64 = rows.iter().map(|row| row.bits).sum();
    assert!((total - code.len() as f64 * 36.0_f64.log2()).abs() < 1e-9);
}

#[test]
fn a_code_that_does_not_decode_is_not_explained() {
    let error = CodeFormat::default().explain::<Racer>("ZZZZ").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Mistyped);
}
