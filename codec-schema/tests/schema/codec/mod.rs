//! The codec of a schema file. `codec-gen`'s tests also hold it against the derive, on seeded
//! values with every kind of field.

mod forms;
mod limits;
mod refusals;
mod spellings;
mod versions;

use codec_core::BitPack;
use codec_schema::{Codec, SchemaFile};

fn codec_of<T: BitPack>() -> Codec {
    Codec::new(&SchemaFile::of::<T>().unwrap()).unwrap()
}
