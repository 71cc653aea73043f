//! The names of fields and variants.

use codec_schema::__private::{Definition, Field, Variant};

use super::File;
use crate::names::{Scope, pascal};
use crate::schema::is_positional;

/// What every class has, and the root's methods.
const INHERITED: [&str; 9] = [
    "Equals",
    "Finalize",
    "FromCode",
    "GetHashCode",
    "GetType",
    "MemberwiseClone",
    "ReferenceEquals",
    "ToCode",
    "ToString",
];

impl File<'_> {
    /// Each of `fields` with its name in `class`, which no member may share.
    pub(super) fn field_names<'f>(
        &self,
        class: &str,
        fields: &'f [Field],
    ) -> Vec<(String, &'f Field)> {
        let used = ["Codec", "CodeTables"].map(|suffix| format!("{}{suffix}", self.root));
        let mut scope = Scope::of(INHERITED.into_iter().chain([class, &used[0], &used[1]]));
        let has_no_names = is_positional(fields);
        let wanted = |at: usize, field: &Field| match fields {
            [_] if has_no_names => "Value".to_owned(),
            _ if has_no_names => format!("Item{}", at + 1),
            _ => pascal(&field.name),
        };
        let named = fields.iter().enumerate();
        named
            .map(|(at, field)| (scope.claim(&wanted(at, field)), field))
            .collect()
    }

    /// Each variant with its name. As a nested class, it must not hide a type that a field has.
    pub(super) fn variant_names<'d>(
        &self,
        definition: &'d Definition,
    ) -> Vec<(String, &'d Variant)> {
        let is_plain = self.is_plain_enum(definition);
        let mut scope = Scope::of(INHERITED);
        let name = |variant: &'d Variant| loop {
            let name = scope.claim(&pascal(&variant.name));
            if is_plain || !self.top_level.has(&name) {
                return (name, variant);
            }
        };
        definition.variants.iter().flatten().map(name).collect()
    }
}
