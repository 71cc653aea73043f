//! Comparing the fields of structs and the variants of enums.

use super::newtypes::{is_newtype, without_wrapped_markers};
use super::pairing::Members;
use super::parts::{Part, parts, parts_of};
use super::{Comparison, Mend, Scope, subject};
use crate::document::{Definition, Field, FieldType};
use crate::name::{Name, join};
use crate::value::is_positional;

/// If both sides are tuples of one length, the version that added each of their parts.
fn tuple_ages(old: &[Part<'_>], new: &[Part<'_>]) -> Option<[Vec<Option<u8>>; 2]> {
    let are_tuples =
        old.len() == new.len() && old.iter().chain(new).all(|it| it.name.is_position());
    are_tuples.then(|| [old, new].map(|all| all.iter().map(|it| it.field?.since).collect()))
}

impl<'a> Comparison<'a> {
    /// Compares two structs or tuples, or two enums. Returns whether that is what they are.
    pub(super) fn members(
        &mut self,
        old: &'a FieldType,
        new: &'a FieldType,
        scope: Scope<'a>,
        path: &str,
    ) -> bool {
        let fields = [self.old.definition(old), self.new.definition(new)]
            .map(|it| it.map_or(&[][..], Definition::fields));
        match (
            parts(old, scope.version, &self.old),
            parts(new, scope.version, &self.new),
        ) {
            (Some(old), Some(new)) => self.parts([old, new], fields, scope, path),
            (None, None) => match (self.old.definition(old), self.new.definition(new)) {
                (Some(old), Some(new)) => self.variants(old, new, scope, path),
                _ => return false,
            },
            _ => return false,
        }
        true
    }

    /// Compares the parts that this version has `stored`. `fields` are those of all versions.
    fn parts(
        &mut self,
        mut stored: [Vec<Part<'a>>; 2],
        fields: [&'a [Field]; 2],
        scope: Scope<'a>,
        path: &str,
    ) {
        let reported = self.edited_untils(fields, scope, path);
        for parts in &mut stored {
            parts.retain(|it| {
                it.field
                    .is_none_or(|it| !reported.contains(&std::ptr::from_ref(it)))
            });
        }
        let members =
            match scope.is_retired || fields[0].is_empty() || fields.into_iter().any(is_positional)
            {
                true => Members::Fixed,
                false => Members::Removable,
            };
        let [old, new] = &stored;
        let (old, new) = (
            &without_wrapped_markers(old, new, &self.old)[..],
            &without_wrapped_markers(new, old, &self.new)[..],
        );
        let [old_names, new_names] =
            [old, new].map(|parts| Vec::from_iter((0..).zip(parts.iter().map(|it| &it.name))));
        let pairs = match tuple_ages(old, new) {
            // A field of a later version shifts the positions that name the others.
            Some([before, after]) if before == after => (0..old.len()).zip(0..).collect(),
            Some([mut before, mut after]) => {
                before.sort_unstable();
                after.sort_unstable();
                if before == after {
                    let what = format!("a field with `since` moved within {}", subject(path));
                    return self.broke(scope, what, Mend::Previous);
                }
                self.pair(&old_names, &new_names, members, scope, path)
            }
            None => self.pair(&old_names, &new_names, members, scope, path),
        };
        self.in_order(&pairs, &new_names, scope, path);
        for (a, b) in pairs {
            let path = join(
                path,
                if is_newtype(new) {
                    ""
                } else {
                    &new[b].name.now
                },
            );
            self.part(old[a].layout, &new[b], scope, &path);
            // Nothing loads the default or the JSON of a removed field.
            if let (Some(old), Some(new @ Field { until: None, .. })) = (old[a].field, new[b].field)
            {
                self.optional(old, new, &path);
                self.defaults(old, new, scope, &path);
            }
        }
    }

    /// Compares with a part. One of a tuple is under the attributes of the field around it.
    pub(super) fn part(
        &mut self,
        old: &'a FieldType,
        new: &Part<'a>,
        scope: Scope<'a>,
        path: &str,
    ) {
        let outer = self.site;
        if let Some(field) = new.field {
            self.site = Some(self.site_of(old, field, scope.version));
        }
        self.value(old, new.layout, scope, path);
        self.site = outer;
    }

    fn variants(&mut self, old: &'a Definition, new: &'a Definition, scope: Scope<'a>, path: &str) {
        if old.tag_bits != new.tag_bits {
            let tags = |it: &Definition| match it.tag_bits {
                Some(bits) => format!("`tag_bits = {bits}`"),
                None => "no `tag_bits`".to_owned(),
            };
            let what = format!("{} went from {} to {}", subject(path), tags(old), tags(new));
            self.broke(scope, what, Mend::Previous);
        }
        self.tag_key(old, new, path);
        let is_open = old.tag_bits.is_some() && new.tag_bits.is_some();
        let [old, new] = [old, new].map(|definition| {
            let variants = definition.variants_at(scope.version);
            Vec::from_iter(
                variants.map(|(tag, it)| (tag, Name::new(&it.name, &it.former_names), &it.fields)),
            )
        });
        let [old_names, new_names] =
            [&old, &new].map(|all| Vec::from_iter(all.iter().map(|(tag, name, _)| (*tag, name))));
        let members = if is_open {
            Members::Open
        } else {
            Members::Fixed
        };
        let pairs = self.pair(&old_names, &new_names, members, scope, path);
        if !is_open {
            self.in_order(&pairs, &new_names, scope, path);
        }
        for (a, b) in pairs {
            let ((old_tag, _, old), (new_tag, name, new)) = (&old[a], &new[b]);
            if !self
                .report
                .afford(1 + path.len() / 16 + old.len() + new.len())
            {
                return;
            }
            let path = join(path, &name.now);
            if is_open && old_tag != new_tag {
                let what = format!("`{path}` went from tag {old_tag} to {new_tag}");
                self.broke(
                    scope,
                    what,
                    Mend::ByOrigin {
                        exported: format!("give it the discriminant {old_tag} again"),
                        hand_written: format!("put back `\"tag\": {old_tag}`"),
                    },
                );
            }
            let fields = [&old[..], &new[..]];
            self.parts(
                fields.map(|it| parts_of(it, scope.version)),
                fields,
                scope,
                &path,
            );
        }
    }
}
