//! Notes on a model that no longer covers what new codes hold.

use crate::lock::release::Release;

fn notes(old: &Release, new: &Release) -> Vec<String> {
    old.is_kept_by(new);
    new.schema().notes_since(&old.schema())
}

macro_rules! kart {
    ($($options:tt)*) => {
        release! {
            #[bitpack($($options)*)]
            struct Kart { #[bits(3)] hair: u8, seed: u16 }
        }
    };
}

#[test]
fn only_a_version_that_loses_the_model_gets_a_note() {
    let old = kart!(version = 1, model = "tests/models/versions-lock.model");
    let refitted = kart!(
        version = 2,
        model = "tests/models/versions-lock-refitted.model"
    );
    let unfitted = kart!(
        version = 3,
        model = "tests/models/versions-lock-refitted.model"
    );
    assert_eq!(
        notes(&old, &unfitted),
        [
            "the model has a section for version 2 but none for version 3, so new codes are dense, \
          which is usually longer: add a section with `SchemaFile::inherit_model` and \
             `Model::add_to_file`, \
         which reuses the earlier model and needs no samples"
        ]
    );
    assert!(notes(&old, &refitted).is_empty());
    assert!(notes(&kart!(version = 1), &kart!(version = 2)).is_empty());
}

#[test]
fn a_nested_type_that_outgrows_the_section_gets_a_note() {
    macro_rules! with_pet {
        ($version:literal) => {
            release! {
                #[bitpack(version = 1, model = "tests/schema/lock/pet.model")]
                struct Kart { pet: Pet }
                #[bitpack(version = $version)]
                struct Pet { fur: u8 }
            }
        };
    }
    assert!(notes(&with_pet!(1), &with_pet!(1)).is_empty());
    assert_eq!(
        notes(&with_pet!(1), &with_pet!(2)),
        [
            "the model of version 1 was made before `Pet` reached version 2, so new codes may be \
          longer: raise the outermost type's version, and add a section with `SchemaFile::inherit_model` and \
             `Model::add_to_file`, \
         which reuses the earlier model and needs no samples"
        ]
    );
}
