//! The attributes of a field.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Fields, GenericArgument, Member, PathArguments, Type};

use super::options::{Opt, Place, list, options_of};
use super::{each, values, words};
use crate::errors::Errors;
use crate::model::{Field, Given, Naming, Was, Written, WrittenRules, tokens};
use crate::tokens::{keep_precedence, split_at_commas};

pub(super) fn fields<'a>(fields: &'a Fields, errors: &mut Errors) -> Vec<Field<'a>> {
    let fields = fields.iter().enumerate();
    fields
        .map(|(index, input)| field(index, input, errors))
        .collect()
}

fn field<'a>(index: usize, input: &'a syn::Field, errors: &mut Errors) -> Field<'a> {
    let errors_before = errors.count();
    let (member, name) = match &input.ident {
        Some(ident) => (Member::Named(ident.clone()), own_name(ident)),
        None => {
            let (value, tokens) = (index.to_string(), input.ty.to_token_stream());
            (Member::from(index), Written { value, tokens })
        }
    };
    let mut field = Field {
        member,
        ty: &input.ty,
        naming: Naming {
            name,
            former: Vec::new(),
        },
        layout: WrittenRules::default(),
        was: Vec::new(),
        since: None,
        until: None,
        optional: None,
        default: None,
        skip: None,
        with: None,
        each: None,
        store: None,
        load: None,
        broken: false,
    };
    let (mut name, mut each) = (None, None);
    for option in options_of(&input.attrs, Place::Field, errors) {
        match option.name.as_str() {
            "since" => option.set(&mut field.since, values::version, errors),
            "until" => option.set(&mut field.until, values::number::<1, 126>, errors),
            "optional" => option.set_flag(&mut field.optional, errors),
            "words" => option.set(&mut field.layout.words, words::list, errors),
            "default" => option.set(
                &mut field.default,
                |tokens| Ok(keep_precedence(tokens)),
                errors,
            ),
            "skip" => option.set_flag(&mut field.skip, errors),
            "with" => option.set(&mut field.with, values::syntax, errors),
            "each" => option.set_flag(&mut each, errors),
            "store" => option.set(&mut field.store, values::function, errors),
            "load" => option.set(&mut field.load, values::function, errors),
            "name" => option.set(&mut name, values::name, errors),
            "was" => was(&option, &mut field, errors),
            "quantize" => quantize(option, &mut field.layout, errors),
            _ => layout_option(&option, &mut field.layout, errors),
        }
    }
    if let Some(name) = name {
        field.naming.name = name;
    }
    if field.until.is_some() {
        match phantom_of(field.ty) {
            Some(removed) => field.ty = removed,
            None => errors.at(
                field.ty,
                "a field with `until` is removed, so its type must be `PhantomData<T>`, where `T` \
                 is the type that it had; code that still uses the field then stops compiling",
            ),
        }
    }
    if errors.count() == errors_before {
        conversion(each, &mut field, errors);
    }
    field.broken = errors.count() > errors_before;
    field
}

/// The `T` of a `PhantomData<T>`.
fn phantom_of(ty: &Type) -> Option<&Type> {
    let last = match ty {
        Type::Group(group) => return phantom_of(&group.elem),
        Type::Path(path) => path.path.segments.last()?,
        _ => return None,
    };
    match &last.arguments {
        PathArguments::AngleBracketed(all) if last.ident == "PhantomData" => {
            match all.args.first()? {
                GenericArgument::Type(inside) => Some(inside),
                _ => None,
            }
        }
        _ => None,
    }
}

