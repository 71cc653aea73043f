//! Tables of numbers as CSV, read in the shapes that spreadsheets save.

pub mod cell;
mod header;
mod names;
mod pick;
mod reader;
mod records;
mod skipped;
mod writer;

pub use pick::pick;
pub use reader::Reader;
pub use writer::Writer;

/// In the order in which they win a tie.
const DELIMITERS: [u8; 4] = *b",;\t|";
