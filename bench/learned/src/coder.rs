//! Base 62 codes under a model that is made at run time, where a game would build it in.

use codec_core::engine::{Opened, Plan, Prepared, bind, choices_at, encode_choices};
use codec_core::{Alphabet, BitPack, CodeFormat};

use crate::Result;

pub struct Coder {
    format: CodeFormat,
    prepared: Prepared,
}

impl Coder {
    /// Does what a game does on its first code. `model` is the text of one section, or `None`.
    pub fn load<T: BitPack>(model: Option<&str>) -> Result<Self> {
        Self::of_plan(Plan::new(T::SCHEMA, 1), model)
    }

    pub fn of_plan(plan: Plan, model: Option<&str>) -> Result<Self> {
        let lines = model.map(|text| Vec::from_iter((1..).zip(text.lines()).skip(1)));
        let model = lines.map(|lines| bind(&lines, &plan)).transpose()?;
        let prepared = Prepared {
            kind: 0,
            version: 1,
            declares_version: false,
            plan,
            model: Ok(model),
            max_choices: usize::MAX,
        };
        let format = CodeFormat::new(Alphabet::BASE62).with_limit(usize::MAX);
        Ok(Self { format, prepared })
    }

    /// The code of `value`, after checking that it decodes to the same choices.
    pub fn round_trip<T: BitPack>(&self, value: &T) -> Result<String> {
        self.code_of(&choices_at(value, 1)?)
    }

    /// The same for a value that makes `choices`.
    pub fn code_of(&self, choices: &[u128]) -> Result<String> {
        let code = encode_choices(&self.format, &self.prepared, choices.to_vec())?;
        match self.decode(&code)? == choices {
            true => Ok(code),
            false => Err(format!("{code} decodes to another value").into()),
        }
    }

    pub fn decode(&self, code: &str) -> Result<Vec<u128>> {
        Ok(Opened::new(&self.format, 0, 1, code)?.choices(&self.prepared)?)
    }

    /// The mean characters in the codes of `values`.
    pub fn mean_length<T: BitPack>(&self, values: &[T]) -> Result<f64> {
        crate::mean(values, |value| Ok(self.round_trip(value)?.len()))
    }
}
