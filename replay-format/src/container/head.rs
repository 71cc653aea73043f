//! What a replay says before its first tick.

use super::bits::{BitReader, BitWriter};
use super::description;
use crate::model::Range;
use crate::{Column, Error, ErrorKind, Limit, Limits, TickRate};

/// The format version of a new replay, unless it needs something that only a later one has.
pub(crate) const FIRST_FORMAT_VERSION: u8 = 1;

/// The highest whole rate that takes one byte. The bytes above it are the rates of `NTSC`.
const MAX_SHORT_RATE: u8 = 240;

/// Each of these times 1000/1001 takes one byte.
const NTSC: [u32; 6] = [24, 30, 48, 60, 120, 240];

pub(crate) const FINGERPRINT_BITS: u32 = 24;

/// Which layout a replay's frames have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FrameId {
    pub(crate) version: u8,
    /// What can differ within one version: see `frame::row_map`.
    pub(crate) pins: Vec<u64>,
    pub(crate) fingerprint: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Head {
    /// The version of the replay format.
    pub(crate) format_version: u8,
    pub(crate) rate: TickRate,
    pub(crate) frame: FrameId,
    /// The game's header, packed.
    pub(crate) header: Vec<u8>,
    /// `None` in a bare replay.
    pub(crate) columns: Option<Vec<Column>>,
}

impl Head {
    /// What the model knows of each column. A bare replay has none.
    pub(crate) fn ranges(&self) -> Vec<Range> {
        Vec::from_iter(self.columns.iter().flatten().map(Column::indices))
    }

    /// The columns, for a reader that has no frame type.
    pub(crate) fn described(&self) -> Result<&[Column], Error> {
        let problem = "the replay is bare, so it does not describe its columns";
        let advice = "it can be read only with its frame type";
        (self.columns.as_deref()).ok_or_else(|| Error::new(ErrorKind::WrongType, problem, advice))
    }

    /// All but the format version, which each form stores before it.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut writer = BitWriter::default();
        write_rate(&mut writer, self.rate);
        writer.put(self.frame.version, 7);
        writer.put(!self.frame.pins.is_empty(), 1);
        if !self.frame.pins.is_empty() {
            writer.number(self.frame.pins.len() as u64);
            self.frame.pins.iter().for_each(|&pin| writer.number(pin));
        }
        writer.put(self.frame.fingerprint, FINGERPRINT_BITS);
        writer.counted(&self.header);
        if let Some(columns) = &self.columns {
            writer.number(columns.len() as u64);
            description::write(&mut writer, columns);
        }
        writer.finish()
    }

    /// Reads the part that both forms have, which ends on a byte.
    pub(super) fn read_bare(format_version: u8, reader: &mut BitReader<'_>) -> Option<Self> {
        let rate = read_rate(reader)?;
        let version = Some(reader.take(7)? as u8).filter(|&version| version > 0)?;
        let pins = if reader.take(1)? == 1 {
            reader.number::<usize>()?
        } else {
            0
        };
        let frame = FrameId {
            version,
            pins: (0..pins).map(|_| reader.number()).collect::<Option<_>>()?,
            fingerprint: reader.take(FINGERPRINT_BITS)? as u32,
        };
        Some(Self {
            format_version,
            rate,
            frame,
            header: reader.counted()?,
            columns: None,
        })
    }

    pub(super) fn from_described(
        format_version: u8,
        bytes: &[u8],
        limits: &Limits,
    ) -> Result<Self, Error> {
        let mut reader = BitReader::new(bytes);
        let mut head = Self::read_bare(format_version, &mut reader).ok_or_else(unreadable)?;
        let count = reader.number().ok_or_else(unreadable)?;
        limits.check(Limit::Columns, count)?;
        let columns = description::read(&mut reader, count as usize).filter(|_| reader.is_done());
        head.columns = Some(columns.ok_or_else(unreadable)?);
        Ok(head)
    }
}

pub(super) fn readable_version(version: u8, newest: u8) -> Result<u8, Error> {
    match version {
        0 => Err(Error::damaged_head("there is no format version 0")),
        _ if version <= newest => Ok(version),
        _ => Err(Error::too_new(format_args!(
            "its format is version {version}, and only up to {newest} can be read"
        ))),
    }
}

pub(super) fn unreadable() -> Error {
    Error::damaged_head("its head makes no sense")
}

fn short_rate(byte: u8) -> Option<TickRate> {
    match byte.checked_sub(MAX_SHORT_RATE + 1) {
        None => TickRate::new(byte.into(), 1).ok(),
        Some(ntsc) => TickRate::new(NTSC.get(usize::from(ntsc))? * 1000, 1001).ok(),
    }
}

fn write_rate(writer: &mut BitWriter, rate: TickRate) {
    let short = (1..=u8::MAX).find(|&byte| short_rate(byte) == Some(rate));
    writer.put(short.unwrap_or(0), 8);
    if short.is_none() {
        writer.number(rate.ticks());
        writer.number(rate.seconds());
    }
}

fn read_rate(reader: &mut BitReader<'_>) -> Option<TickRate> {
    match reader.byte()? {
        0 => TickRate::new(reader.number()?, reader.number()?).ok(),
        short => short_rate(short),
    }
}
