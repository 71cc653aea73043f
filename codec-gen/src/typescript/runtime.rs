//! The runtime's modules, joined into one.

use crate::runtime::{ModelFiles, files, section};
use crate::schema::Schema;

/// What `PUBLIC` exports.
pub(super) const EXPORTS: [&str; 5] = [
    "CodeAlphabet",
    "CodeError",
    "CodeErrorKind",
    "DecodeOptions",
    "EncodeOptions",
];

const PUBLIC: &[&str] = files!("typescript": "options.ts", "code-error.ts");

/// These export only to each other.
const PRIVATE: &[&str] = files!("typescript":
    "errors.ts",
    "nth.ts",
    "layout.ts",
    "order.ts",
    "leaves.ts",
    "varint.ts",
    "members.ts",
    "pack.ts",
    "upgrade.ts",
    "unpack.ts",
    "model.ts",
    "plan.ts",
    "alphabet.ts",
    "input.ts",
    "parts.ts",
    "interval.ts",
    "ranking.ts",
    "walk.ts",
    "words.ts",
    "links.ts",
    "find.ts",
    "codec.ts",
);

const LEARNED: &[&str] = files!("typescript":
    "learned/logs.ts",
    "learned/formula.ts",
    "learned/histogram.ts",
    "learned/likeness.ts",
    "learned/net.ts",
    "learned/section.ts",
    "learned/tally.ts",
    "learned/questions.ts",
    "learned/reading.ts",
    "learned/predictor.ts",
);

const MODELS: ModelFiles = ModelFiles {
    shared: files!("typescript": "learned/block.ts"),
    learned: LEARNED,
    inherited: files!("typescript": "inherited/runs.ts", "inherited/rules.ts", "inherited/coder.ts"),
};

pub(super) fn text(schema: &Schema) -> String {
    let public = PUBLIC.iter().map(|file| module(file, true));
    let private = PRIVATE.iter().copied().chain(MODELS.needed_by(schema));
    let private = private.map(|file| module(file, false));
    Vec::from_iter(public.chain(private)).join("\n")
}

fn module(file: &str, is_public: bool) -> String {
    let mut in_import = false;
    section(file, |line| {
        if in_import || line.starts_with("import ") {
            in_import = !line.ends_with(';');
            return None;
        }
        let unexported = line.strip_prefix("export ").filter(|_| !is_public);
        unexported.or(Some(line))
    })
}
