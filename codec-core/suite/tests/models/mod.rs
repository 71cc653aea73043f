//! Making models, and their files.

mod characters;
mod file;
mod learn;
mod misfits;
