//! A field's layout beside those of its other versions, since one type must hold them all.

use std::ops::Range;

use codec_schema::engine::{Field, FieldType};

use crate::fallbacks::{Fallbacks, Since};

pub(crate) struct View<'a> {
    pub(crate) layout: &'a FieldType,
    /// The same part of the field in every version, the oldest first.
    versions: Vec<&'a FieldType>,
    /// The field's fills, as far in as its outermost array.
    fills: &'a [(Range<usize>, Since)],
}

impl<'a> View<'a> {
    /// `layout`, which is that of `field` in some version.
    pub(crate) fn of(field: &'a Field, layout: &'a FieldType, fallbacks: &'a Fallbacks) -> Self {
        Self {
            layout,
            fills: &fallbacks.fills,
            ..Self::newest(field)
        }
    }

    pub(crate) fn newest(field: &'a Field) -> Self {
        let older = field.was.iter().map(|was| &was.layout);
        Self {
            layout: &field.layout,
            versions: older.chain([&field.layout]).collect(),
            fills: &[],
        }
    }

    pub(crate) fn alone(layout: &'a FieldType) -> Self {
        Self {
            layout,
            versions: vec![layout],
            fills: &[],
        }
    }

    /// What a container holds: its items, or its key and its value.
    pub(crate) fn parts(&self) -> Vec<Self> {
        let versions: Vec<_> = self.versions.iter().map(|each| each.parts()).collect();
        let part = |(at, layout)| Self {
            layout,
            versions: versions.iter().map(|parts: &Vec<_>| parts[at]).collect(),
            fills: match self.layout {
                FieldType::Array { .. } => &[],
                _ => self.fills,
            },
        };
        self.layout
            .parts()
            .into_iter()
            .enumerate()
            .map(part)
            .collect()
    }

    /// Each run of elements that this array gained later: how many, their fill, and its layout.
    pub(crate) fn added(&self) -> Vec<(usize, &'a Since, Self)> {
        let FieldType::Array { length, .. } = *self.layout else {
            return Vec::new();
        };
        let later = self.fills.iter().filter(|it| it.0.start >= length as usize);
        let runs = later.map(|(places, fill)| {
            let mut item = self.parts().remove(0);
            // A fill is a value of the newest layout.
            item.layout = item.versions[item.versions.len() - 1];
            (places.len(), fill, item)
        });
        runs.collect()
    }

    /// Whether it is a map that is an object in JSON. A value has the newest form in every version.
    pub(crate) fn is_object(&self) -> bool {
        matches!(
            self.versions.last(),
            Some(FieldType::Map { object: true, .. })
        )
    }

    /// Whether some version holds an integer that a double cannot.
    pub(crate) fn is_bigint(&self) -> bool {
        self.versions.iter().any(|layout| match layout {
            FieldType::Integer(whole) => whole.min.as_safe().and(whole.max.as_safe()).is_none(),
            FieldType::Choice { count, .. } => count.as_safe().is_none(),
            _ => false,
        })
    }
}

/// What a field may hold beyond what its type says, for its comment. It holds no names.
pub(crate) fn limits(field: &Field) -> Option<String> {
    let mut sentences = Vec::new();
    describe(&field.layout, &mut sentences);
    sentences.dedup();
    sentences.extend(field.since.map(|since| format!("Since version {since}.")));
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

fn describe(layout: &FieldType, sentences: &mut Vec<String>) {
    let if_set = |is_set: bool, words: &'static str| if is_set { words } else { "" };
    let order = |unordered| if_set(unordered, ", stored sorted");
    sentences.extend(match layout {
        FieldType::Integer(whole) if whole.is_char() => {
            let (min, max) = (whole.min, whole.max);
            Some(format!("One code point, {min} to {max}."))
        }
        FieldType::Integer(whole) => {
            let (min, max) = (whole.min, whole.max);
            let (zero, clamp) = (
                if_set(whole.non_zero, ", never 0"),
                if_set(whole.clamp, ", clamped"),
            );
            let varint = if_set(whole.varint, ", shorter near 0");
            Some(format!("{min} to {max}{zero}{clamp}{varint}."))
        }
        FieldType::Quantized(levels) => {
            let shown = |end: f64| match layout.float_bits() {
                Some(32) => format!("{:?}", end as f32),
                _ => format!("{end:?}"),
            };
            let (min, max, count) = (shown(levels.min), shown(levels.max), levels.levels);
            let clamp = if_set(levels.clamp, ", clamped");
            let wrap = if_set(levels.wrap, ", wrapping around");
            Some(format!("{min} to {max} in {count} levels{clamp}{wrap}."))
        }
        FieldType::Choice { count, .. } => Some(format!("0 or more, and below {count}.")),
        FieldType::Array {
            length, unordered, ..
        } => Some(format!("Length {length}{}.", order(*unordered))),
        FieldType::List {
            max_len, unordered, ..
        } => Some(format!("Length up to {max_len}{}.", order(*unordered))),
        FieldType::Set { max_len, .. } => Some(format!("Length up to {max_len}, without repeats.")),
        FieldType::Map { max_len, .. } => {
            Some(format!("Length up to {max_len}, without repeated keys."))
        }
        FieldType::String {
            max_len,
            words: Some(_),
            ..
        } => Some(format!("A listed word, or up to {max_len} bytes of UTF-8.")),
        FieldType::String { max_len, .. } => Some(format!("Up to {max_len} bytes of UTF-8.")),
        _ => None,
    });
    for part in layout.parts() {
        describe(part, sentences);
    }
}
