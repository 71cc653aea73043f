//! Names that one language or the other cannot take as they are.

use codec_core::BitPack;

use super::Subject;
use crate::json::{Json, Order, json_object, object, variant};

/// Both runtimes have a type of this name.
#[derive(BitPack)]
pub struct Layout {
    class: bool,
    #[bitpack(name = "__proto__")]
    proto: Error,
    constructor: u8,
    hair_color: u8,
    #[bitpack(name = "HairColor")]
    same_in_pascal: u8,
    layout: u8,
    to_code: u8,
    get_type: u8,
    layout_code_runtime: [Map; 1],
    #[bitpack(name = "*/ \"quoted\" \\ <b>\u{2028}${x}")]
    hostile: u8,
    #[bitpack(name = "3d")]
    digit_first: u8,
    #[bitpack(name = "größe 髪 ש 😀")]
    foreign: u8,
    choices: [CodeError; 5],
    options: CodeOptions,
}

/// A global of JavaScript.
#[derive(BitPack)]
struct Error {
    r#enum: u8,
}

/// A generic global of JavaScript.
#[derive(BitPack)]
struct Map {
    list: bool,
}

/// A public type of the TypeScript runtime.
#[derive(BitPack)]
enum CodeError {
    #[bitpack(name = "__proto__")]
    Proto,
    #[bitpack(name = "toString")]
    ToString(u8),
    LayoutMap(Map),
    Speed {
        speed: u8,
    },
    Boost {
        speed: u8,
    },
}

/// After the root's name, a public type of the C# runtime.
#[derive(BitPack)]
enum CodeOptions {
    #[bitpack(name = "null")]
    Null,
}

impl Subject for Layout {
    const NAME: &'static str = "Layout";
}

json_object!(Error: r#enum = "enum");
json_object!(Map: list);
json_object!(Layout:
    class proto = "__proto__" constructor hair_color same_in_pascal = "HairColor" layout to_code
    get_type layout_code_runtime hostile = "*/ \"quoted\" \\ <b>\u{2028}${x}" digit_first = "3d"
    foreign = "größe 髪 ש 😀" choices options
);

impl Json for CodeError {
    fn json(&self, order: Order) -> String {
        let only = |name, value: String| Some(object([(name, value)]));
        match self {
            Self::Proto => variant(0, "__proto__", None),
            Self::ToString(value) => variant(1, "toString", only("$newtype", value.json(order))),
            Self::LayoutMap(map) => variant(2, "LayoutMap", only("$newtype", map.json(order))),
            Self::Speed { speed } => variant(3, "Speed", only("speed", speed.json(order))),
            Self::Boost { speed } => variant(4, "Boost", only("speed", speed.json(order))),
        }
    }
}

impl Json for CodeOptions {
    fn json(&self, _: Order) -> String {
        variant(0, "null", None)
    }
}

pub fn sample() -> Layout {
    Layout {
        class: true,
        proto: Error { r#enum: 1 },
        constructor: 2,
        hair_color: 3,
        same_in_pascal: 4,
        layout: 5,
        to_code: 6,
        get_type: 7,
        layout_code_runtime: [Map { list: true }],
        hostile: 8,
        digit_first: 9,
        foreign: 10,
        choices: [
            CodeError::Proto,
            CodeError::ToString(11),
            CodeError::LayoutMap(Map { list: false }),
            CodeError::Speed { speed: 12 },
            CodeError::Boost { speed: 13 },
        ],
        options: CodeOptions::Null,
    }
}
