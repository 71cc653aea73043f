//! Dropping the tables that cost more time than the bits that they save are worth.

use codec_core::Error;
use codec_core::engine::learned::{COMMON_INPUTS, MAX_VALUE, TABLE_INPUTS};

use crate::design::Design;
use crate::lines::Table;
use crate::parallel;
use crate::train::{Net, Questions};

/// A table must shorten codes by this share of its share in their time. So a tenth of the time must
/// save five bits in a thousand.
const PRICE: f64 = 0.05;
/// Two trials of the same tables differ by about this share of their bits.
const NOISE: f64 = 0.005;
/// The most questions of one net that a table is judged on.
const MAX_QUESTIONS: usize = 30_000;
/// How many questions a trial net is shown at first, and again after it has lost a table.
const FIRST_WORK: usize = 150_000;
const LATER_WORK: usize = 60_000;
/// The search for a mixer ends after so many tables have proved their worth.
const MAX_REFUSALS: usize = 3;
/// Codes with fewer table lookups than this take no time that a player could notice.
const QUICK_LOOKUPS: f64 = 6000.0;

/// The two nets of a mixer, each with some of its questions and how many it has for each of those.
#[derive(Clone)]
struct Trial(Vec<(Net<8>, Questions, f64)>);

impl Trial {
    fn new(rows: &[Questions], tables: usize) -> Self {
        let trial = rows.iter().map(|all| {
            let rows = all.thinned(MAX_QUESTIONS);
            let weight = all.answers.len() as f64 / rows.answers.len().max(1) as f64;
            (
                Net::new(rows.width, tables).fit(&rows, FIRST_WORK),
                rows,
                weight,
            )
        });
        Self(trial.collect())
    }

    /// Without the table that has `later` tables after it.
    fn without(&self, later: usize) -> Self {
        let trial = self.0.iter().map(|(net, rows, weight)| {
            let end = rows.width - later * TABLE_INPUTS;
            let inputs = end - TABLE_INPUTS..end;
            (
                net.without(inputs.clone(), rows),
                rows.without(inputs),
                *weight,
            )
        });
        Self(trial.collect())
    }

    /// What the right guesses cost in halvings, if only the table with `later` tables after it
    /// has made them. The inputs of the others cannot show that loss.
    fn bits_of_lone_guesses(&self, later: usize, tables: usize) -> f64 {
        let [(_, guesses, weight), (net, halvings, halving_weight)] = &self.0[..] else {
            return 0.0;
        };
        let (mut lone, mut missed) = (0.0, 0.0);
        for (row, &is_right) in guesses.inputs.chunks(guesses.width).zip(&guesses.answers) {
            // The second input of a table is its mass, and the fourth how far its favourite lies.
            let inputs = row.rchunks(TABLE_INPUTS).take(tables).enumerate();
            let backers = inputs
                .filter(|(_, it)| it[1] > 0 && it[3] == 0)
                .map(|it| it.0);
            lone += f64::from(is_right && backers.eq([later]));
            let is_first_guess = row[COMMON_INPUTS - 1] == 0;
            missed += f64::from(is_first_guess) - f64::from(is_right);
        }
        // A value that takes a table to guess is a little cheaper than one that none can guess.
        let each = 0.5 * net.bits(halvings) * halving_weight / (missed * weight).max(1.0);
        lone * weight * each.clamp(2.0, MAX_VALUE.ilog2().into())
    }

    fn refitted(mut self) -> Self {
        (self.0.iter_mut()).for_each(|(net, rows, _)| *net = net.clone().fit(rows, LATER_WORK));
        self
    }

    fn bits(&self) -> f64 {
        self.0
            .iter()
            .map(|(net, rows, weight)| net.bits(rows) * weight)
            .sum()
    }
}

/// The questions of each net of a design, and the number of codes that ask them.
type Collect<'a> = &'a dyn Fn(&Design) -> Result<(Vec<Questions>, usize), Error>;

