//! How a run ends, and the exit status that says so.

use std::fmt::{self, Display};
use std::process::ExitCode;

use anyhow::{Error, Result};

use crate::io;

/// The status that clap gives wrong arguments.
const TROUBLE: u8 = 2;

/// Arguments that parse, but make no sense together.
#[derive(Debug)]
pub struct Misuse(pub &'static str);

impl Display for Misuse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

/// What a comparison found.
pub enum Verdict {
    Agree,
    Differ,
}

/// Ends a command that makes something.
pub fn of_work(outcome: Result<()>) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is::<Misuse>() => fail(&error, TROUBLE),
        Err(error) => fail(&error, 1),
    }
}

/// Ends a comparison. As with `diff`, 1 is an answer, so that a script can tell it from an error.
pub fn of_comparison(outcome: Result<Verdict>) -> ExitCode {
    match outcome {
        Ok(Verdict::Agree) => ExitCode::SUCCESS,
        Ok(Verdict::Differ) => ExitCode::FAILURE,
        Err(error) => fail(&error, TROUBLE),
    }
}

fn fail(error: &Error, status: u8) -> ExitCode {
    io::tell(format_args!("error: {error:#}"));
    status.into()
}
