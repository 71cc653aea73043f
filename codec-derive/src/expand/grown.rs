//! The elements that an array gained after each `was(len = ...)`.

use proc_macro2::TokenStream;
use quote::quote;

use super::field::{Stored, array_of};
use crate::model::{Field, Was};
use crate::tokens::number;

/// The `was` options that give a `len`, oldest first.
pub(super) fn growths<'a>(field: &'a Field<'_>) -> impl DoubleEndedIterator<Item = &'a Was> {
    let all = field.was.iter().map(|was| &was.value);
    all.filter(|was| was.changes.len.is_some())
}

impl Stored<'_> {
    /// Whether the array is shorter in `version` than in the newest one.
    pub(super) fn is_short_in(&self, version: u8) -> bool {
        growths(self.field).any(|was| version <= was.version)
    }

    /// A closure that gives the added element at an index.
    pub(super) fn fill(&self) -> TokenStream {
        let fill = self.by_growth(|was| self.added_element(was));
        quote!(&|__index| __private::Ok(#fill))
    }

    /// A closure that refuses to leave out an added element, unless it is stored like its fill.
    pub(super) fn omit(&self) -> TokenStream {
        let rules = self.element_rules(None);
        let omit = self.by_growth(|was| {
            let (fill, since) = (self.added_element(was), number(was.version + 1));
            quote!(__bitpack::BitPack::__omit::<#rules, __bitpack::Error>(__element, &#fill, #since))
        });
        quote!(&|__index, __element| #omit)
    }

    /// For the schema, the version of each growth with a closure that packs its fill.
    pub(super) fn pack_fills(&self) -> Vec<TokenStream> {
        let rules = self.element_rules(None);
        let entry = |was: &Was| {
            let (version, fill) = (number(was.version), self.added_element(was));
            quote!(__private::Fill(#version, |__sink| __bitpack::BitPack::__pack::<#rules, _>(&#fill, __sink)))
        };
        growths(self.field).map(entry).collect()
    }

    /// `expression` for the growth that added the element at `__index`.
    fn by_growth(&self, expression: impl Fn(&Was) -> TokenStream) -> TokenStream {
        let mut growths = growths(self.field);
        let first = growths.next().map(&expression);
        let later = growths.rev().map(|was| {
            let (rules, expression) = (self.rules(Some(was.version)), expression(was));
            quote!(if __index >= <#rules as __private::Ruled>::RULES.array_len(0) { #expression } else)
        });
        quote!(#(#later)* { #first })
    }

    /// The value of the elements that were added after `was`.
    fn added_element(&self, was: &Was) -> TokenStream {
        let array = array_of(self.field);
        match was.fill.as_ref().map(|fill| &fill.value) {
            Some(fill) => quote!(__private::identity::<#array::Element>(#fill)),
            None => {
                let since = was.version + 1;
                let (rules, since) = (self.element_rules(Some(since)), number(since));
                quote!(<#array::Element as __bitpack::BitPack>::__zero::<#rules, __bitpack::Error>(#since)?)
            }
        }
    }

    fn element_rules(&self, version: Option<u8>) -> TokenStream {
        let (array, rules) = (array_of(self.field), self.rules(version));
        quote!(#array::Rules<#rules>)
    }
}
