//! Timing that holds up on a busy machine.
//!
//! Entries take turns in short rounds, so all of them meet the same conditions. Noise only ever
//! adds time, so each entry's fastest round counts.

use std::ops::Index;
use std::time::{Duration, Instant};

/// A round is at least this long, so that reading the clock does not count.
const SHORTEST_ROUND: Duration = Duration::from_micros(200);

/// Pieces of work to time against each other.
#[derive(Default)]
pub struct Race<'a> {
    runners: Vec<Runner<'a>>,
}

/// One piece of work in a [`Race`], and the index of its result in [`Times`].
#[derive(Clone, Copy)]
pub struct Entry(usize);

/// Nanoseconds for one item of each [`Entry`].
pub struct Times(Vec<f64>);

struct Runner<'a> {
    work: Box<dyn FnMut() + 'a>,
    items: usize,
    repeats: u32,
}

impl Runner<'_> {
    fn round(&mut self) -> Duration {
        let start = Instant::now();
        for _ in 0..self.repeats {
            (self.work)();
        }
        start.elapsed()
    }

    fn calibrate(&mut self) {
        while self.round().min(self.round()) < SHORTEST_ROUND {
            self.repeats *= 2;
        }
    }

    fn nanoseconds_per_item(&mut self) -> f64 {
        self.round().as_secs_f64() * 1e9 / f64::from(self.repeats) / self.items as f64
    }
}

impl<'a> Race<'a> {
    /// Adds `work`, which handles `items` items in each call.
    pub fn enter(&mut self, items: usize, work: impl FnMut() + 'a) -> Entry {
        self.runners.push(Runner {
            work: Box::new(work),
            items,
            repeats: 1,
        });
        Entry(self.runners.len() - 1)
    }

    /// Runs rounds until `duration` has passed.
    pub fn run(mut self, duration: Duration) -> Times {
        self.runners.iter_mut().for_each(Runner::calibrate);
        let mut fastest = vec![f64::INFINITY; self.runners.len()];
        let start = Instant::now();
        loop {
            for (runner, fastest) in self.runners.iter_mut().zip(&mut fastest) {
                *fastest = runner.nanoseconds_per_item().min(*fastest);
            }
            if start.elapsed() >= duration {
                return Times(fastest);
            }
        }
    }
}

impl Index<Entry> for Times {
    type Output = f64;

    fn index(&self, entry: Entry) -> &f64 {
        &self.0[entry.0]
    }
}
