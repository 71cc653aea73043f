//! Reading the value of a `since` default out of a schema.

use crate::choice::{Choice, MAX_VERSION, Sealed};
use crate::{Error, Sink};

/// Packs the value that a field takes in data from before it was added.
pub type PackDefault = fn(&mut DefaultTap<'_>) -> Result<(), Error>;

/// The one concrete sink that a function pointer in a schema can take.
pub struct DefaultTap<'a> {
    listen: &'a mut dyn FnMut(u128),
    version: u8,
    unquantized: Option<f64>,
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

impl Sealed for DefaultTap<'_> {}

impl Sink for DefaultTap<'_> {
    type Error = Error;

    fn put(&mut self, index: u128, _: Choice) {
        let float = self.unquantized.take();
        (self.listen)(float.map_or(index, |value| value.to_bits().into()));
    }

    fn before_level(&mut self, value: f64) {
        self.unquantized = Some(value);
    }

    fn version(&mut self) -> &mut u8 {
        &mut self.version
    }
}
