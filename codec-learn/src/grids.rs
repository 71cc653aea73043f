//! Columns whose values are the cells of a grid, and the tables that predict a cell from its
//! neighbours and its mirror images.

use crate::blend::{Blend, Counter};
use crate::clues::{lags, position, remaining};
use crate::columns::Kind;
use crate::corpus::Corpus;
use crate::lines::Table;

/// A column with fewer values in every sample is no grid.
const MIN_CELLS: usize = 16;
/// The most guesses at the width from each source.
const MAX_WIDTHS: usize = 12;
/// The share of a column's bits that the row above must save.
const MIN_SAVING: f64 = 0.06;
/// About how many cells a width is judged on.
const JUDGED_CELLS: usize = 24_000;

/// Formulas for where the next cell of a column lies.
pub(crate) struct Grid {
    column: usize,
    width: String,
    x: String,
    y: String,
    /// How many rows come after this one.
    below: String,
    /// How many cells back the cell above lies, and the one above that. Rows may differ in length.
    rises: [String; 2],
}

impl Grid {
    /// The grid that predicts `column` best, if the row above tells enough about a cell.
    pub(crate) fn find(corpus: &Corpus<'_>, column: usize) -> Option<Self> {
        let is_repeated = corpus.facts[column].places >= MIN_CELLS;
        (is_repeated && corpus.columns[column].kind == Kind::Plain).then_some(())?;
        let grids = candidates(corpus, column);
        let in_a_line = (1..=4).map(|back| format!("{column} -{back} at"));
        let above = grids
            .iter()
            .flat_map(|it| [0, -1, 1].map(|right| it.cell(right, 1)));
        let formulas = Vec::from_iter(in_a_line.chain(above));
        let (targets, results) = corpus.observe(column, &formulas, JUDGED_CELLS);
        let (zeros, mut counter) = (vec![0; targets.values.len()], Counter::new());
        let mut bits = |others: &[Vec<i32>]| {
            let contexts =
                Vec::from_iter([&results[0]].into_iter().chain(others).map(|it| &it[..]));
            let mut blend = Blend::new(&targets);
            for (count, keep, say) in [(2, None, 0.1), (4, None, 2.0), (4, Some(256), 1.0)] {
                blend.add(
                    counter.evidence(
                        &targets,
                        &zeros,
                        &contexts[..count.min(contexts.len())],
                        keep,
                    ),
                    say,
                );
            }
            blend.bits()
        };
        // Where values are many, fewer contexts do better, and so would a row above that is missing.
        let in_a_line = (1..=4)
            .map(|count| bits(&results[1..count]))
            .fold(f64::MAX, f64::min);
        let costs = results[4..].chunks(3).map(bits);
        let (cost, grid) = costs.zip(grids).min_by(|a, b| a.0.total_cmp(&b.0))?;
        (cost < (1.0 - MIN_SAVING) * in_a_line).then_some(grid)
    }

    fn flat(corpus: &Corpus<'_>, column: usize, width: String) -> Self {
        let at = position(corpus, column).unwrap_or(format!("{column} count"));
        let cells = corpus.facts[column].places;
        let after = match (&corpus.columns[column].length, remaining(corpus, column)) {
            (Some(length), Some(_)) => format!("{length} sum {column} count - 1 -"),
            _ => format!("{} {column} count -", cells - 1),
        };
        Self {
            column,
            x: format!("{at} {width} %"),
            y: format!("{at} {width} /"),
            below: format!("{after} {width} /"),
            rises: [width.clone(), format!("{width} 2 *")],
            width,
        }
    }

    /// Rows that are the innermost lists or arrays of `column`.
    fn of_rows(corpus: &Corpus<'_>, column: usize) -> Option<Self> {
        let about = &corpus.columns[column];
        let Some(length) = about.length else {
            let width = about.fixed?;
            let mut grid = Self::flat(corpus, column, width.to_string());
            (grid.x, grid.y) = (
                format!("{column} count {width} %"),
                format!("{column} count {width} /"),
            );
            let outer = format!("{}.(length)", about.element.rsplitn(3, "[]").nth(2)?);
            let is_height = |&other: &usize| corpus.label(other) == outer.trim_start_matches('.');
            if let Some(height) = (0..column).rfind(is_height) {
                grid.below = format!("{height} sum 1 - {} -", grid.y);
            }
            return Some(grid);
        };
        let rows = corpus.facts[length].places;
        Some(Self {
            column,
            width: format!("{length} -1 at"),
            x: position(corpus, column)?,
            y: format!("{length} count 1 -"),
            below: remaining(corpus, length).unwrap_or(format!("{rows} {length} count -")),
            rises: [
                format!("{length} -2 at 1 max"),
                format!("{length} -2 at {length} -3 at + 1 max"),
            ],
        })
    }

    /// The cell that lies `right` to the right of the next one and `up` rows above it.
    fn cell(&self, right: i32, up: usize) -> String {
        match up.checked_sub(1).map(|row| &self.rises[row]) {
            None => format!("{} {right} at", self.column),
            Some(rise) => format!("{} {right} {rise} - at", self.column),
        }
    }

