//! Compiling TypeScript for the drivers, and running it.

use std::fs;
use std::path::Path;
use std::process::Command;

use test_support::csharp::run;

use crate::json;

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

/// Compiles the modules in `folder` in place, as strictly as the runtime is.
pub fn compile_modules(folder: &Path) {
    let strict = json::text(&format!("{CRATE}/tsconfig.json"));
    let settings = format!(r#"{{"extends": {strict}, "include": ["*.ts"]}}"#);
    fs::write(folder.join("tsconfig.json"), settings).unwrap();
    fs::write(
        folder.join("values.mjs"),
        include_str!("drivers/values.mjs"),
    )
    .unwrap();
    run(tsc(folder).arg("--declaration").current_dir(folder));
}

/// Compiles the runtime's own modules into `folder`.
pub fn compile_runtime(folder: &Path) {
    let options = ["--rootDir", "runtime/typescript", "--outDir"];
    run(tsc(folder).args(options).arg(folder).current_dir(CRATE));
}

fn tsc(output: &Path) -> Command {
    fs::write(output.join("package.json"), r#"{"type": "module"}"#).unwrap();
    let mut command = Command::new(format!("{CRATE}/node_modules/.bin/tsc"));
    command.args(["--noEmit", "false"]);
    command
}

pub fn node(script: &Path) -> Command {
    let mut command = Command::new("node");
    command.arg(script);
    command
}
