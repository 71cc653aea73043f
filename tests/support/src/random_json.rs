//! Samples of a made-up game's JSON, for testing that `schema init` gives every sample back.

use fastrand::Rng;
use serde_json::{Value, json};

const TEXTS: [&str; 10] = [
    "",
    "Sword",
    "iron sword",
    "剣",
    "a\"b\\c\n",
    "__proto__",
    "constructor",
    "7",
    "007",
    "type",
];

const KEYS: [&str; 12] = [
    "x",
    "y",
    "X",
    "hit points",
    "type",
    "name",
    "class",
    "名前",
    "toString",
    "__proto__",
    "a.b",
    "2d",
];

/// Up to 30 values that one game could have saved. Each seed stands for another game.
pub fn samples(seed: u64) -> Vec<Value> {
    let mut random = Rng::with_seed(seed);
    let count = random.usize(1..=30);
    // Only an object is a value of its own in every file, as an array of objects holds several.
    (0..count)
        .map(|_| record(&mut Rng::with_seed(!seed), &mut random, 3))
        .collect()
}

/// `shape` makes the same draws for every sample at one place, and `random` fills in the values.
fn value(mut shape: Rng, random: &mut Rng, depth: u32) -> Value {
    if shape.u8(..5) == 0 && random.u8(..3) == 0 {
        return Value::Null;
    }
    let size = shape.i64(1..=1000);
    let count = if shape.bool() { 2 } else { random.usize(..4) };
    let inner = |random: &mut Rng, seed| value(Rng::with_seed(seed), random, depth - 1);
    let (kind, seed) = (shape.u8(..if depth == 0 { 9 } else { 15 }), shape.u64(..));
    match kind {
        0 => random.bool().into(),
        1 => random.i64(-size..=size).into(),
        2 => random.i64(..1 << 53).max(1 - (1 << 53)).into(),
        3 => (random.i64(-size..=size * 1000) as f64 / [2.0, 10.0, 1e6][size as usize % 3]).into(),
        4 => (random.f64() * 10_f64.powi(size as i32 % 40 - 20)).into(),
        5 => f64::from(random.i64(..size).rem_euclid(size) as f32 / 10.0).into(),
        6 => f64::from(random.f32()).into(),
        7 => TEXTS[random.usize(..TEXTS.len())].into(),
        8 => String::from_iter((0..count).map(|_| random.char(..))).into(),
        9 => (0..count).map(|_| inner(random, seed)).collect(),
        10 => json!([inner(random, seed), inner(random, !seed)]),
        11 => (0..count)
            .map(|_| (random.i32(..).to_string(), inner(random, seed)))
            .collect(),
        12 => (0..count)
            .map(|_| (TEXTS[random.usize(..TEXTS.len())], inner(random, seed)))
            .collect(),
        _ => record(&mut shape, random, depth - 1),
    }
}

fn record(shape: &mut Rng, random: &mut Rng, depth: u32) -> Value {
    let mut keys = KEYS;
    shape.shuffle(&mut keys);
    let entries = keys[..shape.usize(1..6)].iter().filter_map(|&key| {
        let (is_optional, inner) = (shape.u8(..3) == 0, shape.fork());
        (!is_optional || random.bool()).then(|| (key, value(inner, random, depth)))
    });
    entries.collect()
}

/// Whether two values are the same JSON, in which 1 and 1.0 are one number.
pub fn are_equal(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) if a.is_f64() || b.is_f64() => {
            a.as_f64() == b.as_f64()
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| are_equal(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            let is_in_b = |(key, a)| b.get::<String>(key).is_some_and(|b| are_equal(a, b));
            a.len() == b.len() && a.iter().all(is_in_b)
        }
        _ => a == b,
    }
}