/// Joins `each`, `store` and `load` to the `with` that they belong to.
fn conversion(each: Given<()>, field: &mut Field<'_>, errors: &mut Errors) {
    let (store, load) = (tokens(&field.store), tokens(&field.load));
    let Some(with) = &field.with else {
        if let Some(option) = tokens(&each).or(store).or(load) {
            let message = "this needs the type to store; add it, as in `with = u32`";
            errors.at(option, message);
        }
        return;
    };
    if let Some(alone) = store.xor(load) {
        let message = "`store` and `load` go together; give both, as in `store = Color::to_rgba, \
                       load = Color::from_rgba`, or neither to convert by `From`";
        errors.at(alone, message);
    }
    field.each = each.map(|each| Written {
        value: each::resolve(field.ty, &with.value),
        tokens: each.tokens,
    });
}

fn layout_option(option: &Opt, layout: &mut WrittenRules, errors: &mut Errors) {
    match option.name.as_str() {
        "bits" => option.set(&mut layout.bits, values::integer, errors),
        "range" => option.set(&mut layout.range, values::integer_range, errors),
        "quantize" => option.set(&mut layout.quantize, values::float_range, errors),
        "step" => option.set(&mut layout.step, values::float, errors),
        "max_len" => option.set(&mut layout.max_len, values::limits, errors),
        "len" => option.set(&mut layout.len, values::integer, errors),
        "word_count" => option.set(&mut layout.word_count, values::integer, errors),
        "object" => option.set_flag(&mut layout.object, errors),
        "unordered" => option.set_flag(&mut layout.unordered, errors),
        "wrap" => option.set(&mut layout.wrap, values::switch, errors),
        "varint" => option.set(&mut layout.varint, values::switch, errors),
        _ => option.set_flag(&mut layout.clamp, errors),
    }
}

/// `#[quantize(range, step = ...)]`.
fn quantize(mut option: Opt, layout: &mut WrittenRules, errors: &mut Errors) {
    let mut arguments = split_at_commas(option.argument, |_| false).into_iter();
    option.argument = arguments.next().unwrap_or_default();
    layout_option(&option, layout, errors);
    // After `quantize(0.0, 1.0)`, the second number is part of the mistake just reported.
    if layout.quantize.is_none() {
        return;
    }
    let rest: TokenStream = quote!(#(#arguments),*);
    for step in list(rest, Place::Quantize, errors) {
        layout_option(&step, layout, errors);
    }
}

fn was(option: &Opt, field: &mut Field<'_>, errors: &mut Errors) {
    let errors_before = errors.count();
    let (mut version, mut name, mut changes) = (None, None, WrittenRules::default());
    let mut fill = None;
    for part in option.parts(Place::FieldWas, errors) {
        match part.name.as_str() {
            "version" => part.set(&mut version, values::version, errors),
            "name" => part.set(&mut name, values::name, errors),
            "words" => part.set(&mut changes.no_words, values::off, errors),
            "fill" => part.set(&mut fill, |tokens| Ok(keep_precedence(tokens)), errors),
            _ => layout_option(&part, &mut changes, errors),
        }
    }
    let changes_layout = changes.given().next().is_some();
    match version {
        _ if errors.count() > errors_before => {}
        _ if fill.is_some() && changes.len.is_none() => errors.at(
            &option.tokens,
            "`fill` is for the elements that an array gained; add its old length, as in `len = 120`",
        ),
        Some(version) if changes_layout => {
            let (version, tokens) = (version.value, option.tokens.clone());
            let at = field.was.partition_point(|it| it.value.version <= version);
            let value = Was { version, changes, fill };
            field.was.insert(at, Written { value, tokens });
        }
        None if changes_layout => errors.at(
            &option.tokens,
            "`was` needs the last version that had this layout; add `version = 1`",
        ),
        _ if name.is_none() => errors.at(
            &option.tokens,
            "`was` must say what was different; add `bits`, `range`, `quantize`, `step`, \
             `max_len`, `word_count`, `words`, `wrap`, `varint`, `len` or `name`",
        ),
        _ => {}
    }
    field.naming.former.extend(name);
}

pub(super) fn own_name(ident: &syn::Ident) -> Written<String> {
    Written {
        value: ident.unraw().to_string(),
        tokens: ident.to_token_stream(),
    }
}
