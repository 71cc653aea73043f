//! Coding by a section that is only known at run time.

use codec_core::engine::{Opened, Plan, Prepared, choices_at, encode_choices, model_in};
use codec_core::{BitPack, CodeFormat, Error, Explanation};

/// The choices of `value` after its version.
pub fn choices<T: BitPack>(value: &T) -> Vec<u128> {
    let mut choices = choices_at(value, T::SCHEMA.version()).unwrap();
    choices.split_off(T::SCHEMA.options.version.is_some().into())
}

pub fn plan<T: BitPack>() -> Plan {
    Plan::new(T::SCHEMA, T::SCHEMA.version())
}

/// A type with a model.
pub struct Modelled {
    prepared: Prepared,
    pub format: CodeFormat,
}

impl Modelled {
    pub fn new<T: BitPack>(text: &str) -> Self {
        let (version, plan) = (T::SCHEMA.version(), plan::<T>());
        let model = model_in(text, version, &plan).unwrap().unwrap();
        let prepared = Prepared {
            kind: 0,
            version,
            declares_version: false,
            plan,
            model: Ok(Some(model)),
            max_choices: usize::MAX,
        };
        Self {
            prepared,
            format: CodeFormat::default(),
        }
    }

    pub fn encode(&self, value: &impl BitPack) -> String {
        encode_choices(&self.format, &self.prepared, choices(value)).unwrap()
    }

    pub fn decode(&self, code: &str) -> Result<Vec<u128>, Error> {
        Opened::new(&self.format, 0, self.prepared.version, code)?.choices(&self.prepared)
    }

    pub fn explain(&self, code: &str) -> Explanation {
        let opened = Opened::new(&self.format, 0, self.prepared.version, code).unwrap();
        opened.explain(&self.prepared).unwrap().0
    }

    pub fn is_modelled(&self, code: &str) -> bool {
        self.explain(code).rows()[1].value == "modelled"
    }
}
