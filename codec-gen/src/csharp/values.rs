//! `Clone` and `ValueEquals`.

use codec_schema::engine::FieldType;

use super::file::File;
use super::members::Class;
use super::syntax::{KEY_VALUE_PAIR, block, new_tuple, tuple_item};
use crate::names::indented;
use crate::view::View;

const CLONE: &str = "/// <summary>A deep copy.</summary>";
const VALUE_EQUALS: &str = "/// <summary>Whether every field holds the same. Sets and maps have no \
                            order, and NaN equals NaN.</summary>";

impl File<'_> {
    /// What the base class of an enum's variants declares.
    pub(super) fn abstract_value_methods(&self, class: &Class<'_>) -> String {
        let (name, added) = (class.name, class.added);
        format!(
            "{CLONE}\npublic abstract {name} {}();\n\n\
             {VALUE_EQUALS}\npublic abstract bool {}({name} other);\n",
            added.clone, added.value_equals
        )
    }

    pub(super) fn value_methods(&self, class: &Class<'_>) -> String {
        let (name, added) = (class.name, class.added);
        let (modifier, family) = class.base.map_or(("", name), |base| ("override ", base));
        let mut copying = format!("var copy = ({name})MemberwiseClone();\n");
        let mut comparing = format!("var that = other as {name};\nreturn (object)that != null");
        for (member, field) in &class.fields {
            let (view, own) = (View::newest(field), format!("this.{member}"));
            let copied = self.copy(&view, &own, 0);
            copying.extend(copied.map(|copied| format!("copy.{member} = {copied};\n")));
            let same = self.same(&view, &own, &format!("that.{member}"), 0);
            comparing += &format!("\n{}", indented(&same, "    && ").trim_end());
        }
        let clone = format!("{CLONE}\npublic {modifier}{family} {}()", added.clone);
        let equals = format!(
            "{VALUE_EQUALS}\npublic {modifier}bool {}({family} other)",
            added.value_equals
        );
        block(&clone, &(copying + "return copy;")) + "\n" + &block(&equals, &(comparing + ";"))
    }

    /// A deep copy of `value`, unless an assignment makes one. `depth` counts the lambdas around it.
    fn copy(&self, view: &View<'_>, value: &str, depth: usize) -> Option<String> {
        let (parts, each) = (view.parts(), format!("x{depth}"));
        let copy_part =
            |at: usize, value: String| self.copy(&parts[at], &value, depth + 1).unwrap_or(value);
        let collection = |kind: &str, element: String| {
            let root = &self.root;
            format!("{root}CodeRuntime.Values.Copy{kind}({value}, {each} => {element})")
        };
        let types = || self.part_types(view);
        Some(match view.layout {
            FieldType::Named { name } if !self.variants_of(name).are_plain => {
                format!("{value}?.{}()", self.added_to(name).clone)
            }
            FieldType::Tuple { .. } => {
                let items = Vec::from_iter((0..parts.len()).map(|at| tuple_item(value, at)));
                let copies = (items.iter().cloned().enumerate()).map(|(at, it)| copy_part(at, it));
                let copies = Vec::from_iter(copies);
                (copies != items).then(|| new_tuple(&types(), &copies))?
            }
            FieldType::Option { item } => match self.present(item, value) {
                None => self.copy(&parts[0], value, depth)?,
                Some(present) => {
                    let mut copied = self.copy(&parts[0], &present, depth)?;
                    if matches!(**item, FieldType::Option { .. }) {
                        copied = new_tuple(&types(), &[copied]);
                    }
                    format!("({value}.HasValue ? {copied} : {value})")
                }
            },
            FieldType::Array { .. } => collection("Array", copy_part(0, each.clone())),
            FieldType::Set { item, .. } if self.is_hashable(item) => {
                format!("{}CodeRuntime.Values.CopySet({value})", self.root)
            }
            FieldType::List { .. } | FieldType::Set { .. } => {
                collection("List", copy_part(0, each.clone()))
            }
            FieldType::Map { key, .. } if self.is_hashable(key) => {
                collection("Map", copy_part(1, each.clone()))
            }
            FieldType::Map { .. } => {
                let key = copy_part(0, format!("{each}.Key"));
                let value = copy_part(1, format!("{each}.Value"));
                let types = types().join(", ");
                collection(
                    "List",
                    format!("new {KEY_VALUE_PAIR}<{types}>({key}, {value})"),
                )
            }
            _ => return None,
        })
    }

    /// Whether `left` and `right` hold the same. The result needs no parentheses beside `&&`.
    fn same(&self, view: &View<'_>, left: &str, right: &str, depth: usize) -> String {
        let (parts, x, y) = (view.parts(), format!("x{depth}"), format!("y{depth}"));
        let same_part = |at: usize, member: &str| {
            let (x, y) = (format!("{x}{member}"), format!("{y}{member}"));
            self.same(&parts[at], &x, &y, depth + 1)
        };
        let collection = |kind: &str, element: String| {
            let root = &self.root;
            format!("{root}CodeRuntime.Values.Same{kind}({left}, {right}, ({x}, {y}) => {element})")
        };
        match view.layout {
            // Unlike `==`, this takes NaN as equal to itself.
            FieldType::Float { .. } | FieldType::Quantized(_) => format!("{left}.Equals({right})"),
            FieldType::Named { name } if !self.variants_of(name).are_plain => {
                let equals = &self.added_to(name).value_equals;
                format!("({left}?.{equals}({right}) ?? (object){right} == null)")
            }
            FieldType::Tuple { .. } => {
                let items = parts.iter().enumerate().map(|(at, part)| {
                    self.same(part, &tuple_item(left, at), &tuple_item(right, at), depth)
                });
                let all = items.reduce(|all, next| all + " && " + &next);
                all.unwrap_or_else(|| "true".to_owned())
            }
            FieldType::Option { item } => {
                match (self.present(item, left), self.present(item, right)) {
                    (Some(x), Some(y)) => format!(
                        "{left}.HasValue == {right}.HasValue && (!{left}.HasValue || {})",
                        self.same(&parts[0], &x, &y, depth)
                    ),
                    _ => self.same(&parts[0], left, right, depth),
                }
            }
            FieldType::Array { unordered, .. } | FieldType::List { unordered, .. } => {
                let order = if *unordered { "InAnyOrder" } else { "InOrder" };
                collection(order, same_part(0, ""))
            }
            FieldType::Set { item, .. } if self.is_hashable(item) => {
                format!("{}CodeRuntime.Values.SameSet({left}, {right})", self.root)
            }
            FieldType::Set { .. } => collection("InAnyOrder", same_part(0, "")),
            FieldType::Map { key, .. } if self.is_hashable(key) => {
                collection("Map", same_part(1, ""))
            }
            FieldType::Map { .. } => collection(
                "InAnyOrder",
                same_part(0, ".Key") + " && " + &same_part(1, ".Value"),
            ),
            _ => format!("{left} == {right}"),
        }
    }
}
