//! What only Unity needs: sliders, colours, and warnings about its serializer.

use codec_schema::engine::{Field, FieldType, Integer};

use super::fields::range;
use super::file::File;
use super::members::Class;
use super::syntax::{BIG_INTEGER, block, float, integer_type};
use crate::names::list;

/// An assembly with "No Engine References" has Unity's symbols, but not its types.
pub(super) const OPT_OUT: &str = "#if BITPACK_NO_UNITY\n#undef UNITY_5_3_OR_NEWER\n#endif\n";

/// A slider's ends are floats, which hold every whole number only up to this.
const MAX_SLIDER_END: f64 = (1 << 24) as f64;

fn only_in_unity(lines: &str) -> String {
    format!("#if UNITY_5_3_OR_NEWER\n{lines}#endif\n")
}

impl File<'_> {
    /// A sentence for each field that Unity's serializer would not bring back as it was.
    pub(super) fn serializer_notes(&self) -> Vec<String> {
        let held = self
            .schema
            .current_types()
            .filter(|it| self.schema.is_loaded(it));
        let classes = held.flat_map(|it| self.classes(it));
        let notes = classes.flat_map(|class| {
            let path = class.path();
            class.fields.into_iter().filter_map(move |(member, field)| {
                self.serializer_note(&format!("`{path}.{member}`"), field)
            })
        });
        notes.collect()
    }

    /// The sentence about `field`, which calls it `subject`.
    pub(super) fn serializer_note(&self, subject: &str, field: &Field) -> Option<String> {
        if let Some(what) = self.dropped(&field.layout, false) {
            return Some(format!(
                "Unity's serializer drops {subject}, as it holds {what}; save the code instead"
            ));
        }
        let is_option = |it: &FieldType| matches!(it, FieldType::Option { .. });
        (is_option(&field.layout) || field.layout.parts().into_iter().any(is_option)).then(|| {
            format!(
                "Unity's serializer turns a null in {subject} into an empty value; save the code \
                 instead"
            )
        })
    }

    /// What in `layout` the "Serialization rules" of Unity's manual leave out.
    pub(super) fn dropped(&self, layout: &FieldType, is_element: bool) -> Option<&'static str> {
        match layout {
            FieldType::Integer(whole) if integer_type(whole) == BIG_INTEGER => Some("a BigInteger"),
            FieldType::Named { name } => {
                let variants = self.variants_of(name);
                (!variants.are_plain && !variants.named.is_empty()).then_some("an abstract class")
            }
            FieldType::Tuple { .. } => Some("a tuple"),
            FieldType::Option { item }
                if self.is_value_type(item) || matches!(**item, FieldType::Option { .. }) =>
            {
                Some("a nullable value")
            }
            FieldType::Option { item } => self.dropped(item, is_element),
            FieldType::Map { .. } => Some("a dictionary"),
            FieldType::Set { item, .. } if self.is_hashable(item) => Some("a set"),
            FieldType::Array { item, .. }
            | FieldType::List { item, .. }
            | FieldType::Set { item, .. } => match is_element {
                true => Some("a collection of collections"),
                false => self.dropped(item, true),
            },
            _ => None,
        }
    }

    /// The attribute that makes the Inspector show a slider for `field`, or for its elements.
    pub(super) fn slider(&self, field: &Field) -> Option<String> {
        let (min, max) = range(&field.layout)?;
        let fits = -MAX_SLIDER_END <= min && max <= MAX_SLIDER_END;
        (fits && self.dropped(&field.layout, false).is_none()).then(|| {
            let (min, max) = (float("float", min), float("float", max));
            only_in_unity(&format!("[global::UnityEngine.Range({min}, {max})]\n"))
        })
    }
}

/// Conversions to and from `Color`, if the fields of a struct are `r`, `g`, `b` and perhaps `a`.
pub(super) fn color_conversions(class: &Class<'_>) -> Option<String> {
    let names = ["r", "g", "b", "a"].get(..class.fields.len())?;
    if names.len() < 3 || class.base.is_some() {
        return None;
    }
    let (mut channels, mut members) = (Vec::new(), Vec::new());
    for name in names {
        let mut fields = class.fields.iter();
        let (member, field) = fields.find(|(_, it)| it.name.eq_ignore_ascii_case(name))?;
        let (channel, value) = match &field.layout {
            FieldType::Integer(whole) if !whole.is_char() => {
                let (Integer::Natural(0), Integer::Natural(max @ 1..=255)) = (whole.min, whole.max)
                else {
                    return None;
                };
                let level =
                    format!("global::UnityEngine.Mathf.Clamp01(color.{name}) * {max} + 0.5f");
                (
                    format!("(float)value.{member} / {max}"),
                    format!("({})({level})", integer_type(whole)),
                )
            }
            layout => {
                let held_as = if layout.float_bits()? == 32 {
                    "float"
                } else {
                    "double"
                };
                let channel = format!("color.{name}");
                // An HDR colour has channels above 1, which no code could hold.
                let clamped = range(layout).map(|(min, max)| {
                    let (min, max) = (float(held_as, min), float(held_as, max));
                    format!(
                        "global::System.Math.Min(global::System.Math.Max({channel}, {min}), {max})"
                    )
                });
                (format!("(float)value.{member}"), clamped.unwrap_or(channel))
            }
        };
        channels.push(channel);
        members.push(format!("{member} = {value}"));
    }
    let (own, color) = (class.name, "global::UnityEngine.Color");
    let to_color = block(
        &format!(
            "/// <summary>The same colour as Unity's type.</summary>\n\
             public static implicit operator {color}({own} value)"
        ),
        &format!("return new {color}({});", list(channels)),
    );
    let from_color = block(
        &format!(
            "/// <summary>The same colour, as far as this type has its channels and their ranges.</summary>\n\
             public static implicit operator {own}({color} color)"
        ),
        &format!("return new {own} {{ {} }};", list(members)),
    );
    Some(only_in_unity(&format!("{to_color}\n{from_color}")))
}
