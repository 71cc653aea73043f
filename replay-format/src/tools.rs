//! What the `bitpack` program and the generators need to work with a type that only a schema file
//! describes. It may change in any release.

use std::io::{Read, Write};

use crate::container::head::Head;
use crate::container::{self, FIRST_FORMAT_VERSION};
pub use crate::frame::Described;
pub use crate::frame::header::{Header, pack_choices as pack_header};
use crate::frame::row_map::Wanted;
pub use crate::frame::row_map::{RowMap, Versioned};
pub use crate::frame::stored::stored_bytes;
pub use crate::frame::summary::{read as read_summary, seal as seal_summary};
pub use crate::recorder::default_flush_interval;
use crate::stream::RowReader;
use crate::{Error, ErrorKind, Limits, TickRate, table};

/// The columns, pins and fingerprint that a recorder gives `frame` under `header`.
///
/// `older` lists the types that are not at their newest version, by their [`Versioned::label`].
pub fn newest_map(
    frame: &dyn Described,
    header: &Header,
    older: &[(&str, u8)],
    limits: &Limits,
) -> Result<RowMap, Error> {
    RowMap::new(frame, &header.shape, Wanted::Newest(older), limits)
}

/// How a type differs from the one that recorded a replay.
pub enum Misfit {
    /// The type needs other pins than the replay has.
    Pins,
    /// The type has these columns, and they or the fingerprint are not the replay's.
    Layout(RowMap),
}

/// The layout of `frame` that `replay` was recorded in.
pub fn recorded_map(
    replay: impl Read,
    frame: &dyn Described,
    header: &Header,
    limits: Limits,
) -> Result<Result<RowMap, Misfit>, Error> {
    let (_, head, _) = container::open(replay, limits)?;
    match RowMap::new(frame, &header.shape, Wanted::Recorded(&head.frame), &limits) {
        Ok(map) if map.fits(&head.frame, head.columns.as_deref()) => Ok(Ok(map)),
        Ok(map) if map.pins() == head.frame.pins => Ok(Err(Misfit::Layout(map))),
        Err(error) if error.kind() != ErrorKind::WrongType => Err(error),
        _ => Ok(Err(Misfit::Pins)),
    }
}

/// Reads a replay, bare or not, in the columns of its [`recorded_map`].
pub fn reader<R: Read>(replay: R, map: &RowMap, limits: Limits) -> Result<table::Reader<R>, Error> {
    let (blocks, mut head, body) = container::open(replay, limits)?;
    head.columns = Some(map.columns.clone());
    let rows = RowReader::new(blocks, body, &head.ranges())?;
    Ok(table::Reader::of(head, rows))
}

/// The state that a clip starts from.
pub fn start_state(replay: impl Read, limits: Limits) -> Result<Option<Vec<u8>>, Error> {
    let (blocks, head, body) = container::open(replay, limits)?;
    let mut rows = RowReader::new(blocks, body, &head.ranges())?;
    rows.read_start()?;
    Ok(rows.beginning().snapshot)
}

/// Starts a replay as a [`Recorder`](crate::Recorder) does. `header` is from [`pack_header`].
pub fn writer<W: Write>(
    file: W,
    map: &RowMap,
    header: Vec<u8>,
    rate: TickRate,
    flush_interval: Option<u64>,
    limits: Limits,
) -> Result<table::Writer<W>, Error> {
    let head = Head {
        format_version: FIRST_FORMAT_VERSION,
        rate,
        frame: map.id.clone(),
        header,
        columns: Some(map.columns.clone()),
    };
    let mut writer = table::Writer::of(file, head, limits)?;
    writer.rows.set_interval(flush_interval);
    Ok(writer)
}

/// Finishes a replay, with a `summary` from [`seal_summary`] if there is one.
pub fn finish<W: Write>(mut writer: table::Writer<W>, summary: Option<&[u8]>) -> Result<W, Error> {
    if let Some(summary) = summary {
        writer.rows.summary(summary)?;
    }
    writer.finish()
}
