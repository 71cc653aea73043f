//! The signatures of the public functions. Type inference lets a call survive changes that break
//! other callers.

#![allow(
    clippy::type_complexity,
    reason = "each type is spelled out on purpose"
)]

mod core {
    use std::io;

    use avatar_schema::Avatar as T;
    use codec_core::bitvec::prelude::{BitSlice, BitVec, Msb0};
    use codec_core::{
        Alphabet, BitPack, CodeFormat, Cost, Error, ErrorKind, Explanation, Field, Model, Prefix,
        Schema,
    };

    const _: (&Schema, usize, usize) = (T::SCHEMA, T::MAX_BITS, T::MAX_BYTES);
    const _: fn(&T) -> Result<Vec<u8>, Error> = T::to_bytes;
    const _: fn(&T, u8) -> Result<Vec<u8>, Error> = T::to_bytes_at_version;
    const _: fn(&T, &mut [u8]) -> Result<usize, Error> = T::pack_into;
    const _: fn(&[u8]) -> Result<T, Error> = T::from_bytes;
    const _: fn(&[u8]) -> Result<Prefix<'_, T>, Error> = T::from_prefix;
    const _: fn(Prefix<'_, T>) -> (T, usize, &[u8]) = |it| (it.value, it.bits, it.rest);
    const _: fn(&[u8]) -> Result<u8, Error> = T::version_of_bytes;
    const _: fn(&T) -> Result<String, Error> = T::to_code;
    const _: fn(&str) -> Result<T, Error> = T::from_code;
    const _: fn(&T) -> Result<BitVec<u8>, Error> = T::to_bitvec;
    const _: fn(&BitSlice<u32, Msb0>) -> Result<T, Error> = T::from_bitslice;

    const _: fn(&str) -> Result<Alphabet, Error> = Alphabet::custom;
    const _: Alphabet = CodeFormat::new(Alphabet::BASE62)
        .with_groups(4_usize)
        .with_limit(9_usize)
        .alphabet();
    const _: fn(&CodeFormat, &T) -> Result<String, Error> = CodeFormat::encode;
    const _: fn(&CodeFormat, &T, u8) -> Result<String, Error> = CodeFormat::encode_at_version;
    const _: fn(&CodeFormat, &str) -> Result<T, Error> = CodeFormat::decode;
    const _: fn(&CodeFormat, &str) -> Result<u8, Error> = CodeFormat::version_of::<T>;
    const _: fn(&CodeFormat, &str) -> Result<String, Error> = CodeFormat::normalize;
    const _: fn(&CodeFormat, &str) -> Vec<usize> = CodeFormat::look_alikes;
    const _: fn(&CodeFormat, &str) -> Result<Explanation, Error> = CodeFormat::explain::<T>;
    const _: fn(&Explanation) -> &[Cost] = Explanation::rows;
    const _: fn(Cost) -> (String, String, f64) = |cost| (cost.path, cost.value, cost.bits);

    const _: fn(&T) -> Result<Model, Error> = Model::around;
    const _: fn(&[T]) -> Result<Model, Error> = Model::fit;
    const _: fn(&Model, String) -> io::Result<bool> = Model::add_to_file;

    const _: fn(ErrorKind, String) -> Error = Error::new;
    const _: fn(&Error) -> (ErrorKind, &str) = |error| (error.kind(), error.path());

    const FIELD: Field = Field::new("", &Schema::choice("", 2_u64));
    const SCHEMA: Schema = Schema::record("", &[FIELD]);
    const _: (&str, &Schema, usize) = (FIELD.name(), FIELD.schema(), FIELD.max_bits());
    const _: (&str, u8, u8, &[Field]) = (
        SCHEMA.name(),
        SCHEMA.version(),
        SCHEMA.kind(),
        SCHEMA.fields(),
    );
}

mod avatar {
    use avatar_schema::{
        Avatar, AvatarDocument as Document, BodyBlends as Table, Color, JsonError, JsonErrorKind,
        Key, KeyTable,
    };
    use codec_core::Error;

    const _: Color = Color::new(0.0_f32, 0.0_f32, 0.0_f32);
    const _: fn(&Avatar) -> Result<String, Error> = Avatar::to_classic_code;
    const _: fn(&str) -> Result<Avatar, Error> = Avatar::from_classic_code;

