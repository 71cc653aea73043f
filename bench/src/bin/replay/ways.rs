//! The two ways to record and play back. Both write as few blocks as can be.

use std::hint::black_box;
use std::io::Write;

use replay_format::{Limits, Player, Recorder, TickRate, table};

use crate::corpus::Recording;
use crate::frames::Frame;

#[derive(Clone, Copy)]
pub enum Way {
    /// `Recorder` and `Player`, as a game uses them.
    Typed,
    /// `table::Writer` and `table::Reader`, as the program uses them.
    Table,
}

impl Way {
    pub const ALL: [Self; 2] = [Self::Typed, Self::Table];

    pub fn name(self) -> &'static str {
        match self {
            Self::Typed => "typed",
            Self::Table => "table",
        }
    }

    /// Records the ticks of `recording`, `times` times over, as one replay.
    pub fn record<F: Frame, W: Write>(self, recording: &Recording<F>, times: usize, to: W) -> W {
        match self {
            Self::Typed => {
                let mut recorder = Recorder::new(to, &(), TickRate::HZ_60).unwrap();
                recorder.set_flush_interval(None);
                for frame in (0..times).flat_map(|_| &recording.frames) {
                    black_box(recorder.record(frame).unwrap());
                }
                recorder.finish().unwrap()
            }
            Self::Table => {
                let columns = recording.columns.clone();
                let writer = table::Writer::new(to, columns, TickRate::HZ_60, Limits::default());
                let mut writer = writer.unwrap();
                for row in (0..times).flat_map(|_| recording.rows()) {
                    writer.write_row(row).unwrap();
                }
                writer.finish().unwrap()
            }
        }
    }

    pub fn play<F: Frame>(self, replay: &[u8]) {
        self.play_with::<F>(
            replay,
            |frame| _ = black_box(frame),
            |row| _ = black_box(row),
        );
    }

    /// Panics unless `replay` holds just what [`record`](Self::record) was given.
    pub fn verify<F: Frame>(self, recording: &Recording<F>, times: usize, replay: &[u8]) {
        let mut frames = (0..times).flat_map(|_| &recording.frames);
        let mut rows = (0..times).flat_map(|_| recording.rows());
        self.play_with(
            replay,
            |frame: F| assert!(frames.next() == Some(&frame), "a frame differs"),
            |row| assert!(rows.next() == Some(row), "a row differs"),
        );
        assert!(
            frames.next().is_none() || rows.next().is_none(),
            "ticks are missing"
        );
    }

    fn play_with<F: Frame>(
        self,
        replay: &[u8],
        mut on_frame: impl FnMut(F),
        mut on_row: impl FnMut(&[i128]),
    ) {
        match self {
            Self::Typed => {
                let player = Player::<_, (), F>::new(replay).unwrap();
                player.for_each(|frame| on_frame(frame.unwrap()));
            }
            Self::Table => {
                let mut reader = table::Reader::new(replay, Limits::default()).unwrap();
                while let Some(row) = reader.read_row().unwrap() {
                    on_row(row);
                }
            }
        }
    }
}
