//! Finding a record among the stored ones by what it holds, and not by its place in a list: by its
//! key, such as the species of a team's member, or by the records that came before it.

use std::collections::BTreeMap;

use crate::blend::{Blend, Counter};
use crate::clues::position;
use crate::columns::Kind;
use crate::corpus::Corpus;
use crate::lines::{Likeness, Table};
use crate::parallel;

/// A key has more values than this.
const MIN_KEYS: i32 = 7;
/// How many of a record's first fields are tried as its key.
const MAX_CANDIDATES: usize = 4;
/// About the most stored entries that one column's votes may weigh in one code.
const MAX_VOTES: usize = 40_000;
const JUDGED_VALUES: usize = 12_000;

/// For each column, the key of the record that it is part of, if that tells more than the record's place.
pub(crate) fn keys(corpus: &Corpus<'_>) -> Vec<Option<usize>> {
    let all = Vec::from_iter(0..corpus.columns.len());
    let gains = parallel::map(&all, |&column| gains(corpus, column));
    let mut totals = BTreeMap::<usize, f64>::new();
    (gains.iter().flatten()).for_each(|&(key, gain)| *totals.entry(key).or_default() += gain);
    let best = |gains: &Vec<(usize, f64)>| {
        let keys = gains.iter().map(|&(key, _)| key);
        let key = keys.max_by(|a, b| totals[a].total_cmp(&totals[b]))?;
        // A key must save a bit or two in every record.
        (totals[&key] > 2.0 * corpus.facts[key].asked as f64).then_some(key)
    };
    gains.iter().map(best).collect()
}

/// The bits of `column` that each possible key saves, beyond what its place does.
fn gains(corpus: &Corpus<'_>, column: usize) -> Vec<(usize, f64)> {
    let about = &corpus.columns[column];
    let is_candidate = |&other: &usize| {
        let (facts, other) = (&corpus.facts[other], &corpus.columns[other]);
        (other.anchor == about.anchor || about.lies_in(other))
            && matches!(other.kind, Kind::Plain | Kind::Structure)
            && facts.last > MIN_KEYS
            && facts.places > 1
    };
    let keys = Vec::from_iter((0..column).filter(is_candidate).take(MAX_CANDIDATES));
    if keys.is_empty() || about.kind == Kind::Text || corpus.facts[column].asked == 0 {
        return Vec::new();
    }
    let formulas = keys.iter().map(|key| format!("{key} -1 at"));
    let formulas = Vec::from_iter(formulas.chain([corpus.place(column)]));
    let (targets, mut results) = corpus.observe(column, &formulas, JUDGED_VALUES);
    let (zeros, mut counter) = (vec![0; targets.values.len()], Counter::new());
    let mut blend = Blend::new(&targets);
    let places = results.pop().unwrap_or_default();
    blend.add(counter.evidence(&targets, &zeros, &[&places], None), 1.0);
    let scale = corpus.facts[column].asked as f64 / targets.values.len().max(1) as f64;
    let gain = |(key, mut values): (usize, Vec<i32>)| {
        let gain = blend
            .gain(&counter.evidence(&targets, &zeros, &[&values], None))
            .0;
        values.sort_unstable();
        let pairs = values
            .chunk_by(i32::eq)
            .map(|it| (it.len() as f64 * scale).powi(2));
        let is_quick = pairs.sum::<f64>() <= (MAX_VOTES * corpus.samples.len()) as f64;
        is_quick.then_some((key, gain * scale))
    };
    keys.into_iter().zip(results).filter_map(gain).collect()
}

/// The votes of the stored records that have the same `key`.
pub(crate) fn by_key(corpus: &Corpus<'_>, column: usize, key: usize) -> Vec<Table> {
    let mut tables = vec![Table::counts(4, &format!("0 {key} -1 at"))];
    let votes = [Likeness::Overall, Likeness::Lately];
    if corpus.columns[column].lies_in(&corpus.columns[key])
        && let Some(position) = position(corpus, column)
    {
        // An inner list may hold the same in another order, so it is asked both ways.
        tables.push(Table::votes_only(Likeness::Lately));
        tables.push(Table::counts(4, &format!("0 {key} -1 at {position}")));
        tables.extend(votes.map(|likeness| Table::votes(8, likeness, 0)));
        tables.push(Table::recent(0, 8, &format!("0 {key} count")));
    } else {
        tables.extend(votes.map(|likeness| Table::votes(8, likeness, 0)));
    }
    tables
}

/// For a key itself: the keys that alike samples have anywhere, and those that this code has had.
pub(crate) fn of_key(corpus: &Corpus<'_>, key: usize) -> Vec<Table> {
    let asked = corpus.facts[key].asked;
    let mut tables = vec![Table::counts(2, "0")];
    if asked / corpus.samples.len() * asked <= MAX_VOTES {
        tables.push(Table::votes(8, Likeness::Overall, 0));
    }
    tables.push(Table::recent(0, 64, "0"));
    tables
}

/// Tables that follow a stored list by its last elements, and so find their place again after a
/// player has inserted or deleted some. They look back by none, one and two records or more.
pub(crate) fn by_predecessors(corpus: &Corpus<'_>, column: usize) -> [Table; 3] {
    const MAX_FIELDS: usize = 6;
    let anchor = corpus.columns[column].anchor;
    // A field that some records lack would bring in a value from far back.
    let is_steady = |&other: &usize| {
        let about = &corpus.columns[other];
        about.anchor == anchor
            && about.kind != Kind::Text
            && corpus.facts[other].values == corpus.facts[anchor].values
    };
    let mut fields = Vec::from_iter((0..corpus.columns.len()).filter(is_steady));
    fields.sort_by(|&a, &b| corpus.facts[b].bits.total_cmp(&corpus.facts[a].bits));
    fields.truncate(MAX_FIELDS);
    let far = (MAX_FIELDS / fields.len().max(1)).max(2);
    [(4, 0), (12, 1), (16, far)].map(|(say, records)| {
        let mut formula = "0".to_string();
        for &field in &fields {
            for back in 1..=records + usize::from(field < column) {
                formula += &format!(" {field} -{back} at");
            }
        }
        Table::counts(say, &formula)
    })
}
