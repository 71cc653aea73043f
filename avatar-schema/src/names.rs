//! How a name that someone typed is matched with a key.

/// Whether two names are equal but for ASCII letter case and underscores.
///
/// `const`, so that a key table's names are checked by the rule that later looks them up.
pub(crate) const fn same_name(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    // From the end, because a rig's names tend to share a long prefix.
    loop {
        match (a, b) {
            ([rest @ .., b'_'], _) => a = rest,
            (_, [rest @ .., b'_']) => b = rest,
            ([a_rest @ .., x], [b_rest @ .., y]) if x.eq_ignore_ascii_case(y) => {
                (a, b) = (a_rest, b_rest);
            }
            _ => return a.is_empty() && b.is_empty(),
        }
    }
}

/// The key that `name` most resembles, if it is close enough to be a slip. An imported mesh has the
/// name of a node before each blendshape's, as in `BS_node.Belly`, so the last part is tried too.
pub(crate) fn nearest<'k>(
    name: &str,
    keys: impl Iterator<Item = &'k str> + Clone,
) -> Option<&'k str> {
    codec_json::nearest(name, keys.clone())
        .or_else(|| codec_json::nearest(name.rsplit_once('.')?.1, keys))
}
