//! Reading input and printing, without the panics of `println!` on a closed pipe.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

/// A file argument, where `-` is standard input.
#[derive(Clone)]
pub enum Input {
    Standard,
    File(PathBuf),
}

impl Input {
    /// Reads all of it. The limit keeps a wrong file, or an endless one, from filling memory.
    pub fn read(&self, limit_mib: u64) -> Result<Vec<u8>> {
        let limit = limit_mib << 20;
        let mut bytes = Vec::new();
        let length = self
            .open()
            .and_then(|reader| reader.take(limit + 1).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {self}"))?;
        ensure!(
            length as u64 <= limit,
            "{self} is larger than the limit of {limit_mib} MiB"
        );
        Ok(bytes)
    }

    fn open(&self) -> io::Result<Box<dyn Read>> {
        match self {
            Self::File(path) => Ok(Box::new(File::open(path)?)),
            Self::Standard => {
                if io::stdin().is_terminal() {
                    tell("reading standard input; end it with Ctrl-D (Ctrl-Z on Windows)");
                }
                Ok(Box::new(io::stdin()))
            }
        }
    }
}

impl From<std::ffi::OsString> for Input {
    fn from(argument: std::ffi::OsString) -> Self {
        if argument == "-" {
            Self::Standard
        } else {
            Self::File(argument.into())
        }
    }
}

impl Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Standard => f.write_str("standard input"),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

/// Prints a result and a line break. A reader that has left, as `head` does, is no error.
pub fn print(result: impl Display) -> Result<()> {
    let mut output = io::stdout().lock();
    match writeln!(output, "{result}").and_then(|()| output.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}

/// Prints a line on standard error.
pub fn tell(message: impl Display) {
    // If that fails too, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{message}");
}
