//! The attributes of a field as a constant.

use proc_macro2::TokenStream;
use quote::quote;

use crate::model::{Range, WrittenRules};
use crate::tokens::list;

pub(super) fn rules(layout: &WrittenRules) -> TokenStream {
    let mut rules = quote!(__private::Rules::NONE);
    if let Some(bits) = layout.bits.as_ref().map(|bits| &bits.value) {
        rules.extend(quote!(.bits(#bits)));
    }
    if let Some(range) = &layout.range {
        let Range {
            start,
            end,
            inclusive,
        } = &range.value;
        rules.extend(if *inclusive {
            quote!(.range_inclusive(#start, #end))
        } else {
            quote!(.range(#start, #end))
        });
    }
    if let Some(Range { start, end, .. }) = layout.quantize.as_ref().map(|range| &range.value) {
        rules.extend(quote!(.quantize(#start, #end)));
    }
    if let Some(step) = layout.step.as_ref().map(|step| &step.value) {
        rules.extend(quote!(.step(#step)));
    }
    if let Some(limits) = layout.max_len.as_ref().map(|limits| &limits.value) {
        let limits = list(limits.iter().cloned());
        rules.extend(quote!(.max_len(#limits)));
    }
    if let Some(len) = layout.len.as_ref().map(|len| &len.value) {
        rules.extend(quote!(.len(#len)));
    }
    if let Some(words) = &layout.words {
        let words = super::words::static_of(&words.value);
        rules.extend(quote!(.words(&#words)));
    }
    if let Some(count) = layout.word_count.as_ref().map(|count| &count.value) {
        rules.extend(quote!(.word_count(#count)));
    }
    if layout.object.is_some() {
        rules.extend(quote!(.object()));
    }
    if layout.unordered.is_some() {
        rules.extend(quote!(.unordered()));
    }
    if layout.clamp.is_some() {
        rules.extend(quote!(.clamp()));
    }
    if layout.wrap.as_ref().is_some_and(|wrap| wrap.value) {
        rules.extend(quote!(.wrap()));
    }
    if layout.varint.as_ref().is_some_and(|varint| varint.value) {
        rules.extend(quote!(.varint()));
    }
    if layout.outgrown {
        rules.extend(quote!(.outgrown()));
    }
    rules
}
