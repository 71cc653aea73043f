//! Schema files: their lock and their codec.

mod codec;
mod inherit;
mod lock;
