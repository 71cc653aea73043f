//! The list that `words` names.

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream};
use syn::ext::IdentExt;
use syn::{Lit, Path};

use crate::model::{Body, Field, Words};
use crate::tokens::{is_punct, keep_precedence, replace_self, text_of, unwrapped};

/// The list, without any `&` before it. [`tell_apart`] fills in the rest.
pub(super) fn list(tokens: TokenStream) -> Result<Words, String> {
    if syn::parse2::<Lit>(tokens.clone()).is_ok() {
        return Err("takes a constant list of `&str`".to_owned());
    }
    let trees = unwrapped(tokens).into_iter();
    Ok(Words {
        list: keep_precedence(trees.skip_while(|tree| is_punct(tree, '&')).collect()),
        name: String::new(),
        number: 0,
    })
}

/// Names and numbers the lists in the fields of the type `owner`.
pub(super) fn tell_apart(body: &mut Body<'_>, owner: &Ident) {
    let fields: Vec<&mut Field<'_>> = match body {
        Body::Struct(fields) => fields.iter_mut().collect(),
        Body::Enum(variants) => variants.iter_mut().flat_map(|v| &mut v.fields).collect(),
    };
    let mut first_with = HashMap::new();
    for (at, field) in fields.into_iter().enumerate() {
        if let Some(words) = field.layout.words.as_mut().map(|words| &mut words.value) {
            let name = constant_name(replace_self(words.list.clone(), owner));
            words.name =
                name.unwrap_or_else(|| format!("{}_{}", owner.unraw(), field.naming.name.value));
            words.number =
                text_of(&words.list).map_or(at, |it| *first_with.entry(it).or_insert(at));
        }
    }
}

/// `ITEMS` for `data::ITEMS`, and `Item_NAMES` for `Item::NAMES`. Modules are left out, so that
/// moving or importing a list does not rename it.
fn constant_name(list: TokenStream) -> Option<String> {
    let path = syn::parse2::<Path>(list).ok()?;
    let names = path.segments.iter().map(|it| it.ident.unraw().to_string());
    let names = Vec::from_iter(names.filter(|name| name.contains(char::is_uppercase)));
    (!names.is_empty()).then(|| names.join("_"))
}
