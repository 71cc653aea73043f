//! Tables of numbers as CSV, read in the shapes that spreadsheets save.

pub mod cell;
mod header;
pub mod names;
mod pick;
mod reader;
mod records;
mod skipped;
mod writer;

pub use pick::pick;
pub use reader::Reader;
pub use writer::Writer;
