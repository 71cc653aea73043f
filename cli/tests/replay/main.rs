//! `bitpack replay`.

#[path = "../common/mod.rs"]
mod common;

mod corpus;
mod files;
mod inspect;
mod keypress;
mod names;
mod plot;
mod sheets;
mod support;
