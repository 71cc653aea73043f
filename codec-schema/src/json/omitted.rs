//! Filling in the `rust` keys that a file written by hand leaves out, and `object` inside `was`.

use crate::document::{Document, FieldType, IntegerRange, Levels};

pub(super) fn fill_in(document: &mut Document) {
    fill(&mut document.root, &mut []);
    for definition in &mut document.types {
        if let Some(previous) = &mut definition.previous {
            fill(previous, &mut []);
        }
        let variants = definition.variants.iter_mut().flatten();
        let fields = definition.fields.iter_mut().flatten();
        for field in fields.chain(variants.flat_map(|it| &mut it.fields)) {
            let mut older = Vec::from_iter(field.was.iter_mut().map(|it| &mut it.layout));
            fill(&mut field.layout, &mut older);
        }
    }
}

/// A field has one type in all its versions, so the `older` layouts take the type of the newest.
fn fill(newest: &mut FieldType, older: &mut [&mut FieldType]) {
    let is_omitted = matches!(newest, FieldType::Quantized(it) if it.rust.is_empty());
    fill_one(newest, None, is_omitted);
    let mut older_parts = Vec::new();
    for layout in older {
        fill_one(layout, Some(newest), is_omitted);
        older_parts.push(layout.parts_mut().into_iter());
    }
    for part in newest.parts_mut() {
        older_parts.retain(|parts| parts.len() > 0);
        let same_place = older_parts.iter_mut().flat_map(Iterator::next);
        fill(part, &mut Vec::from_iter(same_place));
    }
    for unmatched in older_parts.into_iter().flatten() {
        fill(unmatched, &mut []);
    }
}

/// A newest layout that names its float type keeps its ends as they are written, and so must the
/// older ones.
fn fill_one(layout: &mut FieldType, newest: Option<&FieldType>, may_round: bool) {
    match layout {
        FieldType::Integer(range) if range.rust.is_empty() => {
            range.rust = match newest {
                Some(FieldType::Integer(newest)) if range.fits(&newest.rust) => newest.rust.clone(),
                _ => integer_type(range).to_owned(),
            };
        }
        FieldType::Quantized(levels) if levels.rust.is_empty() => {
            levels.rust = format!("f{}", newest.and_then(FieldType::float_bits).unwrap_or(32));
            if may_round {
                round_ends(levels);
            }
        }
        FieldType::Choice { rust, .. } if rust.is_empty() => *rust = "Choice".to_owned(),
        // Older data loads in the newest form of JSON.
        FieldType::Map { object, .. } => {
            if let Some(FieldType::Map { object: newest, .. }) = newest {
                *object = *newest;
            }
        }
        _ => {}
    }
}

/// `i32` where it is enough, so that a C# field is an `int` and stays one as its range grows.
fn integer_type(range: &IntegerRange) -> &'static str {
    let mut types = ["i32", "i64", "u64", "i128"].into_iter();
    types.find(|rust| range.fits(rust)).unwrap_or("u128")
}

/// As the derive does, so that both give the same levels. Ends that leave no range as `f32`s stay as
/// they are, for the checks to report.
fn round_ends(levels: &mut Levels) {
    let [min, max] = [levels.min, levels.max].map(|end| f64::from(end as f32));
    if min < max && (max - min).is_finite() {
        (levels.min, levels.max) = (min, max);
    }
}
