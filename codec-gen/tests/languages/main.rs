//! Generates each language, and holds what it does against Rust.

mod codes;
mod errors;
mod json;
mod ports;
mod runtimes;
mod sampler;
mod sources;
mod subjects;
