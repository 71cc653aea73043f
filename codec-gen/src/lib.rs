//! Turns a schema file into one source file that reads and writes the same share codes as Rust.
//!
//! ```
//! use codec_core::BitPack;
//! use codec_schema::SchemaFile;
//!
//! #[derive(BitPack)]
//! #[bitpack(version = 1)]
//! struct Kart {
//!     #[range(1..=99)]
//!     number: u8,
//! }
//!
//! let source = codec_gen::typescript(&SchemaFile::of::<Kart>()?)?;
//! assert!(source.text().contains("export function decodeKart("));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod csharp;
mod default;
mod error;
mod names;
mod runtime;
mod schema;
mod source;
mod typescript;
mod view;

use codec_schema::SchemaFile;

pub use error::Error;
pub use source::Source;

/// A TypeScript module with the types of `schema`, and for a root type `Kart`, the functions
/// `encodeKart` and `decodeKart`.
///
/// # Errors
///
/// If the file was edited so that a field has different types in different versions.
pub fn typescript(schema: &SchemaFile) -> Result<Source, Error> {
    schema::Schema::new(schema).and_then(|schema| typescript::source(&schema))
}

/// A C# file with the types of `schema`, and for a root type `Kart`, the methods `Kart.FromCode`
/// and `ToCode`. Without a `namespace`, they are in the global one.
///
/// # Errors
///
/// As [`typescript`](fn@typescript), and if `namespace` is not a name such as `Studio.Codes`.
pub fn csharp(schema: &SchemaFile, namespace: Option<&str>) -> Result<Source, Error> {
    schema::Schema::new(schema).and_then(|schema| csharp::source(&schema, namespace))
}
