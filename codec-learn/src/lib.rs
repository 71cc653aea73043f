//! Learn a model from what players have made, for much shorter share codes.
//!
//! The learner finds the structure by itself: presets, palettes, fields that repeat each other, and
//! parts that lie beside the last. A game needs only the model file, so add this crate as a
//! dev-dependency, and run it with `--release`.
//!
//! ```
//! use codec_core::BitPack;
//!
//! #[derive(BitPack)]
//! #[bitpack(version = 1)]
//! struct Face {
//!     left_eye: u8,
//!     right_eye: u8,
//! }
//!
//! let samples: Vec<_> = (0..=255).map(|eye| Face { left_eye: eye, right_eye: eye }).collect();
//! let model = codec_learn::learn(&samples)?;
//! assert!(model.to_string().starts_with("[version 1]\nleft_eye 0..=255 learned 0\n"));
//! # Ok::<(), codec_core::Error>(())
//! ```
//!
//! Save the model with `Model::add_to_file`, and name the file in `#[bitpack(model = "...")]`.
//! [`Learner`] takes presets and a size limit, and reports the lengths to expect.
//!
//! The same samples give the same model on every platform. A later release may learn a better one,
//! so commit the file: saved codes depend on it.

#![forbid(unsafe_code)]

mod blend;
mod budget;
mod census;
mod clues;
mod columns;
mod corpus;
mod design;
mod drawings;
mod edits;
mod fit;
mod folds;
mod grids;
mod kinship;
mod learner;
mod lines;
mod links;
mod math;
mod parallel;
mod prune;
mod records;
mod report;
mod rows;
mod sample;
mod search;
mod store;
mod tables;
mod text;
mod train;
mod trend;

use codec_core::{BitPack, Error, ErrorKind, Model};

pub use learner::{DEFAULT_MAX_SIZE, Learned, Learner};
pub use report::Report;

/// Learns a model of at most 256 KiB for the newest version of `T`.
///
/// The model holds as many of the samples as fit, but not their text or the values of their wide
/// integer fields, such as player IDs. `docs/codes.md` says exactly what a model holds.
///
/// # Errors
///
/// If there are no samples, a field of one does not fit, or a single sample is too large.
pub fn learn<T: BitPack>(samples: &[T]) -> Result<Model, Error> {
    learner::model_only(samples)
}

fn invalid(message: std::fmt::Arguments<'_>) -> Error {
    Error::new(ErrorKind::InvalidModel, message)
}

fn unlearnable(problem: String) -> Error {
    invalid(format_args!("these values cannot be learned: {problem}"))
}
