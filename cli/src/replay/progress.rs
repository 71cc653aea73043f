//! A line on the terminal that shows how far long work has come.

use std::io::{self, IsTerminal, Read, Write};
use std::time::{Duration, Instant};

const QUIET_START: Duration = Duration::from_millis(500);
const INTERVAL: Duration = Duration::from_millis(100);

/// Reading the clock costs more than a tick does.
const STEPS_PER_LOOK: u64 = 1024;

/// Erases itself when dropped.
pub struct Progress {
    activity: &'static str,
    /// Without it, the steps are shown as ticks.
    total: Option<u64>,
    done: u64,
    next_look: u64,
    /// `None` if nothing is ever to be shown.
    due: Option<Instant>,
    shown_width: usize,
}

impl Progress {
    pub fn new(activity: &'static str, total: Option<u64>) -> Self {
        let is_watched = io::stderr().is_terminal();
        Self {
            activity,
            total,
            done: 0,
            next_look: 0,
            due: is_watched.then(|| Instant::now() + QUIET_START),
            shown_width: 0,
        }
    }

    pub fn hide(&mut self) {
        self.due = None;
    }

    pub fn advance(&mut self, steps: u64) {
        self.done += steps;
        if self.done < self.next_look {
            return;
        }
        self.next_look = self.done + STEPS_PER_LOOK;
        if self.due.is_some_and(|due| due <= Instant::now()) {
            self.due = Some(Instant::now() + INTERVAL);
            let line = self.line();
            self.shown_width = line.len();
            // Progress that cannot be shown is no reason to stop the work.
            let _ = write!(io::stderr(), "\r{line}");
        }
    }

    fn line(&self) -> String {
        let (activity, done) = (self.activity, self.done);
        match self.total {
            Some(total) => format!("{activity}: {:.0}%", 100.0 * done as f64 / total as f64),
            None => format!("{activity}: {done} ticks"),
        }
    }

    /// A reader that advances this by a step for each byte.
    pub fn of_reading(self, reader: impl Read) -> impl Read {
        Reading(reader, self)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.shown_width > 0 {
            let _ = write!(io::stderr(), "\r{}\r", " ".repeat(self.shown_width));
        }
    }
}

struct Reading<R>(R, Progress);

impl<R: Read> Read for Reading<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        self.1.advance(length as u64);
        Ok(length)
    }
}
