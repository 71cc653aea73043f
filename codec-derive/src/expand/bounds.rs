//! The `where` clause: a bound for each field whose type mentions a type parameter, and no other.

use quote::ToTokens;
use syn::{Generics, Ident, Type, WherePredicate, parse_quote};

use super::conversion::Conversion;
use super::field::array_of;
use super::grown::growths;
use crate::model::Item;
use crate::tokens::mentions;

pub(super) fn generics(item: &Item<'_>) -> Generics {
    let predicates = match &item.options.bound {
        Some(bound) => bound.value.clone(),
        None => inferred(item),
    };
    let mut generics = item.generics.clone();
    generics.make_where_clause().predicates.extend(predicates);
    generics
}

fn inferred(item: &Item<'_>) -> Vec<WherePredicate> {
    let parameters = item.generics.type_params();
    let parameters: Vec<Ident> = parameters
        .map(|parameter| parameter.ident.clone())
        .collect();
    let is_generic = |ty: &Type| mentions(ty.to_token_stream(), &parameters);
    let mut predicates = Vec::new();
    for field in item.fields().into_iter().filter(|field| !field.broken) {
        let (ty, stored) = (field.ty, field.stored_type());
        if !field.is_stored() {
            if field.default.is_none() && is_generic(ty) {
                predicates.push(parse_quote!(#ty: __private::Default));
            }
            continue;
        }
        if is_generic(stored) {
            predicates.push(parse_quote!(#stored: __bitpack::BitPack));
        }
        if is_generic(stored) && growths(field).next().is_some() {
            let array = array_of(field);
            predicates.push(parse_quote!(#array::Element: __bitpack::BitPack));
        }
        if let (Some(conversion), Some(with)) = (Conversion::of(field), &field.with)
            && (is_generic(conversion.own_type()) || is_generic(&with.value))
        {
            predicates.extend(conversion.bounds());
        }
    }
    if let Some(previous) = item
        .options
        .previous
        .as_ref()
        .map(|previous| &previous.value)
        && is_generic(previous)
    {
        predicates.push(parse_quote!(#previous: __bitpack::BitPack));
        predicates.push(parse_quote!(Self: __private::Convert<#previous>));
    }
    predicates
}
