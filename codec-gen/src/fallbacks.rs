//! A field's `default` and fills as choices, which a runtime both compares with and loads from.

use std::ops::Range;

use codec_schema::engine::{Converter, Definition, Fallback, Field};

use crate::error::Error;
use crate::names::list;

/// What older data loads for the parts of one field that it lacks.
pub(crate) struct Fallbacks {
    /// The whole field, if a later version added it or it was removed with a `default`.
    pub(crate) default: Option<Since>,
    /// Each run of places that the field's array gained, with what those places hold.
    pub(crate) fills: Vec<(Range<usize>, Since)>,
}

impl Fallbacks {
    /// For each type, the fields of the struct or those of each variant.
    pub(crate) fn of_types(types: &[Definition]) -> Result<Vec<Vec<Vec<Self>>>, Error> {
        let mut converter = Converter::new(types);
        let mut all = Vec::new();
        for definition in types {
            let variants = definition.variants.iter().flatten().map(|it| &it.fields);
            let records = definition.fields.iter().chain(variants).map(|fields| {
                let fields = fields.iter().map(|field| Self::new(field, &mut converter));
                fields.collect()
            });
            all.push(records.collect::<Result<_, _>>()?);
        }
        Ok(all)
    }

    fn new<'a>(field: &'a Field, converter: &mut Converter<'a>) -> Result<Self, Error> {
        let mut since = |key: &str, fallback: Fallback<'a>| {
            let picks = converter.default_picks(fallback).map_err(|_| {
                let problem = format!("has a `{key}` that it cannot hold");
                Error::edited("field", &field.name, &problem)
            })?;
            Ok(Since {
                version: fallback.since,
                choices: picks.iter().map(|pick| pick.index).collect(),
                floats: picks.iter().filter_map(|pick| pick.unrounded).collect(),
            })
        };
        let default = (field.fallback().map(|it| since("default", it))).transpose()?;
        let fills = (field.fills_from(0)).map(|(places, fill)| Ok((places, since("fill", fill)?)));
        let fills = fills.collect::<Result<_, _>>()?;
        Ok(Self { default, fills })
    }
}

/// What a field or an element holds in the versions before the one that added it.
pub(crate) struct Since {
    pub(crate) version: u8,
    pub(crate) choices: Vec<u128>,
    /// Its quantized floats in turn, which load as they are and need not lie on a level.
    floats: Vec<f64>,
}

impl Since {
    /// The floats as a list of literals, if there are any.
    pub(crate) fn floats(&self, infinity: &str) -> Option<String> {
        let literal = |float: &f64| format!("{float:?}").replace("inf", infinity);
        (!self.floats.is_empty()).then(|| list(self.floats.iter().map(literal)))
    }
}
