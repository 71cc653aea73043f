//! A memory of recent events, each described by a few bytes, and the search for the nearest ones.

/// The latest events, oldest first. Each byte of the description has a track of its own, so that
/// loops over a track compile to vector instructions.
pub(super) struct Memory<const TRACKS: usize> {
    capacity: usize,
    pub(super) tracks: [Vec<u8>; TRACKS],
}

impl<const TRACKS: usize> Memory<TRACKS> {
    pub(super) fn new(capacity: usize) -> Self {
        Self {
            capacity,
            tracks: std::array::from_fn(|_| Vec::new()),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.tracks[0].len()
    }

    /// Adds an event, and says whether the oldest was forgotten to make room.
    pub(super) fn push(&mut self, event: [u8; TRACKS]) -> bool {
        let full = self.len() == self.capacity;
        for (track, byte) in self.tracks.iter_mut().zip(event) {
            if full {
                track.remove(0);
            }
            track.push(byte);
        }
        full
    }
}

/// Fills `found` with the indices of the `most` smallest `distances` that are below `limit`.
/// Of equal distances, later ones are preferred.
pub(super) fn find_nearest(distances: &[u8], limit: u8, most: usize, found: &mut Vec<usize>) {
    // The greatest cut-off that lets no more than `most` through.
    let (mut cutoff, mut passed) = (limit, count_below(distances, limit));
    if passed > most {
        let mut too_high = limit;
        (cutoff, passed) = (0, 0);
        while too_high - cutoff > 1 {
            let middle = cutoff.midpoint(too_high);
            match count_below(distances, middle) {
                count if count > most => too_high = middle,
                count => (cutoff, passed) = (middle, count),
            }
        }
    }
    let mut ties = if cutoff < limit { most - passed } else { 0 };
    found.clear();
    for (number, chunk) in distances.chunks(64).enumerate().rev() {
        let mut chosen = mask_below(chunk, cutoff);
        let mut tied = if ties > 0 {
            mask_below(chunk, cutoff + 1) ^ chosen
        } else {
            0
        };
        while ties > 0 && tied != 0 {
            let latest = 1 << tied.ilog2();
            (chosen, tied, ties) = (chosen | latest, tied ^ latest, ties - 1);
        }
        found.extend(set_bits(chosen).map(|bit| number * 64 + bit));
    }
}

/// `a.abs_diff(b)`, in a form that stays within bytes when it is vectorized.
#[inline]
pub(super) fn gap(a: u8, b: u8) -> u8 {
    a.saturating_sub(b) | b.saturating_sub(a)
}

/// The positions of the ones in `mask`.
#[inline]
pub(super) fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}

/// A bit for each of up to 64 `distances`: whether it is below `cutoff`.
#[inline]
fn mask_below(distances: &[u8], cutoff: u8) -> u64 {
    /// Multiplying by this gathers the low bits of eight bytes into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; 64];
    for (flag, &distance) in flags.iter_mut().zip(distances) {
        *flag = u8::from(distance < cutoff);
    }
    let gather = |flags: &[u8; 8]| u64::from_le_bytes(*flags).wrapping_mul(GATHER) >> 56;
    flags
        .as_chunks()
        .0
        .iter()
        .rev()
        .fold(0, |mask, flags| mask << 8 | gather(flags))
}

fn count_below(distances: &[u8], cutoff: u8) -> usize {
    // Counting in bytes takes sixteen distances at a time.
    let count = |chunk: &[u8]| chunk.iter().fold(0u8, |sum, &d| sum + u8::from(d < cutoff));
    distances
        .chunks(128)
        .map(|chunk| usize::from(count(chunk)))
        .sum()
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;

    use super::find_nearest;

    #[test]
    fn the_nearest_are_those_that_sorting_finds() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2_000 {
            let (spread, limit, most) = (random.u8(..), random.u8(..), random.usize(1..=64));
            let distances: Vec<_> = (0..random.usize(..600))
                .map(|_| random.u8(..=spread))
                .collect();
            let mut sorted: Vec<_> = (0..distances.len())
                .filter(|&i| distances[i] < limit)
                .collect();
            sorted.sort_by_key(|&i| (distances[i], Reverse(i)));
            sorted.truncate(most);
            let mut found = Vec::new();
            find_nearest(&distances, limit, most, &mut found);
            found.sort_by_key(|&i| (distances[i], Reverse(i)));
            assert_eq!(found, sorted);
        }
    }
}
