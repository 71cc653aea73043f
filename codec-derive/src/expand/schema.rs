//! `const SCHEMA`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;

use super::conversion::Conversion;
use super::field::{Stored, stored_fields};
use super::rules::rules;
use crate::model::{Body, Field, Item, Naming, Variant};
use crate::tokens::{list, number};

pub(super) fn constant(item: &Item<'_>) -> TokenStream {
    let name = item.ident.unraw().to_string();
    let fields = stored_fields(item)
        .into_iter()
        .flatten()
        .map(|field| field_entry(&field));
    let fields = list(fields);
    let shape = match &item.body {
        Body::Struct(_) => quote!(__private::Shape::Record(#fields)),
        Body::Enum(variants) => {
            let variants = list(variant_entries(variants));
            let tag_bits = match &item.options.tag_bits {
                Some(bits) => {
                    let bits = number(bits.value);
                    quote!(__private::Some(#bits))
                }
                None => quote!(__private::None),
            };
            quote!(__private::Shape::Enum {
                fields: #fields,
                variants: #variants,
                tag_bits: #tag_bits,
            })
        }
    };
    let options = type_options(item);
    quote! {
        const SCHEMA: &'static __bitpack::Schema =
            &__bitpack::Schema::derived(#name, #shape, #options);
    }
}

fn type_options(item: &Item<'_>) -> TokenStream {
    let options = &item.options;
    let mut given = Vec::new();
    if let Some(version) = item.version().map(number) {
        given.push(quote!(version: __private::Some(#version)));
    }
    if let Some(previous) = options.previous.as_ref().map(|previous| &previous.value) {
        given.push(quote!(previous: __private::Some(<#previous as __bitpack::BitPack>::SCHEMA)));
    }
    if let Some(kind) = options.kind.as_ref().map(|kind| number(kind.value)) {
        given.push(quote!(kind: __private::Some(#kind)));
    }
    if let Some(file) = options.model.as_ref().map(|model| &model.value) {
        let path = quote!(__private::concat!(__private::env!("CARGO_MANIFEST_DIR"), "/", #file));
        given.push(quote!(model: __private::Some(__private::include_str!(#path))));
    }
    if options.msb_first.is_some() {
        given.push(quote!(msb_first: true));
    }
    if let Some(key) = options.tag_key.as_ref().map(|key| &key.value) {
        given.push(quote!(tag_key: __private::Some(#key)));
    }
    if options.validate.is_some() {
        given.push(quote!(validated: true));
    }
    let conversions = item.fields().into_iter().filter_map(Conversion::of);
    let can_fail: Vec<_> = conversions.map(|it| it.load_can_fail()).collect();
    if !can_fail.is_empty() {
        given.push(quote!(load_can_fail: #(#can_fail)|*));
    }
    if given.is_empty() {
        return quote!(__private::TypeOptions::NONE);
    }
    quote!(__private::TypeOptions { #(#given,)* ..__private::TypeOptions::NONE })
}

fn variant_entries(variants: &[Variant<'_>]) -> Vec<TokenStream> {
    let mut first_field = 0;
    let entry = |variant: &Variant<'_>| {
        let (name, discriminant) = (&variant.naming.name.value, &variant.discriminant);
        let stored = variant
            .fields
            .iter()
            .filter(|field| field.is_stored())
            .count();
        let (first, count) = (number(first_field), number(stored));
        first_field += stored;
        let since = variant.since.iter().map(|since| number(since.value));
        let formerly = formerly(&variant.naming);
        quote! {
            __private::Variant::new(#name, #discriminant, (#first, #count))
                #(.since(#since))* #formerly
        }
    };
    variants.iter().map(entry).collect()
}

fn formerly(naming: &Naming) -> Option<TokenStream> {
    let names = naming.former.iter().map(|name| &name.value);
    (!naming.former.is_empty()).then(|| quote!(.formerly(&[#(#names),*])))
}

fn field_entry(stored: &Stored<'_>) -> TokenStream {
    let layouts = field_layouts(stored.field);
    let formerly = formerly(&stored.field.naming);
    let versions = versions(stored);
    let optional = stored.field.optional.as_ref().map(|_| quote!(.optional()));
    let fills = stored.pack_fills();
    let fills = (!fills.is_empty()).then(|| list(fills)).into_iter();
    quote!(#layouts #formerly #versions #optional #(.fills(#fills))*)
}

/// The call that says which versions have the field, unless all do.
fn versions(stored: &Stored<'_>) -> Option<TokenStream> {
    let since = stored.field.added_in();
    let Some(until) = stored.field.removed_after().map(number) else {
        let (since, default) = (number(since?), stored.pack_default());
        return Some(quote!(.since(#since, #default)));
    };
    let since = number(since.unwrap_or(1));
    let default = match stored.field.default.as_ref().map(|_| stored.pack_default()) {
        Some(default) => quote!(__private::Some(#default)),
        None => quote!(__private::None),
    };
    Some(quote!(.removed(#since, #until, #default)))
}

/// A `Field` with its rules in every version.
pub(super) fn field_layouts(field: &Field<'_>) -> TokenStream {
    let (name, ty) = (&field.naming.name.value, field.stored_type());
    let mut entry = quote!(__bitpack::Field::new(#name, <#ty as __bitpack::BitPack>::SCHEMA));
    if field.layout.given().next().is_some() {
        let rules = rules(&field.layout);
        entry.extend(quote!(.rules(#rules)));
    }
    if !field.was.is_empty() {
        let layouts = field.old_layouts().into_iter().map(|(version, layout)| {
            let (version, rules) = (number(version), rules(&layout));
            quote!(__private::Was(#version, #rules))
        });
        let layouts = list(layouts);
        entry.extend(quote!(.was(#layouts)));
    }
    entry
}
