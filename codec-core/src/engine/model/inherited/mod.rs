//! Inherited sections, which code a version by the model of an earlier one.
//!
//! This is only the reader, and `docs/format-inherited.md` specifies it. `codec-schema` writes the
//! sections, since a schema file has the names and defaults of every version.

mod line;
pub(super) mod predictor;
mod rules;
mod runs;

pub(super) use line::inherited_version;
pub use line::is_inherited;
pub use rules::Ancestor;
pub(super) use rules::Rules;
pub use runs::Runs;
