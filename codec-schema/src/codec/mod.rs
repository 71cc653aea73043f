//! Codes and bytes for JSON values, by a schema file alone.

pub(crate) mod parts;
mod version;

use std::sync::{Arc, Mutex, PoisonError};

use codec_core::engine::{
    Opened, Take, encode_choices, find_with, for_players, mismatch, read_bytes, read_listed,
    write_bytes,
};
use codec_core::{CodeFormat, Error, ErrorKind, Explanation};
use serde_json::Value;

use crate::document::Document;
use crate::types::Types;
use crate::value::{
    Allowance, Converter, Datum, Digits, Packer, Pick, Spelling, Unpacker, indices,
};
use crate::{SchemaFile, notes};
use version::Version;

/// Keeping all older versions would multiply the limit on their size. So a codec keeps the one that
/// it used last, and so many others whose learned models are slow to load again.
const KEPT_LEARNED: usize = 3;

/// Turns JSON values into share codes and bytes, and back, with a schema file and no Rust type.
///
/// The codes and bytes are those of the type that the file describes, and errors have the same
/// [kinds](ErrorKind) and [paths](Error::path). JSON of the wrong form, such as a misspelt key, is
/// [`InvalidValue`](ErrorKind::InvalidValue). "JSON values" in `docs/format-text.md` has the form of
/// each type, and the limit on a value's size.
///
/// ```
/// use codec_schema::{Codec, SchemaFile};
/// use serde_json::json;
///
/// let file = SchemaFile::from_json(r#"{
///   "bitpack_schema": 1,
///   "root": {"type": "named", "name": "Kart"},
///   "types": [
///     {"name": "Kart", "version": 2, "fields": [
///       {"name": "number", "layout": {"type": "integer", "min": 1, "max": 99}},
///       {"name": "horn", "since": 2, "default": true, "layout": {"type": "bool"}}
///     ]}
///   ]
/// }"#)?;
/// let codec = Codec::new(&file)?;
///
/// let kart = json!({"number": 42, "horn": false});
/// assert_eq!(codec.to_bytes(&kart)?, [0x82, 0x14]);
/// assert_eq!(codec.from_code(&codec.to_code(&kart)?)?, kart);
///
/// // A code of version 1 loads with the default.
/// let old = codec.to_code_at_version(&json!({"number": 7}), 1)?;
/// assert_eq!(codec.code_to_json(&old)?, r#"{"number":7,"horn":true}"#);
///
/// let error = codec.to_code(&json!({"number": 100})).unwrap_err();
/// assert_eq!(error.path(), "number");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Codec {
    document: Arc<Document>,
    format: CodeFormat,
    newest: Arc<Version>,
    /// The older versions that are kept, with the one that was used last at the end.
    older: Arc<Mutex<Vec<Arc<Version>>>>,
}

impl Codec {
    /// The codec of `file`, with codes in the default format.
    ///
    /// # Errors
    ///
    /// If the file fails its [`check`](SchemaFile::check), or is too large to lay out.
    pub fn new(file: &SchemaFile) -> Result<Self, crate::Error> {
        file.check()?;
        let newest = Arc::new(Version::new(&file.0, file.version(), &[])?);
        Ok(Self {
            document: Arc::new(file.0.clone()),
            format: CodeFormat::default(),
            older: Arc::default(),
            newest,
        })
    }

    /// Writes and reads codes in `format`: its alphabet, groups and limit.
    #[must_use]
    pub fn with_format(self, format: CodeFormat) -> Self {
        Self { format, ..self }
    }

    /// Writes the shortest code for `value`. A field that has `since` may be left out, and then
    /// takes its default.
    ///
    /// # Errors
    ///
    /// If `value` has the wrong form, a field does not fit, or the code would pass the limit.
    pub fn to_code(&self, value: &Value) -> Result<String, Error> {
        self.to_code_at_version(value, self.newest.dense.version)
    }

