//! The lists of words that a generated file holds, each only once.

use std::collections::HashMap;

use codec_core::engine::Words;
use codec_schema::engine::{Definition, Field, FieldType};

pub(crate) struct WordLists {
    /// No list is the start of another.
    pub(crate) all: Vec<Words>,
    /// The place in `all` for each list of the schema, by the address that its layouts share. A
    /// long list that many fields have is therefore compared only once.
    places: HashMap<*const String, usize>,
}

impl WordLists {
    pub(crate) fn new(types: &[Definition]) -> Self {
        let fields = types.iter().flat_map(Definition::all_fields);
        let previous = types.iter().flat_map(|it| &it.previous);
        let mut waiting = Vec::from_iter(fields.flat_map(Field::layouts).chain(previous));
        let mut found = HashMap::new();
        while let Some(layout) = waiting.pop() {
            found.extend(whole_list(layout).map(|it| (it.as_slice().as_ptr(), it)));
            waiting.extend(layout.parts());
        }
        // In falling order, a list comes right after those that start with it.
        let mut found = Vec::from_iter(found);
        found.sort_by(|a, b| b.1.as_slice().cmp(a.1.as_slice()));
        let (mut all, mut places) = (Vec::<Words>::new(), HashMap::new());
        for (address, list) in found {
            if !all.last().is_some_and(|it| it.starts_with(list)) {
                all.push(list.clone());
            }
            places.insert(address, all.len() - 1);
        }
        Self { all, places }
    }

    /// If `layout` is a string with words: the place of its list, and how many of the words it has.
    pub(crate) fn of(&self, layout: &FieldType) -> Option<(usize, usize)> {
        let place = self.places[&whole_list(layout)?.as_slice().as_ptr()];
        Some((place, layout.words()?.as_slice().len()))
    }
}

fn whole_list(layout: &FieldType) -> Option<&Words> {
    match layout {
        FieldType::String { words, .. } => words.as_ref().map(|it| &it.list.0),
        _ => None,
    }
}

/// `items` in lines of about `width` bytes, with `separator` between those of a line.
pub(crate) fn in_lines(
    items: impl Iterator<Item = String>,
    separator: &str,
    width: usize,
) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + item.len() < width => line.extend([separator, &item]),
            _ => lines.push(item),
        }
    }
    lines
}
