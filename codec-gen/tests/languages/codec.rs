//! The codec of a schema file writes, reads and refuses just as the derive does.

use std::collections::HashSet;
use std::marker::PhantomData;
use std::mem::discriminant;
use std::num::NonZero;

use avatar_schema::Avatar;
use codec_core::{BitPack, CodeFormat, Error, ErrorKind};
use codec_schema::{Codec, SchemaFile};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::errors::forged;
use crate::json::Order;
use crate::ports::{ALPHABETS, Options};
use crate::subjects::everything::{self, Everything, First, Gear};
use crate::subjects::releases::{
    Current, Dog, Dog1, Dog2, Dog10, Kennel, NextKennel, NextToy, Other, Toy,
};
use crate::subjects::sliders;
use crate::subjects::{Subject, avatar, names, voyage};

/// The JSON of `value`, made from what the drivers are given.
fn json_of(value: &impl Subject, order: Order) -> Value {
    plain(&value.json(order).parse().unwrap())
}

/// Replaces each object with a `$` key by the form that `docs/format-text.md` gives.
fn plain(json: &Value) -> Value {
    let number = |digits: String| digits.parse::<Value>().unwrap();
    let double = |json: &Value| {
        f64::from_bits(u64::from_str_radix(json["$double"].as_str().unwrap(), 16).unwrap())
    };
    let float = |digits: String| match digits.as_str() {
        "NaN" => json!("NaN"),
        "inf" => json!("Infinity"),
        "-inf" => json!("-Infinity"),
        _ => number(digits),
    };
    match json {
        Value::Array(items) => items.iter().map(plain).collect(),
        Value::Object(object) => match object.iter().next().map(|(key, it)| (key.as_str(), it)) {
            Some(("$newtype", inside)) => plain(inside),
            Some(("$double", _)) => float(format!("{:?}", double(json))),
            Some(("$single", inside)) => float(format!("{:?}", double(inside) as f32)),
            Some(("$bigint", Value::String(digits))) => match number(digits.clone()) {
                rounded if rounded.is_f64() => json!(digits),
                exact => exact,
            },
            Some(("$variant", parts)) => match parts.get(2) {
                Some(data) => json!({ parts[1].as_str().unwrap(): plain(data) }),
                None => parts[1].clone(),
            },
            _ => object.iter().map(|(key, it)| (key, plain(it))).collect(),
        },
        _ => json.clone(),
    }
}

/// A result with only the kind and path of its error. The subjects' migrations always fail, so
/// Rust's `Rejected` marks just the data that needs one.
fn outcome<T>(result: Result<T, Error>) -> Result<T, (ErrorKind, String)> {
    result.map_err(|error| match error.kind() {
        ErrorKind::NeedsMigration { .. } => (ErrorKind::Rejected, error.path().to_owned()),
        kind => (kind, error.path().to_owned()),
    })
}

/// The codec of the schema file of `T`. Each method asserts that it does what `T` does.
struct Twin<T>(Codec, PhantomData<T>);

impl<T: Subject> Twin<T> {
    fn new() -> Self {
        let text = SchemaFile::of::<T>().unwrap().to_json();
        let file = SchemaFile::from_json(&text).unwrap();
        Self(Codec::new(&file).unwrap(), PhantomData)
    }

    fn round_trip(&self, value: &T, version: u8, format: CodeFormat) {
        let (codec, json) = (
            self.0.clone().with_format(format),
            json_of(value, Order::Reversed),
        );
        let code = format.encode_at_version(value, version).unwrap();
        assert_eq!(codec.to_code_at_version(&json, version).unwrap(), code);
        let bytes = value.to_bytes_at_version(version).unwrap();
        assert_eq!(codec.to_bytes_at_version(&json, version).unwrap(), bytes);

        let loaded = json_of(&T::from_bytes(&bytes).unwrap(), Order::Stored);
        assert_eq!(codec.from_code(&code).unwrap(), loaded);
        assert_eq!(codec.from_bytes(&bytes).unwrap(), loaded);
        assert_eq!(codec.to_bytes_at_version(&loaded, version).unwrap(), bytes);
    }

