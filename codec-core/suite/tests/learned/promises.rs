//! What holds for every code, whatever the learner made.

use codec_core::{BitPack, CodeFormat, ErrorKind};
use fastrand::Rng;

use crate::codes::reference::ALPHABETS;
use crate::learned::saves::{LEARNED, Pet, Save};
use crate::learned::sections::by_hand;
use crate::learned::support::{Modelled, choices};

fn assert_encodes<T: BitPack + std::fmt::Debug>(model: &Modelled, value: &T) -> String {
    let code = model.encode(value);
    assert_eq!(model.decode(&code), Ok(choices(value)), "{value:?}");
    assert!(code.len() <= value.to_code().unwrap().len(), "{value:?}");
    code
}

#[test]
fn every_value_encodes_and_no_code_is_longer_than_its_dense_form() {
    for section in [&LEARNED, &by_hand(1000, 9, 2000)] {
        let model = Modelled::new::<Save>(section);
        for save in Save::mixed(6, 150) {
            assert_encodes(&model, &save);
        }
    }
}

#[test]
fn a_field_that_is_like_no_sample_encodes() {
    let (model, usual) = (
        Modelled::new::<Save>(&LEARNED),
        Save::usual(&mut Rng::with_seed(7)),
    );
    let changes: [fn(&mut Save); 9] = [
        |save| save.pet = Some(Pet::Dragon(i64::MIN)),
        |save| save.deck = vec![0; 8],
        |save| save.deck.clear(),
        |save| save.stock = [(0, true), (255, false)].into(),
        |save| save.spots = [(false, 0), (true, u32::MAX)].into(),
        |save| save.gold = (1 << 24) - 1,
        |save| save.id = 0,
        |save| save.id = 1 << 127,
        |save| save.name = "\0🐉\u{7FF}".to_string(),
    ];
    for change in changes {
        let mut save = usual.clone();
        change(&mut save);
        assert_encodes(&model, &save);
    }
}

#[test]
fn a_list_may_run_past_the_budget() {
    let budget = LEARNED.lines().find(|it| it.starts_with("@budget "));
    let section = LEARNED.replace(budget.unwrap(), "@budget 16384");
    let mut model = Modelled::new::<Save>(&section);
    model.format = model.format.with_limit(30_000);
    let route = vec![3; 20_000];
    let save = Save {
        route,
        ..Save::usual(&mut Rng::with_seed(8))
    };
    let code = model.encode(&save);
    assert_eq!(model.decode(&code), Ok(choices(&save)));
    assert!(code.len() <= model.format.encode(&save).unwrap().len());
}

#[test]
fn a_nested_type_may_gain_a_version_after_the_model_is_learned() {
    #[derive(BitPack)]
    #[bitpack(version = 1)]
    struct OldHat(u8);
    #[derive(BitPack, Debug)]
    #[bitpack(version = 9)]
    struct NewHat(u8, #[bitpack(since = 9)] bool);
    #[derive(BitPack, Debug)]
    struct Hero<Hat> {
        hat: Hat,
        stats: [u8; 30],
    }
    let samples = Vec::from_iter((0..40).map(|hat| Hero {
        hat: OldHat(hat),
        stats: [77; 30],
    }));
    let section = codec_learn::learn(&samples).unwrap().to_string();
    let (old, new) = (
        Modelled::new::<Hero<OldHat>>(&section),
        Modelled::new::<Hero<NewHat>>(&section),
    );
    let code = old.encode(&samples[3]);
    assert!(old.is_modelled(&code));
    assert_eq!(new.decode(&code), Ok(choices(&samples[3])));
    let code = assert_encodes(
        &new,
        &Hero {
            hat: NewHat(3, true),
            stats: [77; 30],
        },
    );
    assert!(new.is_modelled(&code));
}

#[test]
fn every_wrong_character_and_every_swap_of_neighbours_is_mistyped() {
    let (mut model, mut rng) = (Modelled::new::<Save>(&LEARNED), Rng::with_seed(9));
    for (alphabet, characters, _) in ALPHABETS {
        model.format = CodeFormat::new(alphabet);
        for _ in 0..10 {
            let code = model.encode(&Save::usual(&mut rng));
            assert!(model.is_modelled(&code));
            let mut damaged = Vec::new();
            for at in 0..code.len() {
                let (before, after) = (&code[..at], &code[at + 1..]);
                damaged.extend(
                    characters
                        .chars()
                        .map(|wrong| format!("{before}{wrong}{after}")),
                );
                if let Some((next, after)) = after.split_at_checked(1) {
                    damaged.push(format!("{before}{next}{}{after}", &code[at..=at]));
                }
            }
            for text in damaged.iter().filter(|text| **text != code) {
                let kind = model.decode(text).map_err(|error| error.kind());
                assert_eq!(kind, Err(ErrorKind::Mistyped), "{code} as {text}");
            }
        }
    }
}
