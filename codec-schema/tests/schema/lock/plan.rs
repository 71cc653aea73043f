//! The file alone gives a code's choices: a reader that follows `docs/format-schema.md` and
//! `docs/format-codes.md` on plain JSON arrives at the plan that Rust codes by.

use codec_core::BitPack;
use codec_core::engine::{Keys, Length, Plan, Step, section_of};
use codec_schema::SchemaFile;
use serde_json::Value;

/// A plan without names. Each number is a slot's last index.
#[derive(Debug, PartialEq)]
enum Node {
    Leaf(u128),
    Branch(u128, Vec<(u128, Vec<Node>)>),
    /// A fixed count or the last stored length, then keys in turn, ranked keys, and values.
    List(
        Result<u128, u128>,
        Vec<Node>,
        Option<(Vec<u128>, bool)>,
        Vec<Node>,
    ),
}

fn nodes(plan: &Plan, steps: &[Step]) -> Vec<Node> {
    let last = |slot: &usize| plan.slots[*slot].last;
    let node = |step: &Step| match step {
        Step::Leaf(slot) => Node::Leaf(last(slot)),
        Step::Branch { slot, arms } => Node::Branch(
            last(slot),
            arms.iter()
                .map(|arm| (arm.tag, nodes(plan, &arm.steps)))
                .collect(),
        ),
        Step::List {
            length,
            keys,
            values,
        } => {
            let length = match length {
                Length::Fixed(count) => Ok(*count as u128),
                Length::Stored(slot) => Err(last(slot)),
            };
            let (in_turn, ranked) = match keys {
                Keys::InTurn(keys) => (nodes(plan, keys), None),
                Keys::Ranked(it) => (
                    vec![],
                    Some((it.parts.iter().map(last).collect(), it.repeats)),
                ),
            };
            Node::List(length, in_turn, ranked, nodes(plan, values))
        }
    };
    steps.iter().map(node).collect()
}

/// Negative numbers wrap, which keeps differences right.
fn number(json: &Value) -> u128 {
    let text = json
        .as_str()
        .map_or_else(|| json.to_string(), str::to_owned);
    text.parse()
        .unwrap_or_else(|_| text.parse::<i128>().unwrap() as u128)
}

fn each(json: &Value) -> impl Iterator<Item = &Value> {
    json.as_array().into_iter().flatten()
}

fn ones(bits: &Value) -> u128 {
    u128::MAX >> (128 - number(bits))
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    file: &'a Value,
    version: u64,
    copies: u128,
}

