//! Made-up numbers and text, which are the same on every platform and owe nothing to any sample.

use crate::engine::plan::{Meaning, Slot};

/// The small letters, each about as often as names and English words have it.
const LETTERS: &[u8] = b"aaaaaaaaabbcccddddeeeeeeeeeeeffgghhhhiiiiiiijkklllllmmmnnnnnnnooooooopp\
      qrrrrrrrsssssstttttttuuuvwwxyyz";
const MARKS: &[u8] = b"            ....__--,,'!?@#:/()";
/// The bytes of UTF-8 that start an accented Latin letter, a Cyrillic letter, kana or a Han character.
const LEADS: &[u8] = b"\xC3\xD0\xD0\xD0\xD0\xD1\xD1\xE3\xE3\xE3\xE4\xE5\xE6\xE7\xE8\xE9";

/// SplitMix64, from a fixed seed.
#[derive(Default)]
pub struct Random(u64);

impl Random {
    #[inline]
    fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    /// A number below `count`, which must not be 0.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        (self.word() % count as u64) as usize
    }

    #[inline]
    pub(super) fn up_to(&mut self, last: u128) -> u128 {
        let number = u128::from(self.word()) << 64 | u128::from(self.word());
        last.checked_add(1).map_or(number, |count| number % count)
    }

    #[inline]
    fn one_of(&mut self, bytes: &[u8]) -> u8 {
        bytes[self.below(bytes.len())]
    }
}

/// Makes up the letters of one text in turn. They are no words, but come about as often as the
/// letters that players type.
#[derive(Default)]
pub struct Typist {
    previous: u8,
}

impl Typist {
    /// The next index for `slot`, which holds a byte of text or a `char`.
    #[inline]
    pub fn letter(&mut self, slot: &Slot, random: &mut Random) -> u128 {
        self.previous = self.byte(random);
        let byte = u128::from(self.previous);
        match slot.meaning {
            Meaning::Integer(_, range) => match byte.wrapping_sub(range.min as u128) {
                index if self.previous.is_ascii() && index <= slot.last => index,
                _ => random.up_to(slot.last),
            },
            _ => byte,
        }
    }

    #[inline]
    fn byte(&self, random: &mut Random) -> u8 {
        // Where the shares of each sort of byte end, in hundredths. Marks have the rest.
        let [follower, lead, any, capital, small, digit] = match self.previous {
            0xC0.. => [100; 6],
            0x80.. => [30, 88, 88, 88, 94, 94],
            b'a'..=b'z' => [0, 1, 2, 5, 85, 88],
            b'A'..=b'Z' => [0, 1, 2, 24, 92, 95],
            b'0'..=b'9' => [0, 1, 2, 8, 20, 85],
            _ => [0, 4, 5, 40, 88, 95],
        };
        match random.below(100) {
            roll if roll < follower => 0x80 + random.below(64) as u8,
            roll if roll < lead => random.one_of(LEADS),
            roll if roll < any => random.below(256) as u8,
            roll if roll < capital => random.one_of(LETTERS).to_ascii_uppercase(),
            roll if roll < small => random.one_of(LETTERS),
            roll if roll < digit => b'0' + random.below(10) as u8,
            _ => random.one_of(MARKS),
        }
    }
}
