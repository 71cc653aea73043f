//! A field's default as choices, which a runtime both compares with and loads from.

use codec_schema::__private::{Field, Integer, Layout};
use serde_json::Value;

use crate::Error;
use crate::schema::{Schema, bad_field};

/// The version that added `field` and the choices of its default, if it was added.
pub(crate) fn since(schema: &Schema, field: &Field) -> Result<Option<(u8, Vec<u128>)>, Error> {
    let Some((version, json)) = field.since.zip(field.default.as_ref()) else {
        return Ok(None);
    };
    match choices(schema, &field.layout, json) {
        Some(choices) => Ok(Some((version, choices))),
        None => Err(bad_field(field, "has a `default` that it cannot hold")),
    }
}

fn choices(schema: &Schema, layout: &Layout, json: &Value) -> Option<Vec<u128>> {
    let each = |item: &Layout| -> Option<Vec<_>> {
        let elements = json.as_array()?.iter();
        elements.map(|json| choices(schema, item, json)).collect()
    };
    let with_length = |runs: Vec<Vec<u128>>| [vec![runs.len() as u128], runs.concat()].concat();
    Some(match layout {
        Layout::Bool {} => vec![json.as_bool()?.into()],
        Layout::Integer(whole) => vec![whole.min.distance_to(integer(json)?)],
        Layout::Choice { .. } => vec![Integer::Natural(0).distance_to(integer(json)?)],
        Layout::Float { bits } => vec![match json.as_str() {
            Some(text) => u128::from_str_radix(text.strip_prefix("0x")?, 16).ok()?,
            None if *bits == 32 => (json.as_f64()? as f32).to_bits().into(),
            None => json.as_f64()?.to_bits().into(),
        }],
        Layout::Quantized(levels) => {
            let scale = (levels.levels - 1) as f64 / (levels.max - levels.min);
            let level = ((json.as_f64()? - levels.min) * scale).round_ties_even();
            vec![(level as u64).min(levels.levels - 1).into()]
        }
        Layout::String { .. } => with_length(
            json.as_str()?
                .bytes()
                .map(|byte| vec![byte.into()])
                .collect(),
        ),
        Layout::Option { .. } if json.is_null() => vec![0],
        Layout::Option { item } => [vec![1], choices(schema, item, json.get("some")?)?].concat(),
        Layout::Tuple { items } => {
            let parts = items.iter().zip(json.as_array()?);
            let runs = parts.map(|(item, json)| choices(schema, item, json));
            runs.collect::<Option<Vec<_>>>()?.concat()
        }
        Layout::Array {
            item, unordered, ..
        } => sorted_if(*unordered, each(item)?).concat(),
        Layout::List {
            item, unordered, ..
        } => with_length(sorted_if(*unordered, each(item)?)),
        Layout::Set { item, .. } => {
            let keys = sorted_if(true, each(item)?);
            keys.is_sorted_by(|a, b| a < b).then(|| with_length(keys))?
        }
        Layout::Map { key, value, .. } => {
            let entry = |pair: &Value| {
                choices(schema, key, pair.get(0)?).zip(choices(schema, value, pair.get(1)?))
            };
            let entries = json.as_array()?.iter().map(entry).collect::<Option<_>>()?;
            let (keys, values): (Vec<_>, Vec<_>) = sorted_if(true, entries).into_iter().unzip();
            let keys = keys.is_sorted_by(|a, b| a < b).then_some(keys)?;
            [with_length(keys), values.concat()].concat()
        }
        Layout::Named { name } => named(schema, name, json)?,
    })
}

fn named(schema: &Schema, name: &str, json: &Value) -> Option<Vec<u128>> {
    let definition = schema.definition(name);
    let mut all = Vec::from_iter(definition.version.map(u128::from));
    let (fields, json) = match &definition.fields {
        Some(fields) => (fields, json),
        None => {
            let (name, data) = match json.as_str() {
                Some(name) => (name, json),
                None => {
                    (json.as_object()?.iter().next()).map(|(name, data)| (name.as_str(), data))?
                }
            };
            let mut variants = definition.variants_at(u8::MAX);
            let (tag, variant) = variants.find(|(_, variant)| variant.name == name)?;
            all.push(tag);
            (&variant.fields, data)
        }
    };
    for field in fields {
        all.extend(choices(schema, &field.layout, json.get(&field.name)?)?);
    }
    Some(all)
}

fn integer(json: &Value) -> Option<Integer> {
    serde_json::from_value(json.clone()).ok()
}

fn sorted_if<T: Ord>(is_sorted: bool, mut items: Vec<T>) -> Vec<T> {
    if is_sorted {
        items.sort();
    }
    items
}