    fn a_thousand(&self, version: u8, sample: impl Fn(u64) -> T) {
        let formats = ALPHABETS.map(|alphabet| Options::of(alphabet).format().unwrap());
        for seed in 0..1000 {
            self.round_trip(&sample(seed), version, formats[seed as usize % 3]);
        }
        for seed in 0..20 {
            let code = formats[0]
                .encode_at_version(&sample(seed), version)
                .unwrap();
            assert_eq!(self.0.explain(&code), formats[0].explain::<T>(&code));
        }
    }

    fn decode(&self, code: &str) -> Result<Value, (ErrorKind, String)> {
        let expected = outcome(T::from_code(code).map(|it| json_of(&it, Order::Stored)));
        assert_eq!(outcome(self.0.from_code(code)), expected, "{code}");
        expected
    }

    fn refusal(&self, value: &T, version: u8) -> String {
        let json = json_of(value, Order::Held);
        let expected = outcome(value.to_bytes_at_version(version)).unwrap_err();
        assert_eq!(
            outcome(self.0.to_bytes_at_version(&json, version)).unwrap_err(),
            expected
        );
        assert_eq!(
            outcome(self.0.to_code_at_version(&json, version)).unwrap_err(),
            expected
        );
        format!("{:?} {}", expected.0, expected.1)
    }
}

#[test]
fn a_thousand_avatars_in_every_version() {
    for version in 1..=Avatar::SCHEMA.version() {
        Twin::new().a_thousand(version, avatar::sample);
    }
}

#[test]
fn a_thousand_values_with_varints_and_wrapped_floats() {
    for version in [1, 2] {
        Twin::new().a_thousand(version, |seed| voyage::sample(seed, version));
    }
}

#[test]
fn a_thousand_values_with_every_kind_of_field_in_every_version() {
    for version in 2..=Everything::SCHEMA.version() {
        Twin::new().a_thousand(version, |seed| everything::sample(seed, version));
    }
    // Only a migration reads version 1, and neither writes it.
    let (twin, first) = (Twin::<Everything>::new(), First(NonZero::<u8>::MIN));
    let (code, bytes) = (first.to_code().unwrap(), first.to_bytes().unwrap());
    for result in [twin.0.from_code(&code), twin.0.from_bytes(&bytes)] {
        assert_eq!(
            result.unwrap_err().kind(),
            ErrorKind::NeedsMigration { found: 1 }
        );
    }
    assert_eq!(
        twin.0.explain(&code),
        CodeFormat::default().explain::<First>(&code)
    );
}

#[test]
fn awkward_names() {
    Twin::new().round_trip(&names::sample(), 1, CodeFormat::default());
}

#[test]
fn nested_versions_and_other_releases() {
    let twin = Twin::<Current>::new();
    let kennel = Kennel {
        dogs: [40, 40].map(|size| Dog { size, tail: true }).into(),
        toys: [Toy::Ball].into(),
        hidden: [(Some(Toy::Ball), true)].into(),
    };
    for version in 1..=20 {
        twin.round_trip(&kennel, version, CodeFormat::default());
    }
    fn with<D: BitPack>(dog: D) -> Result<String, Error> {
        Other::<_, Toy>(vec![dog], [].into(), [].into()).to_code()
    }
    let older = twin.decode(&with(Dog2(5)).unwrap()).unwrap();
    assert_eq!(older["dogs"], json!([{"size": 5, "tail": true}]));
    for code in [
        NextKennel(1).to_code(),
        with(Dog10(1)),
        with(Dog1(true)),
        Other::<Dog, _>(vec![], [NextToy::Ball, NextToy::Rope].into(), [].into()).to_code(),
        Other::<Dog, _>(vec![], [].into(), [(Some(NextToy::Rope), true)].into()).to_code(),
        First(NonZero::<u8>::MIN).to_code(),
    ] {
        assert!(twin.decode(&code.unwrap()).is_err());
    }
}

