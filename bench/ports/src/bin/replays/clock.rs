//! The same measurement in both languages: the processor time of the fastest of a few rounds.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};
use test_support::csharp::{Program, Runtime, run};

use crate::Result;

/// A round repeats its work for at least this long. The first rounds are .NET's warm-up.
const SHORTEST_ROUND: Duration = Duration::from_millis(300);
const ROUNDS: u32 = 6;

/// The nanoseconds a tick to record and to play: in Rust, on .NET and on Mono.
pub type Times = [[f64; 2]; 3];

/// The programs that time the class `Run` of the C# in `folder`.
pub fn compile(folder: &Path) -> Result<[Program; 2]> {
    fs::write(folder.join("Clock.cs"), include_str!("Clock.cs"))?;
    Ok([Runtime::DotNet, Runtime::Mono].map(|it| it.compile(folder, &[])))
}

/// Times recording and playing `replays`, which hold so many `ticks` in all.
pub fn compare(
    programs: &[Program; 2],
    (replays, ticks): (&[Vec<u8>], usize),
    record: impl Fn() -> Result<()>,
    play: impl Fn(&[u8]) -> Result<()>,
) -> Result<Times> {
    let folder = tempfile::tempdir()?;
    let files = Vec::from_iter((0..replays.len()).map(|at| folder.path().join(at.to_string())));
    for (file, replay) in files.iter().zip(replays) {
        fs::write(file, replay)?;
    }
    let settings = [SHORTEST_ROUND.as_millis(), ROUNDS.into()].map(|it| it.to_string());
    let in_csharp = |program: &Program| {
        let printed = run(program.command().args(&settings).args(&files));
        let (recording, playback) = printed.split_once('\n').ok_or("too few times")?;
        Result::Ok([recording.trim().parse()?, playback.trim().parse()?])
    };
    let in_rust = [
        nanoseconds(record)?,
        nanoseconds(|| replays.iter().try_for_each(|it| play(it)))?,
    ];
    let totals = [in_rust, in_csharp(&programs[0])?, in_csharp(&programs[1])?];
    Ok(totals.map(|times| times.map(|time| time / ticks as f64)))
}

fn nanoseconds(work: impl Fn() -> Result<()>) -> Result<f64> {
    let used = || Duration::try_from(clock_gettime(ClockId::ProcessCPUTime));
    let mut fastest = Duration::MAX;
    for _ in 0..ROUNDS {
        let (start, mut calls) = (used()?, 0);
        while used()? - start < SHORTEST_ROUND {
            work()?;
            calls += 1;
        }
        fastest = fastest.min((used()? - start) / calls);
    }
    Ok(fastest.as_secs_f64() * 1e9)
}
