//! What is worth telling about a schema, though it is no fault: changes that make new codes longer,
//! and what only Rust can run.

use std::collections::HashSet;

use crate::document::{Definition, Document, FieldType};
use crate::origin::Origin;
use crate::types::Types;

pub(crate) fn since(old: &Document, new: &Document, origin: Origin) -> Vec<String> {
    let add_section = match origin {
        Origin::Exported => {
            "add a section with `SchemaFile::inherit_model` and `Model::add_to_file`, which reuses the \
             earlier model and needs no samples"
        }
        Origin::HandWritten => {
            "add a section with `bitpack code learn --inherit`, which reuses the earlier model and \
             needs no samples"
        }
    };
    let Some(modelled) = new.models.last().map(|it| it.version) else {
        return Vec::new();
    };
    let newest = Types::new(&new.types).version(&new.root).unwrap_or(1);
    if modelled < newest {
        return vec![format!(
            "the model has a section for version {modelled} but none for version {newest}, so new \
             codes are dense, which is usually longer: {add_section}"
        )];
    }
    if old.models.iter().all(|it| it.version != newest) {
        return Vec::new();
    }
    let released = nested_types(old);
    let fitted: HashSet<_> = released.iter().map(|it| (&it.name, it.version)).collect();
    let names: HashSet<_> = released.iter().map(|it| &it.name).collect();
    let note = |nested: &Definition| {
        let (name, version) = (&nested.name, nested.version?);
        (names.contains(name) && !fitted.contains(&(name, Some(version)))).then(|| {
            format!(
                "the model of version {newest} was made before `{name}` reached version {version}, \
                 so new codes may be longer: raise the outermost type's version, and {add_section}"
            )
        })
    };
    nested_types(new).into_iter().filter_map(note).collect()
}

/// A sentence for each hook and migration that loading a value would run in Rust.
pub fn rust_only(document: &Document) -> Vec<String> {
    let (types, mut notes) = (Types::new(&document.types), Vec::new());
    let nested = nested_types(document).into_iter().rev();
    for definition in types.definition(&document.root).into_iter().chain(nested) {
        let name = &definition.name;
        notes.extend(hook_note(definition));
        let versions = match types.first_version_of(definition) - 1 {
            0 => continue,
            1 => "version 1".to_owned(),
            last => format!("versions 1 to {last}"),
        };
        notes.push(format!(
            "the migration of `{name}` from {versions} does not run, so such codes fail with \
             `NeedsMigration`"
        ));
    }
    notes
}

/// The sentence about the `validate` hook of `definition`, if it has one.
pub fn hook_note(definition: &Definition) -> Option<String> {
    let name = &definition.name;
    definition.validate.then(|| {
        format!(
            "the `validate` hook of `{name}` does not run, so values that Rust refuses will load"
        )
    })
}

/// The types that new codes hold inside the outermost one. Those behind `previous` or in a removed
/// field are only read.
fn nested_types(document: &Document) -> Vec<&Definition> {
    fn add_names<'a>(layout: &'a FieldType, names: &mut HashSet<&'a str>) {
        if let FieldType::Named { name } = layout {
            names.insert(name);
        }
        for part in layout.parts() {
            add_names(part, names);
        }
    }
    let (mut held, mut found) = (HashSet::new(), Vec::new());
    add_names(&document.root, &mut held);
    // A type comes after all that it holds, so one pass from the end finds them all.
    for definition in document.types.iter().rev() {
        if !held.contains(definition.name.as_str()) {
            continue;
        }
        for field in definition.all_fields().filter(|it| it.until.is_none()) {
            add_names(&field.layout, &mut held);
        }
        if !matches!(&document.root, FieldType::Named { name } if *name == definition.name) {
            found.push(definition);
        }
    }
    found
}
