//! Codes under learned models: their exact digits, what they promise, and the sections that are refused.

mod agreement;
mod explain;
mod mistakes;
mod promises;
mod reference;
mod saves;
mod sections;
mod spellings;
mod support;
