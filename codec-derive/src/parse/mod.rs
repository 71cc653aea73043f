//! Attributes into the model. Each is checked alone here, and against the others in `validate`.

mod each;
mod field;
mod options;
mod values;
mod words;

use proc_macro2::{Literal, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Attribute, Data, DataEnum, DeriveInput, Ident, Meta};

use crate::errors::Errors;
use crate::model::{Body, Item, Naming, TypeOptions, Variant};
use options::{Place, options_of};

pub(crate) fn item<'a>(input: &'a DeriveInput, errors: &mut Errors) -> Item<'a> {
    let options = type_options(&input.attrs, errors);
    let repr = repr(&input.attrs);
    let mut body = match &input.data {
        Data::Struct(data) => Body::Struct(field::fields(&data.fields, errors)),
        Data::Enum(data) => Body::Enum(variants(data, &repr, errors)),
        Data::Union(data) => {
            let message = "a union does not know which field it holds; write an enum instead";
            errors.at(data.union_token, message);
            Body::Struct(Vec::new())
        }
    };
    words::tell_apart(&mut body, &input.ident);
    Item {
        ident: &input.ident,
        generics: &input.generics,
        options,
        body,
        deprecated: (input.attrs.iter()).any(|attr| attr.path().is_ident("deprecated")),
        packed: repr.iter().any(|word| word == "packed"),
    }
}

fn type_options(attrs: &[Attribute], errors: &mut Errors) -> TypeOptions {
    let mut all = TypeOptions::default();
    for option in options_of(attrs, Place::Type, errors) {
        match option.name.as_str() {
            "version" => option.set(&mut all.version, values::version, errors),
            "previous" => option.set(&mut all.previous, values::syntax, errors),
            "kind" => option.set(&mut all.kind, values::number::<0, 31>, errors),
            "model" => option.set(&mut all.model, values::string, errors),
            "msb_first" => option.set_flag(&mut all.msb_first, errors),
            "tag_bits" => option.set(&mut all.tag_bits, values::number::<1, 64>, errors),
            "tag_key" => option.set(&mut all.tag_key, values::name, errors),
            "validate" => option.set(&mut all.validate, values::function, errors),
            "bound" => option.set(&mut all.bound, values::predicates, errors),
            _ => option.set(&mut all.krate, values::syntax, errors),
        }
    }
    all
}

fn variants<'a>(data: &'a DataEnum, repr: &[Ident], errors: &mut Errors) -> Vec<Variant<'a>> {
    let mut base: Option<(TokenStream, usize)> = None;
    let mut variants = Vec::new();
    for (index, variant) in data.variants.iter().enumerate() {
        if let Some((_, expression)) = &variant.discriminant {
            base = Some((discriminant(expression.to_token_stream(), repr), index));
        }
        let discriminant = match &base {
            Some((base, at)) if *at == index => base.clone(),
            Some((base, at)) => {
                let distance = Literal::usize_unsuffixed(index - at);
                quote!(#base + #distance)
            }
            None => Literal::usize_unsuffixed(index).into_token_stream(),
        };
        let (mut since, mut name, mut former) = (None, None, Vec::new());
        for option in options_of(&variant.attrs, Place::Variant, errors) {
            match option.name.as_str() {
                "since" => option.set(&mut since, values::version, errors),
                "name" => option.set(&mut name, values::name, errors),
                _ => {
                    for part in option.parts(Place::VariantWas, errors) {
                        former.extend(part.value(values::name, errors));
                    }
                }
            }
        }
        variants.push(Variant {
            ident: &variant.ident,
            naming: Naming {
                name: name.unwrap_or_else(|| field::own_name(&variant.ident)),
                former,
            },
            discriminant,
            since,
            fields: field::fields(&variant.fields, errors),
        });
    }
    variants
}

/// A discriminant as `i128`, after it has been evaluated in the enum's own integer type.
fn discriminant(expression: TokenStream, repr: &[Ident]) -> TokenStream {
    if values::is_plain_integer(expression.clone()) {
        return expression;
    }
    let expression = values::as_argument(expression);
    let is_integer = |word: &&Ident| word.to_string().starts_with(['u', 'i']);
    let integer = repr.iter().find(is_integer);
    let integer = integer.map_or_else(
        || quote!(::core::primitive::isize),
        ToTokens::to_token_stream,
    );
    quote!(__private::identity::<#integer>(#expression) as __private::i128)
}

/// The words in `#[repr(...)]`.
fn repr(attrs: &[Attribute]) -> Vec<Ident> {
    let lists = attrs.iter().filter_map(|attr| match &attr.meta {
        Meta::List(list) if list.path.is_ident("repr") => Some(list.tokens.clone()),
        _ => None,
    });
    let words = lists
        .flatten()
        .flat_map(|tree| crate::tokens::unwrapped(tree.into()));
    let idents = words.filter_map(|tree| match tree {
        TokenTree::Ident(word) => Some(word),
        _ => None,
    });
    idents.collect()
}
