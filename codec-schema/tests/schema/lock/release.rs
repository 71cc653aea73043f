//! One release of a type, and what its lock says about the next.

use std::panic::catch_unwind;
use std::path::Path;

use codec_core::{BitPack, Error};
use codec_schema::{ErrorKind, SchemaFile, assert_locked};

type Bytes = Vec<u8>;

pub struct Release {
    schema: fn() -> Result<SchemaFile, codec_schema::Error>,
    lock: fn(&Path),
    /// The bytes and the code of the value at the front of some bytes.
    sample: fn(&[u8]) -> Option<(Bytes, String)>,
    /// Loads both, and saves each value again as bytes.
    load: fn(&[u8], &str) -> Result<[Bytes; 2], Error>,
}

impl Release {
    pub fn of<T: BitPack>() -> Self {
        Self {
            schema: SchemaFile::of::<T>,
            lock: |path| assert_locked::<T>(path),
            sample: |noise| {
                let value = T::from_prefix(noise).ok()?.value;
                Some((value.to_bytes().unwrap(), value.to_code().unwrap()))
            },
            load: |bytes, code| {
                Ok([
                    T::from_bytes(bytes)?.to_bytes()?,
                    T::from_code(code)?.to_bytes()?,
                ])
            },
        }
    }

    pub fn schema(&self) -> SchemaFile {
        let schema = (self.schema)().unwrap();
        // Whatever the compiler accepts must pass the checks on a file.
        assert_eq!(schema.check(), Ok(Vec::new()));
        schema
    }

    /// What the lock at `path` panics with.
    #[track_caller]
    pub fn failure(&self, path: &Path) -> String {
        let panic = catch_unwind(|| (self.lock)(path)).expect_err("the lock passed");
        *panic.downcast().unwrap()
    }

    /// Asserts that the lock of this release lists exactly these breaks for `next`, and is kept.
    #[track_caller]
    pub fn is_broken_by(&self, next: &Self, expected: &[&str]) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kart.schema.json");
        self.schema().save(&path).unwrap();
        let message = next.failure(&path);
        let breaks: Vec<_> = message
            .lines()
            .filter_map(|it| it.strip_prefix("- "))
            .collect();
        assert_eq!(breaks, expected, "{message}");
        // A model that no longer fits stops the export before that.
        if let Ok(schema) = (next.schema)() {
            assert_eq!(schema.save(&path).unwrap_err().kind(), ErrorKind::Broken);
        }
        assert_eq!(
            std::fs::read_to_string(&path).unwrap(),
            self.schema().to_json()
        );
    }

    /// Asserts that the lock of this release takes `next`, and that `next` does read its data.
    #[track_caller]
    pub fn is_kept_by(&self, next: &Self) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kart.schema.json");
        self.schema().save(&path).unwrap();
        assert_eq!(next.schema().breaks_since(&self.schema()), []);
        next.schema().save(&path).unwrap();
        (next.lock)(&path);

        // Few bits are set, so that the noise often spells a low version.
        let mut random = fastrand::Rng::with_seed(5);
        let noise = || [(); 40].map(|()| random.u8(..) & random.u8(..));
        let samples = std::iter::repeat_with(noise)
            .take(50_000)
            .filter_map(|it| (self.sample)(&it));
        let samples: Vec<_> = samples.take(20).collect();
        assert_eq!(samples.len(), 20);
        for (bytes, code) in samples {
            let [from_bytes, from_code] = (next.load)(&bytes, &code).unwrap();
            assert_eq!(from_bytes, from_code, "{bytes:?} and {code}");
        }
    }
}
