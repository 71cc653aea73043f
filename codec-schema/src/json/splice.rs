//! Changing one section of a file's model, and leaving the rest of its text as its author wrote it.

use std::ops::Range;

use codec_core::Model;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::invalid;
use crate::Error;
use crate::document::{Document, Section};

#[derive(Deserialize)]
struct Keys<'a> {
    #[serde(borrow)]
    bitpack_schema: &'a RawValue,
    #[serde(borrow)]
    models: Option<&'a RawValue>,
}

/// The valid schema file `text` with `model` as the section for `version`, or with no section for
/// it. `bitpack_schema` becomes the format that the result needs.
pub fn with_model(text: &str, version: u8, model: Option<&Model>) -> Result<String, Error> {
    let keys: Keys<'_> = parsed(text.trim_start_matches('\u{FEFF}'))?;
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut entries = Vec::new();
    for entry in parsed::<Vec<&RawValue>>(keys.models.map_or("[]", RawValue::get))? {
        entries.push((parsed::<Section>(entry.get())?, entry.get().to_owned()));
    }
    entries.retain(|(section, _)| section.version != version);
    if let Some(model) = model {
        let lines = Vec::from_iter(model.to_string().lines().skip(1).map(String::from));
        let quoted = Vec::from_iter(
            lines
                .iter()
                .map(|it| format!("\n      {}", Value::from(&**it))),
        );
        let entry = format!(
            "{{\"version\": {version}, \"lines\": [{}\n    ]}}",
            quoted.join(",")
        );
        entries.push((Section { version, lines }, entry.replace('\n', line_end)));
    }
    entries.sort_by_key(|(section, _)| section.version);
    let (sections, entries): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
    let list = match entries.join(&format!(",{line_end}    ")) {
        entries if entries.is_empty() => "[]".to_owned(),
        entries => format!("[{line_end}    {entries}{line_end}  ]"),
    };

    // A new key goes last, so that the types stay at the top of the file.
    let end = text
        .trim_end()
        .strip_suffix('}')
        .unwrap_or(text)
        .trim_end()
        .len();
    let document = Document {
        models: sections,
        ..parsed(text.trim_start_matches('\u{FEFF}'))?
    };
    let mut edits = [
        (
            place(keys.bitpack_schema, text),
            document.needed_format().0.to_string(),
        ),
        match keys.models {
            Some(models) => (place(models, text), list),
            None => (end..end, format!(",{line_end}  \"models\": {list}")),
        },
    ];
    edits.sort_by_key(|(place, _)| place.start);
    let mut text = text.to_owned();
    for (place, new) in edits.into_iter().rev() {
        text.replace_range(place, &new);
    }
    Ok(text)
}

fn parsed<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, Error> {
    serde_json::from_str(json).map_err(invalid)
}

/// Where in `text` the `value` that was borrowed from it lies.
fn place(value: &RawValue, text: &str) -> Range<usize> {
    let start = value.get().as_ptr().addr() - text.as_ptr().addr();
    start..start + value.get().len()
}