    /// Writes the code that an older `version` wrote, for players who have not updated. A nested
    /// type that declares a version of its own is still written at its newest.
    ///
    /// # Errors
    ///
    /// As [`to_code`](Self::to_code), and if the value needs more than that version has, or the
    /// version is not one that `since` and `was` describe.
    pub fn to_code_at_version(&self, value: &Value, version: u8) -> Result<String, Error> {
        let version = self.writable(version)?;
        let choices = indices(&self.pack(value, &version)?).collect();
        let code = encode_choices(&self.format, version.for_codes(&self.document), choices);
        code.map_err(without_rust)
    }

    /// Reads a code of any version up to the file's own, as forgivingly as
    /// [`CodeFormat::decode`]. The value has the newest version's fields, with defaults for those
    /// that the code lacks.
    ///
    /// # Errors
    ///
    /// As [`CodeFormat::decode`], and [`NeedsMigration`](ErrorKind::NeedsMigration) for a version
    /// that only Rust can convert.
    pub fn from_code(&self, code: &str) -> Result<Value, Error> {
        self.value_of(&self.decode(code)?)
    }

    /// The bare characters of the one code in a pasted message, for [`from_code`](Self::from_code).
    ///
    /// # Errors
    ///
    /// As [`CodeFormat::find`].
    pub fn find(&self, message: &str) -> Result<String, Error> {
        find_with(&self.format, message, |text| self.decode(text).map(drop))
    }

    /// Reads a code into one line of JSON with its fields in wire order, which a [`Value`] does
    /// not keep.
    ///
    /// # Errors
    ///
    /// As [`from_code`](Self::from_code).
    pub fn code_to_json(&self, code: &str) -> Result<String, Error> {
        self.text_of(&self.decode(code)?)
    }

    /// Packs `value` into bytes.
    ///
    /// # Errors
    ///
    /// If `value` has the wrong form, or a field does not fit.
    pub fn to_bytes(&self, value: &Value) -> Result<Vec<u8>, Error> {
        self.to_bytes_at_version(value, self.newest.dense.version)
    }

    /// Packs `value` into the bytes that an older `version` wrote.
    ///
    /// # Errors
    ///
    /// As [`to_bytes`](Self::to_bytes), and if the value needs more than that version has, or the
    /// version is not one that `since` and `was` describe.
    pub fn to_bytes_at_version(&self, value: &Value, version: u8) -> Result<Vec<u8>, Error> {
        let picks = self.pack(value, &*self.writable(version)?)?;
        let choices = picks.iter().map(|pick| (pick.index, pick.choice));
        Ok(write_bytes(choices, self.document.msb_first))
    }

    /// Reads the bytes of one value, of any version up to the file's own.
    ///
    /// # Errors
    ///
    /// If the bytes are cut short, damaged, or followed by more, or their version is newer or
    /// [needs a migration](ErrorKind::NeedsMigration).
    pub fn from_bytes(&self, bytes: &[u8]) -> Result<Value, Error> {
        let unpack = |take: Take<'_>| self.unpack(take, bytes.len());
        self.value_of(&read_bytes(bytes, self.document.msb_first, unpack).map_err(without_rust)?)
    }

    /// Lists each field of a code with its value and the bits that it costs. A code of an older
    /// version is shown in the fields of that version, even if it needs a migration.
    ///
    /// # Errors
    ///
    /// As [`CodeFormat::decode`].
    pub fn explain(&self, code: &str) -> Result<Explanation, Error> {
        let (version, choices) = self.choices(code)?;
        if let Err(error) = self.unpack_code(&choices, code)
            && !matches!(error.kind(), ErrorKind::NeedsMigration { .. })
        {
            return Err(error);
        }
        let labels = version.dense.plan.slots.iter().map(|it| it.label.len());
        Allowance::for_input(code.len()).spend_on_rows(choices.len(), labels.max().unwrap_or(0))?;
        let opened = Opened::new(
            &self.format,
            self.document.kind,
            version.dense.version,
            code,
        )?;
        Ok(opened.explain(version.for_codes(&self.document))?.0)
    }

    /// A sentence for each `validate` hook and `previous` migration in the file. They are Rust
    /// code, which this codec cannot run.
    #[must_use]
    pub fn rust_only(&self) -> Vec<String> {
        notes::rust_only(&self.document)
    }

    fn digits(&self, all: Digits) -> Digits {
        match self.document.all_digits {
            true => all,
            false => Digits::Fewest,
        }
    }

