//! Made-up players, who start from a preset and change some of it.

use std::ops::Range;

use codec_core::engine::learned::Random;

use crate::columns::{Column, Kind};
use crate::sample::{Event, List, Sample};

/// `preset` with nothing, a little or much of it changed: its numbers, and the elements of one of
/// its `lists`.
pub(crate) fn edit(
    preset: &Sample,
    lists: &[List],
    columns: &[Column],
    random: &mut Random,
) -> Sample {
    let mut sample = preset.clone();
    if random.below(5) == 0 {
        return sample;
    }
    // Some players only add and remove, some only change, and some do both.
    let habit = if lists.is_empty() { 0 } else { random.below(3) };
    if habit != 1 {
        let open = Vec::from_iter(changeable(&sample, 0..sample.len(), columns));
        for _ in 0..some_of(open.len(), random) {
            change(&mut sample[open[random.below(open.len())]], random);
        }
    }
    if habit != 0 {
        // The longer of two lists, as players edit the parts of a level more than a part's own points.
        let [a, b] = [(); 2].map(|()| &lists[random.below(lists.len())]);
        let list = if a.bounds.len() > b.bounds.len() {
            a
        } else {
            b
        };
        reshape(&mut sample, list, columns, random);
    }
    sample
}

/// A number from 1 to about `count`, if that is not 0. One, ten and a hundred are about equally likely.
fn some_of(count: usize, random: &mut Random) -> usize {
    count.checked_ilog2().map_or(0, |bits| {
        let most = 1 << random.below(bits as usize + 2);
        1 + random.below(most)
    })
}

fn changeable(
    events: &[Event],
    among: Range<usize>,
    columns: &[Column],
) -> impl Iterator<Item = usize> {
    let is_number = |column: usize| matches!(columns[column].kind, Kind::Plain | Kind::Copies);
    among.filter(move |&at| events[at].last > 0 && is_number(events[at].column))
}

fn change(event: &mut Event, random: &mut Random) {
    let count = event.last as usize + 1;
    let reach = if random.below(3) == 0 {
        count / 8 + 1
    } else {
        count
    };
    let low = (event.value as usize).saturating_sub(reach);
    let high = (event.value as usize + reach).min(count - 1);
    event.value = (low + random.below(high - low + 1)) as i32;
}

/// Deletes elements of `list`, and inserts changed copies of others.
fn reshape(sample: &mut Sample, List { bounds }: &List, columns: &[Column], random: &mut Random) {
    let originals = Vec::from_iter(bounds.windows(2).map(|it| sample[it[0]..it[1]].to_vec()));
    let (mut elements, length) = (originals.clone(), bounds[0] - 1);
    for _ in 0..some_of(originals.len().div_ceil(8), random) {
        if random.below(2) == 0 && !elements.is_empty() {
            elements.remove(random.below(elements.len()));
        } else if elements.len() < sample[length].last as usize {
            let mut new = originals[random.below(originals.len())].clone();
            for at in Vec::from_iter(changeable(&new, 0..new.len(), columns)) {
                if random.below(4) > 0 {
                    change(&mut new[at], random);
                }
            }
            elements.insert(random.below(elements.len() + 1), new);
        }
    }
    sample[length].value = elements.len() as i32;
    sample.splice(bounds[0]..bounds[bounds.len() - 1], elements.concat());
}
