//! `Model::around` and `Model::fit`.

use codec_core::{BitPack, ErrorKind, Model};
use fastrand::Rng;

macro_rules! loadout {
    ($name:ident $(, $model:literal)?) => {
        #[derive(BitPack, Clone, Debug, PartialEq)]
        $(#[bitpack(model = $model)])?
        struct $name {
            weapon: Weapon,
            #[range(0..100)]
            #[bitpack(max_len = 12, unordered)]
            cards: Vec<u8>,
            #[bitpack(max_len = 8)]
            clan: String,
            stats: [u16; 4],
        }
    };
}
loadout!(Plain);
loadout!(Fitted, "models/learn-fitted.model");
loadout!(Around, "models/learn-around.model");

#[derive(BitPack, Clone, Debug, PartialEq)]
enum Weapon {
    Fists,
    Bow(#[bits(4)] u8),
    Wand(u16),
}

macro_rules! as_type {
    ($name:ident, $value:expr) => {{
        let Plain {
            weapon,
            cards,
            clan,
            stats,
        } = $value.clone();
        $name {
            weapon,
            cards,
            clan,
            stats,
        }
    }};
}

fn base() -> Plain {
    Plain {
        weapon: Weapon::Bow(3),
        cards: vec![5, 5, 17, 40, 41, 90],
        clan: "RED".into(),
        stats: [0; 4],
    }
}

fn usual(rng: &mut Rng) -> Plain {
    let mut loadout = base();
    loadout.weapon = if rng.u8(..4) == 0 {
        Weapon::Fists
    } else {
        Weapon::Bow(rng.u8(2..4))
    };
    loadout.cards[rng.usize(..6)] = rng.u8(..100);
    loadout.cards.sort_unstable();
    loadout
}

fn unusual(rng: &mut Rng) -> Plain {
    let mut cards: Vec<u8> = (0..rng.u8(..=12)).map(|_| rng.u8(..100)).collect();
    cards.sort_unstable();
    Plain {
        weapon: Weapon::Wand(rng.u16(..)),
        cards,
        clan: (0..rng.u8(..=8)).map(|_| rng.alphanumeric()).collect(),
        stats: [(); 4].map(|()| rng.u16(..)),
    }
}

fn samples() -> Vec<Plain> {
    let mut rng = Rng::with_seed(1);
    (0..30).map(|_| usual(&mut rng)).collect()
}

#[test]
fn the_committed_models_are_what_the_samples_give() {
    let fitted = Model::fit(&samples()).unwrap().to_string();
    assert_eq!(include_str!("../../models/learn-fitted.model"), fitted);
    let around = Model::around(&base()).unwrap().to_string();
    assert_eq!(include_str!("../../models/learn-around.model"), around);
}

#[test]
fn usual_values_take_under_half_their_dense_length() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..100 {
        let value = usual(&mut rng);
        let dense = value.to_code().unwrap().len();
        assert!(as_type!(Fitted, value).to_code().unwrap().len() * 2 < dense);
        assert!(as_type!(Around, value).to_code().unwrap().len() * 2 < dense);
    }
    assert_eq!(as_type!(Around, base()).to_code().unwrap().len(), 3);
}

#[test]
fn values_never_seen_come_back_and_are_no_longer_than_dense() {
    let mut rng = Rng::with_seed(3);
    for round in 0..300 {
        let mut value = unusual(&mut rng);
        // With the usual stats the model wins, so the unseen values go through it.
        value.stats = value.stats.map(|stat| stat * (round % 2));
        let dense = value.to_code().unwrap();
        let (fitted, around) = (as_type!(Fitted, value), as_type!(Around, value));
        let codes = [fitted.to_code().unwrap(), around.to_code().unwrap()];
        assert!(
            codes
                .iter()
                .all(|code| code.len() < dense.len() || *code == dense)
        );
        assert_eq!(Fitted::from_code(&codes[0]).unwrap(), fitted);
        assert_eq!(Around::from_code(&codes[1]).unwrap(), around);
    }
}

#[test]
fn fitting_names_the_sample_that_does_not_fit() {
    let error = Model::fit(&[
        base(),
        Plain {
            cards: vec![100],
            ..base()
        },
    ])
    .unwrap_err();
    assert_eq!(
        (error.kind(), error.path()),
        (ErrorKind::OutOfRange, "[1].cards[0]")
    );
    assert_eq!(
        Model::fit::<Plain>(&[]).unwrap_err().kind(),
        ErrorKind::InvalidModel
    );
}

#[test]
fn many_samples_give_a_line_of_bounded_size() {
    let samples: Vec<u16> = (0..50_000).map(|at| at % 5000).collect();
    let model = Model::fit(&samples).unwrap().to_string();
    assert_eq!(model.matches(':').count(), 1024 + 1);
    assert!(model.contains(" 0:13 1:13 "), "{}", &model[..80]);
}

/// The same types before and after someone edited their `Default`s.
macro_rules! release {
    ($name:ident, $hue:literal, $height:literal) => {
        mod $name {
            use codec_core::BitPack;

            #[derive(BitPack, Debug)]
            #[bitpack(version = 2, model = "models/learn-defaults.model")]
            pub struct Figure {
                pub height: u16,
                pub shirt: Cloth,
                #[bitpack(since = 2)]
                pub cape: Cloth,
            }

            #[derive(BitPack, Debug)]
            pub struct Cloth(pub u16);

            impl Default for Cloth {
                fn default() -> Self {
                    Self($hue)
                }
            }

            impl Default for Figure {
                fn default() -> Self {
                    let (shirt, cape) = Default::default();
                    Self {
                        height: $height,
                        shirt,
                        cape,
                    }
                }
            }
        }
    };
}
release!(before, 120, 170);
release!(after, 300, 185);

#[test]
fn editing_a_default_changes_no_code() {
    let figure = before::Figure::default();
    let capeless = before::Figure {
        cape: before::Cloth(0),
        ..Default::default()
    };
    let old_code = codec_core::CodeFormat::default()
        .encode_at_version(&capeless, 1)
        .unwrap();
    assert_eq!(figure.to_code().unwrap().len(), 3);
    for (code, meaning) in [(figure.to_code().unwrap(), figure), (old_code, capeless)] {
        let loaded = after::Figure::from_code(&code).unwrap();
        assert_eq!(format!("{loaded:?}"), format!("{meaning:?}"));
    }
    assert_eq!(after::Figure::default().shirt.0, 300);
}