    /// The next cell's mirror images: left to right, top to bottom, both, and transposed. An image
    /// that is still to come reads as missing.
    fn mirrors(&self) -> [String; 4] {
        let Self {
            column,
            width,
            x,
            y,
            below,
            ..
        } = self;
        let across = format!("{width} 1 - {x} 2 * - +");
        let down = format!("{below} {y} - {width} * +");
        let transposed = format!("{x} {y} - {width} 1 - * +");
        [
            across.clone(),
            down.clone(),
            format!("{across} {down}"),
            transposed,
        ]
        .map(|steps| format!("{column} {column} count {steps} at"))
    }

    /// The distances to the four edges, as far as they matter.
    pub(crate) fn gauges(&self) -> Vec<String> {
        let Self {
            width, x, y, below, ..
        } = self;
        vec![
            format!("{x} 31 min"),
            format!("{width} {x} - 31 min"),
            y.clone(),
            below.clone(),
        ]
    }

    pub(crate) fn tables(&self, corpus: &Corpus<'_>) -> Vec<Table> {
        // The nearest cells first.
        let around = [
            (-1, 0),
            (0, 1),
            (-1, 1),
            (1, 1),
            (-2, 0),
            (0, 2),
            (2, 1),
            (1, 2),
            (-2, 1),
            (-3, 0),
        ]
        .map(|(right, up)| self.cell(right, up));
        let nearest = |count: usize| format!("0 {}", around[..count].join(" "));
        let Self {
            width, x, y, below, ..
        } = self;
        let mut tables = vec![
            Table::counts(4, &nearest(2)),
            Table::counts(8, &nearest(4)),
            Table::counts(8, &nearest(6)),
            Table::counts(8, &nearest(7)),
            Table::counts(8, &nearest(10)),
            Table::counts(4, &format!("{} {x} 2 min {width} {x} - 3 min", nearest(3))),
            Table::counts(4, &format!("{} {y} 2 min {below} 2 min", nearest(3))),
            Table::counts(2, &format!("{} {below}", nearest(2))),
            Table::recent(2, 1024, "0"),
            Table::recent(4, 1024, &nearest(2)),
            Table::recent(8, 1024, &nearest(4)),
            Table::recent(8, 1024, &nearest(6)),
        ];
        let mirrors = self
            .mirrors()
            .into_iter()
            .filter(|it| Table::recent(0, 1, it).fits());
        let mirrors = Vec::from_iter(mirrors);
        let (targets, images) = corpus.observe(self.column, &mirrors, JUDGED_CELLS);
        for (mirror, images) in mirrors.iter().zip(images) {
            // A table costs time in every code, so some samples must be symmetric in this way.
            let is_symmetric = |cells: std::ops::Range<usize>| {
                let changes = cells
                    .skip(1)
                    .filter(|&at| images[at] >= 0 && targets.values[at] != targets.values[at - 1]);
                let hits = changes
                    .clone()
                    .filter(|&at| images[at] == targets.values[at])
                    .count();
                hits >= 8 && 10 * hits >= 8 * changes.count()
            };
            if 50
                * targets
                    .samples()
                    .filter(|it| is_symmetric(it.clone()))
                    .count()
                >= targets.ends.len()
            {
                // The base is the image, so the table learns how often this code's images match.
                tables.push(Table::recent(8, 64, mirror));
                tables.push(Table::recent(4, 256, &format!("0 {mirror} {}", around[0])));
            }
        }
        tables.retain(Table::fits);
        tables
    }
}

fn candidates(corpus: &Corpus<'_>, column: usize) -> Vec<Grid> {
    let (about, cells) = (&corpus.columns[column], corpus.facts[column].places);
    let is_size = |&other: &usize| {
        let (facts, other) = (&corpus.facts[other], &corpus.columns[other]);
        other.kind == Kind::Plain && (facts.places == 1 || about.lies_in(other)) && facts.last > 2
    };
    let size = |other: usize| match corpus.columns[other].lowest {
        0 => format!("{other} -1 at"),
        lowest => format!("{other} -1 at {lowest} +"),
    };
    let mut widths = Vec::from_iter((0..column).rev().filter(is_size).take(MAX_WIDTHS).map(size));
    // A level may store only its height.
    if let Some(length) = about.length {
        let by_height = Vec::from_iter(widths.iter().map(|it| format!("{length} -1 at {it} /")));
        widths.extend(by_height);
    }
    let total = about.fixed.unwrap_or(cells);
    let divisors = (3..=total / 3).filter(|width| total % width == 0);
    let divisors = divisors.filter(|_| corpus.facts[column].is_regular);
    let repeats = lags(corpus, column).into_iter().skip(3);
    widths.extend(
        repeats
            .chain(divisors.take(2 * MAX_WIDTHS))
            .map(|it| it.to_string()),
    );
    let rows = about
        .is_nested()
        .then(|| Grid::of_rows(corpus, column))
        .flatten();
    let flat = widths
        .into_iter()
        .map(|width| Grid::flat(corpus, column, width));
    let fits = |grid: &Grid| Table::counts(0, &grid.gauges().join(" ")).fits();
    rows.into_iter().chain(flat).filter(fits).collect()
}
