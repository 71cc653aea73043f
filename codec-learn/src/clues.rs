//! The formulas that the search may build a column's tables from.

use crate::columns::Kind;
use crate::corpus::Corpus;
use crate::math::log2;

/// How many columns of each sort are looked at.
const MAX_NEIGHBOURS: usize = 8;
/// The longest distance at which a column is tested for repeating itself, as the rows of a map do.
const MAX_LAG: usize = 1100;

/// A column with values up to this one may hold coordinates.
const MIN_COORDINATE: i32 = 500;

/// Formulas of one result each.
#[derive(Default)]
pub(crate) struct Clues {
    pub(crate) formulas: Vec<String>,
    /// The formulas that may be a table's base. The first is 0.
    pub(crate) bases: Vec<usize>,
}

impl Clues {
    /// `twin` is the formula that reads the twin of each place of `column`.
    pub(crate) fn new(corpus: &Corpus<'_>, column: usize, twin: &str) -> Self {
        let mut clues = Self::default();
        let at = |column: usize, back: usize| format!("{column} -{back} at");
        let step = |a: &str, b: &str| format!("{a} {b} -");
        let sign = |a: &str| format!("{a} -1 max 1 min");
        let place = corpus.place(column);
        clues.base("0".to_string());
        clues.base(twin.to_string());
        clues.context(place.clone());
        clues.context(format!("{place} 2 min"));
        let previous = at(column, 1);
        for lag in lags(corpus, column) {
            clues.base(at(column, lag));
            clues.context(sign(&step(&at(column, lag), &at(column, lag + 1))));
        }
        clues.base(format!("{previous} 2 * {} -", at(column, 2)));
        clues.context(step(&previous, &at(column, 2)));

        let anchor = corpus.columns[column].anchor;
        // Stored samples have no text, so no formula can read it.
        let readable = (0..corpus.columns.len())
            .filter(|&other| other != column && corpus.columns[other].kind != Kind::Text);
        let (mut siblings, mut others): (Vec<_>, Vec<_>) =
            readable.partition(|&other| corpus.columns[other].anchor == anchor);
        siblings.sort_by_key(|other| other.abs_diff(column));
        siblings.truncate(MAX_NEIGHBOURS);
        others.retain(|&other| other < column);
        let others = &others[others.len().saturating_sub(2 * MAX_NEIGHBOURS)..];
        for &sibling in &siblings {
            let change = step(&at(sibling, 1), &at(sibling, 2));
            clues.base(at(sibling, 1));
            clues.context(at(sibling, 2));
            clues.context(at(sibling, 3));
            clues.context(sign(&change));
            clues.context(change);
            for &other in siblings.iter().chain([&column]) {
                if other < sibling && corpus.facts[other].last == corpus.facts[sibling].last {
                    // A sibling that comes later is still at the element before, unlike an earlier one.
                    let back = 1 + usize::from(other < column && column < sibling);
                    clues.context(sign(&step(&at(other, back), &at(sibling, 1))));
                }
            }
        }
        for &other in others {
            if corpus.facts[other].places <= 1 {
                clues.base(at(other, 1));
                for &near in siblings.iter().chain([&column]) {
                    if corpus.facts[near].last.abs_diff(corpus.facts[other].last) <= 1 {
                        clues.context(format!(
                            "{} -1 max 4 min",
                            step(&at(other, 1), &at(near, 1))
                        ));
                    }
                }
                continue;
            }
            if corpus.facts[other].places == corpus.facts[column].places {
                clues.base(format!("{other} {place} at"));
            }
            // A sibling may be an index into the other list, as a wire names the part that it leaves.
            for &sibling in siblings
                .iter()
                .chain([&column])
                .filter(|&&sibling| sibling <= column)
            {
                if is_index(corpus, sibling, other) {
                    let target = format!("{other} {} at", at(sibling, 1));
                    clues.base(format!("0 {target} -"));
                }
            }
        }
        if let Some(remaining) = remaining(corpus, column) {
            clues.context(format!("{remaining} 4 min"));
        }
        clues.around(corpus, column);
        clues.of_coordinates(corpus, column, &siblings);
        clues
    }

    /// What the element and those around it have held so far.
    fn around(&mut self, corpus: &Corpus<'_>, column: usize) {
        let about = &corpus.columns[column];
        let earlier = (0..column).filter(|&other| corpus.columns[other].kind != Kind::Text);
        let outer = earlier
            .clone()
            .filter(|&it| about.lies_in(&corpus.columns[it]));
        for other in outer.take(2 * MAX_NEIGHBOURS) {
            self.context(format!("{other} -1 at"));
            // A point may be stored relative to its shape, and meet a point of another shape.
            if corpus.facts[other].last.min(corpus.facts[column].last) >= MIN_COORDINATE {
                self.base(format!("0 {other} -1 at -"));
            }
        }
        if let Some(position) = position(corpus, column).filter(|_| about.is_nested()) {
            self.context(format!("{position} 4 min"));
            self.base(format!("{column} 0 {position} - at"));
        }
        // Points that a player shares out among several fields have a fixed sum.
        let is_alike = |&other: &usize| {
            corpus.columns[other].anchor == about.anchor
                && corpus.facts[other].last == corpus.facts[column].last
        };
        let alike = earlier.filter(is_alike).rev().take(MAX_NEIGHBOURS);
        let terms = Vec::from_iter(alike.map(|other| format!("{other} -1 at -")));
        if terms.len() > 1 {
            self.base(format!("0 {}", terms.join(" ")));
        }
    }

