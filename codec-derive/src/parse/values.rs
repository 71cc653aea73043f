//! The arguments of options. An error completes the sentence "`option` ..., as in `example`".

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::parse::Parse;
use syn::punctuated::Punctuated;
use syn::{Lit, LitInt, LitStr, Token, WherePredicate};

use crate::model::Range;
use crate::tokens::{
    any_token, ends, is_joined, is_punct, keep_precedence, parenthesized, split_at_commas,
    unwrapped,
};

type Parsed<T> = Result<T, String>;

pub(super) fn number<const MIN: u8, const MAX: u8>(tokens: TokenStream) -> Parsed<u8> {
    let number = syn::parse2::<LitInt>(tokens).and_then(|literal| literal.base10_parse());
    (number.ok().filter(|number| (MIN..=MAX).contains(number)))
        .ok_or_else(|| format!("takes a literal number from {MIN} to {MAX}"))
}

pub(super) fn version(tokens: TokenStream) -> Parsed<u8> {
    number::<1, 127>(tokens)
}

pub(super) fn string(tokens: TokenStream) -> Parsed<LitStr> {
    syn::parse2(tokens).map_err(|_| "takes text in quotes".to_owned())
}

pub(super) fn name(tokens: TokenStream) -> Parsed<String> {
    let name = string(tokens)?.value();
    if name.is_empty() || name.contains(char::is_control) {
        return Err("takes one line of text that is not empty".to_owned());
    }
    Ok(name)
}

pub(super) fn predicates(tokens: TokenStream) -> Parsed<Vec<WherePredicate>> {
    let parser = Punctuated::<WherePredicate, Token![,]>::parse_terminated;
    match string(tokens)?.parse_with(parser) {
        Ok(predicates) => Ok(predicates.into_iter().collect()),
        Err(_) => Err("takes what a `where` clause would hold".to_owned()),
    }
}

/// A type or a path.
pub(super) fn syntax<T: Parse>(tokens: TokenStream) -> Parsed<T> {
    syn::parse2(tokens).map_err(|_| "takes a path without quotes".to_owned())
}

pub(super) fn function(tokens: TokenStream) -> Parsed<TokenStream> {
    match syn::parse2::<Lit>(tokens.clone()) {
        Ok(_) => Err("takes a function without quotes".to_owned()),
        Err(_) => Ok(tokens),
    }
}

fn literal(tree: &TokenTree) -> Option<Lit> {
    match tree {
        TokenTree::Literal(literal) => Some(Lit::new(literal.clone())),
        _ => None,
    }
}

/// Whether `tokens` are one integer literal without a type, perhaps negative.
pub(super) fn is_plain_integer(tokens: TokenStream) -> bool {
    syn::parse2::<LitInt>(tokens).is_ok_and(|literal| literal.suffix().is_empty())
}

fn one_expression(tokens: &TokenStream) -> Parsed<()> {
    let is_text = |tree: &TokenTree| matches!(literal(tree), Some(Lit::Str(_)));
    match split_at_commas(tokens.clone(), |_| false).len() {
        1 if !unwrapped(tokens.clone()).iter().any(is_text) => Ok(()),
        _ => Err("takes one number or constant".to_owned()),
    }
}

/// Whether there is more to `tokens` than operators and integer literals without a type. Those are
/// inferred as `i128`, where a cast would first make `1 << 40` an `i32`.
fn has_type(tokens: &TokenStream) -> bool {
    any_token(tokens.clone(), &|tree| match literal(tree) {
        Some(Lit::Int(number)) => !number.suffix().is_empty(),
        _ => !matches!(tree, TokenTree::Punct(_)),
    })
}

/// A number's expression, without the outer parentheses that would be warned about in a call.
pub(super) fn as_argument(tokens: TokenStream) -> TokenStream {
    match &unwrapped(tokens.clone())[..] {
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::Parenthesis => {
            as_argument(group.stream())
        }
        _ => keep_precedence(tokens),
    }
}

