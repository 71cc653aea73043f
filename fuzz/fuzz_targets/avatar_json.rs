//! JSON that loads is written back with the same meaning, and gives a code.

#![no_main]

use avatar_schema::AvatarDocument;
use codec_core::BitPack;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(mut document) = AvatarDocument::from_json(data) else {
        return;
    };
    assert_eq!(
        AvatarDocument::from_json(document.to_json().unwrap()).unwrap(),
        document
    );
    document.drop_unknown();
    assert!(document.complete().unwrap().to_code().unwrap().len() <= 46);
});