    /// For fine numbers: the coarser grid that many lie on, and how large the last steps were.
    fn of_coordinates(&mut self, corpus: &Corpus<'_>, column: usize, siblings: &[usize]) {
        let fine = siblings.iter().chain([&column]);
        for &other in fine.filter(|&&it| corpus.facts[it].last >= MIN_COORDINATE) {
            let (last, zero) = (format!("{other} -1 at"), corpus.zero(other));
            let values = corpus.observe(other, &[], 4000).0.values;
            for grid in coarser_grids(&values, zero) {
                let off_grid = format!("{last} {zero} - {grid} %");
                self.context(format!("{off_grid} 1 min"));
                if other == column {
                    self.base(format!("{last} {off_grid} -"));
                }
            }
            let mut steps = Vec::from_iter(values.windows(2).map(|it| it[0].abs_diff(it[1])));
            steps.retain(|&step| step > 0);
            steps.sort_unstable();
            if let Some(unit) = steps.get(steps.len() / 4) {
                let step = format!("{last} {other} -2 at -");
                self.context(format!("{step} {unit} / -4 max 3 min"));
                self.context(format!("{step} {} / -4 max 3 min", unit.saturating_mul(6)));
            }
        }
    }

    fn context(&mut self, formula: String) {
        if !self.formulas.contains(&formula) {
            self.formulas.push(formula);
        }
    }

    fn base(&mut self, formula: String) {
        if !self.formulas.contains(&formula) {
            self.bases.push(self.formulas.len());
            self.formulas.push(formula);
        }
    }
}

/// The formula for how many elements or keys the list of `column` still has to come.
pub(crate) fn remaining(corpus: &Corpus<'_>, column: usize) -> Option<String> {
    let about = &corpus.columns[column];
    let done = if about.kind == Kind::Copies {
        "sum"
    } else {
        "count"
    };
    Some(format!("{} sum {} {done} -", about.length?, about.anchor))
}

/// The formula for the place of the next value of `column` in its innermost list or array.
pub(crate) fn position(corpus: &Corpus<'_>, column: usize) -> Option<String> {
    let about = &corpus.columns[column];
    let done = match about.anchor == column {
        true => format!("{column} count"),
        false => format!("{} count 1 -", about.anchor),
    };
    match (about.length, about.fixed) {
        _ if !about.is_nested() => Some(done),
        (Some(length), _) => Some(format!("{done} {length} sum - {length} -1 at +")),
        (_, fixed) => Some(format!("{done} {} %", fixed?)),
    }
}

/// The two spacings whose multiples `values` are most often, beyond chance.
fn coarser_grids(values: &[i32], zero: i32) -> Vec<i32> {
    let spacings = [
        4, 5, 8, 10, 16, 20, 25, 32, 50, 64, 100, 125, 250, 500, 1000,
    ];
    let mut worths = Vec::from_iter(spacings.into_iter().filter_map(|spacing| {
        let on_grid = values
            .iter()
            .filter(|&&it| it != zero && (it - zero) % spacing == 0);
        let share = on_grid.count() as f64 / values.len().max(1) as f64 - 1.0 / f64::from(spacing);
        (share > 0.1).then(|| (share * log2(spacing.into()), spacing))
    }));
    worths.sort_by(|a, b| b.0.total_cmp(&a.0));
    worths.iter().take(2).map(|&(_, spacing)| spacing).collect()
}

/// Whether the values of `column` pick among those of `other`.
fn is_index(corpus: &Corpus<'_>, column: usize, other: usize) -> bool {
    let (targets, counts) = corpus.observe(column, &[format!("{other} count")], 2000);
    let shares = targets
        .values
        .iter()
        .zip(&counts[0])
        .map(|(value, count)| (value < count, 2 * value >= *count));
    let (inside, high): (Vec<bool>, Vec<bool>) = shares.unzip();
    inside.iter().all(|&is_inside| is_inside)
        && 5 * high.iter().filter(|&&is_high| is_high).count() > high.len()
}

/// The nearest distances, and those around the one at which `column` repeats itself most.
pub(crate) fn lags(corpus: &Corpus<'_>, column: usize) -> Vec<usize> {
    let (targets, _) = corpus.observe(column, &[], 20_000);
    let values = &targets.values;
    let misses = |lag: usize| {
        let pairs = values.iter().zip(&values[lag.min(values.len())..]);
        pairs.filter(|(a, b)| a != b).count()
    };
    let longest = (corpus.facts[column].places / 2).min(MAX_LAG);
    let misses: Vec<usize> = (0..=longest + 1).map(misses).collect();
    let dips =
        (4..=longest).filter(|&lag| 20 * misses[lag] < 19 * misses[lag - 1].min(misses[lag + 1]));
    let peak = dips.min_by_key(|&lag| misses[lag]);
    let around = peak.into_iter().flat_map(|lag| [lag - 1, lag, lag + 1]);
    [1, 2, 3].into_iter().chain(around).collect()
}
