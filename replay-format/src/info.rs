//! What a replay holds, without playing it.

use std::io::Read;

use codec_core::BitPack;
use codec_core::engine::Halt;

use crate::container::block::Kind;
use crate::container::head::FrameId;
use crate::container::start::Start;
use crate::container::{self, Blocks, Body, checkpoints};
use crate::frame::described::Described;
use crate::frame::packed::{Packed, Role};
use crate::frame::row_map::{Misfit, RowMap};
use crate::model::{Decoder, Model, Range};
use crate::{Column, Error, ErrorKind, Limits, StoredValue, TickRate, typed, work};

/// The most work that is spent on decoding such a block, to see whether it is forged.
const TRIAL_WORK: u64 = 1_000_000;

/// What a replay holds, from [`inspect`]. Its counts are of the blocks that are sound.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// How many ticks it holds.
    pub ticks: u64,
    /// The tick of the original run at which a clip starts. 0 for any other replay.
    pub first_tick: u64,
    /// The size of the state that a clip starts from, or `None` if the replay starts a new game.
    pub start_state_bytes: Option<u64>,
    /// The ticks per second.
    pub rate: TickRate,
    /// The version of the replay format.
    pub format_version: u8,
    /// The version of the frame type.
    pub frame_version: u8,
    /// The columns, or `None` if the replay is bare.
    pub columns: Option<Vec<Column>>,
    /// The size of the whole file.
    pub file_bytes: u64,
    /// The size of the coded inputs alone.
    pub input_bytes: u64,
    /// The game's header as it is stored, which is enough to compare two. Read it with
    /// [`Info::header_as`].
    pub header: StoredValue,
    /// The game's summary as it is stored, if it has one. Read it with [`Info::summary_as`].
    pub summary: Option<StoredValue>,
    /// The state hashes.
    pub checkpoints: u64,
    /// The snapshots.
    pub snapshots: u64,
    /// Why playback would stop after `ticks`, or `None` if the replay is complete.
    pub problem: Option<Error>,
    frame: FrameId,
}

impl Info {
    /// The game's header, of any version up to that of `H`. It needs no frame type, so a list of
    /// replays can show every file's level or player.
    ///
    /// A replay has one fingerprint for its header and its frames together. So a type that takes as
    /// many bits, as `u8` does for `i8`, is refused only where the columns show the frames' part of
    /// the fingerprint. A [`Player`](crate::Player) has the frame type, and always checks.
    ///
    /// ```
    /// use replay_format::{Limits, Recorder, TickRate, inspect};
    ///
    /// let replay = Recorder::<_, bool>::new(Vec::new(), &5_i8, TickRate::HZ_60)?.finish()?;
    /// let info = inspect(&replay[..], Limits::default())?;
    /// assert_eq!(info.header_as::<i8>()?, 5);
    /// assert!(info.header_as::<u8>().is_err());
    /// # Ok::<(), replay_format::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the header is too new for `H`, or was recorded with another type.
    pub fn header_as<H: BitPack>(&self) -> Result<H, Error> {
        typed::unpack(Role::Header, &header_alone(self, H::SCHEMA)?)
    }

    /// What the game gave to [`Recorder::finish_with`](crate::Recorder::finish_with), of any
    /// version up to that of `S`. `None` if the replay has no summary, as after a crash.
    ///
    /// Whoever made the file chose the summary, so a leaderboard must play the run to check it.
    ///
    /// # Errors
    ///
    /// If the summary is too new for `S`, or was recorded with another type.
    pub fn summary_as<S: BitPack>(&self) -> Result<Option<S>, Error> {
        let stored = self.summary.as_ref();
        stored.map(|it| typed::summary(&it.0)).transpose()
    }

    fn note_start(&mut self, start: Option<Start>) {
        if let Some(Start { tick, state }) = start {
            (self.first_tick, self.start_state_bytes) = (tick, Some(state.len() as u64));
        }
    }
}

