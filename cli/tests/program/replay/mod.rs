//! `bitpack replay`.

mod bare;
mod clips;
mod corpus;
mod files;
mod inspect;
mod keypress;
mod limits;
mod names;
mod plot;
mod repair;
mod sheets;
mod support;
mod typed;
mod words;
