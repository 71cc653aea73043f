//! Input that can be read more than once, so that no command needs to keep it in memory.

use std::fmt::{self, Display};
use std::io::{self, Read, Write};

use anyhow::{Context, Result, anyhow};
use replay_format::ErrorKind;

use super::limits;
use crate::io::{Input, Spool, Utf8};
use crate::progress::Progress;

/// Without types, only a bare replay can be of the wrong one.
const BARE_HINT: &str = "\nhint: use the replay that it was made from; `unpack`, `info`, `diff` and \
                         `plot` also read it with the frame type's --schema";

/// Room for the code of the largest bare replay that the default limits allow.
const MAX_TEXT_BYTES: u64 = 32 << 20;

pub struct Rereadable {
    input: Input,
    spool: Spool,
}

impl Rereadable {
    pub fn open(input: &Input) -> Result<Self> {
        Ok(Self {
            input: input.clone(),
            spool: input.spool()?,
        })
    }

    /// `bytes` that were made of `input`.
    pub fn of_bytes(input: &Input, bytes: &[u8]) -> Result<Self> {
        let file = tempfile::tempfile().and_then(|mut file| file.write_all(bytes).map(|()| file));
        Ok(Self {
            input: input.clone(),
            spool: Spool::of_file(file.with_context(|| format!("cannot read {input}"))?),
        })
    }

    /// All of it, if it is a text that is short enough to be a share code.
    pub fn short_text(&self) -> Option<String> {
        let mut bytes = self.start().ok()?.take(MAX_TEXT_BYTES + 1);
        let text = io::read_to_string(Utf8::new(&mut bytes)).ok()?;
        (bytes.limit() > 0).then_some(text)
    }

    /// Starts a pass over it, which ends any earlier one.
    pub fn start(&self) -> Result<&Spool> {
        let restarted = self.spool.restart();
        restarted.with_context(|| format!("cannot read {self}"))?;
        Ok(&self.spool)
    }

    /// [`start`](Self::start), with progress shown as `activity` if the size of the input is known.
    pub fn start_showing(&self, activity: &'static str) -> Result<impl Read> {
        let length = self.spool.length();
        let mut progress = Progress::new(activity, length);
        if length.is_none() {
            progress.hide();
        }
        Ok(progress.of_reading(self.start()?))
    }

    /// An error of the library, with this input's name and the command that helps.
    pub fn blame(&self, error: replay_format::Error) -> anyhow::Error {
        let hint = match error.kind() {
            ErrorKind::WrongType => BARE_HINT,
            _ => "",
        };
        anyhow!("{self}: {}{hint}", limits::reworded(&error))
    }

    /// [`blame`](Self::blame) for what goes wrong after a sound start.
    pub fn blame_repairable(&self, error: replay_format::Error) -> anyhow::Error {
        match (error.kind(), &self.input) {
            (ErrorKind::Unfinished | ErrorKind::Damaged, input) => {
                let file = match input {
                    Input::Standard => "-".to_owned(),
                    Input::File(_) => input.to_string(),
                };
                anyhow!("{self}: {error}\nhint: run `bitpack replay repair {file} -o OUT`")
            }
            _ => self.blame(error),
        }
    }
}

impl Display for Rereadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.input.fmt(f)
    }
}
