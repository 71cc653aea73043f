//! The avatar's bytes, codes and JSON.

mod bytes;
mod classic;
mod codes;
mod common;
mod json;
mod key_table;
mod lengths;
mod lock;
