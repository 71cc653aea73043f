//! Telling that two members are the same one, through declared renames.

use std::borrow::Cow;
use std::collections::HashMap;

/// The name of a field, a variant or a part of a tuple, with the names that it had before.
#[derive(Clone, Debug)]
pub(crate) struct Name<'a> {
    pub(crate) now: Cow<'a, str>,
    pub(crate) former: &'a [String],
}

impl<'a> Name<'a> {
    pub(crate) fn new(now: &'a str, former: &'a [String]) -> Self {
        let now = now.into();
        Self { now, former }
    }

    pub(crate) fn position(index: usize) -> Self {
        let now = index.to_string().into();
        Self { now, former: &[] }
    }

    /// Whether it is only a place in a tuple, which shifts when a field is put before it.
    pub(crate) fn is_position(&self) -> bool {
        self.former.is_empty() && self.now.bytes().all(|byte| byte.is_ascii_digit())
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&*self.now).chain(self.former.iter().map(String::as_str))
    }

    /// For each of `old`, the one of `new` that is the same member: it has the same name, or one
    /// of the two lists the other's name as a former one.
    pub(crate) fn find_all(old: &[&Self], new: &[&Self]) -> Vec<Option<usize>> {
        let named =
            (new.iter().enumerate()).flat_map(|(at, name)| name.all().map(move |n| (n, at)));
        let places: HashMap<_, _> = named.collect();
        let mut taken = vec![false; new.len()];
        let find = |old: &&Self| {
            let at = old.all().enumerate().find_map(|(age, name)| {
                let at = *places.get(name)?;
                (!taken[at] && (age == 0 || new[at].now == name)).then_some(at)
            })?;
            taken[at] = true;
            Some(at)
        };
        old.iter().map(find).collect()
    }
}

/// The path of the member `name` inside `path`.
pub(crate) fn join(path: &str, name: &str) -> String {
    match (path, name) {
        ("", only) | (only, "") => only.to_owned(),
        _ => format!("{path}.{name}"),
    }
}
