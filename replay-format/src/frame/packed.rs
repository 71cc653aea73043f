//! A header or a summary as bytes. Unlike `to_bytes`, they always say their version, as a code
//! does, so a type can gain one after it has shipped. A summary starts with a fingerprint.

use codec_core::ErrorKind as CodecKind;
use codec_core::engine::{Choice, Halt, Plan, Ranked, Visitor, newer_version};

use super::described::{Described, UNSEEN_CHANGE};
use super::fingerprint::{self, HeaderShape, Scale};
use super::lookalike;
use crate::container::bits::{BitReader, BitWriter};
use crate::{Column, Error, ErrorKind};

/// Version 1 and nothing else, which is stored as no bytes.
const NOTHING: [u8; 1] = [1];

/// Which of a replay's two single values is meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// What the game needs to set up the run.
    #[default]
    Header,
    /// What came of the run.
    Summary,
}

/// A header or a summary, as both its stored bytes and its choices. The default is the header of a
/// game that records `&()`.
#[derive(Default)]
pub struct Packed {
    pub(crate) bytes: Vec<u8>,
    choices: Vec<u128>,
    pub(super) shape: HeaderShape,
}

impl Packed {
    /// Packs the value that makes `choices`, the first of which is its version if `of` has one.
    pub fn new(role: Role, of: &dyn Described, choices: &[(u128, Choice)]) -> Result<Self, Error> {
        let mut writer = BitWriter::default();
        if of.declared_version().is_none() {
            writer.put(1_u8, Choice::VERSION.bits());
        }
        for &(index, choice) in choices {
            writer.put(index, choice.bits());
        }
        let value = Some(writer.finish()).filter(|bytes| *bytes != NOTHING);
        let value = value.unwrap_or_default();
        let mut packed = Self::parse(of, &value).map_err(|halt| role.refusal(of, halt))?;
        if role == Role::Summary {
            packed.bytes.extend(fingerprint::of_summary(&packed.shape));
        }
        packed.bytes.extend(value);
        Ok(packed)
    }

    /// Reads stored `bytes` of any version of `of`. Whether a header is of that very type shows only
    /// in the fingerprint of its [`RowMap`](super::row_map::RowMap).
    pub fn read(role: Role, of: &dyn Described, bytes: &[u8]) -> Result<Self, Error> {
        let parsed = match (role, bytes.split_first_chunk()) {
            (Role::Header, _) => Self::parse(of, bytes),
            (Role::Summary, Some((expected, value))) => Self::parse(of, value).and_then(|it| {
                let fits = fingerprint::of_summary(&it.shape) == *expected;
                fits.then_some(it).ok_or(Halt::Malformed)
            }),
            (Role::Summary, None) => Err(Halt::Malformed),
        };
        let parsed = parsed.map_err(|halt| role.refusal(of, halt))?;
        let bytes = bytes.to_vec();
        Ok(Self { bytes, ..parsed })
    }

    fn parse(of: &dyn Described, value: &[u8]) -> Result<Self, Halt> {
        let mut reader = BitReader::new(if value.is_empty() { &NOTHING } else { value });
        let version = reader.take(Choice::VERSION.bits()).unwrap_or(0) as u8;
        if version == 0 {
            return Err(Halt::Malformed);
        } else if version > of.version() {
            return Err(newer_version(version, of.version()).into());
        }
        let (plan, mut packed) = (&of.plan(version)?, Self::default());
        packed.choices = Vec::from_iter(of.declared_version().map(|_| version.into()));
        packed.shape.kind = of.kind();
        let mut parser = Parser {
            plan,
            reader,
            packed,
        };
        plan.walk(&mut parser)?;
        let is_done = parser.reader.is_done();
        is_done.then_some(parser.packed).ok_or(Halt::Malformed)
    }

    /// The index of each choice, after the version if the type declares one.
    pub fn choices(&self) -> &[u128] {
        &self.choices
    }

    /// Whether a replay's `columns` and `fingerprint` show that its header has another type.
    pub(crate) fn is_disproved(&self, columns: &[Column], fingerprint: u32) -> bool {
        lookalike::is_disproved(&self.shape, self.bytes.len(), columns, fingerprint)
    }
}

impl Role {
    /// The word for it in a message.
    pub fn name(self) -> &'static str {
        match self {
            Self::Header => "header",
            Self::Summary => "summary",
        }
    }

    pub(crate) fn locate(self, error: codec_core::Error) -> Error {
        Error::codec(error).at(format_args!("the {}", self.name()))
    }

    /// The error for a stored value that cannot be read as `of`.
    pub(crate) fn refusal(self, of: &dyn Described, halt: Halt) -> Error {
        let (role, name) = (self.name(), of.name());
        match halt {
            Halt::Failed(error) if error.kind() != CodecKind::InvalidValue => match error.kind() {
                CodecKind::NewerVersion { found, supported } => Error::too_new(format_args!(
                    "its {role} has version {found}, and `{name}` reads only up to {supported}"
                )),
                CodecKind::UnknownVariant => Error::too_new(format_args!(
                    "`{}` in its {role} has a new variant",
                    error.path()
                )),
                _ => self.locate(*error),
            },
            _ => Error::new(
                ErrorKind::WrongType,
                format_args!("the replay's {role} is no `{name}`"),
                format_args!("open it with the type that recorded it; {UNSEEN_CHANGE}"),
            ),
        }
    }
}

struct Parser<'a> {
    plan: &'a Plan,
    reader: BitReader<'a>,
    packed: Packed,
}

impl Visitor for Parser<'_> {
    fn choice(&mut self, slot: usize) -> Result<u128, Halt> {
        let slot = &self.plan.slots[slot];
        let last = slot.last;
        let index = self.reader.take(Choice::up_to(last).bits());
        let index = index
            .filter(|&index| index <= last)
            .ok_or(Halt::Malformed)?;
        self.packed.choices.push(index);
        self.packed.shape.scales.push(Scale::of(slot));
        Ok(index)
    }

    fn keys(&mut self, ranked: &Ranked, count: usize) -> Result<(), Halt> {
        let mut parts = (0..count).flat_map(|_| &ranked.parts);
        parts.try_for_each(|&part| self.choice(part).map(drop))
    }
}
