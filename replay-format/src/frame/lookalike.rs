//! Telling a header's type from a lookalike, such as `u8` from `i8`, without the frame type.
//!
//! One fingerprint covers the header and the frames, and the columns leave the frames' part of it
//! open: even a column of two values may be a quantized float. So a fingerprint that cannot be
//! rebuilt proves nothing, and a type is refused only if a lookalike does rebuild it.

use crc32fast::Hasher;

use super::fingerprint::{HeaderShape, Scale, low_bits};
use crate::Column;

/// With the 64 guesses at the frames, this keeps a match by chance under 1 in 16,000.
const MAX_LOOKALIKES: usize = 16;

const MAX_KIND: u8 = 31;

/// Whether a replay with these `columns` and this `fingerprint` shows that its header, which takes
/// `stored_len` bytes, has another shape than `header`.
pub(super) fn is_disproved(
    header: &HeaderShape,
    stored_len: usize,
    columns: &[Column],
    fingerprint: u32,
) -> bool {
    let shapes = [false, true].map(|has_floats| frame_shape(columns, has_floats));
    let fits = |scales: &[Scale]| {
        let header_shape = Scale::hash_of(scales);
        (0..=MAX_KIND).any(|kind| {
            shapes.iter().any(|shape| {
                let mut hasher = Hasher::new();
                hasher.update(&[kind, header.kind]);
                hasher.combine(shape);
                hasher.update(b"h");
                hasher.combine(&header_shape);
                low_bits(hasher) == fingerprint
            })
        })
    };
    let mut others = lookalikes(&header.scales, stored_len).take(MAX_LOOKALIKES);
    !fits(&header.scales) && others.any(|scales| fits(&scales))
}

/// The likeliest shape of frames with these columns. The names show the options and the lists.
fn frame_shape(columns: &[Column], has_floats: bool) -> Hasher {
    let mut hasher = Hasher::new();
    // How the names start in each option or list that is open, and its closing bracket.
    let mut open: Vec<(String, u8)> = Vec::new();
    for column in columns {
        let name = column.name();
        while let Some((_, bracket)) = open.pop_if(|(start, _)| !name.starts_with(&*start)) {
            hasher.update(&[bracket]);
        }
        // Only the first element of a list counts.
        if matches!(open.last(), Some((start, b']')) if !name[start.len()..].starts_with("0]")) {
            continue;
        }
        let scale = match Scale::of_column(column) {
            scale if !has_floats => scale,
            scale if scale == Scale::integer(0, u32::MAX.into()) => Scale::float(scale.last),
            scale if *column.range().start() < 0 => Scale::levels(-1.0, 1.0, false, scale.last),
            scale => scale,
        };
        scale.add_to(&mut hasher);
        if let Some(path) = name.strip_suffix('?') {
            hasher.update(b"(");
            hasher.update(&1_u64.to_le_bytes());
            open.push((path.to_owned(), b')'));
        } else if let Some(path) = name.strip_suffix("(length)") {
            hasher.update(b"[");
            open.push((format!("{}[", path.trim_end_matches('.')), b']'));
        }
    }
    (open.iter().rev()).for_each(|&(_, bracket)| hasher.update(&[bracket]));
    hasher
}

/// One number that fills the header, and then the header with other numbers of the same width: in
/// all the places that have one scale, and in each of those places alone.
fn lookalikes(scales: &[Scale], stored_len: usize) -> impl Iterator<Item = Vec<Scale>> {
    // The version takes the first 7 bits.
    let whole =
        matches!(stored_len, 2 | 3 | 5 | 9 | 17).then(|| u128::MAX >> (136 - 8 * stored_len));
    let in_parts = scales.iter().enumerate().flat_map(move |(at, &scale)| {
        let others = numbers(scale.last).filter(move |&other| other != scale);
        others.flat_map(move |other| {
            let swap = |&each: &Scale| if each == scale { other } else { each };
            let everywhere = Vec::from_iter(scales.iter().map(swap));
            let mut alone = scales.to_vec();
            alone[at] = other;
            let is_new = !scales[..at].contains(&scale) && everywhere != alone;
            is_new.then_some(everywhere).into_iter().chain([alone])
        })
    });
    let as_one = whole.into_iter().flat_map(numbers).map(|scale| vec![scale]);
    as_one.chain(in_parts)
}

/// The unsigned, signed and float types of two or more bits that have `last` as their last index.
fn numbers(last: u128) -> impl Iterator<Item = Scale> {
    let bits = last.trailing_ones();
    let is_whole_bits = bits >= 2 && bits == last.count_ones();
    let all = [
        is_whole_bits.then(|| Scale::integer(0, last)),
        is_whole_bits.then(|| Scale::integer(-1 << (bits - 1), last)),
        (is_whole_bits && matches!(bits, 32 | 64)).then(|| Scale::float(last)),
    ];
    all.into_iter().flatten()
}
