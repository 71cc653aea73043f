//! The order of fields. A model predicts a grid by its width only if the width is stored first.

use codec_json::Tree;

use super::place::{Member, Shape};

/// Moves each number that divides the varying length of an earlier list to just before that list.
pub(super) fn sizes_first(members: &mut [Member<'_>]) {
    for size in 0..members.len() {
        if let Some(list) = members[..size]
            .iter()
            .position(|it| divides(&members[size], it))
        {
            members[list..=size].rotate_right(1);
        }
    }
}

fn divides(size: &Member<'_>, list: &Member<'_>) -> bool {
    let (Shape::Numbers(sizes), Shape::List(lengths, _)) = (&size.place.shape, &list.place.shape)
    else {
        return false;
    };
    let is_side = |(&(_, size), &length): (&(usize, &Tree), &usize)| match size {
        Tree::Scalar(size) => size.as_f64().is_some_and(|it| {
            it >= 2.0 && it.fract() == 0.0 && it < length as f64 && length as f64 % it == 0.0
        }),
        _ => false,
    };
    sizes.len() == lengths.len()
        && sizes.iter().zip(lengths).all(is_side)
        && lengths.iter().any(|&it| it != lengths[0])
}
