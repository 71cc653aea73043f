//! The rules that span several options. Those that need types or constants are in `codec-core`.

use std::collections::HashMap;
use std::path::Path;

use proc_macro2::TokenTree;
use syn::{GenericArgument, Ident, PathArguments, Type};

use crate::errors::Errors;
use crate::model::{Body, Field, Given, Item, Naming, WrittenRules, tokens};
use crate::tokens::mentions;

/// What the rules for a field need to know of its type.
struct Owner<'a> {
    ident: &'a Ident,
    version: Option<u8>,
    generic_names: Vec<Ident>,
}

pub(crate) fn item(item: &mut Item<'_>, errors: &mut Errors) {
    type_options(item, errors);
    tag_key(item, errors);
    let owner = Owner {
        ident: item.ident,
        version: item.version(),
        generic_names: item.generic_names(),
    };
    let Owner { ident, version, .. } = owner;
    match &mut item.body {
        Body::Struct(all) => fields(all, &owner, errors),
        Body::Enum(variants) => {
            if variants.is_empty() {
                errors.at(
                    ident,
                    "an enum without variants has no value to store; add one",
                );
            }
            distinct_names(variants.iter().map(|variant| &variant.naming), errors);
            for variant in variants {
                since_is_reached(&variant.since, version, errors);
                fields(&mut variant.fields, &owner, errors);
            }
        }
    }
}

fn type_options(item: &Item<'_>, errors: &mut Errors) {
    let options = &item.options;
    if let (Some(tag_bits), Body::Struct(_)) = (&options.tag_bits, &item.body) {
        errors.at(
            &tag_bits.tokens,
            "`tag_bits` is for enums, and a struct has no tag; remove it",
        );
    }
    // After an earlier mistake, the version may have been given but not understood.
    if let (Some(previous), None, 0) = (&options.previous, &options.version, errors.count()) {
        let message = "`previous` needs this type's own version; add `version = 2` or higher. \
                       If the old type declares none, its codes still load but its saved bytes \
                       would be misread, so read those with the old type";
        errors.at(&previous.tokens, message);
    }
    if let (Some(model), Some(folder)) = (&options.model, std::env::var_os("CARGO_MANIFEST_DIR")) {
        let file = model.value.value();
        if !Path::new(&folder).join(&file).is_file() {
            let message = format!(
                "there is no file `{file}` beside the crate's `Cargo.toml`; create it empty, then \
                 fill it with `codec_learn::learn(&samples)?.add_to_file({file:?})?`"
            );
            errors.at(&model.value, message);
        }
    }
}

fn tag_key(item: &Item<'_>, errors: &mut Errors) {
    let Some(key) = &item.options.tag_key else {
        return;
    };
    let Body::Enum(variants) = &item.body else {
        let message = "`tag_key` is for enums, and a struct has no tag; remove it";
        return errors.at(&key.tokens, message);
    };
    for variant in variants {
        if are_positional(&variant.fields) {
            let message = "`tag_key` needs fields with names, to stand beside the key; name them, \
                           as in `Spike { height: u8 }`";
            errors.at(variant.ident, message);
        }
        let stored = variant.fields.iter().filter(|field| field.is_stored());
        let names = stored.flat_map(|it| it.naming.former.iter().chain([&it.naming.name]));
        for name in names.filter(|name| name.value == key.value) {
            let message = format!("`{}` is the enum's `tag_key`; change one", name.value);
            errors.at(&name.tokens, message);
        }
    }
}