    const _: fn(Vec<u8>) -> Result<Document, JsonError> = Document::from_json;
    const _: fn(Avatar) -> Document = Document::from;
    const _: fn(&Document) -> Result<String, JsonError> = Document::to_json;
    const _: fn(&Document) -> Result<&Avatar, JsonError> = Document::complete;
    const _: fn(&Document) -> &Avatar = Document::known;
    const _: fn(&mut Document) -> &mut Avatar = Document::known_mut;
    const _: fn(&Document) -> &[(String, f64)] = Document::unknown;
    const _: fn(&mut Document) -> Vec<(String, f64)> = Document::drop_unknown;
    const _: fn(&JsonError) -> (JsonErrorKind, &str) = |error| (error.kind(), error.path());

    const KEY: Key = Table::KEYS[0];
    const _: (usize, &str, &[&str], u8) = (KEY.slot, KEY.name, KEY.former_names, KEY.since);
    const _: fn(&str) -> Option<&'static Key> = Table::key;
    const _: fn(&Table, &str) -> Option<f32> = Table::get;
    const _: for<'a> fn(&'a mut Table, &str) -> Option<&'a mut f32> = Table::get_mut;
    const _: fn(&Table) -> Option<f32> = |table| table.weights().next();
    const _: fn(&mut Table) -> Option<&mut f32> = |table| table.weights_mut().next();
    const _: fn(&Table) -> Option<(&'static str, f32)> = |table| table.pairs().next();
    const _: fn(&mut Table, &[(String, f32)]) -> Vec<String> = Table::copy_from_asset;
    const _: fn(&Table, &mut [(String, f32)]) -> Vec<String> = Table::copy_to_asset;
}

mod schema {
    use avatar_schema::Avatar;
    use codec_schema::{Break, Error, ErrorKind, SchemaFile, assert_locked};

    const _: fn(String) = assert_locked::<Avatar>;
    const _: fn() -> Result<SchemaFile, Error> = SchemaFile::of::<Avatar>;
    const _: fn(&str) -> Result<SchemaFile, Error> = SchemaFile::from_json;
    const _: fn(&SchemaFile) -> String = SchemaFile::to_json;
    const _: fn(&SchemaFile, String) -> Result<(), Error> = SchemaFile::save;
    const _: fn(&SchemaFile) -> Result<Vec<String>, Error> = SchemaFile::check;
    const _: fn(&SchemaFile) -> u8 = SchemaFile::version;
    const _: fn(&SchemaFile, &SchemaFile) -> Vec<Break> = SchemaFile::breaks_since;
    const _: fn(&SchemaFile, &SchemaFile) -> Vec<String> = SchemaFile::notes_since;
    const _: fn(&SchemaFile, u8) -> Result<String, Error> = SchemaFile::table;
    const _: fn(&Error) -> ErrorKind = Error::kind;
}

mod generator {
    use codec_gen::{CSharp, Error, ErrorKind, Source, TypeScript};
    use codec_schema::SchemaFile;

    const _: fn() -> TypeScript = TypeScript::new;
    const _: fn(&TypeScript, &SchemaFile) -> Result<Source, Error> = TypeScript::generate;
    const _: fn() -> CSharp = CSharp::new;
    const _: fn(CSharp, String) -> CSharp = CSharp::with_namespace;
    const _: fn(&CSharp, &SchemaFile) -> Result<Source, Error> = CSharp::generate;
    const _: fn(&Source) -> (&str, &[String]) = |source| (source.text(), source.notes());
    const _: fn(&Error) -> ErrorKind = Error::kind;
}

mod replay {
    use std::fs::File;
    use std::ops::RangeInclusive;
    use std::time::Duration;

    use codec_core::CodeFormat;
    use replay_format::{
        Column, Error, ErrorKind, Info, KeyState, Limits, Repaired, Resume, SixKeyStates, SixKeys,
        TickRate, as_played, from_code, inspect, keypress, repair, table, to_bare, to_code,
    };

    type Result<T> = std::result::Result<T, Error>;
    type Recorder = replay_format::Recorder<File, SixKeys>;
    type Player = replay_format::Player<File, u8, SixKeys>;

    const _: fn(&u8) -> Result<u8> = as_played;
    const _: fn(File, &u8, TickRate) -> Result<Recorder> = Recorder::new;
    const _: fn(File, &u8, TickRate, Limits) -> Result<Recorder> = Recorder::with_limits;
    const _: fn(&mut Recorder, Option<u64>) = Recorder::set_flush_interval;
    const _: fn(&mut Recorder, &SixKeys) -> Result<SixKeys> = Recorder::record;
    const _: fn(&Recorder) -> u64 = Recorder::tick;
    const _: fn(&mut Recorder, u64) -> Result<()> = Recorder::checkpoint;
    const _: fn(&mut Recorder, &[u8]) -> Result<()> = Recorder::snapshot;
    const _: fn(&mut Recorder) -> Result<()> = Recorder::flush;
    const _: fn(Recorder) -> Result<File> = Recorder::finish;

