//! The `kind` of a new schema, which keeps its codes from loading as another type.

/// The kinds to pick from are 1 to 30. A type that declares none has 0, and the avatar has 31.
const CHOICES: u8 = 30;

/// The kind that `name` hashes to, or the next one that is not `taken`.
pub(super) fn pick(name: &str, taken: &[u8]) -> Option<u8> {
    // FNV-1a, as the standard library's hash may change from one Rust release to the next.
    let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let first = (name.bytes().fold(0x811C_9DC5, mix) % u32::from(CHOICES)) as u8;
    let mut kinds = (first..first + CHOICES).map(|index| 1 + index % CHOICES);
    kinds.find(|kind| !taken.contains(kind))
}