/// An integer expression of any type, as `i128`.
pub(super) fn integer(tokens: TokenStream) -> Parsed<TokenStream> {
    one_expression(&tokens)?;
    if split_range(tokens.clone()).is_some() {
        return Err("takes one number, not a range".to_owned());
    }
    if syn::parse2::<syn::LitFloat>(tokens.clone()).is_ok() {
        return Err("takes a whole number".to_owned());
    }
    let tokens = as_argument(without_final_comma(tokens));
    Ok(if has_type(&tokens) {
        // The cast alone would cut the fraction off a float.
        let (first, last) = ends(&tokens);
        let borrow = quote_spanned!(first=> &);
        let inside = parenthesized(tokens.clone(), last);
        quote!({ let _: &dyn __private::Whole = #borrow #inside; (#tokens) as __private::i128 })
    } else {
        tokens
    })
}

/// A numeric expression of any type, as `f64`.
pub(super) fn float(tokens: TokenStream) -> Parsed<TokenStream> {
    one_expression(&tokens)?;
    let tokens = as_argument(tokens);
    Ok(match syn::parse2::<syn::LitFloat>(tokens.clone()) {
        Ok(literal) if literal.suffix().is_empty() => tokens,
        _ if has_type(&tokens) => quote!((#tokens) as __private::f64),
        _ => quote!(__private::identity::<__private::i128>(#tokens) as __private::f64),
    })
}

/// One limit, or one in brackets for each level of nesting.
pub(super) fn limits(tokens: TokenStream) -> Parsed<Vec<TokenStream>> {
    match &unwrapped(tokens.clone())[..] {
        [TokenTree::Group(list)]
            if list.delimiter() == Delimiter::Bracket && !list.stream().is_empty() =>
        {
            let limits = split_at_commas(list.stream(), |_| false);
            limits.into_iter().map(integer).collect()
        }
        _ => Ok(vec![integer(tokens)?]),
    }
}

pub(super) fn integer_range(tokens: TokenStream) -> Parsed<Range> {
    let is_float = |tree: &TokenTree| matches!(literal(tree), Some(Lit::Float(_)));
    if unwrapped(tokens.clone()).iter().any(is_float) {
        return Err("is for integers, and floats take `quantize`; write whole numbers".to_owned());
    }
    range(without_final_comma(tokens), integer)
}

pub(super) fn float_range(tokens: TokenStream) -> Parsed<Range> {
    range(tokens, float)
}

fn range(tokens: TokenStream, read: fn(TokenStream) -> Parsed<TokenStream>) -> Parsed<Range> {
    match split_range(tokens) {
        Some(range) if !range.start.is_empty() && !range.end.is_empty() => Ok(Range {
            start: read(range.start)?,
            end: read(range.end)?,
            inclusive: range.inclusive,
        }),
        _ => Err("takes a range with both ends".to_owned()),
    }
}

fn split_range(tokens: TokenStream) -> Option<Range> {
    let trees = unwrapped(tokens);
    let is_dots = |pair: &[TokenTree]| is_joined(&pair[0], '.') && is_punct(&pair[1], '.');
    let dots = trees.windows(2).position(is_dots)?;
    let after = &trees[dots + 2..];
    if after.first().is_some_and(|next| is_punct(next, '.')) {
        return None;
    }
    let inclusive = after.first().is_some_and(|next| is_punct(next, '='));
    Some(Range {
        start: trees[..dots].iter().cloned().collect(),
        end: after[usize::from(inclusive)..].iter().cloned().collect(),
        inclusive,
    })
}

fn without_final_comma(tokens: TokenStream) -> TokenStream {
    let mut trees: Vec<TokenTree> = tokens.into_iter().collect();
    trees.pop_if(|last| is_punct(last, ','));
    trees.into_iter().collect()
}

/// The `false` of an option that a `was` can only turn off.
pub(super) fn off(tokens: TokenStream) -> Parsed<()> {
    match switch(tokens) {
        Ok(false) => Ok(()),
        _ => Err(
            "in `was` says that a version had none, and `word_count` that it had fewer; \
                  write `false`"
                .to_owned(),
        ),
    }
}

/// `true` or `false`. An option that stands alone is on.
pub(super) fn switch(tokens: TokenStream) -> Result<bool, String> {
    if tokens.is_empty() {
        return Ok(true);
    }
    let literal = syn::parse2::<syn::LitBool>(tokens);
    literal
        .map(|it| it.value)
        .map_err(|_| "must be `true` or `false`".to_owned())
}
