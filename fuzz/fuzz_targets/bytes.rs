//! Whatever decodes re-encodes to the same bytes, and the fast path agrees with the `bitvec` one.

#![no_main]

use std::fmt::Debug;

use bitpack_fuzz::{Hoard, Save};
use codec_core::bitvec::order::{BitOrder, Lsb0, Msb0};
use codec_core::bitvec::view::BitView;
use codec_core::{BitPack, Prefix};

fn check<T: BitPack + Debug + PartialEq, Order: BitOrder>(data: &[u8]) {
    let Ok(Prefix { value, bits, .. }) = T::from_prefix(data) else {
        assert!(T::from_bytes(data).is_err());
        return;
    };
    assert_eq!(
        T::from_bitslice(&data.view_bits::<Order>()[..bits]).as_ref(),
        Ok(&value)
    );
    let mut exact = data[..bits.div_ceil(8)].to_vec();
    exact.view_bits_mut::<Order>()[bits..].fill(false);
    assert_eq!(T::from_bytes(&exact).as_ref(), Ok(&value));
    assert_eq!(T::from_bytes(data).is_ok(), data == exact);
    assert_eq!(T::from_bytes(&value.to_bytes().unwrap()), Ok(value));
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    check::<Save, Lsb0>(data);
    check::<Hoard, Msb0>(data);
    check::<avatar_schema::Avatar, Lsb0>(data);
    // The others hold versions, and an old one is written back as the newest.
    if let Ok(hoard) = Hoard::from_bytes(data) {
        assert_eq!(hoard.to_bytes().unwrap(), data);
    }
});
