//! What a replay needs to know of a type, whether a derive or a schema file describes it.

use codec_core::engine::Plan;
use codec_core::{Error, Schema};

/// Advice for a stored value that its type refuses, though every checksum holds. The fingerprint
/// covers what each choice is between, and not which combinations are allowed.
pub(crate) const UNSEEN_CHANGE: &str = "if the type has changed since the recording, as when a \
    `Vec` becomes `unordered` or a set, raise its `version` and keep the old layout as `previous`";

/// The type of a frame, a header or a summary.
pub trait Described {
    /// Its name, for messages.
    fn name(&self) -> &str;

    /// The `kind` that its share codes carry.
    fn kind(&self) -> u8;

    /// Its newest version, if it declares one.
    fn declared_version(&self) -> Option<u8>;

    /// The plan of a `version` from 1 to the newest. Only that of a schema file can be too large.
    fn plan(&self, version: u8) -> Result<Plan, Error>;

    /// Its newest version: 1 if it declares none.
    fn version(&self) -> u8 {
        self.declared_version().unwrap_or(1)
    }
}

impl Described for Schema {
    fn name(&self) -> &str {
        Self::name(self)
    }

    fn kind(&self) -> u8 {
        Self::kind(self)
    }

    fn declared_version(&self) -> Option<u8> {
        self.options.version
    }

    fn plan(&self, version: u8) -> Result<Plan, Error> {
        Ok(Plan::new(self, version))
    }
}