/// Whether JSON finds these fields by their place.
fn are_positional(fields: &[Field<'_>]) -> bool {
    let stored = fields.iter().filter(|field| field.is_stored());
    let mut numbered = stored.enumerate().peekable();
    numbered.peek().is_some() && numbered.all(|(at, it)| it.naming.name.value == at.to_string())
}

fn fields(fields: &mut [Field<'_>], owner: &Owner<'_>, errors: &mut Errors) {
    let (version, positional) = (owner.version, are_positional(fields));
    distinct_names(fields.iter().map(|field| &field.naming), errors);
    for field in fields.iter_mut().filter(|field| !field.broken) {
        let errors_before = errors.count();
        if field.is_stored() {
            let written = field.with.as_ref().map_or(field.ty, |with| &with.value);
            not_recursive(written, owner.ident, errors);
            one_way_to_size(&field.layout, field.layout.quantize.is_some(), errors);
            default_is_used(field, errors);
            since_is_reached(&field.since, version, errors);
            old_layouts(field, version, errors);
            words(field, &owner.generic_names, errors);
            removed(field, version, errors);
            optional_starts_empty(field, errors);
            if positional {
                needs_no_name(field, errors);
            }
        } else {
            skipped_has_no_layout(field, errors);
        }
        field.broken = errors.count() > errors_before;
    }
}

fn distinct_names<'a>(namings: impl Iterator<Item = &'a Naming>, errors: &mut Errors) {
    let mut seen = HashMap::new();
    for naming in namings {
        let former = naming.former.iter().map(|name| (name, true));
        for (name, is_former) in std::iter::once((&naming.name, false)).chain(former) {
            let advice = match seen.insert(&name.value, is_former) {
                None => continue,
                Some(was_former) if was_former == is_former => "; change one",
                Some(_) => {
                    ", and a former name stays taken; where it is the present name, give the \
                     schema another with `#[bitpack(name = \"...\")]`"
                }
            };
            let message = format!("the name `{}` is used twice{advice}", name.value);
            errors.at(&name.tokens, message);
        }
    }
}

fn one_way_to_size(layout: &WrittenRules, quantized: bool, errors: &mut Errors) {
    match (&layout.bits, &layout.range, &layout.step) {
        (Some(bits), Some(_), _) if !quantized => {
            errors.at(
                &bits.tokens,
                "`range` already sets the size; remove `bits` or `range`",
            );
        }
        (Some(bits), _, Some(_)) => {
            errors.at(
                &bits.tokens,
                "`step` already sets the levels; remove `bits` or `step`",
            );
        }
        (_, _, Some(step)) if !quantized => {
            errors.at(
                &step.tokens,
                "`step` is for a field with `quantize`; remove it",
            );
        }
        _ => {}
    }
}

fn default_is_used(field: &Field<'_>, errors: &mut Errors) {
    if let (Some(default), None, None) = (&field.default, &field.since, &field.until) {
        let message = if (field.was.iter()).any(|was| was.value.changes.len.is_some()) {
            "`default` is the value of a whole field that is missing; give the array's new \
             elements theirs with `fill`, as in `was(version = 1, len = 120, fill = 0)`"
        } else {
            "this field is always stored, so `default` is never used; add `since` or `skip`, or \
             remove it"
        };
        errors.at(&default.tokens, message);
    }
}

fn skipped_has_no_layout(field: &Field<'_>, errors: &mut Errors) {
    let others = [
        tokens(&field.since),
        tokens(&field.until),
        tokens(&field.with),
        tokens(&field.optional),
    ];
    let others = others.into_iter().flatten();
    let was = field.was.iter().map(|was| &was.tokens);
    if let Some(option) = field.layout.given().chain(others).chain(was).next() {
        errors.at(
            option,
            "a field with `skip` is not stored; remove this or `skip`",
        );
    }
}

fn since_is_reached(since: &Given<u8>, version: Option<u8>, errors: &mut Errors) {
    if let (Some(since), Some(version)) = (since, version)
        && since.value > version
    {
        let message = format!(
            "the type is only at version {version}; write `version = {}` on it",
            since.value
        );
        errors.at(&since.tokens, message);
    }
}

fn old_layouts(field: &Field<'_>, version: Option<u8>, errors: &mut Errors) {
    let mut older = None;
    for (was, (until, layout)) in field.was.iter().zip(field.old_layouts()) {
        one_way_to_size(&was.value.changes, layout.quantize.is_some(), errors);
        let newest = version.unwrap_or(127);
        let problem = if older.replace(until) == Some(until) {
            format!("version {until} has two layouts; join them in one `was`")
        } else if until >= newest {
            format!(
                "`was` describes an earlier version, and the type is at version {newest}; raise \
                 the type's `version`"
            )
        } else if let Some(last) = field.removed_after().filter(|&last| until >= last) {
            format!(
                "the field's own attributes describe version {last}, its last; correct `was` or \
                 `until`"
            )
        } else if field.added_in().is_some_and(|since| until < since) {
            format!("the field did not exist in version {until}; correct `was` or `since`")
        } else if was.value.changes.len.is_some() && layout.unordered.is_some() {
            "`unordered` elements have no places, so none of them are the new ones; keep the old \
             type as `previous`, and convert it"
                .to_owned()
        } else {
            continue;
        };
        errors.at(&was.tokens, problem);
    }
}

fn words(field: &Field<'_>, generic_names: &[Ident], errors: &mut Errors) {
    if let Some(words) = &field.layout.words
        && mentions(words.value.list.clone(), generic_names)
    {
        let message = "the list is indexed once, so it cannot depend on a generic parameter or \
                       name a generic `Self`; use a plain constant";
        errors.at(&words.tokens, message);
    }
    let mut has_words = field.layout.words.is_some();
    let changes = field.was.iter().rev().map(|was| &was.value.changes);
    for layout in std::iter::once(&field.layout).chain(changes) {
        let needless = tokens(&layout.no_words).filter(|_| !has_words);
        has_words &= layout.no_words.is_none();
        if let Some(option) = needless.or(tokens(&layout.word_count).filter(|_| !has_words)) {
            let message = match field.layout.words {
                Some(_) => "`words = false` holds for its version and all before; remove this",
                None => "this needs the field's list; add it, as in `words = ITEMS`",
            };
            errors.at(option, message);
        }
    }
}

fn removed(field: &Field<'_>, version: Option<u8>, errors: &mut Errors) {
    let Some(until) = &field.until else {
        return;
    };
    let last = until.value;
    if let Some(version) = version.filter(|&version| version <= last) {
        let message = format!(
            "`until` is the last version that has the field, and the type is only at version \
             {version}; write `version = {}` on it",
            last + 1
        );
        errors.at(&until.tokens, message);
    } else if field.added_in().is_some_and(|since| last < since) {
        let message = "no version has this field; correct `since` or `until`";
        errors.at(&until.tokens, message);
    }
    if let Some(with) = &field.with {
        let message = "a removed field is never converted; put the stored type in its \
                       `PhantomData`, and remove `with`";
        errors.at(&with.tokens, message);
    }
}

fn optional_starts_empty(field: &Field<'_>, errors: &mut Errors) {
    let is_none = |last: TokenTree| matches!(last, TokenTree::Ident(name) if name == "None");
    if let (Some(_), Some(default)) = (&field.optional, &field.default)
        && !default
            .value
            .clone()
            .into_iter()
            .last()
            .is_some_and(is_none)
    {
        let message = "a missing key stays missing, so an `optional` field starts as `None`; \
                       remove `default` or `optional`";
        errors.at(&default.tokens, message);
    }
}

fn needs_no_name(field: &Field<'_>, errors: &mut Errors) {
    for option in [tokens(&field.until), tokens(&field.optional)]
        .into_iter()
        .flatten()
    {
        let message = "JSON finds the fields of a tuple by their place, so none can be absent; \
                       give them names, as in `#[bitpack(name = \"hat\")]`";
        errors.at(option, message);
    }
}

/// Finds a type that holds itself directly. The compiler finds longer cycles, in its own words.
fn not_recursive(ty: &Type, owner: &Ident, errors: &mut Errors) {
    const CONTAINERS: [&str; 14] = [
        "Arc", "ArrayVec", "BTreeMap", "BTreeSet", "Box", "Cow", "HashMap", "HashSet", "Option",
        "Rc", "Result", "SmallVec", "Vec", "VecDeque",
    ];
    match ty {
        Type::Array(array) => not_recursive(&array.elem, owner, errors),
        Type::Slice(slice) => not_recursive(&slice.elem, owner, errors),
        Type::Group(group) => not_recursive(&group.elem, owner, errors),
        Type::Paren(paren) => not_recursive(&paren.elem, owner, errors),
        Type::Tuple(tuple) => (tuple.elems.iter()).for_each(|ty| not_recursive(ty, owner, errors)),
        Type::Path(path) if path.qself.is_none() => {
            let Some(last) = path.path.segments.last() else {
                return;
            };
            if path.path.segments.len() == 1 && (last.ident == *owner || last.ident == "Self") {
                let message = "a type that holds itself has no maximum size; keep the nodes in \
                               one `Vec` with `max_len`, and link them by index";
                errors.at(ty, message);
            } else if let PathArguments::AngleBracketed(arguments) = &last.arguments
                && CONTAINERS.iter().any(|container| last.ident == container)
            {
                for argument in &arguments.args {
                    if let GenericArgument::Type(ty) = argument {
                        not_recursive(ty, owner, errors);
                    }
                }
            }
        }
        _ => {}
    }
}
