//! The plan of every version of the frame, the header and the summary. The runtime works out
//! columns and fingerprints from them, since an older replay's pins are only known when it is read.

use codec_core::engine::{Arm, Keys, Length, Meaning, Plan, Slot, Step};
use codec_schema::engine::{declared_version, kind, plan_at};
use codec_schema::{Codec, SchemaFile};

use super::{HEADER, ReplaySchemas};
use crate::csharp::File;
use crate::csharp::tables::call;
use crate::csharp::types::block;
use crate::names::{indented, quoted};
use crate::{Error, ErrorKind};

/// Bounds the text. Every version spells out each version of the types inside it.
const MAX_SLOTS: usize = 1 << 16;

impl File<'_> {
    pub(super) fn replay_types(&self, replays: ReplaySchemas<'_>) -> Result<String, Error> {
        let root = &self.root;
        let class = format!("{root}CodeRuntime.ReplayType");
        let mut members = Vec::new();
        if replays.header.is_none() {
            let header = HEADER.to_lowercase();
            members.push(format!(
                "internal static readonly {class} {header} = {class}.Nothing;\n"
            ));
        }
        for (role, file) in replays.roles() {
            let (field, name) = (role.to_lowercase(), self.type_in_role(role));
            let name = name.expect("the schema has a root for each role");
            let codec = codec_of(file, &field)?;
            let version = declared_version(&codec);
            let arguments = [
                format!("{}, {}", quoted(name), kind(&codec)),
                version.map_or("null".to_owned(), |it| it.to_string()),
                format!("{root}CodeTables.layoutOf{name}, stepsOf{role}"),
            ];
            members.push(format!(
                "internal static readonly {class} {field} = new {class}(\n    {});\n",
                arguments.join(", ")
            ));
            members.push(block(
                &format!(
                    "private static {root}CodeRuntime.ReplayStep[] stepsOf{role}(int version)"
                ),
                &versions(&codec, version.unwrap_or(1), &field)?,
            ));
        }
        let own = self.own_class("ReplayTypes");
        let heading = format!("internal sealed class {own} : {root}CodeRuntime.ReplayTables");
        Ok(block(&heading, &members.join("\n")))
    }
}

fn codec_of(file: &SchemaFile, role: &str) -> Result<Codec, Error> {
    Codec::new(file).map_err(|error| {
        let kind = match error.kind() {
            codec_schema::ErrorKind::TooLarge => ErrorKind::TooLarge,
            _ => ErrorKind::InvalidSchema,
        };
        Error::new(kind, format!("the {role}'s schema file: {error}"))
    })
}

/// Statements that return the steps of `version`. Neighbours with the same steps share a statement.
fn versions(codec: &Codec, newest: u8, role: &str) -> Result<String, Error> {
    let too_large = || {
        let message = format!(
            "the {role} is too large to generate: its versions have over {MAX_SLOTS} fields in all; \
             use fewer nested types or versions"
        );
        Error::new(ErrorKind::TooLarge, message)
    };
    let (mut text, mut before, mut slots) = (String::new(), None, 0);
    for version in 1..=newest {
        let plan = plan_at(codec, version).map_err(|_| too_large())?;
        let steps = list_of("Steps", None, expressions(&plan, &plan.steps));
        if before.as_ref() == Some(&steps) {
            continue;
        }
        slots += plan.slots.len();
        if slots > MAX_SLOTS {
            return Err(too_large());
        }
        if let Some(older) = before.replace(steps) {
            let statement = indented(&format!("return {older};"), "    ");
            text += &format!("if (version < {version})\n{{\n{statement}}}\n");
        }
    }
    Ok(format!("{text}return {};\n", before.unwrap_or_default()))
}

fn expressions(plan: &Plan, steps: &[Step]) -> Vec<String> {
    steps.iter().map(|step| expression(plan, step)).collect()
}

fn expression(plan: &Plan, step: &Step) -> String {
    match step {
        Step::Leaf(slot) => leaf(&plan.slots[*slot]),
        Step::Branch { slot, arms } => {
            let slot = &plan.slots[*slot];
            let function = match slot.meaning {
                Meaning::Version => "Version",
                _ if slot.open => "Open",
                _ => "Tag",
            };
            let is_listed = |arm: &&Arm| function != "Tag" || !arm.steps.is_empty();
            let arms = arms.iter().filter(is_listed).map(|arm| {
                let steps = expressions(plan, &arm.steps);
                list_of("Arm", Some(arm.tag.to_string()), steps)
            });
            list_of(function, Some(label_and_last(slot)), arms.collect())
        }
        Step::List {
            length,
            keys,
            values,
        } => {
            let length = match length {
                Length::Fixed(count) => format!("null, {count}"),
                Length::Stored(slot) => label_and_last(&plan.slots[*slot]),
            };
            // A replay stores a ranked key as its plain parts, and pins none of its tags.
            let keys = match keys {
                Keys::InTurn(steps) => expressions(plan, steps),
                Keys::Ranked(key) => key.parts.iter().map(|&it| leaf(&plan.slots[it])).collect(),
            };
            let parts = [keys, expressions(plan, values)].map(|it| list_of("Steps", None, it));
            list_of("Length", Some(length), parts.into())
        }
    }
}

fn leaf(slot: &Slot) -> String {
    let start = label_and_last(slot);
    match &slot.meaning {
        Meaning::Integer(_, range) if range.min != 0 => {
            let min = match i64::try_from(range.min) {
                Ok(small) => small.to_string(),
                Err(_) => format!("Big(\"{}\")", range.min),
            };
            format!("Integer({start}, {min})")
        }
        Meaning::Level(levels, _) => format!(
            "Level({start}, {}, {:?}, {:?}, {})",
            levels.choice.zero, levels.start, levels.end, levels.wraps
        ),
        Meaning::Float(_) => format!("Float({start})"),
        _ => format!("Choice({start})"),
    }
}

fn label_and_last(slot: &Slot) -> String {
    match u64::try_from(slot.last) {
        Ok(last) => format!("{}, {last}", quoted(&slot.label)),
        Err(_) => format!("{}, Big(\"{}\")", quoted(&slot.label), slot.last),
    }
}

/// A call of `function` with `first` and then the `items`, on one line if there is at most one item.
fn list_of(function: &str, first: Option<String>, items: Vec<String>) -> String {
    let is_short = items.len() < 2 && items.iter().all(|item| !item.contains('\n'));
    let arguments = Vec::from_iter(first.into_iter().chain(items));
    match is_short {
        true => format!("{function}({})", arguments.join(", ")),
        false => call(function, arguments),
    }
}
