//! Seeded values, from nearly the usual one to wholly random, so that both modes are written.

use fastrand::Rng;

pub struct Sampler {
    rng: Rng,
    /// The chance that a field differs from its usual value.
    change: f64,
    fields: u64,
}

impl Sampler {
    pub fn new(seed: u64) -> Self {
        let change = [0.02, 0.1, 0.4, 1.0][seed as usize % 4];
        let rng = Rng::with_seed(seed);
        Self {
            rng,
            change,
            fields: 0,
        }
    }

    /// What `make` gives for a seed that is either fresh, or the usual one of this field.
    pub fn field<T>(&mut self, make: impl FnOnce(&mut Rng) -> T) -> T {
        self.fields += 1;
        let (fresh, differs) = (self.rng.u64(..), self.rng.f64() < self.change);
        make(&mut Rng::with_seed(if differs {
            fresh
        } else {
            self.fields
        }))
    }

    /// Replaces `value` now and then.
    pub fn edit<T>(&mut self, value: &mut T, make: impl FnOnce(&mut Rng) -> T) {
        if self.rng.f64() < self.change {
            *value = make(&mut self.rng);
        }
    }
}

/// A number on a level, between two, on a tie, or a neighbour of a tie.
pub fn double(rng: &mut Rng, start: f64, end: f64, last: u64) -> f64 {
    let at = |position: f64| start + position * (end - start) / last as f64;
    let tie = at(rng.u64(..last) as f64 + 0.5);
    match rng.u8(..6) {
        0 => at(rng.u64(..=last) as f64),
        1 => tie,
        2 => tie.next_up(),
        3 => tie.next_down(),
        _ => at(rng.f64() * (last as f64 + 0.8) - 0.4),
    }
}

/// As `double`, with the neighbours that an `f32` has.
pub fn single(rng: &mut Rng, start: f32, end: f32, last: u64) -> f32 {
    let value = double(rng, start.into(), end.into(), last) as f32;
    [value, value, value.next_up(), value.next_down()][rng.usize(..4)]
}

pub fn up_to<T, C: FromIterator<T>>(
    rng: &mut Rng,
    most: usize,
    mut make: impl FnMut(&mut Rng) -> T,
) -> C {
    (0..rng.usize(..=most)).map(|_| make(rng)).collect()
}

pub fn maybe<T>(rng: &mut Rng, make: impl FnOnce(&mut Rng) -> T) -> Option<T> {
    (rng.u8(..3) > 0).then(|| make(rng))
}

/// Up to `most` characters of 1 to 4 bytes.
pub fn word(rng: &mut Rng, most: usize) -> String {
    const CHARACTERS: [char; 10] = ['a', 'Z', '%', '.', '\0', '\n', 'é', '\u{FEFF}', '髪', '😀'];
    up_to(rng, most, |rng| CHARACTERS[rng.usize(..CHARACTERS.len())])
}
