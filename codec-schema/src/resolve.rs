//! From a document to the layout of one version, which is all that `codec-core` needs of it.

use codec_core::engine::{Budget, Case, Choice, IntType, Layout, Member, Name, Plan, TooLarge};

use crate::document::{Definition, Field, FieldType, IntegerRange, Levels};
use crate::integer::Integer;
use crate::types::Types;
use crate::{Error, ErrorKind};

/// How many parts one job may lay out and plan. A field counts about three times: for its name,
/// its layout and its place in the plan. Together they take about 128 MiB at most.
const MAX_PARTS: usize = 1 << 19;

/// The budget for one job on a schema file.
pub(crate) const fn budget() -> Budget {
    Budget::of_parts(MAX_PARTS)
}

/// The error for a `version` whose layout or plan did not fit the budget.
pub(crate) fn too_large(version: u8) -> Error {
    let message = format_args!(
        "version {version} is too large to work with: the limit is about {} fields, counting each \
         use and each version of a nested type; use fewer nested types or versions",
        MAX_PARTS / 3 / 10_000 * 10_000
    );
    Error::new(ErrorKind::TooLarge, message)
}

/// The layout of `root` at `version`, which is at most its own. `types` must have been validated.
///
/// Each struct and enum has the name of its definition, and its fields in the same order.
pub(crate) fn layout<'a>(
    types: &Types<'a>,
    root: &'a FieldType,
    version: u8,
    budget: &mut Budget,
) -> Result<Layout, TooLarge> {
    Resolver { types, budget }.body(types.owner(root, version), version)
}

/// The [`layout`] of `root` at `version`, and its plan.
pub(crate) fn planned<'a>(
    types: &Types<'a>,
    root: &'a FieldType,
    version: u8,
    budget: &mut Budget,
) -> Result<(Layout, Plan), Error> {
    let layout = layout(types, root, version, budget).map_err(|_| too_large(version))?;
    let plan = Plan::within(&layout, budget).map_err(|_| too_large(version))?;
    Ok((layout, plan))
}

/// The layout of a field of the type `of`, inside a type that is at `version`.
pub(crate) fn field_layout<'a>(
    types: &Types<'a>,
    of: &'a FieldType,
    version: u8,
    budget: &mut Budget,
) -> Result<Layout, TooLarge> {
    Resolver { types, budget }.nested(of, version)
}

struct Resolver<'r, 'a> {
    types: &'r Types<'a>,
    budget: &'r mut Budget,
}

impl<'a> Resolver<'_, 'a> {
    fn name(&mut self, name: &str) -> Result<Name, TooLarge> {
        self.budget.spend(name).map(|()| name.to_owned().into())
    }

    /// A nested value, which follows the enclosing `version` unless it declares its own.
    fn nested(&mut self, of: &'a FieldType, version: u8) -> Result<Layout, TooLarge> {
        let Some(Definition {
            name,
            version: Some(newest),
            ..
        }) = self.types.definition(of)
        else {
            return self.body(of, version);
        };
        let name = self.name(name)?;
        let versions = (1..=*newest).map(|version| layout(self.types, of, version, self.budget));
        let versions = versions.collect::<Result<_, _>>()?;
        Ok(Layout::Versioned { name, versions })
    }

    fn body(&mut self, of: &'a FieldType, version: u8) -> Result<Layout, TooLarge> {
        self.budget.spend("")?;
        let mut part = |part| self.nested(part, version).map(Box::new);
        Ok(match of {
            FieldType::Bool {} => Layout::Bool,
            FieldType::Integer(range) => integer(range),
            FieldType::Float { bits } => Layout::Float { bits: *bits },
            FieldType::Quantized(levels) => quantized(levels),
            FieldType::Choice { count, .. } => Layout::Choice {
                count: Integer::ZERO.distance_to(*count) as u64,
            },
            FieldType::Named { .. } => {
                let definition = self.types.definition(of);
                self.named(definition.expect("validation found each name"), version)?
            }
            FieldType::Tuple { items } => {
                let items = items.iter().map(|item| self.nested(item, version));
                Layout::Tuple(items.collect::<Result<_, _>>()?)
            }
            FieldType::Option { item } => Layout::Option(part(item)?),
            FieldType::Array {
                length,
                unordered,
                item,
            } => Layout::Array {
                length: *length as usize,
                unordered: *unordered,
                item: part(item)?,
            },
            FieldType::List {
                max_len,
                unordered,
                item,
            } => Layout::List {
                max_len: *max_len,
                unordered: *unordered,
                item: part(item)?,
            },
            FieldType::Set { max_len, item } => Layout::Set {
                max_len: *max_len,
                item: part(item)?,
            },
            FieldType::Map {
                max_len,
                object,
                key,
                value,
            } => Layout::Map {
                max_len: *max_len,
                object: *object,
                key: part(key)?,
                value: part(value)?,
            },
            &FieldType::String { max_len, .. } => match of.words() {
                Some(words) => Layout::Word {
                    words,
                    other: Box::new(Layout::Text { max_len }),
                },
                None => Layout::Text { max_len },
            },
        })
    }

    fn named(&mut self, definition: &'a Definition, version: u8) -> Result<Layout, TooLarge> {
        let name = self.name(&definition.name)?;
        let Some(all) = &definition.variants else {
            let fields = self.members(definition.fields(), version)?;
            return Ok(Layout::Record { name, fields });
        };
        // Passing over the variants of later versions is work too.
        all.iter().try_for_each(|it| self.budget.spend(&it.name))?;
        let variants = definition.variants_at(version).map(|(tag, variant)| {
            let name = variant.name.clone().into();
            let fields = self.members(&variant.fields, version)?;
            Ok(Case { name, tag, fields })
        });
        Ok(Layout::Enum {
            name,
            tag_bits: definition.tag_bits,
            variants: variants.collect::<Result<_, _>>()?,
        })
    }

    fn members(&mut self, fields: &'a [Field], version: u8) -> Result<Vec<Member>, TooLarge> {
        let member = |field: &'a Field| {
            let name = self.name(&field.name)?;
            let stored = field.is_in(version).then(|| field.layout_at(version));
            let layout = stored.map(|of| self.nested(of, version)).transpose()?;
            Ok(Member { name, layout })
        };
        fields.iter().map(member).collect()
    }
}

fn integer(range: &IntegerRange) -> Layout {
    let width = range.rust.get(1..).and_then(|width| width.parse().ok());
    let int = IntType {
        bits: width.unwrap_or(if range.is_char() { 21 } else { 64 }),
        signed: range.rust.starts_with('i'),
        non_zero: range.non_zero,
        is_char: range.is_char(),
        pointer_sized: range.rust.ends_with("size"),
    };
    let choice = Choice {
        signed: range.twos_complement,
        ..Choice::up_to(range.last())
    };
    let min = Integer::ZERO.distance_to(range.min).cast_signed();
    Layout::Integer {
        int,
        range: int.layout_from(min, choice),
        clamp: range.clamp,
        varint: range.varint,
    }
}

fn quantized(levels: &Levels) -> Layout {
    let bits = if levels.rust == "f32" { 32 } else { 64 };
    Layout::Quantized {
        bits,
        levels: levels.quantizer(),
        clamp: levels.clamp,
    }
}

#[cfg(test)]
mod tests;
