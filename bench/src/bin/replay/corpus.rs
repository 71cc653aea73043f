//! The recordings, in each form that is measured.

use std::fs;
use std::path::Path;

use replay_format::Column;

use crate::Result;
use crate::frames::Frame;

pub struct Family<F> {
    pub name: &'static str,
    pub recordings: Vec<Recording<F>>,
    /// From `baselines.tsv`: for each file the best of four compressors over four layouts, summed.
    pub best_general_bytes: u64,
    /// From there too, for the families that have only buttons.
    pub deflated_text_bytes: Option<u64>,
}

pub struct Recording<F> {
    /// With the ranges that `bitpack replay pack` infers.
    pub columns: Vec<Column>,
    /// Row after row.
    pub values: Vec<i128>,
    pub frames: Vec<F>,
    /// Each frame's `to_bytes`, so a whole number of bytes a tick.
    pub packed: Vec<u8>,
}

fn read(path: &Path) -> Result<String> {
    Ok(fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?)
}

impl<F: Frame> Family<F> {
    pub fn load(corpus: &Path, name: &'static str) -> Result<Self> {
        let mut family = Self {
            name,
            recordings: Vec::new(),
            best_general_bytes: 0,
            deflated_text_bytes: None,
        };
        let (baselines, prefix) = (read(&corpus.join("baselines.tsv"))?, format!("{name}/"));
        for line in baselines.lines().filter(|line| line.starts_with(&prefix)) {
            let [file, _, best_general, text, ..] = Vec::from_iter(line.split('\t'))[..] else {
                return Err(format!("baselines.tsv has a short line: {line}").into());
            };
            let recording = Recording::parse(&read(&corpus.join(file))?);
            family
                .recordings
                .push(recording.map_err(|error| format!("{file}: {error}"))?);
            family.best_general_bytes += best_general.parse::<u64>()?;
            if !text.is_empty() {
                *family.deflated_text_bytes.get_or_insert(0) += text.parse::<u64>()?;
            }
        }
        if family.recordings.is_empty() {
            return Err(format!("baselines.tsv lists no file of {name}").into());
        }
        Ok(family)
    }

    pub fn ticks(&self) -> usize {
        self.recordings.iter().map(|each| each.frames.len()).sum()
    }

    /// All its recordings, one after another, as one.
    pub fn joined(&self) -> Recording<F> {
        let names = Vec::from_iter(self.recordings[0].columns.iter().map(Column::name));
        let values = self.recordings.iter().flat_map(|each| &each.values);
        Recording::new(&names, values.copied().collect()).expect("each part was sound")
    }
}

impl<F: Frame> Recording<F> {
    fn parse(csv: &str) -> Result<Self> {
        let (header, rows) = csv.split_once('\n').ok_or("there are no rows")?;
        let cells = rows.lines().flat_map(|row| row.split(','));
        let values = cells.map(|cell| Ok(cell.parse()?)).collect::<Result<_>>()?;
        Self::new(&Vec::from_iter(header.split(',')), values)
    }

    fn new(names: &[&str], values: Vec<i128>) -> Result<Self> {
        let column = |(at, &name): (usize, &&str)| {
            let values = values.iter().copied().skip(at).step_by(names.len());
            let (min, max) = (values.clone().min().unwrap_or(0), values.max().unwrap_or(0));
            Ok(Column::new(
                name,
                if min >= 0 && max <= 1 {
                    0..=1
                } else {
                    min..=max
                },
            )?)
        };
        let frames: Option<Vec<F>> = values.chunks(names.len()).map(F::from_row).collect();
        let frames = frames.ok_or("a row does not fit the family's frame")?;
        let mut packed = Vec::new();
        for frame in &frames {
            packed.extend(frame.to_bytes()?);
        }
        Ok(Self {
            columns: names
                .iter()
                .enumerate()
                .map(column)
                .collect::<Result<_>>()?,
            values,
            frames,
            packed,
        })
    }

    pub fn rows(&self) -> impl Iterator<Item = &[i128]> {
        self.values.chunks(self.columns.len())
    }
}
