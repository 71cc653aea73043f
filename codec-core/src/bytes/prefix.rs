//! A value read off the front of a buffer.

/// What [`BitPack::from_prefix`](crate::BitPack::from_prefix) read.
///
/// ```
/// use codec_core::BitPack;
///
/// #[derive(BitPack)]
/// struct Score(#[bits(12)] u16);
///
/// let first = Score::from_prefix(&[0x34, 0x02, 0x07, 0x00])?;
/// assert_eq!((first.value.0, first.bits), (0x234, 12));
/// assert_eq!(Score::from_bytes(first.rest)?.0, 7);
/// # Ok::<(), codec_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prefix<'a, T> {
    /// The value.
    pub value: T,
    /// The bits that it took. Any others in its last byte are ignored.
    pub bits: usize,
    /// The bytes after its last.
    pub rest: &'a [u8],
}
