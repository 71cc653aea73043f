//! The bare form: one checksummed piece, with no blocks and no description of the columns.

use super::bits::{BitReader, BitWriter};
use super::block::Kind;
use super::head::{FIRST_FORMAT_VERSION, Head, readable_version, unreadable};
use super::start::Start;
use crate::{Error, ErrorKind, Limit, Limits};

/// The first byte is this plus the format version, from 1 to 15. No UTF-8 text starts so.
const TAG: u8 = 0xB0;

/// The first version with parts between the head and the inputs. It is the newest, too.
const VERSION_WITH_PARTS: u8 = 2;

/// A part starts with the kind of the block that it stands for. No block has this kind.
const END_OF_PARTS: Kind = Kind(0);

/// What follows the head of a replay.
pub(crate) enum Body {
    /// Blocks, which are still to be read.
    Blocks,
    /// All the inputs, as the replay is bare.
    Bare(Bare),
}

/// All that a bare replay holds but its head.
pub(crate) struct Bare {
    pub(crate) ticks: u64,
    pub(crate) start: Option<Start>,
    pub(crate) summary: Option<Vec<u8>>,
    pub(crate) inputs: Vec<u8>,
}

pub(crate) fn is_tag(byte: u8) -> bool {
    (TAG + 1..TAG + 16).contains(&byte)
}

pub(crate) fn write(mut head: Head, bare: &Bare) -> Vec<u8> {
    head.columns = None;
    let mut parts = BitWriter::default();
    let start = bare.start.as_ref().map(Start::to_bytes);
    for (kind, payload) in [(Kind::START, &start), (Kind::SUMMARY, &bare.summary)] {
        if let Some(payload) = payload {
            parts.put(kind.0, 8);
            parts.counted(payload);
        }
    }
    let (mut parts, mut version) = (parts.finish(), FIRST_FORMAT_VERSION);
    if !parts.is_empty() {
        parts.push(END_OF_PARTS.0);
        version = VERSION_WITH_PARTS;
    }
    let mut front = BitWriter::default();
    front.put(TAG + version, 8);
    front.number(bare.ticks);
    let mut bytes = [&front.finish()[..], &head.to_bytes(), &parts, &bare.inputs].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// What the checksum covers, if it holds. Every format version ends in the same checksum.
pub(crate) fn checked(bytes: &[u8]) -> Option<&[u8]> {
    let (body, checksum) = bytes.split_last_chunk()?;
    let is_sound = crc32fast::hash(body) == u32::from_le_bytes(*checksum);
    (is_sound && is_tag(*body.first()?)).then_some(body)
}

pub(super) fn read(bytes: &[u8], limits: &Limits) -> Result<(Head, Bare), Error> {
    let Some([tag, body @ ..]) = checked(bytes) else {
        let problem = "the bare replay is damaged or cut short";
        return Err(Error::new(ErrorKind::Damaged, problem, "get another copy"));
    };
    let version = readable_version(tag - TAG, VERSION_WITH_PARTS)?;
    let mut reader = BitReader::new(body);
    let ticks = reader.number().ok_or_else(unreadable)?;
    limits.check(Limit::Ticks, ticks)?;
    let head = Head::read_bare(version, &mut reader).ok_or_else(unreadable)?;
    let mut bare = Bare {
        ticks: ticks as u64,
        start: None,
        summary: None,
        inputs: Vec::new(),
    };
    if version >= VERSION_WITH_PARTS {
        read_parts(&mut reader, &mut bare, limits)?;
    }
    bare.inputs = reader.rest().to_vec();
    Ok((head, bare))
}

fn read_parts(reader: &mut BitReader<'_>, bare: &mut Bare, limits: &Limits) -> Result<(), Error> {
    let mut previous = END_OF_PARTS;
    loop {
        let kind = Kind(reader.byte().ok_or_else(unreadable)?);
        if kind == END_OF_PARTS {
            return Ok(());
        }
        let payload = reader.counted().filter(|_| kind.0 > previous.0);
        let payload = payload.ok_or_else(unreadable)?;
        match kind {
            Kind::START => bare.start = Some(Start::from_bytes(&payload, limits)?),
            Kind::SUMMARY => bare.summary = Some(payload),
            _ if kind.is_skippable() => {}
            Kind(kind) => return Err(Error::too_new(format_args!("it has a part of kind {kind}"))),
        }
        previous = kind;
    }
}