/// Reads a replay's header without the frame type, and refuses a type that the columns rule out.
pub fn header_alone(info: &Info, of: &dyn Described) -> Result<Packed, Error> {
    let header = Packed::read(Role::Header, of, &info.header.0)?;
    match &info.columns {
        Some(columns) if header.is_disproved(columns, info.frame.fingerprint) => {
            Err(Role::Header.refusal(of, Halt::Malformed))
        }
        _ => Ok(header),
    }
}

/// The layout of `frame` that a replay was recorded in.
pub fn recorded_map(
    info: &Info,
    frame: &dyn Described,
    header: &Packed,
    limits: &Limits,
) -> Result<RowMap, Misfit> {
    RowMap::recorded(frame, header, &info.frame, info.columns.as_deref(), limits)
}

/// Verifies every checksum of a replay and sums up what it holds.
///
/// It does not play the replay, so a forged file with valid checksums can pass here and fail in
/// playback. It only tries the first ticks of a replay that starts with far more ticks than bytes.
///
/// # Errors
///
/// If reading fails, the start of the replay is not sound, or more than [`Limits::block_bytes`] of
/// other data follow its end. Other faults are [`Info::problem`].
pub fn inspect(reader: impl Read, limits: Limits) -> Result<Info, Error> {
    let (mut blocks, head, body) = container::open(reader, limits)?;
    let ranges = head.ranges();
    let mut info = Info {
        ticks: 0,
        first_tick: 0,
        start_state_bytes: None,
        rate: head.rate,
        format_version: head.format_version,
        frame_version: head.frame.version,
        columns: head.columns,
        file_bytes: 0,
        input_bytes: 0,
        header: StoredValue(head.header),
        summary: None,
        checkpoints: 0,
        snapshots: 0,
        problem: None,
        frame: head.frame,
    };
    match body {
        Body::Bare(bare) => {
            (info.ticks, info.input_bytes) = (bare.ticks, bare.inputs.len() as u64);
            info.summary = bare.summary.map(StoredValue);
            info.note_start(bare.start);
        }
        Body::Blocks => match count_blocks(&mut blocks, &ranges, &mut info) {
            Err(error) if matches!(error.kind(), ErrorKind::Io(_)) => return Err(error),
            counted => info.problem = counted.err(),
        },
    }
    info.file_bytes = blocks.into_len()?;
    Ok(info)
}

fn count_blocks(
    blocks: &mut Blocks<impl Read>,
    ranges: &[Range],
    info: &mut Info,
) -> Result<(), Error> {
    info.note_start(blocks.start()?);
    loop {
        let (heading, payload) = blocks.next()?;
        match heading.kind {
            Kind::SNAPSHOT => info.snapshots += 1,
            Kind::SUMMARY => info.summary = Some(StoredValue(payload)),
            Kind::CHECKPOINTS => {
                info.checkpoints += checkpoints::read(info.ticks, &payload)?.len() as u64
            }
            kind if kind.has_inputs() => {
                info.summary.take_if(|_| heading.ticks > 0);
                let bytes = payload.len() as u64;
                if info.ticks == 0
                    && heading.ticks / work::MAX_PLAIN_TICKS_PER_BYTE > bytes
                    && let Some(tick) = early_overrun(ranges, heading.ticks, payload)
                {
                    info.ticks = tick;
                    return Err(Error::overrun(tick));
                }
                info.ticks += heading.ticks;
                info.input_bytes += bytes;
            }
            _ => {}
        }
        if heading.kind == Kind::LAST_INPUTS {
            return blocks.end();
        }
    }
}

/// The tick at which a replay's first block runs out of bytes, if that is near its start.
fn early_overrun(ranges: &[Range], ticks: u64, payload: Vec<u8>) -> Option<u64> {
    let (mut model, mut decoder) = (Model::new(ranges), Decoder::new(payload));
    let (busy_work, idle_work) = (work::of_tick(ranges), work::of_idle_tick(ranges));
    let (mut previous, mut spent) = (Vec::new(), 0);
    for tick in 0..ticks {
        let row = model.decode(&mut decoder);
        if decoder.has_overrun() {
            return Some(tick);
        }
        spent += if row == previous {
            idle_work
        } else {
            busy_work
        };
        if spent >= TRIAL_WORK {
            break;
        }
        row.clone_into(&mut previous);
    }
    None
}
