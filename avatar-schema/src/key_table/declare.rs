//! The macro that declares a key table, and the checks that it runs at compile time.

use super::Key;

/// Declares a struct of blendshape weights, one line for each key, and implements
/// [`KeyTable`](crate::KeyTable).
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
