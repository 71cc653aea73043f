//! Work on raw tokens. Expressions stay unparsed, which spares every user the build of syn's `full`.

use proc_macro2::{Delimiter, Group, Ident, Literal, Spacing, Span, TokenStream, TokenTree};
use syn::Type;

/// The top-level tokens, without the invisible group that `macro_rules!` puts around a fragment.
pub(crate) fn unwrapped(tokens: TokenStream) -> Vec<TokenTree> {
    let trees: Vec<TokenTree> = tokens.into_iter().collect();
    match &trees[..] {
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::None => {
            unwrapped(group.stream())
        }
        _ => trees,
    }
}

pub(crate) fn is_punct(tree: &TokenTree, character: char) -> bool {
    matches!(tree, TokenTree::Punct(punct) if punct.as_char() == character)
}

/// Whether `tree` is `character` with more punctuation right behind it.
pub(crate) fn is_joined(tree: &TokenTree, character: char) -> bool {
    matches!(tree, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint)
        && is_punct(tree, character)
}

/// Splits at the commas outside generic arguments.
///
/// `starts_type` says, from an item's first token, whether its value is a type, in which every `<`
/// opens generic arguments. In an expression only a leading one or a turbofish does.
pub(crate) fn split_at_commas(
    tokens: TokenStream,
    starts_type: impl Fn(&TokenTree) -> bool,
) -> Vec<TokenStream> {
    let mut items = Vec::new();
    let mut item: Vec<TokenTree> = Vec::new();
    let mut depth = 0_usize;
    for tree in unwrapped(tokens) {
        let follows = |character| item.last().is_some_and(|last| is_punct(last, character));
        if is_punct(&tree, ',') && depth == 0 {
            items.push(item.drain(..).collect());
            continue;
        } else if is_punct(&tree, '<') {
            let in_type = depth > 0 || item.first().is_none_or(&starts_type);
            depth += usize::from(in_type || follows(':') || follows('='));
        } else if is_punct(&tree, '>') && !follows('-') {
            depth = depth.saturating_sub(1);
        }
        item.push(tree);
    }
    if !item.is_empty() {
        items.push(item.into_iter().collect());
    }
    items
}

/// Where the first and the last token stand, for generated code that an error should be shown at.
///
/// The spans still count as the derive's own, which keeps the user's lints off that code.
pub(crate) fn ends(tokens: &TokenStream) -> (Span, Span) {
    let located = |tree: TokenTree| Span::call_site().located_at(tree.span());
    let mut spans = tokens.clone().into_iter().map(located);
    let first = spans.next().unwrap_or_else(Span::call_site);
    (first, spans.last().unwrap_or(first))
}

pub(crate) fn parenthesized(tokens: TokenStream, span: Span) -> Group {
    let mut group = Group::new(Delimiter::Parenthesis, tokens);
    group.set_span(span);
    group
}

/// Puts real parentheses around the expressions that `macro_rules!` substituted.
///
/// The compiler ignores invisible groups in a derive's output, and would read `$sum * 2` as
/// `a + b * 2`.
pub(crate) fn keep_precedence(tokens: TokenStream) -> TokenStream {
    let keep = |tree| {
        let TokenTree::Group(group) = tree else {
            return tree;
        };
        let inside = keep_precedence(group.stream());
        // `A + B` also parses as a type, that of a trait object without `dyn`.
        let is_type =
            syn::parse2(inside.clone()).is_ok_and(|ty| !matches!(ty, Type::TraitObject(_)));
        if group.delimiter() == Delimiter::None
            && !is_type
            && inside.clone().into_iter().count() > 1
        {
            return parenthesized(inside, Span::call_site().located_at(group.span())).into();
        }
        let mut kept = Group::new(group.delimiter(), inside);
        kept.set_span(group.span());
        kept.into()
    };
    let trees = unwrapped(tokens).into_iter();
    trees.map(keep).collect()
}

/// Whether `matches` holds for any token, at any depth.
pub(crate) fn any_token(tokens: TokenStream, matches: &dyn Fn(&TokenTree) -> bool) -> bool {
    tokens.into_iter().any(|tree| match &tree {
        TokenTree::Group(group) => any_token(group.stream(), matches),
        _ => matches(&tree),
    })
}

/// Whether any of `names` appears in `tokens`.
pub(crate) fn mentions(tokens: TokenStream, names: &[Ident]) -> bool {
    any_token(
        tokens,
        &|tree| matches!(tree, TokenTree::Ident(ident) if names.contains(ident)),
    )
}

/// Writes `name` for `Self`, so that tokens can be used outside the `impl`.
pub(crate) fn replace_self(tokens: TokenStream, name: &Ident) -> TokenStream {
    let replace = |tree| match tree {
        TokenTree::Ident(ident) if ident == "Self" => {
            let mut name = name.clone();
            name.set_span(name.span().located_at(ident.span()));
            name.into()
        }
        TokenTree::Group(group) => {
            let mut replaced = Group::new(group.delimiter(), replace_self(group.stream(), name));
            replaced.set_span(group.span());
            TokenTree::from(replaced)
        }
        other => other,
    };
    tokens.into_iter().map(replace).collect()
}

/// Text that is equal for two expressions only if they mean the same. There is none for `$crate`
/// or a macro call, whose meaning depends on where it was written.
pub(crate) fn text_of(tokens: &TokenStream) -> Option<String> {
    Some(tokens.to_string()).filter(|text| !text.contains(['$', '!']))
}

/// A number without a type suffix.
pub(crate) fn number(value: impl Into<usize>) -> Literal {
    Literal::usize_unsuffixed(value.into())
}

/// A `&'static` slice. A bare `&[...]` is only that when the user's expressions in it are simple.
pub(crate) fn list(items: impl IntoIterator<Item = TokenStream>) -> TokenStream {
    let items = items.into_iter();
    quote::quote!(const { &[#(#items),*] })
}