    fn value_of(&self, datum: &Datum<'_>) -> Result<Value, Error> {
        let spelled = datum.with_digits(self.digits(Digits::AllInValue));
        serde_json::to_value(spelled).map_err(|_| mismatch())
    }

    fn text_of(&self, datum: &Datum<'_>) -> Result<String, Error> {
        let spelled = datum.with_digits(self.digits(Digits::AllInText));
        serde_json::to_string(&spelled).map_err(|_| mismatch())
    }

    fn version(&self, version: u8) -> Result<Arc<Version>, Error> {
        if version == self.newest.dense.version {
            return Ok(Arc::clone(&self.newest));
        }
        let mut older = self.older.lock().unwrap_or_else(PoisonError::into_inner);
        let found = match older.iter().position(|it| it.dense.version == version) {
            Some(at) => older.remove(at),
            None => {
                let kept = [&older[..], &[Arc::clone(&self.newest)]].concat();
                older.retain(|it| it.is_learned(&self.document));
                if older.len() > KEPT_LEARNED {
                    older.remove(0);
                }
                let made = Version::find_or_make(&self.document, version, &kept);
                made.map_err(|it| Error::new(ErrorKind::TooManyElements, it))?
            }
        };
        older.push(Arc::clone(&found));
        Ok(found)
    }

    fn writable(&self, version: u8) -> Result<Arc<Version>, Error> {
        let newest = self.newest.dense.version;
        if version != newest {
            let first = Types::new(&self.document.types).first_version(&self.document.root);
            if !(first..newest).contains(&version) {
                let message =
                    format_args!("the schema writes versions {first} to {newest}, not {version}");
                return Err(Error::new(ErrorKind::NotInVersion, message));
            }
        }
        self.version(version)
    }

    fn pack(&self, value: &Value, version: &Version) -> Result<Vec<Pick>, Error> {
        let converter = &mut Converter::new(&self.document.types);
        let allowance = &mut Allowance::for_input(0);
        let mut packer = Packer::new(converter, Spelling::Value, allowance);
        if version.dense.declares_version {
            packer.start_at(version.dense.version, self.newest.dense.version);
        }
        packer.pack(&version.layout, value)
    }

    fn choices(&self, code: &str) -> Result<(Arc<Version>, Vec<u128>), Error> {
        let newest = self.newest.dense.version;
        let opened = Opened::new(&self.format, self.document.kind, newest, code)?;
        let version = self.version(opened.version)?;
        let choices = opened.choices(version.for_codes(&self.document))?;
        Ok((version, choices))
    }

    fn decode(&self, code: &str) -> Result<Datum<'_>, Error> {
        self.unpack_code(&self.choices(code)?.1, code)
    }

    fn unpack_code(&self, choices: &[u128], code: &str) -> Result<Datum<'_>, Error> {
        // Spaces and hyphens around a short code must not make room for a large value.
        let length = self.format.normalize(code)?.len();
        let datum = read_listed(choices, |take| self.unpack(take, length));
        datum.map_err(|error| for_players(&self.format, error, code))
    }

    /// Reads a value from an input of `length` bytes or characters.
    fn unpack(&self, take: Take<'_>, length: usize) -> Result<Datum<'_>, Error> {
        let converter = &mut Converter::new(&self.document.types);
        let allowance = &mut Allowance::for_input(length);
        self.unpack_root(Unpacker::new(converter, take, allowance))
    }

    fn unpack_root<'a>(&'a self, mut unpacker: Unpacker<'_, 'a>) -> Result<Datum<'a>, Error> {
        let root = unpacker.types().definition(&self.document.root);
        let Some((root, newest)) = root.and_then(|root| Some((root, root.version?))) else {
            return unpacker.value(&self.newest.layout);
        };
        let version = unpacker.version(newest)?;
        unpacker.versioned(&root.name, version, &self.version(version)?.layout)
    }
}

/// Replaces the advice that names a Rust function.
fn without_rust(error: Error) -> Error {
    let advice = match error.kind() {
        ErrorKind::TrailingData => "give the bytes of one value, and nothing else",
        ErrorKind::CodeTooLong { .. } => "store it as bytes, or raise the limit",
        _ => return error,
    };
    error.with_advice(advice)
}
