//! Record and play back a deterministic game's inputs in very few bytes.

#![forbid(unsafe_code)]

mod model;
