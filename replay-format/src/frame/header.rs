//! The game's header as bytes. Unlike `to_bytes`, they always say their version, as a code does, so
//! a header can gain one after it has shipped.

use codec_core::engine::{
    Choice, Halt, MAX_VERSION, Plan, Ranked, Tap, Visitor, check_root, newer_version, unpack_listed,
};
use codec_core::{BitPack, ErrorKind as CodecKind};

use super::fingerprint::{HeaderShape, Scale};
use super::{Described, UNSEEN_CHANGE, lookalike};
use crate::container::bits::{BitReader, BitWriter};
use crate::{Error, ErrorKind, Info};

/// The bytes of a value in a `role`, and the same as a reader finds them. What a reader would refuse
/// is refused now, while the game can still react.
pub(crate) fn pack<H: BitPack>(role: &'static str, value: &H) -> Result<(Vec<u8>, Header), Error> {
    const { check_root(H::SCHEMA) };
    let mut choices = Vec::new();
    let mut tap = Tap::new(MAX_VERSION, |index, choice: Choice| {
        choices.push((index, choice))
    });
    let packed = value.pack(&mut tap);
    packed.map_err(|error| Error::codec(format_args!("the {role}"), &error))?;
    let bytes = pack_choices(H::SCHEMA, choices);
    let stored = Header::read_as(role, H::SCHEMA, &bytes)?;
    stored.value::<H>()?;
    Ok((bytes, stored))
}

/// The bytes of the header that makes `choices`, the first of which is its version if `of` has one.
pub fn pack_choices(
    of: &dyn Described,
    choices: impl IntoIterator<Item = (u128, Choice)>,
) -> Vec<u8> {
    let mut writer = BitWriter::default();
    if of.declared_version().is_none() {
        writer.put(1_u8, Choice::VERSION.bits());
    }
    for (index, choice) in choices {
        writer.put(index, choice.bits());
    }
    let mut bytes = writer.finish();
    if bytes == NOTHING {
        bytes.clear();
    }
    bytes
}

pub(crate) const HEADER: &str = "header";

/// Version 1 and nothing else, which is stored as no bytes.
const NOTHING: [u8; 1] = [1];

/// A header's choices. Whether they are those of the type shows only in the fingerprint.
pub struct Header {
    /// What messages call it.
    role: &'static str,
    choices: Vec<u128>,
    pub(crate) shape: HeaderShape,
}

impl Header {
    /// The header of a game that records `&()`.
    pub fn none() -> Self {
        Self {
            role: HEADER,
            choices: Vec::new(),
            shape: HeaderShape::default(),
        }
    }

    /// Reads stored `bytes` of any version of `schema`.
    pub fn read(schema: &dyn Described, bytes: &[u8]) -> Result<Self, Error> {
        Self::read_as(HEADER, schema, bytes)
    }

    /// `read`, for a caller without the frame type. It refuses a `schema` that the columns rule out.
    pub fn read_alone(schema: &dyn Described, info: &Info) -> Result<Self, Error> {
        let header = Self::read(schema, &info.header.0)?;
        let is_disproved = info.columns.as_deref().is_some_and(|columns| {
            lookalike::is_disproved(&header.shape, info.header.len(), columns, info.fingerprint)
        });
        if is_disproved {
            return Err(refusal(HEADER, schema, Halt::Malformed));
        }
        Ok(header)
    }

    /// `read`, for a value in another `role` that is stored as a header is.
    pub(super) fn read_as(
        role: &'static str,
        schema: &dyn Described,
        bytes: &[u8],
    ) -> Result<Self, Error> {
        let mut reader = BitReader::new(if bytes.is_empty() { &NOTHING } else { bytes });
        let version = reader.take(Choice::VERSION.bits()).unwrap_or(0) as u8;
        let read = || {
            if version == 0 {
                return Err(Halt::Malformed);
            } else if version > schema.version() {
                return Err(newer_version(version, schema.version()).into());
            }
            let plan = &schema.plan(version)?;
            let header = Self {
                role,
                choices: Vec::from_iter(schema.declared_version().map(|_| version.into())),
                shape: HeaderShape {
                    kind: schema.kind(),
                    ..HeaderShape::default()
                },
            };
            let mut visitor = Reader {
                plan,
                reader,
                header,
            };
            plan.walk(&mut visitor)?;
            let is_done = visitor.reader.is_done();
            is_done.then_some(visitor.header).ok_or(Halt::Malformed)
        };
        read().map_err(|halt| refusal(role, schema, halt))
    }

    /// The index of each choice, after the version if the type declares one.
    pub fn choices(&self) -> &[u128] {
        &self.choices
    }

    pub(crate) fn value<H: BitPack>(&self) -> Result<H, Error> {
        unpack_listed(&self.choices).map_err(|error| refusal(self.role, H::SCHEMA, error.into()))
    }
}

pub(super) fn refusal(role: &str, schema: &dyn Described, halt: Halt) -> Error {
    let name = schema.name();
    match halt {
        Halt::Failed(error) if error.kind() != CodecKind::InvalidValue => match error.kind() {
            CodecKind::NewerVersion { found, supported } => Error::too_new(format_args!(
                "its {role} has version {found}, and `{name}` reads only up to {supported}"
            )),
            CodecKind::UnknownVariant => Error::too_new(format_args!(
                "`{}` in its {role} has a new variant",
                error.path()
            )),
            _ => Error::codec(format_args!("the {role}"), &error),
        },
        _ => Error::new(
            ErrorKind::WrongType,
            format_args!(
                "the replay's {role} is no `{name}`; open it with the type that recorded it; \
                 {UNSEEN_CHANGE}"
            ),
        ),
    }
}

struct Reader<'a> {
    plan: &'a Plan,
    reader: BitReader<'a>,
    header: Header,
}

impl Visitor for Reader<'_> {
    fn choice(&mut self, slot: usize) -> Result<u128, Halt> {
        let slot = &self.plan.slots[slot];
        let last = slot.last;
        let index = self.reader.take(Choice::up_to(last).bits());
        let index = index
            .filter(|&index| index <= last)
            .ok_or(Halt::Malformed)?;
        self.header.choices.push(index);
        self.header.shape.scales.push(Scale::of(slot));
        Ok(index)
    }

    fn keys(&mut self, ranked: &Ranked, count: usize) -> Result<(), Halt> {
        let mut parts = (0..count).flat_map(|_| &ranked.parts);
        parts.try_for_each(|&part| self.choice(part).map(drop))
    }
}
