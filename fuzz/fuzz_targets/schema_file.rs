//! A schema file that parses is written back the same, breaks nothing against itself, and can be
//! shown, compared and turned into source.

#![no_main]

use std::sync::LazyLock;

use codec_schema::SchemaFile;

static OTHER: LazyLock<SchemaFile> =
    LazyLock::new(|| SchemaFile::of::<bitpack_fuzz::Save>().unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(file) = SchemaFile::from_json(text) else {
        return;
    };
    assert_eq!(SchemaFile::from_json(&file.to_json()).unwrap(), file);
    assert!(file.breaks_since(&file).is_empty());
    assert!(file != *OTHER || OTHER.breaks_since(&file).is_empty());
    drop((file.breaks_since(&OTHER), OTHER.breaks_since(&file)));
    drop([1, file.version()].map(|version| file.table(version)));
    drop(codec_gen::TypeScript::new().generate(&file));
    drop(codec_gen::CSharp::new().generate(&file));
});
