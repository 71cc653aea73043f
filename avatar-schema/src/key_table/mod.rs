//! Blendshape key tables: the one place where a name meets its position in a code.

pub(crate) mod declare;

use crate::names::same_name;

/// One line of a [`key_table!`](crate::key_table!).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Key {
    /// The key's fixed position in codes and bytes, from 0.
    pub slot: usize,
    /// The blendshape's name in the 3D asset and in JSON.
    pub name: &'static str,
    /// Names that it had before, which are still read.
    pub former_names: &'static [&'static str],
    /// The version that added it.
    pub since: u8,
}

impl Key {
    const fn answers_to(&self, name: &str) -> bool {
        let mut former = self.former_names;
        while let [first, rest @ ..] = former {
            if same_name(first, name) {
                return true;
            }
            former = rest;
        }
        same_name(self.name, name)
    }
}

/// A struct of blendshape weights that can be reached by name. Declare one with
/// [`key_table!`](crate::key_table!).
///
/// A name matches a key's present or former name in any ASCII letter case, with or without
/// underscores. For a table as JSON, see [`Document`](crate::Document).
pub trait KeyTable: Default {
    /// Every key, in slot order.
    const KEYS: &'static [Key];

    /// Every weight, in slot order.
    fn weights(&self) -> impl Iterator<Item = f32>;

    /// Every weight, in slot order, to change.
    fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32>;

    /// The key with this name.
    fn key(name: &str) -> Option<&'static Key> {
        Self::KEYS.iter().find(|key| key.answers_to(name))
    }

    /// The weight with this name.
    fn get(&self, name: &str) -> Option<f32> {
        self.weights().nth(Self::key(name)?.slot)
    }

    /// The weight with this name, to change.
    fn get_mut(&mut self, name: &str) -> Option<&mut f32> {
        self.weights_mut().nth(Self::key(name)?.slot)
    }

    /// Every key's present name with its weight, in slot order.
    fn pairs(&self) -> impl Iterator<Item = (&'static str, f32)> {
        Self::KEYS.iter().map(|key| key.name).zip(self.weights())
    }

    /// Takes weights from an asset's (name, weight) pairs, and returns the names it had no key for.
    ///
    /// A key that the asset lacks keeps its weight. If several names match one key, the present
    /// name is used, or else the first, and the others are returned with the unknown ones.
    #[must_use = "these weights of the asset were left out"]
    fn copy_from_asset(&mut self, asset: &[(impl AsRef<str>, f32)]) -> Vec<String> {
        let (places, unknown) = find_in_asset::<Self>(asset);
        for (weight, place) in self.weights_mut().zip(places) {
            if let Some(place) = place {
                *weight = asset[place].1;
            }
        }
        unknown
    }

    /// Sets the weights in an asset's (name, weight) pairs, and returns the names it had no key
    /// for, whose weights stay as they were. Names match as in [`Self::copy_from_asset`].
    #[must_use = "these weights of the asset were not set"]
    fn copy_to_asset(&self, asset: &mut [(impl AsRef<str>, f32)]) -> Vec<String> {
        let (places, unknown) = find_in_asset::<Self>(asset);
        for (weight, place) in self.weights().zip(places) {
            if let Some(place) = place {
                asset[place].1 = weight;
            }
        }
        unknown
    }
}

/// Where each key stands in the asset, and the asset's names that no key took.
fn find_in_asset<T: KeyTable>(
    asset: &[(impl AsRef<str>, f32)],
) -> (Vec<Option<usize>>, Vec<String>) {
    let names = || asset.iter().map(|(name, _)| name.as_ref());
    let places: Vec<_> = T::KEYS
        .iter()
        .map(|key| {
            let exact = names().position(|name| name == key.name);
            exact.or_else(|| names().position(|name| key.answers_to(name)))
        })
        .collect();
    let unknown = names()
        .enumerate()
        .filter(|&(place, _)| !places.contains(&Some(place)))
        .map(|(_, name)| name.to_owned())
        .collect();
    (places, unknown)
}
