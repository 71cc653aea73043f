//! Packing and unpacking one field, in every version that it has.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::quote;
use syn::spanned::Spanned;

use super::conversion::Conversion;
use crate::model::{Body, Field, Item};
use crate::tokens::{number, text_of};

/// A field that is not skipped.
pub(super) struct Stored<'a> {
    pub(super) field: &'a Field<'a>,
    /// The place, among all stored fields of the type, of the first one with the same rules.
    /// Naming that one lets the compiler make one copy of the code for all of them.
    index: usize,
    /// What it adds to the path of an error. Empty for the inside of a newtype.
    path: String,
    /// Whether the type [is large](is_large).
    apart: bool,
}

/// In a small type, forced inlining is what makes offsets constants. In a large one it would mostly
/// make the build slow.
pub(super) fn is_large(item: &Item<'_>) -> bool {
    item.fields().len() > 64
}

/// The stored fields of the struct, or of each variant in turn.
pub(super) fn stored_fields<'a>(item: &'a Item<'a>) -> Vec<Vec<Stored<'a>>> {
    let groups = match &item.body {
        Body::Struct(fields) => vec![(None, fields)],
        Body::Enum(variants) => (variants.iter())
            .map(|variant| (Some(variant.naming.name.value.as_str()), &variant.fields))
            .collect(),
    };
    let (mut indices, apart) = (0.., is_large(item));
    let mut first_with = HashMap::new();
    let group = |(variant, fields): (Option<&str>, &'a Vec<Field<'a>>)| {
        let stored: Vec<_> = fields.iter().filter(|field| field.is_stored()).collect();
        let is_newtype = matches!(&stored[..], [only] if only.naming.name.value == "0");
        let locate = |(field, index): (&'a Field<'a>, usize)| {
            let name = (!is_newtype).then_some(field.naming.name.value.as_str());
            let path = variant
                .into_iter()
                .chain(name)
                .collect::<Vec<_>>()
                .join(".");
            let index =
                rules_key(field).map_or(index, |key| *first_with.entry(key).or_insert(index));
            Stored {
                field,
                index,
                path,
                apart,
            }
        };
        stored.into_iter().zip(&mut indices).map(locate).collect()
    };
    groups.into_iter().map(group).collect()
}

/// Text that is equal for two fields only if their rules are.
fn rules_key(field: &Field<'_>) -> Option<String> {
    text_of(&super::rules::rules(&field.layout)).filter(|_| field.was.is_empty())
}

