//! A key table as JSON: an object of names and weights.

use super::keys::SeenKeys;
use super::{Document, Form, JsonError, Node};
use crate::{Key, KeyTable};

/// Sets the weights that `node` gives, and returns those that the table has no key for.
pub(super) fn read<T: KeyTable>(
    node: &Node,
    table: &mut T,
) -> Result<Vec<(String, f64)>, JsonError> {
    let mut seen = SeenKeys::default();
    let mut unknown = Vec::new();
    for (name, value) in node.entries("an object of blendshape names and weights")? {
        seen.insert(T::key(name).map_or(name, |key| key.name), name)?;
        let inside = |error: JsonError| error.inside(name);
        match table.get_mut(name) {
            Some(weight) => *weight = value.fraction().map_err(inside)?,
            // Its range is for whoever knows the name to judge.
            None => unknown.push((name.clone(), value.number("a number").map_err(inside)?)),
        }
    }
    Ok(unknown)
}

pub(super) fn write(table: &impl KeyTable, unknown: &[(String, f64)]) -> Node {
    let known = table
        .pairs()
        .map(|(name, weight)| (name.to_owned(), Node::from_f32(weight)));
    let unknown = unknown
        .iter()
        .map(|(name, weight)| (name.clone(), Node::Float(*weight)));
    Node::Object(known.chain(unknown).collect())
}

impl<T: KeyTable> Form for T {
    const BLENDS: &'static [Key] = T::KEYS;
    const BLENDS_PATH: &'static str = "";

    fn read(node: &Node) -> Result<Document<Self>, JsonError> {
        let mut known = T::default();
        let unknown = read(node, &mut known)?;
        Ok(Document { known, unknown })
    }

    fn write(document: &Document<Self>) -> Node {
        write(&document.known, &document.unknown)
    }
}
