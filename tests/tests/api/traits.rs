//! The traits of the public types. A private field can take `Send` or `Sync` away unnoticed.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::fs::File;
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use avatar_schema as avatar;
use codec_core::{self as core, BitPack};
use codec_schema as schema;
use replay_format::{self as replay, keypress, table};

macro_rules! require {
    ([$($bound:tt)+] $($type:ty),+ $(,)?) => {
        const _: () = {
            const fn has<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + $($bound)+>() {}
            $(has::<$type>();)+
        };
    };
}

require!([Error + Clone + Eq + 'static]
    avatar::JsonError, core::Error, replay::Error, schema::Error);

require!([Copy + Eq + Hash]
    avatar::JsonErrorKind, avatar::Key, core::ErrorKind, keypress::Format, replay::ErrorKind,
    replay::Limit, replay::TickRate, schema::ErrorKind);

require!([Copy + Eq + Hash + Default] core::Alphabet, core::CodeFormat, replay::Limits);

require!([Copy + Eq + Hash + Default + BitPack]
    replay::KeyState, replay::SixKeys, replay::SixKeyStates);

require!([Copy + PartialEq + Default + BitPack] avatar::BodyBlends, avatar::Color);

require!([Clone + PartialEq + Default + BitPack] avatar::Avatar);

require!([Clone + PartialEq + Default + serde::Serialize + serde::de::DeserializeOwned]
    avatar::AvatarDocument, avatar::Document<avatar::BodyBlends>);

require!([Clone + Eq] replay::Column, replay::Info, replay::Repaired, replay::Resume);

require!([Clone + PartialEq] core::Cost, schema::SchemaFile);

require!([Clone + PartialEq + Display] core::Alphabet, core::Explanation, core::Model, schema::Break);

require!([Copy + Eq] core::Prefix<'static, u8>);

require!([Copy] core::Field, core::Schema);

require!([Display + FromStr] replay::TickRate);

require!([Sized]
    keypress::Writer<File>, replay::Recorder<File, replay::SixKeys>, table::Reader<File>,
    table::Writer<File>);

require!([Iterator<Item = Result<replay::SixKeys, replay::Error>>]
    keypress::Reader<File>, replay::Player<File, (), replay::SixKeys>);

require!([Error + Clone + Eq + 'static] codec_gen::Error);

require!([Copy + Eq + Hash] codec_gen::ErrorKind);

require!([Clone + Eq + Default] codec_gen::CSharp, codec_gen::TypeScript);

require!([Clone + Eq] codec_gen::Source, schema::Break, schema::SchemaFile);