impl<'a> Reader<'a> {
    fn definition(self, layout: &Value) -> &'a Value {
        each(&self.file["types"])
            .find(|it| it["name"] == layout["name"])
            .unwrap_or(&Value::Null)
    }

    fn at(self, layout: &Value, version: u64) -> Vec<Node> {
        let previous = &self.definition(layout)["previous"];
        if !previous.is_null()
            && version <= self.definition(previous)["version"].as_u64().unwrap_or(1)
        {
            return self.at(previous, version);
        }
        Self { version, ..self }.body(layout)
    }

    fn value(self, layout: &Value) -> Vec<Node> {
        let Some(newest) = self.definition(layout)["version"].as_u64() else {
            return self.body(layout);
        };
        let arms = (1..=newest).map(|version| (version.into(), self.at(layout, version)));
        vec![Node::Branch(127, arms.collect())]
    }

    fn present(self, members: &Value) -> impl Iterator<Item = &Value> {
        each(members).filter(move |it| it["since"].as_u64().unwrap_or(1) <= self.version)
    }

    fn fields(self, owner: &Value) -> Vec<Node> {
        let field = |field: &Value| {
            let was = each(&field["was"]).find(|was| was["version"].as_u64() >= Some(self.version));
            self.value(&was.unwrap_or(field)["layout"])
        };
        self.present(&owner["fields"]).flat_map(field).collect()
    }

    fn body(self, layout: &Value) -> Vec<Node> {
        let (item, sorts) = (&layout["item"], layout["unordered"] == true);
        let length = match layout.get("max_len") {
            Some(max_len) => Err(number(max_len)),
            None => Ok(layout.get("length").map_or(0, number)),
        };
        vec![match layout["type"].as_str().unwrap() {
            "bool" => Node::Leaf(1),
            "integer" => Node::Leaf(number(&layout["max"]).wrapping_sub(number(&layout["min"]))),
            "float" => Node::Leaf(ones(&layout["bits"])),
            "quantized" => Node::Leaf(number(&layout["levels"]) - 1),
            "choice" => Node::Leaf(number(&layout["count"]) - 1),
            "tuple" => {
                return each(&layout["items"])
                    .flat_map(|it| self.value(it))
                    .collect();
            }
            "option" => Node::Branch(1, vec![(0, vec![]), (1, self.value(item))]),
            "array" | "list" if sorts => self.keyed(length, item, true, vec![]),
            "array" if self.copies * number(&layout["length"]) <= 64 => {
                let count = number(&layout["length"]);
                let inside = Self {
                    copies: self.copies * count,
                    ..self
                };
                return (0..count).flat_map(|_| inside.value(item)).collect();
            }
            "array" | "list" => Node::List(length, vec![], None, self.value(item)),
            "string" => Node::List(length, vec![], None, vec![Node::Leaf(255)]),
            "set" => self.keyed(length, item, false, vec![]),
            "map" => self.keyed(length, &layout["key"], false, self.value(&layout["value"])),
            _ if self.definition(layout).get("fields").is_some() => {
                return self.fields(self.definition(layout));
            }
            _ => self.variants(self.definition(layout)),
        }]
    }

    fn variants(self, definition: &Value) -> Node {
        let ranked = (0..).zip(self.present(&definition["variants"]));
        let arms: Vec<_> = ranked
            .map(|(rank, it)| (it.get("tag").map_or(rank, number), self.fields(it)))
            .collect();
        Node::Branch(
            definition
                .get("tag_bits")
                .map_or(arms.len() as u128 - 1, ones),
            arms,
        )
    }

    fn keyed(
        self,
        length: Result<u128, u128>,
        key: &Value,
        repeats: bool,
        values: Vec<Node>,
    ) -> Node {
        let keys = self.value(key);
        let parts = keys.iter().map(|node| match node {
            Node::Leaf(last) => Some(*last),
            Node::Branch(last, arms) if arms.iter().all(|(_, data)| data.is_empty()) => Some(*last),
            _ => None,
        });
        let bits = |parts: &[u128]| {
            parts
                .iter()
                .map(|last| 128 - last.leading_zeros())
                .sum::<u32>()
        };
        match parts.collect::<Option<Vec<_>>>() {
            Some(parts) if bits(&parts) <= 128 => {
                Node::List(length, vec![], Some((parts, repeats)), values)
            }
            _ => Node::List(length, keys, None, values),
        }
    }
}

fn assert_reproduced<T: BitPack>() {
    let file = &serde_json::from_str(&SchemaFile::of::<T>().unwrap().to_json()).unwrap();
    let reader = Reader {
        file,
        version: 1,
        copies: 1,
    };
    for version in 1..=T::SCHEMA.version() {
        let plan = Plan::new(T::SCHEMA, version);
        assert_eq!(
            reader.at(&file["root"], version.into()),
            nodes(&plan, &plan.steps)
        );

        let section = each(&file["models"]).find(|it| it["version"] == version);
        let exported =
            section.map(|it| Vec::from_iter(each(&it["lines"]).filter_map(Value::as_str)));
        let built_in = section_of(T::SCHEMA, version).unwrap();
        assert_eq!(
            exported,
            built_in.map(|it| it.iter().map(|(_, line)| *line).collect())
        );
    }
}

#[test]
fn for_every_kind_of_field_in_every_version() {
    assert_reproduced::<crate::lock::everything::Garage>();
}

#[test]
fn for_the_avatar_and_its_model() {
    assert_reproduced::<avatar_schema::Avatar>();
}
