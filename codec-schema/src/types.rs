//! Looking up a file's named types and their versions.

use std::collections::{HashMap, HashSet};

use crate::document::{Definition, Field, FieldType, Variant};

/// Structs and enums by name.
pub(crate) struct Types<'a> {
    definitions: HashMap<&'a str, &'a Definition>,
    variants: HashMap<(&'a str, &'a str), &'a Variant>,
}

impl<'a> Types<'a> {
    pub(crate) fn new(definitions: &'a [Definition]) -> Self {
        let named = definitions.iter().map(|each| (each.name.as_str(), each));
        let variants = named.clone().flat_map(|(name, definition)| {
            let variants = definition.variants.iter().flatten();
            variants.map(move |variant| ((name, variant.name.as_str()), variant))
        });
        Self {
            variants: variants.collect(),
            definitions: named.collect(),
        }
    }

    pub(crate) fn variant(&self, of: &Definition, name: &str) -> Option<&'a Variant> {
        self.variants.get(&(of.name.as_str(), name)).copied()
    }

    pub(crate) fn named(&self, name: &str) -> Option<&'a Definition> {
        self.definitions.get(name).copied()
    }

    /// The struct or enum that `layout` names.
    pub(crate) fn definition(&self, layout: &FieldType) -> Option<&'a Definition> {
        match layout {
            FieldType::Named { name } => self.named(name),
            _ => None,
        }
    }

    /// Whether the type `name` has a value of itself inside, directly or through other types.
    pub(crate) fn holds_itself(&self, name: &str) -> bool {
        let inside = |name: &str| {
            let fields = self
                .named(name)
                .into_iter()
                .flat_map(Definition::all_fields);
            fields.flat_map(Field::layouts)
        };
        let (mut waiting, mut met) = (Vec::from_iter(inside(name)), HashSet::new());
        while let Some(layout) = waiting.pop() {
            match layout {
                FieldType::Named { name } if met.insert(&**name) => waiting.extend(inside(name)),
                _ => waiting.extend(layout.parts()),
            }
        }
        met.contains(name)
    }

    /// The version that `layout` declares.
    pub(crate) fn version(&self, layout: &FieldType) -> Option<u8> {
        self.definition(layout)?.version
    }

    /// The oldest version that `layout` reads itself, without `previous`.
    pub(crate) fn first_version(&self, layout: &FieldType) -> u8 {
        (self.definition(layout)).map_or(1, |it| self.first_version_of(it))
    }

    pub(crate) fn first_version_of(&self, definition: &Definition) -> u8 {
        let previous = definition.previous.as_ref();
        previous.map_or(1, |it| self.version(it).unwrap_or(1).saturating_add(1))
    }

    /// The type in the chain of `previous` that describes `version`.
    pub(crate) fn owner(&self, mut layout: &'a FieldType, version: u8) -> &'a FieldType {
        while let Some(previous) = self.definition(layout).and_then(|it| it.previous.as_ref())
            && version <= self.version(previous).unwrap_or(1)
        {
            layout = previous;
        }
        layout
    }
}
