//! The binary range coder: decisions and their probabilities in, bytes out, and back.

/// Probabilities are counted in 65,536ths.
pub(super) const PROBABILITY_BITS: u32 = 16;
/// A byte moves whenever the range falls below this.
const MIN_RANGE: u32 = 1 << 24;
/// The decoder holds this many bytes more than the encoder had written at the same decision.
const LOOKAHEAD: usize = 4;
/// A true decision is read at most this many bytes past the end.
///
/// Zeros past the end spell false decisions, so any number of idle ticks may lie there. A true
/// decision lies this far out only if the coded number ends in 12 zero bytes by chance. Without the
/// rule, any four bytes would spell new input for ever.
const MAX_OVERRUN: usize = 16;

/// Either direction of the coder, so that the model is written once for both.
pub(super) trait Coder {
    /// Codes a decision that is true with probability `p` (1 to 65,535) and returns it.
    /// The encoder writes `bit`; the decoder ignores it.
    fn code(&mut self, bit: bool, p: u32) -> bool;
}

/// The lower part of `range`, which stands for false.
#[inline(always)]
fn false_part(range: u32, p: u32) -> u32 {
    range - ((u64::from(range) * u64::from(p)) >> PROBABILITY_BITS) as u32
}

/// Turns decisions into bytes.
pub(crate) struct Encoder {
    bytes: Vec<u8>,
    /// The four bytes that follow `bytes`, and above them a carry into it.
    low: u64,
    range: u32,
    /// The length of `bytes` at the latest true decision.
    len_at_true: usize,
}

impl Encoder {
    pub(crate) fn new() -> Self {
        Self {
            bytes: Vec::new(),
            low: 0,
            range: u32::MAX,
            len_at_true: 0,
        }
    }

    /// About how many bytes have been written.
    pub(crate) fn len(&self) -> usize {
        self.bytes.len()
    }

    /// The fewest bytes that, followed by zeros, decode to the same decisions without an overrun.
    pub(crate) fn finish(mut self) -> Vec<u8> {
        let end = self.low + u64::from(self.range);
        let no_more_bytes = self.low.next_multiple_of(1 << 32);
        self.low = if no_more_bytes < end {
            no_more_bytes
        } else {
            self.low.next_multiple_of(MIN_RANGE.into())
        };
        self.shift();
        let shortest = (self.len_at_true + LOOKAHEAD).saturating_sub(MAX_OVERRUN);
        while self.bytes.len() > shortest && self.bytes.last() == Some(&0) {
            self.bytes.pop();
        }
        self.bytes
    }

    fn shift(&mut self) {
        if self.low >> 32 != 0 {
            for byte in self.bytes.iter_mut().rev() {
                *byte = byte.wrapping_add(1);
                if *byte != 0 {
                    break;
                }
            }
        }
        self.bytes.push((self.low >> 24) as u8);
        self.low = (self.low & 0xff_ffff) << 8;
    }
}

impl Coder for Encoder {
    #[inline(always)]
    fn code(&mut self, bit: bool, p: u32) -> bool {
        let split = false_part(self.range, p);
        if bit {
            self.len_at_true = self.bytes.len();
        }
        self.low += if bit { u64::from(split) } else { 0 };
        self.range = if bit { self.range - split } else { split };
        while self.range < MIN_RANGE {
            self.shift();
            self.range <<= 8;
        }
        bit
    }
}

/// Turns bytes back into decisions, reading zeros past their end.
pub(crate) struct Decoder {
    bytes: Vec<u8>,
    read: usize,
    /// How far the coded number lies above the bottom of the range.
    offset: u32,
    range: u32,
    /// The zeros read past the end so far, and at the latest true decision.
    overrun: usize,
    overrun_at_true: usize,
}

impl Decoder {
    pub(crate) fn new(bytes: Vec<u8>) -> Self {
        let mut decoder = Self {
            bytes,
            read: 0,
            offset: 0,
            range: u32::MAX,
            overrun: 0,
            overrun_at_true: 0,
        };
        for _ in 0..LOOKAHEAD {
            decoder.shift();
        }
        decoder
    }

    /// All that it decodes.
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether a true decision came from further past the end than an encoder would leave it.
    pub(crate) fn has_overrun(&self) -> bool {
        self.overrun_at_true > MAX_OVERRUN
    }

    fn shift(&mut self) {
        let byte = self.bytes.get(self.read).copied();
        self.read += 1;
        self.overrun += usize::from(byte.is_none());
        self.offset = self.offset << 8 | u32::from(byte.unwrap_or(0));
    }
}

impl Coder for Decoder {
    #[inline(always)]
    fn code(&mut self, _: bool, p: u32) -> bool {
        let split = false_part(self.range, p);
        let bit = self.offset >= split;
        if bit {
            self.overrun_at_true = self.overrun;
        }
        self.offset -= if bit { split } else { 0 };
        self.range = if bit { self.range - split } else { split };
        while self.range < MIN_RANGE {
            self.shift();
            self.range <<= 8;
        }
        bit
    }
}

#[cfg(test)]
mod tests {
    use super::{Coder, Decoder, Encoder};

    #[test]
    fn decisions_survive_in_the_fewest_bytes() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5_000 {
            let decision = |_| {
                let p = [1, 65_535, random.u32(1..65_536)][random.usize(..3)];
                (random.bool(), p)
            };
            let decisions: Vec<_> = (0..40).map(decision).collect();
            let mut encoder = Encoder::new();
            for &(bit, p) in &decisions {
                encoder.code(bit, p);
            }
            let spells_them = |bytes: &[u8]| {
                let mut decoder = Decoder::new(bytes.to_vec());
                decisions
                    .iter()
                    .all(|&(bit, p)| decoder.code(false, p) == bit)
            };
            let bytes = encoder.finish();
            assert!(spells_them(&bytes));
            assert!(!spells_them(&bytes[..bytes.len() - 1]));
        }
    }

    #[test]
    fn false_decisions_may_lie_any_distance_past_the_end() {
        let bits = Vec::from_iter((0..10_000).map(|at| at == 3));
        let mut encoder = Encoder::new();
        bits.iter().for_each(|&bit| _ = encoder.code(bit, 30_000));
        let bytes = encoder.finish();
        assert!(bytes.len() <= 4);
        let mut decoder = Decoder::new(bytes);
        assert!(bits.iter().all(|&bit| decoder.code(false, 30_000) == bit));
        assert!(decoder.overrun > 1000 && !decoder.has_overrun());
    }

    #[test]
    fn decisions_read_from_past_the_end_are_written_with_just_enough_zeros() {
        let read = |bytes: &[u8]| {
            let mut decoder = Decoder::new(bytes.to_vec());
            let bits = Vec::from_iter((0..800).map(|_| decoder.code(false, 30_000)));
            (bits, decoder.has_overrun())
        };
        let (bits, has_overrun) = read(&[0x9a, 0x3c]);
        assert!(has_overrun);

        let mut encoder = Encoder::new();
        bits.iter().for_each(|&bit| _ = encoder.code(bit, 30_000));
        let bytes = encoder.finish();
        assert_eq!(read(&bytes), (bits.clone(), false));
        assert_eq!(read(&bytes[..bytes.len() - 1]), (bits, true));
    }
}
