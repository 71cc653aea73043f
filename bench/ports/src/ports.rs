//! Generates a type in each language, and runs a driver on it.
//!
//! A driver decodes the codes that it is given with commas between them, fails unless each value
//! encodes to the same code, and prints its times. So a case needs no code in TypeScript or C#.

use std::fs;
use std::process::Command;

use codec_gen::{CSharp, TypeScript};
use codec_schema::SchemaFile;
use test_support::csharp::{Runtime, run};

use crate::{PortTimes, Result, SHORTEST_ROUND};

const TSC: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../codec-gen/node_modules/.bin/tsc"
);

pub fn node(schema: &SchemaFile, root: &str, codes: &str) -> Result<PortTimes> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    let source = TypeScript::new().generate(schema)?;
    fs::write(folder.join("codec.mts"), source.text())?;
    fs::write(folder.join("time.mjs"), include_str!("drivers/time.mjs"))?;
    let mut tsc = Command::new(TSC);
    run((tsc.args(["--target", "es2020", "codec.mts"])).current_dir(folder));
    let mut node = Command::new("node");
    drive(node.args(["time.mjs", root, codes]).current_dir(folder))
}

pub fn csharp(runtime: Runtime, schema: &SchemaFile, root: &str, codes: &str) -> Result<PortTimes> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    let driver = include_str!("drivers/Time.cs").replace("Root", root);
    let source = CSharp::new().generate(schema)?;
    fs::write(folder.join("Codec.cs"), source.text())?;
    fs::write(folder.join("Time.cs"), driver)?;
    drive(runtime.compile(folder, &[]).command().arg(codes))
}

fn drive(command: &mut Command) -> Result<PortTimes> {
    let output = run(command.arg(SHORTEST_ROUND.as_millis().to_string()));
    let figures = output.split_whitespace().map(|word| Ok(word.parse()?));
    let figures = figures.collect::<Result<Vec<f64>>>()?;
    let [encode, decode, first_call, ref allocated @ ..] = figures[..] else {
        return Err("a driver printed too few times".into());
    };
    Ok(PortTimes {
        usual: [encode, decode],
        first_call,
        allocated: allocated.to_vec(),
    })
}
