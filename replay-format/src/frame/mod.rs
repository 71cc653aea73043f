//! Between a game's own types and what a replay stores: frames as rows, and the header as bytes.

mod described;
pub(crate) mod fingerprint;
pub(crate) mod header;
mod lookalike;
mod node;
pub(crate) mod row_map;
pub(crate) mod stored;
pub(crate) mod summary;

use std::marker::PhantomData;

use codec_core::BitPack;
use codec_core::engine::{Choice, MAX_VERSION, Tap, check_root, mismatch, unpack_listed};

use crate::container::head::FrameId;
use crate::model::Range;
use crate::{Column, Error, ErrorKind, Limits};
pub use described::Described;
use fingerprint::HeaderShape;
use node::fill_row;
use row_map::{RowMap, Wanted};

/// The likeliest cause of a stored value that its type refuses, though every checksum holds. The
/// fingerprint covers what each choice is between, and not which combinations are allowed.
pub(crate) const UNSEEN_CHANGE: &str = "if the type has changed since the recording, as when a \
    `Vec` becomes `unordered` or a set, raise its `version` and keep the old layout as `previous`";

/// Converts frames of the type `F` to and from rows of one layout.
pub(crate) struct Frames<F> {
    row_map: RowMap,
    choices: Vec<u128>,
    /// The row of a frame that makes no choices. Columns that a frame does not reach are at rest.
    at_rest: Vec<u64>,
    row: Vec<u64>,
    marker: PhantomData<fn(F) -> F>,
}

impl<F: BitPack> Frames<F> {
    /// In the layout that `F` has now.
    pub(crate) fn newest(header: &HeaderShape, limits: &Limits) -> Result<Self, Error> {
        RowMap::new(F::SCHEMA, header, Wanted::Newest(&[]), limits).map(Self::new)
    }

    /// In the layout that a replay was recorded in, which must be one that `F` has had.
    pub(crate) fn recorded(
        header: &HeaderShape,
        id: &FrameId,
        columns: Option<&[Column]>,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let row_map = RowMap::new(F::SCHEMA, header, Wanted::Recorded(id), limits)?;
        if !row_map.fits(id, columns) {
            return Err(wrong_type(F::SCHEMA, id.version));
        }
        Ok(Self::new(row_map))
    }

    fn new(row_map: RowMap) -> Self {
        const { check_root(F::SCHEMA) };
        let at_rest: Vec<u64> = row_map
            .columns
            .iter()
            .map(|column| column.indices().zero)
            .collect();
        Self {
            row_map,
            choices: Vec::new(),
            row: at_rest.clone(),
            at_rest,
            marker: PhantomData,
        }
    }

    pub(crate) fn id(&self) -> &FrameId {
        &self.row_map.id
    }

    pub(crate) fn columns(&self) -> &[Column] {
        &self.row_map.columns
    }

    pub(crate) fn ranges(&self) -> impl Iterator<Item = Range> {
        self.columns().iter().map(Column::indices)
    }

    /// The row of `frame`, and the frame as that row plays back.
    pub(crate) fn pack(&mut self, frame: &F) -> Result<(&[u64], F), codec_core::Error> {
        self.choices.clear();
        frame.pack(&mut Tap::new(MAX_VERSION, |index, _: Choice| {
            self.choices.push(index)
        }))?;
        self.row.copy_from_slice(&self.at_rest);
        let mut choices = &self.choices[..];
        match fill_row(&self.row_map.nodes, &mut choices, &mut self.row) {
            Some(()) if choices.is_empty() => Ok((&self.row, unpack_listed(&self.choices)?)),
            _ => Err(mismatch()),
        }
    }

    pub(crate) fn unpack(&mut self, row: &[u64]) -> Result<F, codec_core::Error> {
        self.choices.clear();
        self.row_map
            .choices(row, |_, index| self.choices.push(index));
        unpack_listed(&self.choices)
    }
}

fn wrong_type(frame: &dyn Described, version: u8) -> Error {
    let name = frame.name();
    let message = format_args!(
        "the replay has another header, or other frames than `{name}` at version {version}; open \
         it with the types that recorded it, and raise `version` whenever a layout changes"
    );
    Error::new(ErrorKind::WrongType, message)
}
