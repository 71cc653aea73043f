//! Made-up levels of up to 5,000 parts, with a guessed schema and a model of far smaller levels.

use std::fs;
use std::sync::OnceLock;

use codec_json::Tree;
use codec_learn::Learner;
use codec_schema::engine::{Sample, choices_of, draft, newest_plan, with_model};
use codec_schema::{Codec, SchemaFile};
use serde_json::Value;

use crate::Result;

/// The name of the levels' type.
pub const ROOT: &str = "Level";

const SMALL: &str = "levels";
const LARGE: &str = "levels-large";

fn read(set: &str) -> Result<String> {
    let path = test_support::repository().join(format!("../shared/cases/{set}.jsonl"));
    Ok(fs::read_to_string(&path).map_err(|it| format!("cannot read {}: {it}", path.display()))?)
}

pub fn with_parts(parts: usize) -> Result<Value> {
    for line in read(LARGE)?.lines() {
        let level: Value = line.parse()?;
        if level["parts"].as_array().map(Vec::len) == Some(parts) {
            return Ok(level);
        }
    }
    Err(format!("no level has {parts} parts").into())
}

/// The schema file with its model, which is learned once for all cases.
pub fn schema() -> Result<&'static SchemaFile> {
    static LEARNED: OnceLock<SchemaFile> = OnceLock::new();
    if let Some(file) = LEARNED.get() {
        return Ok(file);
    }
    let (small, large) = (read(SMALL)?, read(LARGE)?);
    let sample = |(line, json)| {
        let file = SMALL.to_owned();
        serde_json::from_str::<Tree>(json).map(|tree| Sample { file, line, tree })
    };
    let samples = (1..).zip(small.lines().chain(large.lines())).map(sample);
    let samples = samples.collect::<serde_json::Result<Vec<_>>>()?;
    let json = draft(ROOT, &samples, &[], None)?.json;

    let codec = Codec::new(&SchemaFile::from_json(&json)?)?;
    let choices = |line: &str| Ok(choices_of(&codec, &line.parse()?)?);
    let choices = small.lines().map(choices).collect::<Result<Vec<_>>>()?;
    let learned = Learner::new().learn_choices(newest_plan(&codec), 1, &choices, &[])?;
    let file = SchemaFile::from_json(&with_model(&json, 1, Some(&learned.model))?)?;
    Ok(LEARNED.get_or_init(|| file))
}
