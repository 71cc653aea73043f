//! Time and memory as a replay grows: a whole family as one replay, and that ten times over.

use std::time::Duration;
use std::{fmt, io};

use bitpack_bench::{Entry, Race, Table};
use peak_alloc::PeakAlloc;

use crate::corpus::Family;
use crate::frames::Frame;
use crate::ways::Way;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const DURATION: Duration = Duration::from_secs(10);
const LENGTHS: [usize; 2] = [1, 10];

pub struct Tables(Table<8>);

impl Tables {
    pub fn new() -> Self {
        Self(Table::new([
            "Family",
            "Ticks, 10×",
            "Recording time, 10× ÷ 1×",
            "Playback time, 10× ÷ 1×",
            "Recording heap, KiB, 1×",
            "10×",
            "Playback heap, KiB, 1×",
            "10×",
        ]))
    }

    pub fn add<F: Frame>(&mut self, family: &Family<F>) {
        let joined = &family.joined();
        for way in Way::ALL {
            let replays = LENGTHS.map(|times| way.record(joined, times, Vec::new()));
            for (times, replay) in LENGTHS.into_iter().zip(&replays) {
                way.verify(joined, times, replay);
            }
            let record = LENGTHS.map(|times| move || _ = way.record(joined, times, io::sink()));
            let play = replays
                .each_ref()
                .map(|replay| move || way.play::<F>(replay));
            let (record_heap, play_heap) = (record.map(peak_kib), play.map(peak_kib));

            let mut race = Race::default();
            let entries = [enter(&mut race, record), enter(&mut race, play)];
            let times = race.run(DURATION);
            let growth = |[short, long]: [_; 2]| format!("{:.1}", times[long] / times[short]);
            self.0.push([
                format!("{}, {}", family.name, way.name()),
                (family.ticks() * LENGTHS[1]).to_string(),
                growth(entries[0]),
                growth(entries[1]),
                record_heap[0].to_string(),
                record_heap[1].to_string(),
                play_heap[0].to_string(),
                play_heap[1].to_string(),
            ]);
        }
    }
}

/// The short work runs ten times a round, so that both lengths meet as much noise.
fn enter<'a>(race: &mut Race<'a>, [short, long]: [impl Fn() + 'a; 2]) -> [Entry; 2] {
    let repeated = move || (0..LENGTHS[1]).for_each(|_| short());
    [race.enter(LENGTHS[1], repeated), race.enter(1, long)]
}

/// The most heap that `work` holds at once.
fn peak_kib(work: impl FnOnce()) -> usize {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    work();
    (HEAP.peak_usage() - before).div_ceil(1024)
}

impl fmt::Display for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