#[test]
fn values_that_do_not_fit() {
    let twin = Twin::new();
    let refusal = |version, edit: fn(&mut Everything)| {
        let mut value = everything::sample(0, 2);
        edit(&mut value);
        twin.refusal(&value, version)
    };
    assert_eq!(refusal(4, |it| it.narrow = -6), "OutOfRange narrow");
    assert_eq!(
        refusal(4, |it| it.lean = NonZero::<i16>::MAX),
        "OutOfRange lean"
    );
    assert_eq!(refusal(4, |it| it.trim = f32::NAN), "OutOfRange trim");
    assert_eq!(refusal(4, |it| it.stick = f32::NAN), "OutOfRange stick");
    assert_eq!(
        refusal(4, |it| it.fuel = 8.125_f32.next_up()),
        "OutOfRange fuel"
    );
    assert_eq!(
        refusal(4, |it| it.rows = vec![vec![], vec![1, 16]]),
        "OutOfRange rows[1][1]"
    );
    assert_eq!(
        refusal(4, |it| it.slots =
            [1, 2, 8].map(|key| (key, Gear::Forward)).into()),
        "OutOfRange slots[2]"
    );
    assert_eq!(
        refusal(4, |it| it.rows = vec![vec![0; 4]]),
        "TooManyElements rows[0]"
    );
    assert_eq!(
        refusal(4, |it| it.driver = "髪".repeat(5)),
        "TooManyElements driver"
    );
    assert_eq!(
        refusal(4, |it| it.badges = [9, 10].into()),
        "InvalidValue badges[1]"
    );
    assert_eq!(refusal(2, |it| it.horn = 4), "NotInVersion horn");
    assert_eq!(refusal(2, |it| it.horn = 16), "OutOfRange horn");
    assert_eq!(
        refusal(2, |it| it.slots = [(1, Gear::Neutral)].into()),
        "NotInVersion slots[0]"
    );
    for version in [0, 1, 5] {
        assert_eq!(refusal(version, |_| {}), "NotInVersion ");
    }
}

#[test]
fn damaged_codes_that_pass_the_check() {
    let (twin, mut rng, mut read) = (Twin::<Everything>::new(), Rng::with_seed(2), 0);
    for seed in 0..300 {
        let code = everything::sample(seed, 4).to_code().unwrap();
        read += usize::from(twin.decode(&forged::<Everything>(&code, &mut rng)).is_ok());
    }
    assert!((1..290).contains(&read), "{read}");
}

#[test]
fn damaged_bytes() {
    let (twin, mut rng, mut kinds) = (Twin::<Everything>::new(), Rng::with_seed(3), HashSet::new());
    for seed in 0..3000 {
        let version = 2 + (seed % 3) as u8;
        let mut bytes = everything::sample(seed, version)
            .to_bytes_at_version(version)
            .unwrap();
        match rng.usize(..bytes.len()) {
            at if seed % 10 == 0 => bytes.truncate(at),
            at => bytes[at] ^= 1 << rng.u8(..8),
        }
        // As bytes, since the subjects' JSON has no form for the payload of a NaN.
        let expected = outcome(Everything::from_bytes(&bytes).and_then(|it| it.to_bytes()));
        let loaded = twin
            .0
            .from_bytes(&bytes)
            .and_then(|it| twin.0.to_bytes(&it));
        assert_eq!(outcome(loaded), expected, "{seed}");
        kinds.extend(expected.err().map(|(kind, _)| discriminant(&kind)));
    }
    assert!(kinds.len() >= 5, "{kinds:?}");
}

#[test]
fn grown_arrays_and_conversions_in_every_version() {
    let twin = Twin::new();
    for version in 1..=3 {
        twin.a_thousand(version, |seed| sliders::sample(seed, version));
    }
    let refusals = [1, 2].map(|version| twin.refusal(&sliders::sample(0, version + 1), version));
    assert_eq!(refusals, ["NotInVersion face[2]", "NotInVersion face[4]"]);
}
