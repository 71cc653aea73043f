//! An old build that is given what a newer one saved.

use codec_core::{Alphabet, BitPack, CodeFormat, ErrorKind};

use crate::versions::story::{V2, V3, V4, hero4, parts, v1};

#[test]
fn it_gives_both_version_numbers() {
    for (found, release) in (2..).zip([V2, V3, V4]) {
        for (bytes, code) in release {
            let from_code = v1::Hero::from_code(code).unwrap_err();
            let from_bytes = v1::Hero::from_bytes(bytes).unwrap_err();
            assert_eq!(
                from_code.to_string(),
                format!(
                    "the code was made by version {found}, and only up to 1 can be read; update \
                     to load it, or check it for typos if there is no update"
                )
            );
            assert_eq!(
                from_bytes.to_string(),
                format!(
                    "this was made by version {found}, and only up to 1 can be read; update to load it"
                )
            );
            assert_eq!(v1::Hero::version_of_bytes(bytes).unwrap(), found);
            assert_eq!(
                CodeFormat::default().version_of::<v1::Hero>(code).unwrap(),
                found
            );
        }
    }
}

#[test]
fn it_never_reports_a_field_error() {
    let mut random = fastrand::Rng::with_seed(5);
    let newer = ErrorKind::NewerVersion {
        found: 4,
        supported: 1,
    };
    for _ in 0..500 {
        let levels = [(); 3].map(|()| random.u8(..128));
        let hero = hero4(
            random.u8(..12),
            parts(random.u8(..8), random.u8(..16), levels),
        );
        let mut errors = vec![v1::Hero::from_bytes(&hero.to_bytes().unwrap()).unwrap_err()];
        for format in [Alphabet::BASE36, Alphabet::BASE62, Alphabet::CROCKFORD].map(CodeFormat::new)
        {
            errors.push(
                format
                    .decode::<v1::Hero>(&format.encode(&hero).unwrap())
                    .unwrap_err(),
            );
        }
        for error in errors {
            assert_eq!((error.kind(), error.path()), (newer, ""), "{hero:?}");
        }
    }
}

#[test]
fn a_type_that_declared_no_version_recognises_a_newer_code() {
    #[derive(BitPack, Debug, PartialEq)]
    struct Shipped {
        seed: u16,
    }

    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 2)]
    struct Patched {
        seed: u16,
        #[bitpack(since = 2)]
        night: bool,
    }

    let (old, new) = ("4IYLS", "90YLEX");
    assert_eq!(Shipped { seed: 777 }.to_code().unwrap(), old);
    assert_eq!(
        Patched {
            seed: 777,
            night: true
        }
        .to_code()
        .unwrap(),
        new
    );
    assert_eq!(
        Patched::from_code(old).unwrap(),
        Patched {
            seed: 777,
            night: false
        }
    );
    let error = Shipped::from_code(new).unwrap_err();
    assert_eq!(
        error.kind(),
        ErrorKind::NewerVersion {
            found: 2,
            supported: 1
        }
    );
}

#[test]
fn a_newer_element_is_named_with_its_index() {
    #[derive(BitPack, Debug)]
    struct Team<T> {
        #[bitpack(max_len = 3)]
        members: Vec<Option<T>>,
    }

    let team = Team {
        members: vec![None, Some(hero4(11, parts(0, 1, [2, 3, 4])))],
    };
    let (bytes, code) = crate::versions::saved(&team);
    for result in [Team::<v1::Hero>::from_bytes(&bytes), Team::from_code(&code)] {
        let error = result.unwrap_err();
        assert_eq!(
            error.kind(),
            ErrorKind::NewerVersion {
                found: 4,
                supported: 1
            }
        );
        assert_eq!(error.path(), "members[1]");
    }
}
