//! Values as the JSON that both drivers read.
//!
//! It has the shapes of the TypeScript types, and objects with one `$` key for what JSON lacks.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZero;

use codec_core::bitvec::array::BitArray;
use codec_core::bitvec::vec::BitVec;

/// How sets and maps are listed.
#[derive(Clone, Copy)]
pub enum Order {
    /// As a decoder returns them.
    Stored,
    /// As Rust holds them, which is what the index in an error's path counts.
    Held,
    /// Backwards, so that an encoder has to sort them.
    Reversed,
}

pub trait Json {
    const HOLDS_NULL: bool = false;

    fn json(&self, order: Order) -> String;

    /// The first thing that stored keys are sorted by.
    fn stored_length(&self) -> usize {
        0
    }
}

pub fn array(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(","))
}

pub fn object<const N: usize>(members: [(&str, String); N]) -> String {
    let members = members.map(|(name, value)| format!("{}:{value}", text(name)));
    format!("{{{}}}", members.join(","))
}

pub fn text(text: &str) -> String {
    let units = text.encode_utf16().map(|unit| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii_alphanumeric() || byte == b'$' => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    });
    format!("\"{}\"", units.collect::<String>())
}

/// `place` counts the variants by rising discriminant.
pub fn variant(place: usize, name: &str, data: Option<String>) -> String {
    let parts = [place.to_string(), text(name)].into_iter().chain(data);
    object([("$variant", array(parts))])
}

/// Implements `Json` for a struct, from its fields in wire order.
macro_rules! json_object {
    ($type:ty: $($field:ident $(= $name:literal)?)*) => {
        impl $crate::json::Json for $type {
            fn json(&self, order: $crate::json::Order) -> String {
                $crate::json::object([$(([$($name,)? stringify!($field)][0], self.$field.json(order))),*])
            }
        }
    };
}
pub(crate) use json_object;

macro_rules! scalars {
    ($($($type:ty)* => |$value:ident| $json:expr;)*) => {$($(
        impl Json for $type {
            fn json(&self, _: Order) -> String {
                let $value = *self;
                $json
            }
        }
    )*)*};
}

scalars! {
    bool u8 u16 u32 usize i8 i16 i32 isize NonZero<i16> NonZero<u8> => |value| value.to_string();
    u64 u128 i64 i128 => |value| object([("$bigint", text(&value.to_string()))]);
    f32 => |value| object([("$single", f64::from(value).json(Order::Stored))]);
    f64 => |value| object([("$double", text(&format!("{:016x}", value.to_bits())))]);
    char => |value| text(&value.to_string());
}

macro_rules! tuples {
    ($(($($part:ident $at:tt)*))*) => {$(
        impl<$($part: Json),*> Json for ($($part,)*) {
            fn json(&self, _order: Order) -> String {
                array([$(self.$at.json(_order)),*])
            }
        }
    )*};
}

tuples! { () (A 0) (A 0 B 1) (A 0 B 1 C 2) (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8) }

impl Json for String {
    fn json(&self, _: Order) -> String {
        text(self)
    }

    fn stored_length(&self) -> usize {
        self.len()
    }
}

impl<T: Json> Json for Option<T> {
    const HOLDS_NULL: bool = true;

    fn json(&self, order: Order) -> String {
        match self {
            None => "null".to_owned(),
            Some(item) if T::HOLDS_NULL => array([item.json(order)]),
            Some(item) => item.json(order),
        }
    }
}

impl<T: Json> Json for Box<T> {
    fn json(&self, order: Order) -> String {
        T::json(self, order)
    }
}

impl<T: Json, const N: usize> Json for [T; N] {
    fn json(&self, order: Order) -> String {
        array(self.iter().map(|item| item.json(order)))
    }
}

impl<T: Json> Json for Vec<T> {
    fn json(&self, order: Order) -> String {
        array(self.iter().map(|item| item.json(order)))
    }
}

impl Json for BitArray<[u8; 1]> {
    fn json(&self, _: Order) -> String {
        array(self.iter().by_vals().map(|bit| bit.to_string()))
    }
}

impl Json for BitVec<u8> {
    fn json(&self, _: Order) -> String {
        array(self.iter().by_vals().map(|bit| bit.to_string()))
    }
}

impl<T: Json> Json for BTreeSet<T> {
    fn json(&self, order: Order) -> String {
        let keys = self
            .iter()
            .map(|key| (key.stored_length(), key.json(order)));
        arranged(keys.collect(), order)
    }
}

impl<K: Json, V: Json> Json for BTreeMap<K, V> {
    fn json(&self, order: Order) -> String {
        let entry = |(key, value): (&K, &V)| {
            (
                key.stored_length(),
                array([key.json(order), value.json(order)]),
            )
        };
        arranged(self.iter().map(entry).collect(), order)
    }
}

pub fn arranged(mut entries: Vec<(usize, String)>, order: Order) -> String {
    match order {
        Order::Stored => entries.sort_by_key(|&(length, _)| length),
        Order::Held => {}
        Order::Reversed => entries.reverse(),
    }
    array(entries.into_iter().map(|(_, json)| json))
}
