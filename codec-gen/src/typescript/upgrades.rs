//! Where a game supplies the conversion from each `previous`.

use super::module::Module;
use super::types::Flow;
use crate::lineage::Upgrade;
use crate::names::{indented, quoted};
use crate::view::View;

impl Module<'_> {
    /// The object with a property for each upgrade, or nothing if there are none.
    pub(super) fn upgrades_object(&self) -> String {
        if self.upgrades.is_empty() {
            return String::new();
        }
        let properties = String::from_iter(self.upgrades.values().map(|upgrade| {
            format!(
                "/** Converts a value of version {} or older. To refuse it, throw. */\n\
                 {}?: ((old: {}) => {}) | undefined;\n",
                upgrade.version,
                property(upgrade),
                self.type_of(&View::alone(upgrade.from), Flow::Out),
                self.names(&upgrade.to.name).export.local
            )
        }));
        let (name, properties) = (&self.upgrades_export.local, indented(&properties, "  "));
        format!(
            "/** Set each of these once, before reading codes. A code that needs one that is not set \
             fails with `NeedsMigration`. */\n{}\n",
            (self.upgrades_export).of(&format!("const {name}: {{\n{properties}}} = {{}};"))
        )
    }

    pub(super) fn upgrade_notes(&self) -> Vec<String> {
        let note = |upgrade: &Upgrade<'_>| upgrade.note(&self.upgrade_statement(upgrade));
        let needed = self
            .upgrades
            .values()
            .filter(|it| self.schema.is_loaded(it.to));
        needed.map(note).collect()
    }

    /// The members through which the runtime calls the game's conversion.
    pub(super) fn upgrade_entry(&self, upgrade: &Upgrade<'_>) -> [String; 2] {
        let (object, property) = (&self.upgrades_export.local, property(upgrade));
        [
            format!("supplied: () => {object}.{property}"),
            format!("statement: {}", quoted(&self.upgrade_statement(upgrade))),
        ]
    }

    /// What the developer has to write.
    fn upgrade_statement(&self, upgrade: &Upgrade<'_>) -> String {
        let (object, property) = (&self.upgrades_export.public, property(upgrade));
        let to = &self.names(&upgrade.to.name).export.public;
        format!("{object}.{property} = (old): {to} => ...;")
    }
}

/// The upgrade's name in `camelCase`. A name never starts with a small ASCII letter, so two
/// different names stay different.
fn property(upgrade: &Upgrade<'_>) -> String {
    let mut name = upgrade.name.clone();
    if let Some(first) = name.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    name
}
