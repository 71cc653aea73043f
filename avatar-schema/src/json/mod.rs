//! JSON, the flexible save: full precision, every name spelled out, unknown blendshapes kept.

mod avatar;
mod blends;
mod color;
mod error;
mod keys;
mod layout;
mod node;
mod text;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

pub use error::{JsonError, JsonErrorKind};

use crate::{Avatar, names::nearest};
use form::Form;
use node::Node;

/// An avatar as JSON holds it.
pub type AvatarDocument = Document<Avatar>;

/// An [`Avatar`] or a [key table](crate::KeyTable) as JSON holds it: the value at full precision,
/// and the blendshapes that its table has no slot for.
///
/// ```
/// use avatar_schema::AvatarDocument;
///
/// let json = r##"{"hair": 3, "hairColor": "#FF0000", "bodyBlends": {"Tail": 0.25}}"##;
/// let mut document = AvatarDocument::from_json(json)?;
///
/// document.known_mut().hair = 4;
/// assert!(document.to_json()?.contains(r#""Tail": 0.25"#));
///
/// // A code has no room for `Tail`, so leaving it out takes a decision.
/// assert!(document.complete().is_err());
/// document.drop_unknown();
/// assert_eq!(document.complete()?.hair, 4);
/// # Ok::<(), avatar_schema::JsonError>(())
/// ```
///
/// It implements `Serialize` and `Deserialize` by the same rules, to be a field of a larger save
/// in JSON or another self-describing format.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document<T> {
    known: T,
    unknown: Vec<(String, f64)>,
}

impl<T: JsonForm> Document<T> {
    /// Reads JSON text, or a file's bytes in UTF-8, or in UTF-16 with a byte order mark.
    ///
    /// Keys may come in any order and letter case, with or without underscores, and a missing one
    /// takes its default. Blendshapes may be a list such as `[{"name": "Belly", "value": 0.3}]`, as
    /// Unity saves them.
    ///
    /// # Errors
    ///
    /// Broken JSON, a newer version, an unknown key that is not a blendshape, a repeated key, or a
    /// value that a code could not hold.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, JsonError> {
        T::read(&text::parse(json.as_ref())?)
    }

    /// Writes JSON with one line for each key.
    ///
    /// # Errors
    ///
    /// A value that is out of range or NaN, since that document would not load again.
    pub fn to_json(&self) -> Result<String, JsonError> {
        Ok(layout::one_key_a_line(&self.checked_node()?))
    }

    /// The value, for making a code or bytes that lose nothing of this document.
    ///
    /// # Errors
    ///
    /// The document has unknown blendshapes, which the error names. [`Self::drop_unknown`] gives
    /// them up.
    pub fn complete(&self) -> Result<&T, JsonError> {
        if self.unknown.is_empty() {
            return Ok(&self.known);
        }
        let names: Vec<_> = self
            .unknown
            .iter()
            .map(|(name, _)| name)
            .map(
                |name| match nearest(name, T::BLENDS.iter().map(|key| key.name)) {
                    Some(key) => format!("{name:?} (did you mean {key:?}?)"),
                    None => format!("{name:?}"),
                },
            )
            .collect();
        Err(JsonError::new(
            JsonErrorKind::UnknownBlendshapes,
            format!("a code has no slot for {}", names.join(", ")),
        )
        .inside(T::BLENDS_PATH))
    }

    /// Everything but the unknown blendshapes.
    pub fn known(&self) -> &T {
        &self.known
    }

    /// Everything but the unknown blendshapes, to change while they are kept.
    pub fn known_mut(&mut self) -> &mut T {
        &mut self.known
    }

    /// The blendshapes that the key table lacks, with their weights, in the document's order.
    pub fn unknown(&self) -> &[(String, f64)] {
        &self.unknown
    }

    /// Removes the unknown blendshapes and returns them.
    pub fn drop_unknown(&mut self) -> Vec<(String, f64)> {
        std::mem::take(&mut self.unknown)
    }

    /// Reads back what it is about to write, so that no save is made that cannot be loaded.
    fn checked_node(&self) -> Result<Node, JsonError> {
        let node = T::write(self);
        T::read(&node)?;
        Ok(node)
    }
}

impl<T: JsonForm> From<T> for Document<T> {
    fn from(known: T) -> Self {
        Self {
            known,
            unknown: Vec::new(),
        }
    }
}

impl<T: JsonForm> Serialize for Document<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.checked_node()
            .map_err(ser::Error::custom)?
            .serialize(serializer)
    }
}

impl<'de, T: JsonForm> Deserialize<'de> for Document<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::read(&Node::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// What a [`Document`] can hold: an [`Avatar`] or any [`KeyTable`](crate::KeyTable). Sealed.
pub trait JsonForm: Form {}

impl<T: Form> JsonForm for T {}

mod form {
    use super::{Document, JsonError, Node};
    use crate::Key;

    pub trait Form: Sized {
        /// The keys that a document's unknown blendshapes are missing from.
        const BLENDS: &'static [Key];
        /// Where the blendshapes stand in a document.
        const BLENDS_PATH: &'static str;

        fn read(node: &Node) -> Result<Document<Self>, JsonError>;

        fn write(document: &Document<Self>) -> Node;
    }
}
