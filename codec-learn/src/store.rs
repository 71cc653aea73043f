//! Which samples a model has room for.

use codec_core::Error;
use codec_core::engine::learned::{MAX_LOAD, MAX_SAMPLES};

use crate::corpus::Corpus;
use crate::invalid;
use crate::math::spaced;

/// The numbers of the samples to store: all `presets`, which come first, and as many others as fit.
/// `lines` has the line of each sample, and the rest of the model takes `fixed` bytes.
pub(crate) fn choose(
    corpus: &Corpus<'_>,
    lines: &[String],
    presets: usize,
    fixed: usize,
    max_size: usize,
) -> Result<Vec<usize>, Error> {
    let others: Vec<usize> = (presets..lines.len()).collect();
    let with = |count| {
        (0..presets)
            .chain(spaced(&others, count).copied())
            .collect::<Vec<_>>()
    };
    let size = |stored: &[usize]| {
        fixed
            + stored
                .iter()
                .map(|&number| lines[number].len())
                .sum::<usize>()
    };
    // No column has 31 tables, and what is left over is enough for the letters.
    let load = |stored: &[usize]| {
        stored
            .iter()
            .map(|&number| corpus.columns.len() + 31 * corpus.samples[number].len())
            .sum::<usize>()
    };
    let least = usize::from(presets == 0);
    let mut count = others.len().min((MAX_SAMPLES - 1).saturating_sub(presets));
    loop {
        let stored = with(count);
        let (size, is_loadable) = (
            size(&stored),
            load(&stored) <= MAX_LOAD && stored.len() < MAX_SAMPLES,
        );
        if size <= max_size && is_loadable {
            return Ok(stored);
        } else if count > least {
            count -= 1 + count / 64;
        } else if is_loadable {
            return Err(invalid(format_args!(
                "a model of these values needs {size} bytes, and the limit is {max_size}; raise the size limit"
            )));
        } else {
            return Err(invalid(format_args!(
                "the presets or samples are too large for a model, which holds {} presets and about {} values; \
                 give fewer presets, or store such values as bytes",
                MAX_SAMPLES - 1,
                MAX_LOAD / 31,
            )));
        }
    }
}
