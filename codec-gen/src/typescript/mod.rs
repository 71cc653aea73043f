//! The TypeScript module: types, the functions, tables, and then the runtime.

mod inputs;
mod module;
mod replay;
mod runtime;
mod tables;
mod types;
mod upgrades;

use std::collections::BTreeMap;

use codec_schema::SchemaFile;

use self::module::{Export, Module, TypeNames};
use self::types::Flow;
use crate::error::Error;
use crate::lineage::Lineage;
use crate::names::{Scope, pascal};
use crate::replays::{FRAME, ReplaySchemas};
use crate::schema::Schema;
use crate::source::Source;

/// Generates a TypeScript module.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TypeScript {}

impl TypeScript {
    /// The generator with its default options.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// A module with the types of `schema`, and for a root type `Kart`, the functions `encodeKart`,
    /// `decodeKart` and `findCode`.
    ///
    /// # Errors
    ///
    /// If the file was edited so that it describes no Rust type or its learned model does not fit,
    /// or is too large.
    pub fn generate(&self, schema: &SchemaFile) -> Result<Source, Error> {
        Ok(source(&Schema::new(schema)?))
    }

    /// [`generate`](Self::generate), and also the types of `replays` with `recordReplay`,
    /// `playReplay` and the functions for their share codes.
    ///
    /// A type that several of the files define alike becomes one type. A game without share codes
    /// gives the frame's file as `schema`.
    ///
    /// # Errors
    ///
    /// As [`generate`](Self::generate), for any of the files.
    pub fn generate_with_replays(
        &self,
        schema: &SchemaFile,
        replays: ReplaySchemas<'_>,
    ) -> Result<Source, Error> {
        Ok(source(&replays.joined_with(schema)?))
    }
}

fn source(schema: &Schema) -> Source {
    let runtime = runtime::text(schema);
    let code = (runtime.lines()).filter(|line| !line.trim_start().starts_with(['/', '*']));
    let words = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let has_replays = schema.other_root(FRAME).is_some();
    let replay_locals = replay::NAMES.into_iter().chain([replay::TYPES]);
    let replay_locals = replay_locals.filter(|_| has_replays);
    let mut locals = Scope::of(words.chain(["CODEC", "SCHEMA"]).chain(replay_locals));
    let replay_exports = replay::NAMES.into_iter().chain(runtime::REPLAY_EXPORTS);
    let replay_exports = replay_exports.filter(|_| has_replays);
    let mut exports = Scope::of(runtime::EXPORTS.into_iter().chain(replay_exports));
    let mut export = |wanted: &str, locals: &mut Scope| {
        let public = exports.claim(wanted);
        let local = locals.claim(&public);
        Export { public, local }
    };
    let lineage = Lineage::new(schema);
    let current = schema.current_by_age().into_iter();
    let current = current.map(|(place, wanted)| (schema.history.arrival(place), place, wanted));
    let old = lineage.old_names.iter().map(|(place, old)| {
        let newest = (old.newest.clone()).unwrap_or_else(|| pascal(&schema.root().name));
        (
            schema.history.departure(*place),
            *place,
            newest + &old.suffix,
        )
    });
    let mut claims = Vec::from_iter(current.chain(old));
    claims.sort_by_key(|&(age, ..)| age);
    let have_inputs = inputs::have_input_types(schema);
    let names = BTreeMap::from_iter(claims.into_iter().map(|(_, place, wanted)| {
        let export = export(&wanted, &mut locals);
        let table = locals.claim(&format!("layoutOf{}", export.public));
        let input = have_inputs[place].then(|| locals.claim(&format!("{}Input", export.public)));
        (
            place,
            TypeNames {
                export,
                table,
                input,
            },
        )
    }));
    let [encode, decode] = ["encode", "decode"].map(|verb| {
        export(
            &format!("{verb}{}", pascal(&schema.root().name)),
            &mut locals,
        )
    });
    let find = export("findCode", &mut locals);

    let module = Module {
        schema,
        names: names.into_values().collect(),
        word_lists: Vec::from_iter(schema.word_lists.all.iter().map(|_| locals.claim("WORDS"))),
        upgrades: lineage.upgrades,
        upgrades_export: export("upgrades", &mut locals),
    };
    let [input, root] = [Flow::In, Flow::Out].map(|it| module.type_name(&schema.root().name, it));
    let encode = encode.of(&format!(
        "function {}(value: {input}, options?: EncodeOptions): string {{\n  \
         return CODEC.encode(value, options);\n}}",
        encode.local
    ));
    let decode = decode.of(&format!(
        "function {}(code: string, options?: DecodeOptions): {root} {{\n  \
         return CODEC.decode(code, options) as {root};\n}}",
        decode.local
    ));
    let find = find.of(&format!(
        "function {}(text: string, options?: DecodeOptions): string {{\n  \
         return CODEC.find(text, options);\n}}",
        find.local
    ));
    let (types, upgrades, tables) = (module.types(), module.upgrades_object(), module.tables());
    let (replays, replay_table) = (module.replay_functions(), module.replay_table());
    let body = format!(
        "// ---- Types ----\n\n{types}\n{upgrades}\
         /** Writes the shortest code for `value`. Throws a `CodeError` if a field does not fit. */\n\
         {encode}\n\
         /** Reads a code as it was typed or pasted. Throws a `CodeError` that can be shown to a player. */\n\
         {decode}\n\
         /** The one code in a pasted message, ready to decode. Throws a `CodeError` that can be shown to a player. */\n\
         {find}\n\
         {replays}// ---- Tables ----\n\n{tables}{replay_table}\n{runtime}\n\
         const CODEC = /* @__PURE__ */ new Codec(SCHEMA);\n"
    );
    let notes = schema.clash_notes().chain(module.upgrade_notes());
    Source::new(schema, "", notes.collect(), &body)
}
