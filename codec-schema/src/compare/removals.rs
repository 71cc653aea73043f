//! Comparing the `until` of removed fields.

use std::collections::HashSet;

use super::{Comparison, Mend, Scope};
use crate::document::Field;
use crate::name::{Name, join};

impl<'a> Comparison<'a> {
    /// Reports each field whose `until` was edited so that only one schema stores it in this
    /// version. Returns those fields of both schemas, which need no other report.
    pub(super) fn edited_untils(
        &mut self,
        [old, new]: [&'a [Field]; 2],
        scope: Scope<'a>,
        path: &str,
    ) -> HashSet<*const Field> {
        let mut edited = HashSet::new();
        let all = || old.iter().chain(new);
        if all().all(|it| it.until.is_none())
            || !self
                .report
                .afford(all().map(|it| it.former_names.len()).sum())
        {
            return edited;
        }
        let [old_names, new_names] = [old, new].map(|fields| {
            Vec::from_iter(
                fields
                    .iter()
                    .map(|it| Name::new(&it.name, &it.former_names)),
            )
        });
        let places = Name::find_all(&Vec::from_iter(&old_names), &Vec::from_iter(&new_names));
        for (old, place) in old.iter().zip(places) {
            let Some(new) = place.map(|at| &new[at]) else {
                continue;
            };
            if old.since != new.since || old.is_in(scope.version) == new.is_in(scope.version) {
                continue;
            }
            let path = join(path, &new.name);
            let (what, mend) = match old.until {
                None => (
                    format!("the `until` of `{path}` leaves out a field that is stored"),
                    Mend::RaiseUntil,
                ),
                Some(until) => {
                    let now = new.until.map_or("none".to_owned(), |it| it.to_string());
                    let what = format!("the `until` of `{path}` went from {until} to {now}");
                    (what, super::put_back("until", until))
                }
            };
            self.broke(scope, what, mend);
            edited.extend([old, new].map(std::ptr::from_ref));
        }
        edited
    }
}
