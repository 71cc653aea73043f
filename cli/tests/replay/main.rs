//! `bitpack replay`.

#[path = "../common/mod.rs"]
mod common;

mod bare;
mod corpus;
mod files;
mod inspect;
mod keypress;
mod limits;
mod names;
mod plot;
mod sheets;
mod support;
