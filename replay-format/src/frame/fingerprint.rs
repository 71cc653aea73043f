//! A short hash of what the frames and the header choose between, with no names in it.

use codec_core::engine::{Meaning, Slot};
use crc32fast::Hasher;

use super::node::Node;
use crate::Column;
use crate::container::head::FINGERPRINT_BITS;

/// The alternatives of one choice. Their ends count too, or a shifted range would be misread.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Scale {
    letter: u8,
    pub(super) last: u128,
    ends: u128,
}

impl Scale {
    pub(super) fn of(slot: &Slot) -> Self {
        match slot.meaning {
            Meaning::Integer(_, layout) => Self::integer(layout.min, slot.last),
            Meaning::Level(it, _) => Self::levels(it.start, it.end, it.wraps, slot.last),
            Meaning::Float(_) => Self::float(slot.last),
            _ => Self::integer(0, slot.last),
        }
    }

    /// The scale of an integer with the column's range.
    pub(super) fn of_column(column: &Column) -> Self {
        Self::integer(column.value(0), column.indices().last.into())
    }

    pub(super) fn integer(min: i128, last: u128) -> Self {
        let (letter, ends) = (b'v', min as u128);
        Self { letter, last, ends }
    }

    pub(super) fn levels(start: f64, end: f64, wraps: bool, last: u128) -> Self {
        // As `f32`s, so that a field may change its precision. Adding 0 turns -0 into 0.
        let bits = |end: f64| u128::from((end as f32 + 0.0).to_bits());
        let letter = if wraps { b'w' } else { b'q' };
        let ends = bits(start) | bits(end) << 32;
        Self { letter, last, ends }
    }

    pub(super) fn float(last: u128) -> Self {
        let (letter, ends) = (b'f', 0);
        Self { letter, last, ends }
    }

    pub(super) fn hash_of(scales: &[Self]) -> Hasher {
        let mut hasher = Hasher::new();
        scales.iter().for_each(|scale| scale.add_to(&mut hasher));
        hasher
    }

    pub(super) fn add_to(self, hasher: &mut Hasher) {
        hasher.update(&[self.letter]);
        hasher.update(&self.last.to_le_bytes());
        hasher.update(&self.ends.to_le_bytes());
    }
}

/// What a header adds to the fingerprint.
#[derive(Default)]
pub(super) struct HeaderShape {
    pub(super) kind: u8,
    /// One for each choice that the stored header makes, so a later version of its type keeps them.
    pub(super) scales: Vec<Scale>,
}

/// `scales` has an entry for each column.
pub(super) fn of_frame(kind: u8, nodes: &[Node], scales: &[Scale], header: &HeaderShape) -> u32 {
    let mut hasher = Hasher::new();
    hasher.update(&[kind, header.kind]);
    add_nodes(&mut hasher, nodes, scales);
    hasher.update(b"h");
    hasher.combine(&Scale::hash_of(&header.scales));
    low_bits(hasher)
}

pub(super) fn low_bits(hasher: Hasher) -> u32 {
    hasher.finalize() % (1 << FINGERPRINT_BITS)
}

/// A summary comes after the head, so it has a fingerprint of its own.
pub(super) fn of_summary(shape: &HeaderShape) -> [u8; FINGERPRINT_BITS as usize / 8] {
    let mut hasher = Hasher::new();
    hasher.update(&[shape.kind, b's']);
    hasher.combine(&Scale::hash_of(&shape.scales));
    let [low @ .., _] = hasher.finalize().to_le_bytes();
    low
}

fn add_nodes(hasher: &mut Hasher, nodes: &[Node], scales: &[Scale]) {
    for node in nodes {
        match node {
            Node::Version(_) => {}
            Node::Value { column, .. } | Node::Wide { column, .. } => {
                scales[*column].add_to(hasher)
            }
            Node::Arms { arms, .. } => {
                for (tag, inside) in arms {
                    hasher.update(b"(");
                    hasher.update(&tag.to_le_bytes());
                    add_nodes(hasher, inside, scales);
                    hasher.update(b")");
                }
            }
            Node::Elements { elements, .. } => {
                hasher.update(b"[");
                add_nodes(hasher, &elements[0], scales);
                hasher.update(b"]");
            }
        }
    }
}
