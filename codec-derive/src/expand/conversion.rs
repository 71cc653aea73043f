//! Converting between a field's own type and the type that `with` stores.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Type, WherePredicate, parse_quote};

use crate::model::Field;

/// The conversion of a field that has `with`. Each expression is a `Result` with the error `error`.
pub(super) struct Conversion<'a> {
    field: &'a Field<'a>,
    with: &'a Type,
}

impl<'a> Conversion<'a> {
    pub(super) fn of(field: &'a Field<'a>) -> Option<Self> {
        let with = &field.with.as_ref()?.value;
        Some(Self { field, with })
    }

    /// The type that is converted: that of the field, or with `each`, that of its elements.
    pub(super) fn own_type(&self) -> &Type {
        (self.field.each.as_ref()).map_or(self.field.ty, |each| &each.value.element)
    }

    /// What `From` or `TryFrom` needs of generic types. A pair of functions needs nothing.
    pub(super) fn bounds(&self) -> Vec<WherePredicate> {
        let (own, with) = (self.own_type(), self.with);
        match self.field.store {
            Some(_) => Vec::new(),
            None => vec![
                parse_quote!(#own: __private::Clone + __private::Convert<#with>),
                parse_quote!(#with: __private::Convert<#own>),
            ],
        }
    }

    /// Converts the field behind the reference `value` for storing.
    pub(super) fn store(&self, value: &TokenStream, error: &TokenStream) -> TokenStream {
        let (own, with) = (self.own_type(), self.with);
        self.through_containers(&quote!(store), value, error, |value| match &self.field.store {
            Some(store) => {
                let store = &store.value;
                quote!(__private::Ok::<_, #error>(__private::store_by::<#own, #with>(#store, #value)))
            }
            None => {
                let copy = quote!(<#own as __private::Clone>::clone(#value));
                convert(own, with, &copy, error)
            }
        })
    }

    /// As `store`, for a `value` that is no reference.
    pub(super) fn store_owned(&self, value: &TokenStream, error: &TokenStream) -> TokenStream {
        let ty = self.field.ty;
        match (&self.field.each, &self.field.store) {
            (None, None) => convert(ty, self.with, value, error),
            _ => self.store(&quote!(&__private::identity::<#ty>(#value)), error),
        }
    }

    /// Converts `stored` back to the field's type.
    pub(super) fn load(&self, stored: &TokenStream, error: &TokenStream) -> TokenStream {
        let (own, with) = (self.own_type(), self.with);
        self.through_containers(&quote!(load), stored, error, |stored| {
            match &self.field.load {
                Some(load) => {
                    let load = &load.value;
                    quote!(__private::load_by::<#own, #with, #error, _>(#load, #stored))
                }
                None => convert(with, own, stored, error),
            }
        })
    }

    /// A constant expression for whether converting back can fail.
    pub(super) fn load_can_fail(&self) -> TokenStream {
        let (own, with) = (self.own_type(), self.with);
        match self.field.load.as_ref().map(|load| &load.value) {
            Some(load) => quote! {
                __private::load_can_fail::<#own, #with, _>(|__stored| __private::call_load(#load, __stored))
            },
            None => quote!(<#own as __private::Convert<#with>>::CAN_FAIL),
        }
    }

    /// `convert` on `value`, or with `each`, on its elements by way of `method` of `Elements`.
    fn through_containers(
        &self,
        method: &TokenStream,
        value: &TokenStream,
        error: &TokenStream,
        convert: impl Fn(&TokenStream) -> TokenStream,
    ) -> TokenStream {
        let containers = (self.field.each.as_ref()).map_or(&[][..], |each| &each.value.containers);
        let argument = |depth| match depth {
            0 => value.clone(),
            _ => quote!(__element),
        };
        let mut converted = convert(&argument(containers.len()));
        for (depth, container) in containers.iter().enumerate().rev() {
            let argument = argument(depth);
            converted = quote! {
                <#container as __private::Elements>::#method::<_, #error>(#argument, |__element| #converted)
            };
        }
        converted
    }
}

fn convert(from: &Type, to: &Type, value: &impl ToTokens, error: &TokenStream) -> TokenStream {
    quote!(<#to as __private::Convert<#from>>::convert::<#error>(#value))
}
