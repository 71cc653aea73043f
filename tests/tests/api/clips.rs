//! Summaries, clips and live viewing.

use std::fmt::Debug;
use std::fs::File;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use replay_format::{
    ClipRecorder, Error, ErrorKind, Info, Limits, Live, Player, Recorder, Resume, StoredValue,
    TickRate, Trimmed, trim,
};

type Outcome<T> = Result<T, Error>;
type Whole = Recorder<File, bool>;
type Recent = ClipRecorder<bool>;
type Viewer = Player<File, (), bool>;
type TakeState = fn() -> Vec<u8>;

const _: fn(Whole, &u8) -> Outcome<File> = Whole::finish_with;
const _: fn(&mut Whole, u64, &[u8]) -> Outcome<()> = Whole::start_from;
const _: fn(&Info) -> Outcome<Option<u8>> = Info::summary_as;
const _: fn(Info) -> (u64, Option<u64>) = |info| (info.first_tick, info.start_state_bytes);
const _: fn(Info) -> Option<StoredValue> = |info| info.summary;
const _: fn(Error) -> Option<Vec<u8>> = Error::into_replay;
const _: ErrorKind = ErrorKind::StartStateNeeded;

const _: fn(&(), TickRate, Duration) -> Outcome<Recent> = Recent::new;
const _: fn(&(), TickRate, Duration, Limits) -> Outcome<Recent> = Recent::with_limits;
const _: fn(&mut Recent, u64) = Recent::set_snapshot_interval;
const _: fn(&mut Recent, u64) = Recent::restart_at;
const _: fn(&Recent) -> u64 = Recent::tick;
const _: fn(&mut Recent, &bool, TakeState) -> Outcome<bool> = Recent::record;
const _: fn(&mut Recent, u64) -> Outcome<()> = Recent::checkpoint;
const _: fn(&Recent, File) -> Outcome<File> = Recent::save;
const _: fn(&Recent, File, &u8) -> Outcome<File> = Recent::save_with;

const _: fn(File, File, Range<u64>, Limits) -> Outcome<Trimmed> = trim;
const _: fn(Trimmed) -> (Range<u64>, bool) = |trimmed| (trimmed.ticks, trimmed.has_start_state);

const _: fn(File, Limits) -> Live<File> = Live::file;
const _: fn(File, Limits) -> Live<File> = Live::stream;
const _: fn(&mut Live<File>) -> Outcome<Option<Viewer>> = Live::player;

const _: fn(&mut Viewer) -> Outcome<Resume> = Viewer::start;
const _: fn(&Viewer) -> bool = Viewer::is_waiting;
const _: fn(&mut Viewer) -> Option<u64> = Viewer::stored_hash;
const _: fn(&mut Viewer) -> Outcome<Option<u8>> = Viewer::summary_as;
const _: fn(&mut Viewer) -> Outcome<Range<u64>> = Viewer::tick_range;

const _: () = {
    const fn is_plain<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    const fn is_a_value<T: Clone + Eq>() {}
    is_plain::<(Recent, Live<File>, Trimmed)>();
    is_a_value::<Trimmed>();
};