    const _: fn(File) -> Result<Player> = Player::new;
    const _: fn(File, Limits) -> Result<Player> = Player::with_limits;
    const _: fn(&Player) -> (&u8, TickRate, u64) = |it| (it.header(), it.rate(), it.tick());
    const _: fn(&mut Player, Box<dyn FnOnce() -> u64>) -> Result<bool> = Player::verify;
    const _: fn(&mut Player, u64) -> Result<Resume> = Player::seek;
    const _: fn(Resume) -> (u64, Option<Vec<u8>>) = |resume| (resume.tick, resume.snapshot);

    const _: fn(File, Limits) -> Result<Vec<u8>> = to_bare;
    const _: fn(File, CodeFormat, Limits) -> Result<String> = to_code;
    const _: fn(&str, CodeFormat) -> Result<Vec<u8>> = from_code;
    const _: fn(File, File, Limits) -> Result<Repaired> = repair;
    const _: fn(Repaired) -> (u64, Option<Error>) = |it| (it.ticks, it.problem);
    const _: fn(File, Limits) -> Result<Info> = inspect;
    const _: fn(&Info) -> Result<i8> = Info::header_as;
    const _: fn(Info) -> u8 = |it| it.format_version;
    const _: fn() -> Limits = Limits::for_uploads;
    const _: fn(Limits) -> (u64, replay_format::Limit) = |it| (it.work, replay_format::Limit::Work);
    const _: fn(Repaired) -> (u64, u64, Option<u64>) =
        |it| (it.dropped_bytes, it.dropped_ticks, it.sound_from);
    const _: fn(Info) -> (TickRate, u8, Option<Vec<Column>>, Option<Error>) =
        |it| (it.rate, it.frame_version, it.columns, it.problem);
    const _: fn(Info) -> [u64; 3] = |it| [it.ticks, it.checkpoints, it.snapshots];
    const _: fn(Info) -> (u64, u64, usize) = |it| (it.file_bytes, it.input_bytes, it.header.len());
    const _: fn(Info, Info) -> bool = |a, b| a.header.is_empty() || a.header == b.header;
    const _: fn(Limits) -> (u64, [usize; 3]) =
        |it| (it.ticks, [it.columns, it.block_bytes, it.snapshot_bytes]);
    const _: fn(&Error) -> ErrorKind = Error::kind;

    const _: fn(u32, u32) -> Result<TickRate> = TickRate::new;
    const _: (u32, u32) = (TickRate::HZ_60.ticks(), TickRate::HZ_60.seconds());
    const _: fn(TickRate, u64) -> Duration = TickRate::time_of;
    const _: Duration = TickRate::HZ_60.step();
    const _: fn(&mut KeyState, bool) -> KeyState = KeyState::update;
    const _: (bool, u32) = (KeyState::AtRest.is_down(), KeyState::AtRest.ticks_down());
    const _: fn(&mut SixKeyStates, SixKeys) = SixKeyStates::update;

    const _: fn(String, RangeInclusive<i128>) -> Result<Column> = Column::new;
    const _: fn(&Column) -> (&str, RangeInclusive<i128>) = |it| (it.name(), it.range());

    type TableWriter = table::Writer<File>;
    type TableReader = table::Reader<File>;
    const _: fn(File, Vec<Column>, TickRate, Limits) -> Result<TableWriter> = TableWriter::new;
    const _: fn(&mut TableWriter, &[i128]) -> Result<()> = TableWriter::write_row;
    const _: fn(TableWriter) -> Result<File> = TableWriter::finish;
    const _: fn(File, Limits) -> Result<TableReader> = TableReader::new;
    const _: fn(&TableReader) -> (&[Column], TickRate) = |it| (it.columns(), it.rate());
    const _: fn(&mut TableReader) -> Result<Option<&[i128]>> = TableReader::read_row;

    type KeyWriter = keypress::Writer<File>;
    type KeyReader = keypress::Reader<File>;
    const _: fn(u8) -> Result<keypress::Format> = keypress::Format::text_from;
    const _: fn(File, keypress::Format) -> KeyWriter = KeyWriter::new;
    const _: fn(&mut KeyWriter, SixKeys) -> Result<()> = KeyWriter::write;
    const _: fn(&KeyWriter) -> u64 = KeyWriter::unwritten_ticks;
    const _: fn(KeyWriter) -> Result<File> = KeyWriter::finish;
    const _: fn(File, keypress::Format, Limits) -> KeyReader = KeyReader::new;
    const _: fn(&KeyReader) -> Option<u64> = KeyReader::first_irregular_tick;
}
