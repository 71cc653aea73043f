//! The model into tokens.
//!
//! Generated code reaches everything through `__bitpack` and `__private`, so that nothing in the
//! user's scope can change its meaning.

mod bounds;
mod checks;
mod conversion;
mod field;
mod grown;
mod methods;
mod rules;
mod schema;
mod words;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use crate::model::Item;

/// The whole output. For an item that is not `valid`, the `impl` is a stand-in that only keeps
/// the code that uses the type from failing too.
pub(crate) fn item(item: &Item<'_>, valid: bool) -> TokenStream {
    let ident = item.ident;
    let krate = (item.options.krate.as_ref())
        .map_or_else(|| quote!(::codec_core), |path| path.value.to_token_stream());
    let generics = bounds::generics(item);
    let (impl_generics, type_generics, where_clause) = generics.split_for_impl();
    let checks = checks::of(item);
    let members = if valid {
        let schema = schema::constant(item);
        let methods = methods::all(item, &checks.when_instantiated);
        quote!(#schema #methods)
    } else {
        stand_in(item)
    };
    let (checks, word_lists) = (checks.at_once, words::statics(item));
    let allow = item.deprecated.then(|| quote!(#[allow(deprecated)]));
    quote! {
        #allow
        const _: () = {
            use #krate as __bitpack;
            use __bitpack::__private;

            #[automatically_derived]
            impl #impl_generics __bitpack::BitPack for #ident #type_generics #where_clause {
                #members
            }

            #word_lists
            #(#checks)*
        };
    }
}

fn stand_in(item: &Item<'_>) -> TokenStream {
    let name = item.ident.to_string();
    quote! {
        const SCHEMA: &'static __bitpack::Schema = &__bitpack::Schema::choice(#name, 2);

        fn pack<__S: __bitpack::Sink>(&self, _: &mut __S) -> __private::Result<(), __S::Error> {
            loop {}
        }

        fn unpack<__S: __bitpack::Source>(_: &mut __S) -> __private::Result<Self, __S::Error> {
            loop {}
        }
    }
}
