//! Reading the value of a `since` default out of a schema.

use crate::Error;
use crate::choice::MAX_VERSION;

/// Packs the value that a field takes in data from before it was added.
pub type PackDefault = fn(&mut DefaultTap<'_>) -> Result<(), Error>;

/// The one concrete sink that a function pointer in a schema can take.
pub struct DefaultTap<'a> {
    pub(crate) listen: &'a mut dyn FnMut(u128),
    pub(crate) version: u8,
    pub(crate) unquantized: Option<f64>,
}

impl<'a> DefaultTap<'a> {
    pub(super) fn new(listen: &'a mut dyn FnMut(u128)) -> Self {
        Self {
            listen,
            version: MAX_VERSION,
            unquantized: None,
        }
    }
}
