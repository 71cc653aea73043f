//! Blendshape key tables: the one place where a name meets its position in a code.

use crate::names::same_name;

/// Declares a struct of blendshape weights, one line for each key, and implements [`KeyTable`].
///
/// A line reads `slot => field: "Name"`, then in any order `was "OldName"` for each former name
/// and `since N` if version N added the key.
///
/// ```
/// use avatar_schema::{KeyTable, key_table};
///
/// key_table! {
///     /// The shape of a face.
///     pub struct FaceBlends {
///         0 => jaw: "Jaw",
///         1 => brow: "BrowHeight" was "Brow",
///         2 => cheeks: "Cheeks" since 2 was "Cheek",
///     }
/// }
///
/// let face = FaceBlends { brow: 0.5, ..Default::default() };
/// assert_eq!(face.get("Brow"), Some(0.5));
/// assert_eq!(FaceBlends::key("cheeks").map(|key| key.slot), Some(2));
/// ```
///
/// Each field is an `f32` from 0.0 to 1.0, stored in 128 levels, and is 0.0 by default and in
/// codes older than its key. The struct derives `BitPack`, `Clone`, `Copy`, `Debug`, `Default`
/// and `PartialEq`. `since` counts the versions of the nearest enclosing type that declares one;
/// put `#[bitpack(version = N)]` on the table itself to let it evolve apart.
///
/// # What does not compile
///
/// Slots count up from 0, so a line cannot be moved or removed by accident:
///
/// ```compile_fail,E0080
/// avatar_schema::key_table! {
///     struct Swapped { 1 => brow: "Brow", 0 => jaw: "Jaw" }
/// }
/// ```
///
/// A new key goes at the end:
///
/// ```compile_fail,E0080
/// avatar_schema::key_table! {
///     struct Inserted { 0 => jaw: "Jaw" since 2, 1 => brow: "Brow" }
/// }
/// ```
///
/// No two keys share a name, present or former, letter case and underscores aside:
///
/// ```compile_fail,E0080
/// avatar_schema::key_table! {
///     struct Reused { 0 => jaw: "Jaw" was "Chin", 1 => chin: "chin" }
/// }
/// ```
#[macro_export]
macro_rules! key_table {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $table:ident {
            $(
                $(#[$key_attribute:meta])*
                $slot:literal => $field:ident : $name:literal
                    $(was $former:literal)* $(since $since:literal $(was $more:literal)*)?
            ),+ $(,)?
        }
    ) => {
        #[derive($crate::__private::codec_core::BitPack, Clone, Copy, Debug, Default, PartialEq)]
        #[bitpack(crate = $crate::__private::codec_core)]
        $(#[$attribute])*
        $visibility struct $table {
            $(
                #[doc = ::core::concat!("The weight of `", $name, "`, from 0.0 to 1.0.")]
                $(#[$key_attribute])*
                #[quantize(0.0..=1.0)]
                #[bitpack(name = $name $(, was(name = $former))*)]
                $(#[bitpack(since = $since $(, was(name = $more))*)])?
                pub $field: f32,
            )+
        }

        impl $crate::KeyTable for $table {
            const KEYS: &'static [$crate::Key] = &[
                $($crate::__private::key(
                    $slot,
                    $name,
                    &[$($former,)* $($($more,)*)?],
                    &[$($since)?],
                )),+
            ];

            fn weights(&self) -> impl ::core::iter::Iterator<Item = f32> {
                ::core::iter::IntoIterator::into_iter([$(self.$field),+])
            }

            fn weights_mut(&mut self) -> impl ::core::iter::Iterator<Item = &mut f32> {
                ::core::iter::IntoIterator::into_iter([$(&mut self.$field),+])
            }
        }

        const _: () = {
            let keys = <$table as $crate::KeyTable>::KEYS;
            let mut line = 0;
            $(
                line += 1;
                ::core::assert!(
                    $slot == line - 1,
                    "{}",
                    ::core::concat!(
                        "the key `", $name, "` has slot ", $slot, ", but slots count up from 0 ",
                        "in order: keep every released line in its place and add keys at the end"
                    ),
                );
                ::core::assert!(
                    !$crate::__private::precedes_an_older_key(keys, $slot),
                    "{}",
                    ::core::concat!(
                        "the key `", $name, "` stands before an older key: add keys at the end, ",
                        "each with `since` and the version that adds it"
                    ),
                );
            )+
        };

        // One constant for each key, or a table of hundreds would pass the evaluation limit.
        $(
            const _: () = ::core::assert!(
                !$crate::__private::reuses_a_name(<$table as $crate::KeyTable>::KEYS, $slot),
                "{}",
                ::core::concat!(
                    "the key `", $name, "` shares a present or former name with an earlier ",
                    "key (letter case and underscores do not count): give it another"
                ),
            );
        )+
    };
}

/// One line of a [`key_table!`].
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

/// A struct of blendshape weights that can be reached by name. Declare one with [`key_table!`].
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

/// Builds a [`Key`] in another crate. `since` holds the version if the line gives one.
pub const fn key(
    slot: usize,
    name: &'static str,
    former_names: &'static [&'static str],
    since: &[u8],
) -> Key {
    let since = if let [version] = since { *version } else { 1 };
    Key {
        slot,
        name,
        former_names,
        since,
    }
}

/// Whether the key after this slot came in an earlier version.
pub const fn precedes_an_older_key(keys: &[Key], slot: usize) -> bool {
    slot + 1 < keys.len() && keys[slot + 1].since < keys[slot].since
}

/// Whether a key before this slot answers to one of its names.
pub const fn reuses_a_name(keys: &[Key], slot: usize) -> bool {
    let Some((mut earlier, [key, ..])) = keys.split_at_checked(slot) else {
        return false;
    };
    while let [other, rest @ ..] = earlier {
        if other.answers_to(key.name) {
            return true;
        }
        let mut former = key.former_names;
        while let [name, rest @ ..] = former {
            if other.answers_to(name) {
                return true;
            }
            former = rest;
        }
        earlier = rest;
    }
    false
}
