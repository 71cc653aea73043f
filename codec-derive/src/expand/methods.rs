//! `pack` and `unpack`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::field::{Stored, is_large, stored_fields};
use crate::model::{Body, Field, Item, Variant};
use crate::tokens::{ends, number, parenthesized};

pub(super) fn all(item: &Item<'_>, generic_checks: &[TokenStream]) -> TokenStream {
    let stored = stored_fields(item);
    let (mut pack, unpack) = match &item.body {
        Body::Struct(fields) => (
            pack_struct(&stored[0], item.packed),
            construct(&quote!(Self), fields, &stored[0]),
        ),
        Body::Enum(variants) => (pack_enum(variants, &stored), unpack_enum(variants, &stored)),
    };
    let inline = if !is_large(item) {
        quote!(#[cfg_attr(not(debug_assertions), inline(always))])
    } else {
        quote!(#[inline])
    };
    let (check, mut extra) = match generic_checks {
        [] => (None, TokenStream::new()),
        checks => (
            Some(quote!(<Self as __bitpack::BitPack>::__check();)),
            quote!(#[inline] fn __check() { #(#checks)* }),
        ),
    };
    pack = quote!(#check #pack);
    let (pack, unpack) = match item.version().map(number) {
        None => (
            quote!(#pack __private::Ok(())),
            finish(item, check, &unpack),
        ),
        Some(version) => {
            let unpack = finish(item, check, &unpack_version(item, &unpack));
            extra.extend(quote! {
                #inline
                fn __pack_at<__S: __bitpack::Sink>(
                    &self,
                    __sink: &mut __S,
                    __version: __private::u8,
                ) -> __private::Result<(), __S::Error> {
                    let __outer = __private::write_version(__sink, __version);
                    #pack
                    *__sink.version() = __outer;
                    __private::Ok(())
                }

                #inline
                fn __unpack_at<__S: __bitpack::Source>(
                    __source: &mut __S,
                    __version: __private::u8,
                ) -> __private::Result<Self, __S::Error> {
                    #unpack
                }
            });
            (
                quote!(<Self as __bitpack::BitPack>::__pack_at(self, __sink, #version)),
                quote! {
                    let __version = __private::read_version(__source, #version)?;
                    <Self as __bitpack::BitPack>::__unpack_at(__source, __version)
                },
            )
        }
    };
    let copier = copier(item);
    quote! {
        #inline
        fn pack<__S: __bitpack::Sink>(&self, __sink: &mut __S) -> __private::Result<(), __S::Error> {
            #pack
        }

        #inline
        fn unpack<__S: __bitpack::Source>(__source: &mut __S) -> __private::Result<Self, __S::Error> {
            #unpack
        }

        #extra
        #copier
    }
}

/// Tells large arrays whether the type is `Copy`. A generic type may be so for some lifetimes
/// only, and asking would then be a compile error.
fn copier(item: &Item<'_>) -> Option<TokenStream> {
    item.generics.params.is_empty().then(|| {
        quote! {
            fn __copier<__C: __private::Copier>() -> __private::Option<__C::For<Self>> {
                use __private::NotCopy as _;
                __private::Probe::<Self>::copier::<__C>()
            }
        }
    })
}

/// Returns `value` if the `validate` hook takes it.
fn finish(item: &Item<'_>, check: Option<TokenStream>, value: &TokenStream) -> TokenStream {
    let Some(hook) = item.options.validate.as_ref().map(|hook| &hook.value) else {
        return quote!(#check __private::Ok(#value));
    };
    // So that a hook of the wrong type is reported at `validate`.
    let (first, last) = ends(hook);
    let hook = parenthesized(hook.clone(), first);
    let argument = parenthesized(quote!(&__value), last);
    let (borrow, reason) = (quote_spanned!(first=> &), quote_spanned!(last=> __reason));
    quote! {
        #check
        let __value = #value;
        {
            let __verdict: __private::Result<(), _> = #hook #argument;
            if let __private::Result::Err(__reason) = __verdict {
                return __private::Result::Err(__private::rejected(#borrow #reason));
            }
        }
        __private::Ok(__value)
    }
}

fn unpack_version(item: &Item<'_>, fields: &TokenStream) -> TokenStream {
    let own = quote!({
        let __outer = __private::enter_version(__source, __version);
        let __value = #fields;
        *__source.version() = __outer;
        __value
    });
    let Some(previous) = item
        .options
        .previous
        .as_ref()
        .map(|previous| &previous.value)
    else {
        return own;
    };
    let ops = quote!(<#previous as __bitpack::BitPack>);
    // So that a missing `From` is reported at `previous`.
    let this = quote_spanned!(previous.span()=> Self);
    quote! {
        if __version <= #ops::SCHEMA.version() {
            let __old = #ops::__unpack_at(__source, __version)?;
            <#this as __private::Convert<#previous>>::convert::<__S::Error>(__old)?
        } else #own
    }
}

fn pack_struct(stored: &[Stored<'_>], packed: bool) -> TokenStream {
    let pack = |stored: &Stored<'_>| {
        let member = &stored.field.member;
        stored.pack(&if packed {
            quote!(&{ self.#member })
        } else {
            quote!(&self.#member)
        })
    };
    stored.iter().map(pack).collect()
}

fn construct(path: &TokenStream, fields: &[Field<'_>], stored: &[Stored<'_>]) -> TokenStream {
    let read = stored.iter().map(|stored| {
        let (member, value) = (&stored.field.member, stored.unpack());
        quote!(#member: #value)
    });
    let skipped = fields
        .iter()
        .filter(|field| !field.is_stored())
        .map(|field| {
            let (member, ty) = (&field.member, field.ty);
            match field.default.as_ref().map(|default| &default.value) {
                Some(default) => quote!(#member: #default),
                None => quote!(#member: <#ty as __private::SkipDefault>::skipped()),
            }
        });
    let values = read.chain(skipped);
    quote!(#path { #(#values),* })
}

fn tags(variants: &[Variant<'_>]) -> TokenStream {
    let count = number(variants.len());
    quote!(const { &__private::Tags::<#count>::of::<Self>() })
}

fn pack_enum(variants: &[Variant<'_>], stored: &[Vec<Stored<'_>>]) -> TokenStream {
    let tags = tags(variants);
    let numbers = variants.iter().enumerate().map(|(index, variant)| {
        let (ident, index) = (variant.ident, number(index));
        quote!(Self::#ident { .. } => #index)
    });
    let with_data = variants
        .iter()
        .zip(stored)
        .filter(|(_, stored)| !stored.is_empty());
    let arms = with_data.map(|(variant, stored)| {
        let ident = variant.ident;
        let members = stored.iter().map(|stored| &stored.field.member);
        let bindings: Vec<_> = (0..stored.len())
            .map(|at| format_ident!("__field{at}"))
            .collect();
        let packs =
            (stored.iter().zip(&bindings)).map(|(stored, binding)| stored.pack(&quote!(#binding)));
        quote!(Self::#ident { #(#members: #bindings,)* .. } => { #(#packs)* })
    });
    let data = match stored.iter().filter(|stored| stored.is_empty()).count() {
        0 => quote!(match self { #(#arms)* }),
        empty if empty < variants.len() => quote!(match self { #(#arms)* _ => {} }),
        _ => TokenStream::new(),
    };
    quote! {
        let __variant = match self { #(#numbers,)* };
        __private::Tags::pack(#tags, __variant, __sink)?;
        #data
    }
}

fn unpack_enum(variants: &[Variant<'_>], stored: &[Vec<Stored<'_>>]) -> TokenStream {
    let tags = tags(variants);
    let arms = variants
        .iter()
        .zip(stored)
        .enumerate()
        .map(|(index, (variant, stored))| {
            let ident = variant.ident;
            let value = construct(&quote!(Self::#ident), &variant.fields, stored);
            if index + 1 == variants.len() {
                return quote!(_ => #value);
            }
            let index = number(index);
            quote!(#index => #value)
        });
    quote!(match __private::Tags::unpack(#tags, __source)? { #(#arms,)* })
}
