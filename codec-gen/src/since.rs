//! A field's default as choices, which a runtime both compares with and loads from.

use codec_schema::engine::Pick;

use crate::names::list;

/// What a field holds in the versions before the one that added it.
pub(crate) struct Since {
    pub(crate) version: u8,
    pub(crate) choices: Vec<u128>,
    /// Its quantized floats in turn, which load as they are and need not lie on a level.
    floats: Vec<f64>,
}

impl Since {
    pub(crate) fn new(version: u8, default: &[Pick]) -> Self {
        Self {
            version,
            choices: default.iter().map(|pick| pick.index).collect(),
            floats: default.iter().filter_map(|pick| pick.unrounded).collect(),
        }
    }

    /// The floats as a list of literals, if there are any.
    pub(crate) fn floats(&self, infinity: &str) -> Option<String> {
        let literal = |float: &f64| format!("{float:?}").replace("inf", infinity);
        (!self.floats.is_empty()).then(|| list(self.floats.iter().map(literal)))
    }
}