/// `design` without such tables, and the questions of its nets. The model has `stored` samples.
pub(crate) fn prune(
    design: Design,
    stored: usize,
    collect: Collect<'_>,
) -> Result<(Design, Vec<Questions>), Error> {
    let (rows, codes) = collect(&design)?;
    let counts = Vec::from_iter(rows.iter().map(|it| it.answers.len() as f64));
    let time = |mixer: usize, table: &Table| {
        let (guesses, halvings) = (counts[2 * mixer], counts[2 * mixer + 1]);
        guesses * table.lookup_time(stored) + 0.5 * (guesses + halvings)
    };
    let time_of = |design: &Design, mixer| {
        design
            .tables(mixer)
            .iter()
            .map(|it| time(mixer, it))
            .sum::<f64>()
    };
    let mixers = Vec::from_iter(0..design.mixers.len());
    let all_time: f64 = mixers.iter().map(|&mixer| time_of(&design, mixer)).sum();
    if all_time < QUICK_LOOKUPS * codes as f64 {
        return Ok((design, rows));
    }
    let try_out = |design: &Design, rows: &[Questions]| {
        parallel::map(&mixers, |&mixer| {
            let rows = &rows[2 * mixer..][..2];
            let trial = Trial::new(rows, design.mixers[mixer].tables).refitted();
            let bits = trial
                .0
                .iter()
                .zip(rows)
                .map(|((net, ..), all)| net.bits(all));
            (bits.sum::<f64>(), trial)
        })
    };
    let before = try_out(&design, &rows);
    drop(rows);
    let all_bits: f64 = before.iter().map(|(bits, _)| bits).sum();
    let price = PRICE * all_bits / all_time;
    let kept = parallel::map(&mixers, |&mixer| {
        let price = |table: &Table| price * time(mixer, table);
        match design.mixers[mixer].asks_for_keys {
            // A set holds few of the listed keys, and a trial is no good at such rare events.
            true => Vec::from_iter(0..design.mixers[mixer].tables),
            false => worth_keeping(design.tables(mixer), before[mixer].1.clone(), price),
        }
    });
    let with = |is_pruned: &dyn Fn(usize) -> bool| {
        let mut pruned = design.clone();
        (mixers.iter().filter(|&&it| is_pruned(it))).for_each(|&it| pruned.keep(it, &kept[it]));
        pruned
    };
    // A table also decides which values are guessed, which only new questions show in full.
    let pruned = with(&|_| true);
    let rows = collect(&pruned)?.0;
    let after = try_out(&pruned, &rows);
    let has_paid = |mixer: usize| {
        let saved = time_of(&design, mixer) - time_of(&pruned, mixer);
        after[mixer].0 - before[mixer].0 <= price * saved + NOISE * before[mixer].0
    };
    if mixers.iter().all(|&mixer| has_paid(mixer)) {
        return Ok((pruned, rows));
    }
    drop(rows);
    let pruned = with(&has_paid);
    let rows = collect(&pruned)?.0;
    Ok((pruned, rows))
}

/// The numbers of the `tables` that save at least their `price` in bits.
fn worth_keeping(tables: &[Table], mut trial: Trial, price: impl Fn(&Table) -> f64) -> Vec<usize> {
    let (mut kept, mut bits) = (Vec::from_iter(0..tables.len()), trial.bits());
    // A net that has not adapted to a loss overrates it, but that is enough to put the tables in order.
    let rough_worth = |&table: &usize| {
        let later = tables.len() - 1 - table;
        let loss =
            trial.without(later).bits() - bits + trial.bits_of_lone_guesses(later, tables.len());
        loss / price(&tables[table])
    };
    let mut order = Vec::from_iter(kept.iter().map(|table| (rough_worth(table), *table)));
    order.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut refusals = 0;
    for (_, table) in order {
        let at = kept.partition_point(|&other| other < table);
        let has_votes = kept
            .get(at + 1)
            .is_some_and(|&next| tables[next].is_votes());
        if kept.len() == 1 || (has_votes && !tables[table].is_votes()) {
            continue;
        }
        let later = kept.len() - 1 - at;
        let smaller = trial.without(later).refitted();
        let cost = smaller.bits();
        if cost - bits + trial.bits_of_lone_guesses(later, kept.len()) < price(&tables[table]) {
            kept.remove(at);
            (trial, bits) = (smaller, cost);
        } else {
            refusals += 1;
            if refusals == MAX_REFUSALS {
                break;
            }
        }
    }
    kept
}
