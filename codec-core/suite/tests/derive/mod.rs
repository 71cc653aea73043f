//! The derive on the types that games have.

mod allocations;
mod arbitrary_bytes;
mod by_hand;
mod collections;
mod containers;
mod conversions;
mod enums;
mod errors;
mod floats;
mod generics;
mod grown;
mod hooks;
mod hygiene;
mod integers;
mod large_types;
mod library_types;
mod options;
mod public_formats;
mod removed;
mod stack;
mod structs;
mod support;
mod varint;
mod widths;
mod words;
mod wrap;
