//! Made-up players, who start from a preset and change some of it.

use codec_core::engine::learned::Random;

use crate::columns::{Column, Kind};
use crate::sample::Sample;

/// `preset` with nothing, a little or much of its numbers changed.
pub(crate) fn edit(preset: &Sample, columns: &[Column], random: &mut Random) -> Sample {
    let mut sample = preset.clone();
    let is_number = |column: usize| matches!(columns[column].kind, Kind::Plain | Kind::Copies);
    let can_change = |at: &usize| preset[*at].last > 0 && is_number(preset[*at].column);
    let open: Vec<usize> = (0..preset.len()).filter(can_change).collect();
    if open.is_empty() || random.below(5) == 0 {
        return sample;
    }
    // One change, ten and a hundred are about equally likely.
    let most = 1 << random.below(open.len().ilog2() as usize + 2);
    for _ in 0..=random.below(most) {
        let event = &mut sample[open[random.below(open.len())]];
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
    sample
}
