//! A file of JSON values: one value, JSON Lines, or one array of objects.

use anyhow::{Context, Result, anyhow, ensure};
use codec_json::Tree;
use codec_json::syntax_message;
use codec_schema::SchemaFile;
use codec_schema::engine::{FieldType, document, is_positional};
use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};

use crate::io::Input;

/// The values take up to 16 times the memory of their text.
const INPUT_LIMIT_MIB: u64 = 32;

/// The values of one file.
pub struct Values {
    file: Input,
    /// Each value, after the line on which it starts.
    pub all: Vec<(usize, Tree)>,
    /// Whether they are the elements of one array.
    pub were_in_array: bool,
}

impl Values {
    /// Reads values of `schema`. A file that is one array of objects holds a value in each, unless
    /// a value of the schema can itself be an array.
    pub fn read(file: &Input, schema: Option<&SchemaFile>) -> Result<Self> {
        let values = Self::read_any(file, schema)?;
        ensure!(
            !values.all.is_empty(),
            "{file} holds no values; give one JSON value, or one on each line"
        );
        Ok(values)
    }

    /// [`read`](Self::read) for a file that may hold no values.
    pub fn read_any(file: &Input, schema: Option<&SchemaFile>) -> Result<Self> {
        let text = file.read_text(INPUT_LIMIT_MIB)?;
        let trees: Result<Vec<Tree>, _> = Deserializer::from_str(&text).into_iter().collect();
        let mut trees = trees.map_err(|error| {
            anyhow!("{file}: not valid JSON: {}", syntax_message(&text, &error))
        })?;
        let is_object = |tree: &Tree| matches!(tree, Tree::Object(_));
        let mut were_in_array = false;
        if let [Tree::Array(items)] = &mut trees[..]
            && items.iter().all(is_object)
            && schema.is_none_or(has_objects)
        {
            (trees, were_in_array) = (std::mem::take(items), true);
        }
        let between: &[char] = if were_in_array { &['[', ','] } else { &[] };
        let all = Vec::from_iter(lines(&text, between).into_iter().zip(trees));
        Ok(Self {
            file: file.clone(),
            all,
            were_in_array,
        })
    }

    /// What `work` makes of each value, or its first error with the value's line.
    pub fn map<T, E: Into<anyhow::Error>>(
        &self,
        mut work: impl FnMut(&Value) -> Result<T, E>,
    ) -> Result<Vec<T>> {
        let each = self.all.iter().map(|(line, tree)| {
            let made = work(&tree.into()).map_err(Into::into);
            made.with_context(|| format!("{}, line {line}", self.file))
        });
        each.collect()
    }
}

/// The line on which each value in `text` starts. The text is valid, and holds only values and the
/// characters in `between`.
fn lines(text: &str, between: &[char]) -> Vec<usize> {
    let (mut lines, mut line, mut rest) = (Vec::new(), 1, text);
    loop {
        let start = rest.trim_start_matches(|it: char| it.is_whitespace() || between.contains(&it));
        let mut stream = Deserializer::from_str(start).into_iter::<IgnoredAny>();
        let Some(Ok(_)) = stream.next() else {
            return lines;
        };
        line += rest[..rest.len() - start.len()].matches('\n').count();
        lines.push(line);
        let value;
        (value, rest) = start.split_at(stream.byte_offset());
        line += value.matches('\n').count();
    }
}

/// Whether the values of `schema` are JSON objects, as those of a struct with named fields are.
fn has_objects(schema: &SchemaFile) -> bool {
    let document = document(schema);
    let FieldType::Named { name } = &document.root else {
        return false;
    };
    let root = document.types.iter().find(|it| it.name == *name);
    root.is_some_and(|it| !is_positional(it.fields()))
}
