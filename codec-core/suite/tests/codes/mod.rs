//! Share codes: their exact digits, what they refuse, and what they forgive.

mod damage;
mod dense;
mod explain;
mod find;
mod input;
mod limits;
mod modelled;
pub mod reference;
mod samples;
mod unordered;