impl Stored<'_> {
    /// A statement that packs the field behind the reference `value`.
    pub(super) fn pack(&self, value: &TokenStream) -> TokenStream {
        let (ops, error) = (self.ops(), quote!(__S::Error));
        if let Some(until) = self.field.removed_after() {
            return self.pack_removed(until);
        }
        let value = match Conversion::of(self.field) {
            Some(conversion) => {
                let stored = self.located(&conversion.store(value, &error));
                quote!(&#stored)
            }
            None => value.clone(),
        };
        let mut packed = self.write(&value);
        if let Some(since) = self.field.added_in().map(number) {
            let (rules, default) = (self.rules(None), self.stored_default(&error));
            let omit = quote!(#ops::__omit::<#rules, #error>(#value, &#default, #since));
            let omit = self.located(&omit);
            packed = quote!(if *__sink.version() < #since { #omit } else { #packed });
        }
        quote!(#packed;)
    }

    /// A statement that fills the place of a removed field, in the versions that have one.
    fn pack_removed(&self, until: u8) -> TokenStream {
        let is_stored = self.is_stored_in(&quote!(__sink), until);
        let packed = match &self.field.default {
            Some(_) => {
                let default = self.stored_default(&quote!(__S::Error));
                self.write(&quote!(&#default))
            }
            None => {
                let (ops, until) = (self.ops(), number(until));
                self.located(&quote!(__private::pack_removed(#ops::SCHEMA, #until, __sink)))
            }
        };
        quote!(if #is_stored { #packed; })
    }

    /// Whether the version that `stream` is in has the field, which was removed after `until`.
    fn is_stored_in(&self, stream: &TokenStream, until: u8) -> TokenStream {
        let (since, until) = (number(self.field.added_in().unwrap_or(1)), number(until));
        quote!((#since..=#until).contains(#stream.version()))
    }

    /// An expression that packs the stored type behind the reference `value`.
    fn write(&self, value: &TokenStream) -> TokenStream {
        let ops = self.ops();
        let call = |rules, is_short| {
            if is_short {
                let (array, omit) = (array_of(self.field), self.omit());
                return self
                    .located(&quote!(#array::pack_short::<#rules, _>(#value, #omit, __sink)));
            }
            let function = quote!(#ops::__pack::<#rules, _>);
            if self.apart {
                let path = &self.path;
                return quote!(__private::pack_apart(#path, #function, #value, __sink)?);
            }
            self.located(&quote!(#function(#value, __sink)))
        };
        self.by_version(&quote!(__sink), call)
    }

    /// An expression for the field's value.
    pub(super) fn unpack(&self) -> TokenStream {
        let (ops, error) = (self.ops(), quote!(__S::Error));
        let call = |rules, is_short| {
            if is_short {
                let (array, fill) = (array_of(self.field), self.fill());
                return self
                    .located_value(&quote!(#array::unpack_short::<#rules, _>(#fill, __source)));
            }
            let function = quote!(#ops::__unpack::<#rules, _>);
            if self.apart {
                let path = &self.path;
                return quote!(__private::unpack_apart(#path, #function, __source)?);
            }
            self.located_value(&quote!(#function(__source)))
        };
        let read = self.stored_to_field(self.by_version(&quote!(__source), call));
        if let Some(until) = self.field.removed_after() {
            let is_stored = self.is_stored_in(&quote!(__source), until);
            return quote!({
                if #is_stored {
                    let _ = #read;
                }
                __private::PhantomData
            });
        }
        let Some(since) = self.field.added_in().map(number) else {
            return read;
        };
        let default = match &self.field.default {
            Some(default) => default.value.clone(),
            None => self.stored_to_field(self.stored_default(&error)),
        };
        quote!(if *__source.version() < #since { #default } else { #read })
    }

    /// A closure that packs the default, for the schema.
    pub(super) fn pack_default(&self) -> TokenStream {
        let (ops, rules) = (self.ops(), self.rules(None));
        let default = self.stored_default(&quote!(__bitpack::Error));
        quote!(|__sink| #ops::__pack::<#rules, _>(&#default, __sink))
    }

    fn ops(&self) -> TokenStream {
        let ty = self.field.stored_type();
        quote!(<#ty as __bitpack::BitPack>)
    }

    /// The type that carries the rules at `version`, or the newest rules.
    pub(super) fn rules(&self, version: Option<u8>) -> TokenStream {
        let (index, version) = (number(self.index), version.map(number).into_iter());
        quote!(__private::At<Self, #index #(, #version)*>)
    }

    /// `call` with the rules of the version that `stream` is in, and whether its array is shorter.
    fn by_version(
        &self,
        stream: &TokenStream,
        call: impl Fn(TokenStream, bool) -> TokenStream,
    ) -> TokenStream {
        let newest = call(self.rules(None), false);
        if self.field.was.is_empty() {
            return newest;
        }
        let older = self.field.was.iter().map(|was| {
            let until = was.value.version;
            let call = call(self.rules(Some(until)), self.is_short_in(until));
            let until = number(until);
            quote!(if *#stream.version() <= #until { #call } else)
        });
        quote!(#(#older)* { #newest })
    }

    /// Unwraps `result`, or returns its error with this field in the path.
    fn located(&self, result: &TokenStream) -> TokenStream {
        let path = &self.path;
        quote!(__private::in_field(#path, #result)?)
    }

    /// `located` for a value that may be large. A debug build keeps two fewer copies on the stack.
    fn located_value(&self, result: &TokenStream) -> TokenStream {
        let path = &self.path;
        quote! {
            match #result {
                __private::Ok(__field) => __field,
                __private::Err(__error) => return __private::failed_in(#path, __error),
            }
        }
    }

    fn stored_default(&self, error: &TokenStream) -> TokenStream {
        if let Some(default) = self.field.default.as_ref().map(|default| &default.value) {
            return match Conversion::of(self.field) {
                Some(conversion) => self.located(&conversion.store_owned(default, error)),
                None => quote!({ #default }),
            };
        }
        let version = self.field.added_in().unwrap_or(1);
        let (ops, rules, since) = (self.ops(), self.rules(Some(version)), number(version));
        self.located_value(&if self.is_short_in(version) {
            let (array, fill) = (array_of(self.field), self.fill());
            quote!(#array::zero_short::<#rules, #error>(#fill, #since))
        } else {
            quote!(#ops::__zero::<#rules, #error>(#since))
        })
    }

    fn stored_to_field(&self, stored: TokenStream) -> TokenStream {
        match Conversion::of(self.field) {
            Some(conversion) => self.located(&conversion.load(&stored, &quote!(__S::Error))),
            None => stored,
        }
    }
}

/// The field's stored type as a `Grown`.
pub(super) fn array_of(field: &Field<'_>) -> TokenStream {
    let ty = field.stored_type();
    quote::quote_spanned!(ty.span()=> <#ty as __private::Grown>)
}
