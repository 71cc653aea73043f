//! Codes by a model that no type has built in.

use codec_core::engine::{Opened, Plan, Prepared, choices_at, encode_choices, model_in};
use codec_core::{Alphabet, BitPack, CodeFormat, Explanation, Model};

const FORMAT: CodeFormat = CodeFormat::new(Alphabet::BASE62);

pub struct Coder(Prepared);

impl Coder {
    /// `T` declares no version.
    pub fn new<T: BitPack>(model: &Model) -> Self {
        let plan = Plan::new(T::SCHEMA, 1);
        Self(Prepared {
            kind: 0,
            version: 1,
            declares_version: false,
            model: Ok(model_in(&model.to_string(), 1, &plan).unwrap()),
            plan,
            max_choices: usize::MAX,
        })
    }

    /// The length in base 62 of the code of `value`, and its costs. The code must decode to `value`.
    pub fn measure(&self, value: &impl BitPack) -> (usize, Explanation) {
        let choices = choices_at(value, 1).unwrap();
        let code = encode_choices(&FORMAT, &self.0, choices.clone()).unwrap();
        let (explanation, decoded) = Opened::new(&FORMAT, 0, 1, &code)
            .unwrap()
            .explain(&self.0)
            .unwrap();
        assert_eq!(decoded, choices);
        (code.len(), explanation)
    }

    /// The bits that the field at `path` costs in the code of `value`, with all its parts.
    pub fn bits(&self, value: &impl BitPack, path: &str) -> f64 {
        let (_, explanation) = self.measure(value);
        let rows = explanation.rows().iter();
        let rows = rows.filter(|row| row.path.starts_with(path));
        rows.map(|row| row.bits).sum()
    }

    /// The choices of every code in base 36 that has at most `max_len` characters.
    pub fn decode_all(&self, max_len: u32) -> Vec<Vec<u128>> {
        let texts = (1..=max_len).flat_map(|len| {
            let digit = |number: u32, place| char::from_digit(number / 36u32.pow(place) % 36, 36);
            let text = move |number| String::from_iter((0..len).flat_map(|at| digit(number, at)));
            (0..36u32.pow(len)).map(text)
        });
        let decode =
            |text: String| Opened::new(&CodeFormat::default(), 0, 1, &text)?.choices(&self.0);
        texts.flat_map(decode).collect()
    }
}
