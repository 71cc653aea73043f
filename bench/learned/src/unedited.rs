//! Games' JSON as it is: the schema that `bitpack schema init` guesses, and a model, with no editing.

use std::fs;

use codec_core::engine::{Halt, Plan, Ranked, Visitor};
use codec_json::Tree;
use codec_learn::Learner;
use codec_schema::engine::{Sample, choices_of, draft, newest_plan};
use codec_schema::{Codec, SchemaFile};
use serde_json::Value;

use crate::coder::Coder;
use crate::sets::{CORPUS, Halves, Layouts};
use crate::{Result, mean};

/// The name of each set, and the mean characters in the game's own form, as given with the corpus.
pub const SETS: [(&str, u32); 6] = [
    ("faces", 556),
    ("designs", 441),
    ("decks", 82),
    ("sokoban", 199),
    ("pokemon", 588),
    ("xmoto", 8179),
];

/// A line of a set, with its choices under the set's schema.
pub struct Line {
    json: String,
    bytes: Vec<u8>,
    choices: Vec<u128>,
    by_slot: Vec<Vec<u128>>,
}

impl Layouts for Line {
    /// The peers get the schema too: its packed bytes, and its choices in order, with like ones side
    /// by side, and as the steps between those.
    fn layouts(&self) -> Vec<Vec<u8>> {
        let steps = self.by_slot.iter().flat_map(|column| {
            let before = [0].into_iter().chain(column.iter().copied());
            (before.zip(column))
                .map(|(before, &it)| 2 * it.abs_diff(before) + u128::from(it < before))
        });
        vec![
            self.json.clone().into_bytes(),
            self.bytes.clone(),
            varints(self.choices.iter().copied()),
            varints(self.by_slot.concat()),
            varints(steps),
        ]
    }
}

fn varints(numbers: impl IntoIterator<Item = u128>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for mut number in numbers {
        while number >= 128 {
            bytes.push(number as u8 | 128);
            number >>= 7;
        }
        bytes.push(number as u8);
    }
    bytes
}

/// Deals the choices of a value out to their slots.
struct Dealer<'a>(&'a [u128], Vec<Vec<u128>>);

impl Visitor for Dealer<'_> {
    fn choice(&mut self, slot: usize) -> std::result::Result<u128, Halt> {
        let choice = *self.0.split_off_first().ok_or(Halt::Malformed)?;
        self.1[slot].push(choice);
        Ok(choice)
    }

    fn keys(&mut self, ranked: &Ranked, count: usize) -> std::result::Result<(), Halt> {
        let mut parts = ranked.parts.iter().cycle().take(count * ranked.parts.len());
        parts.try_for_each(|&part| self.choice(part).map(drop))
    }
}

pub struct Unedited {
    plan: Plan,
    pub lines: Halves<Line>,
}

impl Unedited {
    /// The schema is guessed from every line of the set.
    pub fn read(name: &str) -> Result<Self> {
        let path = format!("{CORPUS}/codes/{name}.jsonl");
        let text = fs::read_to_string(&path).map_err(|it| format!("cannot read {path}: {it}"))?;
        let sample = |(line, json)| {
            let file = name.to_owned();
            serde_json::from_str::<Tree>(json).map(|tree| Sample { file, line, tree })
        };
        let samples = (1..).zip(text.lines()).map(sample);
        let samples = samples.collect::<serde_json::Result<Vec<_>>>()?;
        let codec = Codec::new(&SchemaFile::from_json(
            &draft(name, &samples, &[], None)?.json,
        )?)?;
        let line = |json: &str| {
            let value: Value = json.parse()?;
            let (plan, choices) = (newest_plan(&codec), choices_of(&codec, &value)?);
            let mut dealer = Dealer(&choices, vec![Vec::new(); plan.slots.len()]);
            plan.walk(&mut dealer).map_err(|halt| format!("{halt:?}"))?;
            Ok(Line {
                json: json.to_owned(),
                bytes: codec.to_bytes(&value)?,
                by_slot: dealer.1,
                choices,
            })
        };
        let half = |first| {
            text.lines()
                .skip(first)
                .step_by(2)
                .map(line)
                .collect::<Result<_>>()
        };
        let (learning, measured) = (half(0)?, half(1)?);
        Ok(Self {
            plan: newest_plan(&codec).clone(),
            lines: Halves { learning, measured },
        })
    }

    /// The text of the model of the even lines.
    pub fn learn(&self) -> Result<String> {
        let samples = Vec::from_iter(self.lines.learning.iter().map(|it| it.choices.clone()));
        let learned = Learner::new().learn_choices(&self.plan, 1, &samples, &[])?;
        Ok(learned.model.to_string())
    }

    /// The mean characters in the codes of the odd lines.
    pub fn mean_length(&self, model: Option<&str>) -> Result<f64> {
        let coder = Coder::of_plan(self.plan.clone(), model)?;
        mean(&self.lines.measured, |it| {
            Ok(coder.code_of(&it.choices)?.len())
        })
    }
}
