//! A document as text.

mod read;
mod unique;
mod write;

pub(crate) use read::read;
pub(crate) use write::write;
