//! A `default` or a `fill`, to and from its choices.

use std::rc::Rc;

use codec_core::engine::{Layout, MAX_VERSION, mismatch};
use codec_core::{Error, ErrorKind};
use serde_json::Value;

use super::{Allowance, Converter, Datum, Packer, Pick, Spelling, Unpacker};
use crate::document::FieldType;
use crate::fills::Fallback;
use crate::resolve;

impl<'a> Converter<'a> {
    /// The choices of `fallback`, or why it is no value of its layout.
    pub fn default_picks(&mut self, fallback: Fallback<'a>) -> Result<Vec<Pick>, Error> {
        self.default_picks_within(fallback, &mut { Allowance::UNLIMITED })
    }

    /// `fallback` as a value. It may repeat a key of a set or map, because a file
    /// with that fault still opens.
    pub(crate) fn default_datum(&mut self, fallback: Fallback<'a>) -> Result<Datum<'a>, Error> {
        self.default_datum_within(fallback, &mut { Allowance::UNLIMITED })
    }

    /// The JSON of the default that [`codec_core::Field::tap_default`] listed as `tapped`.
    pub(crate) fn default_json(
        &mut self,
        of: &'a FieldType,
        tapped: Vec<u128>,
    ) -> Result<Value, Error> {
        let datum = self.untap(of, tapped, &mut { Allowance::UNLIMITED })?;
        serde_json::to_value(datum.spelled(Spelling::Default)).map_err(|_| mismatch())
    }

    /// Whether the type of `fallback` is small enough to lay out, which converting it takes.
    pub(crate) fn can_lay_out(&mut self, fallback: Fallback<'a>) -> bool {
        self.newest_layout(fallback.layout).is_ok()
    }

    pub(super) fn default_picks_within(
        &mut self,
        fallback: Fallback<'a>,
        allowance: &mut Allowance,
    ) -> Result<Vec<Pick>, Error> {
        let layout = self.newest_layout(fallback.layout)?;
        Packer::new(self, Spelling::Default, allowance).pack(&layout, fallback.json)
    }

    pub(super) fn default_datum_within(
        &mut self,
        fallback: Fallback<'a>,
        allowance: &mut Allowance,
    ) -> Result<Datum<'a>, Error> {
        let layout = self.newest_layout(fallback.layout)?;
        // Only the value is kept, so only the value is charged.
        let free = &mut { Allowance::UNLIMITED };
        let packer = Packer::new(self, Spelling::Default, free).allowing_repeated_keys();
        let picks = packer.pack(&layout, fallback.json)?;
        let tap = |pick: &Pick| pick.unrounded.map_or(pick.index, |it| it.to_bits().into());
        self.untap(fallback.layout, picks.iter().map(tap).collect(), allowance)
    }

    /// Reads choices in which a quantized float is the bits of an `f64`, since older data loads a
    /// default as it is written, even between two levels.
    fn untap(
        &mut self,
        of: &'a FieldType,
        tapped: Vec<u128>,
        allowance: &mut Allowance,
    ) -> Result<Datum<'a>, Error> {
        let layout = self.newest_layout(of)?;
        codec_core::engine::read_listed(&tapped, |take| {
            Unpacker::new(self, take, allowance)
                .unrounded()
                .value(&layout)
        })
    }

    /// The newest layout of `of`, which a default or a fill is a value of.
    pub(super) fn newest_layout(&mut self, of: &'a FieldType) -> Result<Rc<Layout>, Error> {
        if let Some(layout) = self.layouts_by_field.get(&std::ptr::from_ref(of)) {
            return Ok(Rc::clone(layout));
        }
        let key = format!("{of:?}");
        let layout = match self.layouts_by_type.get(&key) {
            Some(layout) => Rc::clone(layout),
            None => resolve::field_layout(&self.types, of, MAX_VERSION, &mut self.budget)
                .map(Rc::new)
                .map_err(|_| too_large())?,
        };
        self.layouts_by_type.insert(key, Rc::clone(&layout));
        self.layouts_by_field.insert(of, Rc::clone(&layout));
        Ok(layout)
    }
}

fn too_large() -> Error {
    let message = "the types of the fields with `since` are too large to work with";
    Error::new(ErrorKind::TooManyElements, message)
        .with_advice("use fewer nested types or versions")
}
