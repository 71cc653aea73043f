//! Calls to the checks in `codec-core` that need types or constants.
//!
//! Each is a constant of its own that repeats the field instead of reading `SCHEMA`, so that one
//! mistake cannot hide another.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::Lit;

use super::schema::field_layouts;
use crate::model::{Body, Field, Item, Written, tokens};
use crate::tokens::{mentions, number, replace_self};

#[derive(Default)]
pub(super) struct Checks {
    /// Items, which `cargo check` evaluates.
    pub(super) at_once: Vec<TokenStream>,
    /// Statements, for what depends on a generic parameter.
    pub(super) when_instantiated: Vec<TokenStream>,
}

/// A call to a check, and the user's tokens that a failure points at.
struct Call {
    function: &'static str,
    arguments: TokenStream,
    culprit: TokenStream,
}

pub(super) fn of(item: &Item<'_>) -> Checks {
    let mut checks = Checks::default();
    for field in item.fields() {
        if field.is_stored() && !field.broken {
            checks.add(
                item,
                Some(field_layouts(field)),
                field_calls(field, item.version()),
            );
        }
    }
    let options = &item.options;
    if let (Some(previous), Some(version)) = (&options.previous, item.version().map(number)) {
        let ty = &previous.value;
        let kind = number(options.kind.as_ref().map_or(0, |kind| kind.value));
        let msb_first = options.msb_first.is_some();
        let call = Call {
            function: "check_previous",
            arguments: quote!(<#ty as __bitpack::BitPack>::SCHEMA, #version, #kind, #msb_first),
            culprit: previous.tokens.clone(),
        };
        checks.add(item, None, vec![call]);
    }
    if let (Some(tag_bits), Body::Enum(variants)) = (&options.tag_bits, &item.body) {
        for variant in variants {
            let (name, discriminant) = (&variant.naming.name.value, &variant.discriminant);
            let tag_bits = number(tag_bits.value);
            let call = Call {
                function: "check_tag",
                arguments: quote!(#name, #discriminant, #tag_bits),
                culprit: variant.ident.to_token_stream(),
            };
            checks.add(item, None, vec![call]);
        }
    }
    checks
}

fn field_calls(field: &Field<'_>, version: Option<u8>) -> Vec<Call> {
    let call = |function, argument: TokenStream, culprit: &TokenStream| Call {
        function,
        arguments: quote!(__FIELD, #argument),
        culprit: culprit.clone(),
    };
    let ty = field.stored_type().to_token_stream();
    let version = number(version.unwrap_or(127));
    let mut calls = vec![call(
        "check_field",
        quote!(__private::Topic::Type(#version)),
        &ty,
    )];
    let layout = &field.layout;
    for (topic, culprit) in [
        (quote!(Bits), tokens(&layout.bits)),
        (quote!(Range), tokens(&layout.range)),
        (quote!(Quantize), tokens(&layout.quantize)),
        (quote!(Clamp), tokens(&layout.clamp)),
        (quote!(Wrap), tokens(&layout.wrap)),
        (quote!(Varint), tokens(&layout.varint)),
        (quote!(MaxLen), tokens(&layout.max_len)),
        (quote!(Unordered), tokens(&layout.unordered)),
        (quote!(Words), tokens(&layout.words)),
        (quote!(WordCount), tokens(&layout.word_count)),
        (quote!(Optional), tokens(&field.optional)),
        (quote!(Object), tokens(&layout.object)),
    ] {
        let topic = quote!(__private::Topic::#topic);
        calls.extend(culprit.map(|culprit| call("check_field", topic, culprit)));
    }
    for was in &field.was {
        let version = number(was.value.version);
        calls.push(call(
            "check_field",
            quote!(__private::Topic::Was(#version)),
            &was.tokens,
        ));
        if let Some(len) = tokens(&was.value.changes.len) {
            calls.push(call(
                "check_field",
                quote!(__private::Topic::Len(#version)),
                len,
            ));
        }
        let element = quote!(&__private::element_of(__FIELD));
        calls.extend((was.value.fill.as_ref()).and_then(|fill| literal_fits(&element, fill)));
    }
    if let (Some(default), None) = (&field.default, &field.with) {
        calls.extend(literal_fits(&quote!(__FIELD), default));
    }
    calls
}

/// The check that `field` can store `default`, if that is a literal number.
fn literal_fits(field: &TokenStream, default: &Written<TokenStream>) -> Option<Call> {
    let value = &default.value;
    let (function, wide) = match syn::parse2(value.clone()) {
        Ok(Lit::Int(_)) => ("check_integer_default", quote!(i128)),
        Ok(Lit::Float(_)) => ("check_float_default", quote!(f64)),
        _ => return None,
    };
    Some(Call {
        function,
        arguments: quote!(#field, #value as __private::#wide),
        culprit: default.tokens.clone(),
    })
}

impl Checks {
    /// Adds `calls`, which may refer to `field` as `__FIELD`.
    fn add(&mut self, item: &Item<'_>, field: Option<TokenStream>, calls: Vec<Call>) {
        let inputs = calls.iter().map(|call| &call.arguments);
        let is_generic = mentions(quote!(#field #(#inputs)*), &item.generic_names());
        let calls = calls.iter().map(Call::spanned);
        if is_generic {
            let field = field.map(|field| quote!(let __FIELD = const { &#field };));
            let checks = calls.map(|call| quote!(const { #field #call };));
            self.when_instantiated.extend(checks);
        } else {
            let field = field.map(|field| quote!(const __FIELD: &__bitpack::Field = &#field;));
            let checks = quote!(const _: () = { #field #(const _: () = #calls;)* };);
            self.at_once.push(replace_self(checks, item.ident));
        }
    }
}

impl Call {
    /// The call, starting and ending where the culprit does, which is what the compiler underlines.
    fn spanned(&self) -> TokenStream {
        let culprit = self.culprit.clone().into_iter();
        let mut spans = culprit.map(|tree| tree.span());
        let first = spans.next().unwrap_or_else(Span::call_site);
        let function = Ident::new(self.function, first);
        let mut arguments = Group::new(Delimiter::Parenthesis, self.arguments.clone());
        arguments.set_span(spans.last().unwrap_or(first));
        quote_spanned!(first=> __private::#function #arguments)
    }
}
