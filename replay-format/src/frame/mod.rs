//! Between a type's choices and what a replay stores: a frame as a row, and a header or a summary
//! as bytes.

pub(crate) mod described;
mod fingerprint;
mod lookalike;
mod node;
pub(crate) mod packed;
pub(crate) mod row_map;
pub(crate) mod stored;
