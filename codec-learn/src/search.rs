//! Choosing the tables of a column that has many values, one at a time, by what each saves.

use std::collections::BTreeMap;

use codec_core::engine::learned::Random;

use crate::blend::{Blend, Counter, Evidence, Targets};
use crate::clues::Clues;
use crate::corpus::Corpus;
use crate::lines::Table;

/// About how many values the tables are judged on.
const MAX_TARGETS: usize = 12_000;
/// How many earlier candidates are judged again in each round, and how many new ones are tried.
const RETRIED: usize = 12;
const VARIED: usize = 150;
const MAX_CONTEXTS: usize = 5;
/// Where a table may count: in the samples, or among so many recent values.
const SOURCES: [Option<usize>; 3] = [None, Some(256), Some(12)];

/// A table, in indices of `Clues::formulas`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    keep: Option<usize>,
    base: usize,
    contexts: Vec<usize>,
}

struct Search {
    clues: Clues,
    targets: Targets,
    results: Vec<Vec<i32>>,
    counter: Counter,
    blend: Blend,
    /// What each candidate saved when it was last judged, and in which round.
    gains: BTreeMap<Candidate, (f64, usize)>,
    random: Random,
}

/// At most `count` tables for `column`. If `is_linked`, it has tables by place and by `twin` already.
pub(crate) fn tables(
    corpus: &Corpus<'_>,
    column: usize,
    twin: &str,
    is_linked: bool,
    count: usize,
) -> Vec<Table> {
    let clues = Clues::new(corpus, column, twin);
    let (targets, results) = corpus.observe(column, &clues.formulas, MAX_TARGETS);
    let mut search = Search {
        blend: Blend::new(&targets),
        clues,
        targets,
        results,
        counter: Counter::new(),
        gains: BTreeMap::new(),
        random: Random::default(),
    };
    let find = |formula: &str| {
        search
            .clues
            .formulas
            .iter()
            .position(|other| other == formula)
    };
    let (place, twin) = (
        find(&corpus.place(column)),
        find(twin).filter(|_| is_linked),
    );
    for base in [Some(0), twin].into_iter().flatten() {
        let contexts = place.into_iter().collect();
        search.adopt(&Candidate {
            keep: None,
            base,
            contexts,
        });
    }
    search.start(&SOURCES[..2]);
    let mut chosen: Vec<Candidate> = Vec::new();
    while chosen.len() < count {
        let round = chosen.len() + 1;
        search
            .leaders(RETRIED, 0)
            .iter()
            .for_each(|candidate| search.judge(candidate, round));
        for _ in 0..VARIED {
            let mut parents = search.leaders(2, round);
            parents.extend(search.leaders(2, round));
            parents.extend(chosen.iter().rev().take(2).cloned());
            let parent = parents.swap_remove(search.random.below(parents.len()));
            let child = search.vary(parent);
            // The first tables stay plain, so that the later ones have something to fall back on.
            if child.contexts.len() <= round {
                search.judge(&child, round);
            }
        }
        let best = search.leaders(1, round).remove(0);
        // A table costs time in every code, so it must save more than a trace.
        let worth = 20.0 + 0.002 * search.blend.bits();
        if search
            .gains
            .insert(best.clone(), (f64::MIN, usize::MAX))
            .is_none_or(|(gain, _)| gain < worth)
        {
            break;
        }
        search.adopt(&best);
        chosen.push(best);
    }
    let says = search
        .blend
        .says()
        .rev()
        .take(chosen.len())
        .collect::<Vec<_>>()
        .into_iter()
        .rev();
    chosen
        .iter()
        .zip(says)
        .map(|(candidate, say)| search.table(candidate, say))
        .collect()
}

impl Search {
    /// Judges every base by itself, and every context with no base and with the value before.
    fn start(&mut self, sources: &[Option<usize>]) {
        let previous = self
            .clues
            .formulas
            .iter()
            .position(|formula| formula.ends_with("-1 at"));
        for &keep in sources {
            for base in self.clues.bases.clone() {
                self.judge(
                    &Candidate {
                        keep,
                        base,
                        contexts: vec![],
                    },
                    1,
                );
            }
            for context in 1..self.clues.formulas.len() {
                for base in [0, previous.unwrap_or(0)] {
                    self.judge(
                        &Candidate {
                            keep,
                            base,
                            contexts: vec![context],
                        },
                        1,
                    );
                }
            }
        }
    }

    /// The best candidates among those that were judged in `round` or later.
    fn leaders(&self, count: usize, round: usize) -> Vec<Candidate> {
        let mut all: Vec<_> = self
            .gains
            .iter()
            .filter(|(_, (_, judged))| *judged >= round)
            .collect();
        all.sort_by(|a, b| b.1.0.total_cmp(&a.1.0));
        all.iter()
            .take(count)
            .map(|&(candidate, _)| candidate.clone())
            .collect()
    }

    fn vary(&mut self, mut candidate: Candidate) -> Candidate {
        let (random, contexts) = (&mut self.random, &mut candidate.contexts);
        let change = random.below(10);
        if !contexts.is_empty() && (change < 3 || contexts.len() == MAX_CONTEXTS) {
            contexts.remove(random.below(contexts.len()));
        }
        match change {
            0 => {}
            8 => candidate.base = self.clues.bases[random.below(self.clues.bases.len())],
            9 => candidate.keep = SOURCES[random.below(SOURCES.len())],
            _ => contexts.push(1 + random.below(self.clues.formulas.len() - 1)),
        }
        contexts.sort_unstable();
        contexts.dedup();
        candidate
    }

    fn evidence(&mut self, candidate: &Candidate) -> Evidence {
        let contexts: Vec<_> = candidate
            .contexts
            .iter()
            .map(|&context| &self.results[context][..])
            .collect();
        (self.counter).evidence(
            &self.targets,
            &self.results[candidate.base],
            &contexts,
            candidate.keep,
        )
    }

    fn judge(&mut self, candidate: &Candidate, round: usize) {
        let is_due = (self.gains.get(candidate)).is_none_or(|&(_, judged)| judged < round);
        if is_due && self.table(candidate, 0.0).fits() {
            let evidence = self.evidence(candidate);
            // A net makes more of a plain table than the blend does, as it can combine several.
            let plainness = 1.0
                / (1.0
                    + 0.03 * (candidate.contexts.len() + usize::from(candidate.base > 0)) as f64);
            self.gains.insert(
                candidate.clone(),
                (self.blend.gain(&evidence).0 * plainness, round),
            );
        }
    }

    fn adopt(&mut self, candidate: &Candidate) {
        let evidence = self.evidence(candidate);
        let say = self.blend.gain(&evidence).1.min(2.0);
        self.blend.add(evidence, say);
        self.blend.rebalance();
        self.blend.rebalance();
    }

    fn table(&self, candidate: &Candidate, say: f32) -> Table {
        let parts = std::iter::once(&candidate.base).chain(&candidate.contexts);
        let formula = parts
            .map(|&part| &self.clues.formulas[part][..])
            .collect::<Vec<_>>()
            .join(" ");
        let say = (8.0 * say.sqrt()) as u32;
        match candidate.keep {
            None => Table::counts(say, &formula),
            Some(keep) => Table::recent(say, keep, &formula),
        }
    }
}
