//! The lists that `words` names. Each is indexed once, however many fields of the type use it.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use crate::model::{Item, Words};
use crate::tokens::{ends, parenthesized, replace_self};

/// The name of the `static` that holds `words`.
pub(super) fn static_of(words: &Words) -> Ident {
    format_ident!("__WORDS{}", words.number)
}

/// A `static` for each list. A constant would be copied into every unit of code that uses it.
pub(super) fn statics(item: &Item<'_>) -> TokenStream {
    let fields = item.fields().into_iter().filter(|field| !field.broken);
    let mut lists = Vec::from_iter(fields.filter_map(|field| field.layout.words.as_ref()));
    lists.sort_by_key(|words| words.value.number);
    lists.dedup_by_key(|words| words.value.number);
    let statics = lists.into_iter().map(|words| {
        let (ident, Words { name, list, .. }) = (static_of(&words.value), &words.value);
        let constant = format_ident!("__LIST{}", words.value.number);
        // So that a list of the wrong type is reported at `words`.
        let (first, last) = ends(list);
        let (borrow, list) = (quote_spanned!(first=> &), parenthesized(list.clone(), last));
        quote! {
            const #constant: &[&__private::str] = #borrow #list;
            static #ident: __private::WordList<[__private::u32; __private::table_len(#constant)]> =
                __private::WordList::new(#name, #constant);
        }
    });
    replace_self(statics.collect(), item.ident)
}
