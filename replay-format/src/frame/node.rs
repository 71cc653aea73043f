//! Where each choice of a frame goes in its row.

/// One part of a frame. Every element that a list can hold, and every variant, has its own columns.
#[derive(Clone)]
pub(super) enum Node {
    /// The version of a type, which is the same in every tick and so takes no column.
    Version(u8),
    /// A choice of up to 64 bits.
    Value { column: usize, last: u64 },
    /// A wider one, with its high half in `column` and its low half in the next.
    Wide { column: usize, last: u128 },
    /// What follows the tag in `column`, which is already read. Arms without choices are left out.
    Arms {
        column: usize,
        arms: Vec<(u64, Vec<Node>)>,
    },
    /// As many of `elements` as the length in `column` says, which is already read.
    Elements {
        column: usize,
        elements: Vec<Vec<Node>>,
    },
}

fn arm(arms: &[(u64, Vec<Node>)], tag: u64) -> &[Node] {
    let found = arms.binary_search_by_key(&tag, |(tag, _)| *tag);
    found.map_or(&[], |at| &arms[at].1)
}

/// Moves `choices` into `row`. `None` if they are not those that the nodes describe.
pub(super) fn fill_row(nodes: &[Node], choices: &mut &[u128], row: &mut [u64]) -> Option<()> {
    for node in nodes {
        let mut next = |last: u128| choices.split_off_first().copied().filter(|&at| at <= last);
        match *node {
            Node::Value { column, last } => row[column] = next(last.into())? as u64,
            Node::Version(version) => drop(next(u128::MAX).filter(|&at| at == version.into())?),
            Node::Wide { column, last } => {
                let index = next(last)?;
                (row[column], row[column + 1]) = ((index >> 64) as u64, index as u64);
            }
            Node::Arms { column, ref arms } => fill_row(arm(arms, row[column]), choices, row)?,
            Node::Elements {
                column,
                ref elements,
            } => {
                for element in elements.iter().take(row[column] as usize) {
                    fill_row(element, choices, row)?;
                }
            }
        }
    }
    Some(())
}

/// Calls `visit` for each choice in `row`, with its first column if it has any.
pub(super) fn read_row(nodes: &[Node], row: &[u64], visit: &mut impl FnMut(Option<usize>, u128)) {
    for node in nodes {
        match *node {
            Node::Value { column, .. } => visit(Some(column), row[column].into()),
            Node::Version(version) => visit(None, version.into()),
            Node::Wide { column, .. } => {
                let index = u128::from(row[column]) << 64 | u128::from(row[column + 1]);
                visit(Some(column), index);
            }
            Node::Arms { column, ref arms } => read_row(arm(arms, row[column]), row, visit),
            Node::Elements {
                column,
                ref elements,
            } => {
                for element in elements.iter().take(row[column] as usize) {
                    read_row(element, row, visit);
                }
            }
        }
    }
}
