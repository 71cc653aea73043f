//! Input that can be read more than once, so that no command needs to keep it in memory.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek};

use anyhow::{Context, Result, anyhow};
use replay_format::ErrorKind;
use same_file::Handle;

use super::limits;
use super::progress::Progress;
use crate::io::{Input, tell};

pub struct Source {
    input: Input,
    file: File,
    /// The file that it came from, if it came from one.
    origin: Option<Handle>,
}

impl Source {
    pub fn open(input: &Input) -> Result<Self> {
        let (file, origin) = open(input).with_context(|| format!("cannot read {input}"))?;
        Ok(Self {
            input: input.clone(),
            file,
            origin,
        })
    }

    pub fn is_from(&self, file: &Handle) -> bool {
        self.origin.as_ref() == Some(file)
    }

    /// Starts a pass over it, which ends any earlier one.
    pub fn start(&self) -> Result<&File> {
        let mut file = &self.file;
        file.rewind()
            .with_context(|| format!("cannot read {self}"))?;
        Ok(file)
    }

    /// [`start`](Self::start), with progress shown as `activity`.
    pub fn start_showing(&self, activity: &'static str) -> Result<impl Read> {
        let length = self.file.metadata().map(|metadata| metadata.len());
        Ok(Progress::new(activity, length.ok()).of_reading(self.start()?))
    }

    /// An error of the library, with this input's name and the command that helps.
    pub fn blame(&self, error: replay_format::Error) -> anyhow::Error {
        match error.kind() {
            ErrorKind::LimitExceeded(_) => anyhow!("{self}: {error}\nhint: {}", limits::HINT),
            _ => anyhow!("{self}: {error}"),
        }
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

impl Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.input.fmt(f)
    }
}

fn open(input: &Input) -> io::Result<(File, Option<Handle>)> {
    let Input::File(path) = input else {
        if io::stdin().is_terminal() {
            tell("reading standard input; end it with Ctrl-D (Ctrl-Z on Windows)");
        }
        return Ok((spool(io::stdin())?, Handle::stdin().ok()));
    };
    let file = File::open(path)?;
    if !file.metadata()?.is_file() {
        return Ok((spool(file)?, None));
    }
    let origin = Handle::from_file(file.try_clone()?)?;
    Ok((file, Some(origin)))
}

fn spool(mut pipe: impl Read) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut pipe, &mut file)?;
    Ok(file)
}
