//! The class that turns a frame of the newest version into choices and back. Every tick runs it, so
//! it is plain typed code that boxes nothing and reuses its objects.

use std::collections::HashMap;

use codec_schema::engine::{Definition, IntegerRange, Levels, Variant};

use crate::csharp::file::File;
use crate::csharp::syntax::block;

/// No frame within the default limit on columns needs more objects from one place in its type.
const MAX_PREPARED: u64 = 4096;

/// The class so far.
pub(super) struct RowsClass<'a> {
    pub(super) file: &'a File<'a>,
    /// In the order of the schema's types: how many values of each a frame can hold outside its
    /// collections, or `None` if it holds none anywhere.
    pub(super) copies: Vec<Option<u64>>,
    fields: Vec<String>,
    /// The name of the static field that has each value.
    constants: HashMap<String, String>,
    spares: Vec<String>,
    names: usize,
}

impl<'a> RowsClass<'a> {
    pub(super) fn new(file: &'a File<'a>) -> Self {
        Self {
            file,
            copies: vec![None; file.schema.types.len()],
            fields: Vec::new(),
            constants: HashMap::new(),
            spares: Vec::new(),
            names: 0,
        }
    }

    /// The whole class for the C# type `frame`, with the `methods` that put and take each type.
    pub(super) fn text(self, frame: &str, methods: Vec<String>) -> String {
        let (root, own) = (&self.file.root, self.file.own_class("ReplayRows"));
        let restart = String::from_iter(self.spares.iter().map(|it| format!("{it}.Used = 0;\n")));
        let mut members = vec![
            self.fields.concat(),
            format!("protected override void PutFrame({frame} frame) => put{frame}(frame);\n"),
            block(
                &format!("protected override {frame} TakeFrame()"),
                &format!("{restart}return take{frame}();\n"),
            ),
        ];
        members.retain(|member| !member.is_empty());
        block(
            &format!("internal sealed class {own} : {root}CodeRuntime.FrameRows<{frame}>"),
            &[members, methods].concat().join("\n"),
        )
    }

    /// Each variant of the newest version, with its C# name from outside and its tag.
    pub(super) fn variants<'d>(
        &self,
        definition: &'d Definition,
    ) -> Vec<(String, &'d Variant, u128)> {
        let name = self.file.name(&definition.name);
        let classes = self.file.variants_of(&definition.name).named.iter();
        let tagged = classes.zip(definition.variants_at(u8::MAX));
        Vec::from_iter(tagged.map(|((class, _), (tag, it))| (format!("{name}.{class}"), it, tag)))
    }

    /// Notes that a frame can hold `copies` more values of the type `name`.
    pub(super) fn count(&mut self, name: &str, copies: u64) {
        let so_far = &mut self.copies[self.file.schema.place(name)];
        *so_far = Some(so_far.unwrap_or(0).saturating_add(copies));
    }

    /// A name that no other field or variable has.
    pub(super) fn fresh(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    /// An expression for the next reusable object of `class`, of which `copies` are made at once.
    pub(super) fn spare(&mut self, class: &str, new: &str, copies: u64) -> String {
        let name = self.fresh("spares");
        let spares = format!("{}CodeRuntime.Spares<{class}>", self.file.root);
        let copies = copies.min(MAX_PREPARED);
        self.fields.push(format!(
            "private readonly {spares} {name} = new {spares}({copies}, () => {new});\n"
        ));
        let next = format!("{name}.Next()");
        self.spares.push(name);
        next
    }

    pub(super) fn levels(&mut self, levels: &Levels) -> String {
        let arguments = format!(
            "{:?}, {:?}, {}, {}, {}",
            levels.min, levels.max, levels.levels, levels.clamp, levels.wrap
        );
        self.constant("Quantizer", &arguments)
    }

    pub(super) fn range(&mut self, whole: &IntegerRange) -> String {
        let big = |end| format!("{}CodeRuntime.Tables.Big(\"{end}\")", self.file.root);
        let arguments = format!("{}, {}, {}", big(whole.min), big(whole.max), whole.varint);
        self.constant("WholeRange", &arguments)
    }

    fn constant(&mut self, class: &str, arguments: &str) -> String {
        let class = format!("{}CodeRuntime.{class}", self.file.root);
        let value = format!("new {class}({arguments})");
        if let Some(name) = self.constants.get(&value) {
            return name.clone();
        }
        let name = self.fresh("numbers");
        (self.fields).push(format!(
            "private static readonly {class} {name} = {value};\n"
        ));
        self.constants.insert(value, name.clone());
        name
    }

    pub(super) fn misfit(&self) -> String {
        format!("throw new {}CodeRuntime.Misfit();\n", self.file.root)
    }
}

pub(super) fn is_wide(whole: &IntegerRange) -> bool {
    whole.rust.ends_with("128")
}

/// The runtime's method that converts an integer of at most 64 bits to and from its index.
pub(super) fn signedness(whole: &IntegerRange) -> &'static str {
    match whole.rust.starts_with('i') {
        true => "Signed",
        false => "Unsigned",
    }
}
