//! Reading a replay by schema files, and naming the cause where they do not fit it.

use anyhow::{Result, anyhow, bail};
use codec_core::ErrorKind as CodecKind;
use replay_format::engine::{Described, Packed, Role, header_alone, recorded_map, stored_bytes};
use replay_format::{Column, Error, ErrorKind, Info, Limits};

use super::sheet::Sheet;
use super::types::{Type, Types};
use crate::io;
use crate::replay::rereadable::Rereadable;
use crate::text::{counted, quoted};

const EXPORT_AGAIN: &str = "export the schema from the game that recorded the replay";

/// What schema files show of a replay.
#[derive(Default)]
pub struct Typed {
    pub sheet: Option<Sheet>,
    /// As one line of JSON.
    pub header: Option<String>,
    /// As one line of JSON.
    pub summary: Option<String>,
}

impl Typed {
    pub fn read(source: &Rereadable, info: &Info, types: &Types, limits: Limits) -> Result<Self> {
        let read_header = |of: &Type| match types.frame {
            Some(_) => Packed::read(Role::Header, of, stored_bytes(&info.header)),
            None => header_alone(info, of),
        };
        let header = match &types.header {
            Some(of) => match read_header(of) {
                Ok(header) => Some((of, header)),
                // So that `diff` can compare a game's recording with inputs that have no header.
                Err(_) if info.header.is_empty() => {
                    io::note(format_args!("{source} has no header"));
                    None
                }
                Err(error) => return Err(unreadable(source, "header", of, &error)),
            },
            None => None,
        };
        let stored = header.as_ref().map(|(of, header)| (*of, header));
        let sheet = types.frame.as_ref();
        let sheet = sheet.map(|frame| sheet_of(source, info, frame, stored, limits));
        let summary = types.summary.as_ref().zip(info.summary.as_ref());
        let summary = summary.map(|(of, stored)| {
            match Packed::read(Role::Summary, of, stored_bytes(stored)) {
                Ok(summary) => json(source, "summary", of, &summary),
                Err(error) => Err(unreadable(source, "summary", of, &error)),
            }
        });
        let header = stored.map(|(of, header)| json(source, "header", of, header));
        Ok(Self {
            sheet: sheet.transpose()?,
            header: header.transpose()?.flatten(),
            summary: summary.transpose()?.flatten(),
        })
    }
}

/// A value that only the game can convert does not keep a command from the rest of the replay.
fn json(source: &Rereadable, what: &str, of: &Type, stored: &Packed) -> Result<Option<String>> {
    match of.json(stored.choices()) {
        Ok(json) => Ok(Some(json)),
        Err(error) if matches!(error.kind(), CodecKind::NeedsMigration { .. }) => {
            let problem = error.with_advice("");
            io::note(format_args!("{source}: the {what} is not shown: {problem}"));
            Ok(None)
        }
        Err(error) => bail!(
            "{source}: the {what} is no value of {}: {}; check --{what}-schema",
            of.file,
            error.with_advice("")
        ),
    }
}

fn unreadable(source: &Rereadable, what: &str, of: &Type, error: &Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::WrongType => anyhow!(
            "{source}: the {what} is of another type than the one in {}; check --{what}-schema",
            of.file
        ),
        _ => too_new(source, of, error),
    }
}

fn too_new(source: &Rereadable, of: &Type, error: &Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::TooNew => anyhow!(
            "{source}: {}; {} is out of date or of another type, so {EXPORT_AGAIN}",
            error.clone().with_advice(""),
            of.file
        ),
        _ => source.blame(error.clone()),
    }
}

fn sheet_of(
    source: &Rereadable,
    info: &Info,
    frame: &Type,
    header: Option<(&Type, &Packed)>,
    limits: Limits,
) -> Result<Sheet> {
    let none = Packed::default();
    let stored = header.map_or(&none, |(_, header)| header);
    let misfit = match recorded_map(info, frame, stored, &limits) {
        Ok(map) => return Sheet::new(frame, map),
        Err(misfit) if misfit.error.kind() == ErrorKind::WrongType => misfit,
        Err(misfit) => return Err(too_new(source, frame, &misfit.error)),
    };
    let file = &frame.file;
    let cause = match &misfit.columns {
        None => {
            Some("other types in it have a `version` or `tag_bits` than in the replay".to_owned())
        }
        Some(described) => {
            (info.columns.as_deref()).and_then(|recorded| column_difference(recorded, described))
        }
    };
    if let Some(cause) = cause {
        bail!(
            "{source}: its frames are not version {} of `{}` in {file}: {cause}; {EXPORT_AGAIN}, \
             or leave out --schema for a replay that was packed without it",
            info.frame_version,
            frame.name()
        );
    }
    let suspects = match info.columns {
        Some(_) => format!(
            "the columns fit {file}, but the fingerprint does not, so a quantized range, a `wrap` \
             or a `kind` differs"
        ),
        None => format!("the fingerprint does not fit {file}, so the frames are of another type"),
    };
    match header {
        None if !info.header.is_empty() => bail!(
            "{source} has a header, and one fingerprint covers it and the frames; give the \
             header's type with --header-schema too"
        ),
        None => bail!(
            "{source}: {suspects}; {EXPORT_AGAIN}, and give --header-schema if the game has a header"
        ),
        Some((of, _)) => bail!(
            "{source}: {suspects}, or else the header is not of the type in {}; {EXPORT_AGAIN}",
            of.file
        ),
    }
}

fn column_difference(recorded: &[Column], described: &[Column]) -> Option<String> {
    let shown = |column: &Column| {
        let (min, max) = column.range().into_inner();
        format!("{} ({min} to {max})", quoted(column.name()))
    };
    let has_same_count = recorded.len() == described.len();
    let mut pairs = recorded.iter().zip(described);
    // Names are no part of the format, but they show where a column was added.
    let differs = |(a, b): (&Column, &Column)| match has_same_count {
        true => a.range() != b.range(),
        false => a != b,
    };
    let at = pairs.position(differs);
    let at = at.unwrap_or(recorded.len().min(described.len()));
    let counts = format!(
        "the replay has {} and the schema {}",
        counted(recorded.len() as u64, "column"),
        described.len()
    );
    let detail = match (recorded.get(at).map(shown), described.get(at).map(shown)) {
        (None, None) => return None,
        (Some(a), Some(b)) => format!(
            "column {} is {a} in the replay and {b} in the schema",
            at + 1
        ),
        (Some(a), None) => format!("the schema lacks {a}"),
        (None, Some(b)) => format!("the replay lacks {b}"),
    };
    Some(match has_same_count {
        true => detail,
        false => format!("{counts}, and {detail}"),
    })
}
