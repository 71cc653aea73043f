//! A short hash of a frame's shape: its choice counts, rest values and nesting, but no names.

use crc32fast::Hasher;

use super::node::Node;
use crate::Column;
use crate::container::head::FINGERPRINT_BITS;

/// `kinds` are those of the frame and the header.
pub(super) fn of_frame(kinds: [u8; 2], nodes: &[Node], columns: &[Column]) -> u32 {
    let mut hasher = Hasher::new();
    hasher.update(&kinds);
    add_nodes(&mut hasher, nodes, columns);
    hasher.finalize() % (1 << FINGERPRINT_BITS)
}

/// That of a plain struct with a field for each column, which can so play a table back.
pub(crate) fn of_table(columns: &[Column]) -> u32 {
    let value = |column| Node::Value { column, last: 0 };
    of_frame(
        [0, 0],
        &Vec::from_iter((0..columns.len()).map(value)),
        columns,
    )
}

fn add(hasher: &mut Hasher, letter: u8, numbers: &[u64]) {
    hasher.update(&[letter]);
    numbers
        .iter()
        .for_each(|number| hasher.update(&number.to_le_bytes()));
}

fn add_nodes(hasher: &mut Hasher, nodes: &[Node], columns: &[Column]) {
    for node in nodes {
        match node {
            Node::Version(_) => {}
            Node::Value { column, .. } => {
                let range = columns[*column].indices();
                add(hasher, b'v', &[range.last, range.zero]);
            }
            Node::Wide { last, .. } => add(hasher, b'w', &[*last as u64, (last >> 64) as u64]),
            Node::Arms { arms, .. } => {
                for (tag, inside) in arms {
                    add(hasher, b'(', &[*tag]);
                    add_nodes(hasher, inside, columns);
                    add(hasher, b')', &[]);
                }
            }
            Node::Elements { elements, .. } => {
                add(hasher, b'[', &[]);
                add_nodes(hasher, &elements[0], columns);
                add(hasher, b']', &[]);
            }
        }
    }
}
