//! The derive inside `bitflags!`, which hands it a struct with one hidden field.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Type;

use crate::errors::Errors;
use crate::model::{Body, Item, tokens};

/// The output for `item`, if `bitflags!` declared it.
pub(crate) fn expand(item: &Item<'_>, errors: &mut Errors) -> Option<TokenStream> {
    let Body::Struct(fields) = &item.body else {
        return None;
    };
    if !matches!(&fields[..], [only] if is_hidden_field(only.ty)) {
        return None;
    }
    let (ident, options) = (item.ident, &item.options);
    let misplaced = [
        tokens(&options.version),
        tokens(&options.previous),
        tokens(&options.kind),
        tokens(&options.model),
        tokens(&options.msb_first),
        tokens(&options.tag_bits),
        tokens(&options.tag_key),
        tokens(&options.validate),
        tokens(&options.bound),
    ];
    for option in misplaced.into_iter().flatten() {
        let message = "flags are stored as a plain integer; put this on the type that holds them";
        errors.at(option, message);
    }
    let krate = (options.krate.as_ref())
        .map_or_else(|| quote!(::codec_core), |path| path.value.to_token_stream());
    Some(quote!(#krate::__bitflags!(#ident);))
}

/// Whether `ty` is `<Name as bitflags::__private::PublicFlags>::Internal`.
fn is_hidden_field(ty: &Type) -> bool {
    let Type::Path(ty) = ty else {
        return false;
    };
    let names = ty.path.segments.iter().rev().map(|segment| &segment.ident);
    ty.qself.is_some() && names.take(3).eq(["Internal", "PublicFlags", "__private"])
}
