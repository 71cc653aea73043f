//! Types as large as generated code makes them.

use codec_core::{BitPack, ErrorKind};
use seq_macro::seq;

use crate::derive::support::{cannot_store, refuses, stores};

#[test]
#[allow(
    clippy::identity_op,
    clippy::erasing_op,
    reason = "one of the numbers is 0"
)]
fn an_enum_of_1000_variants_in_reverse_order() {
    seq!(N in 0..1000 {
        #[derive(BitPack, Clone, Copy, Debug, PartialEq)]
        enum Item { #(Id~N = 5000 - 3 * N,)* }
    });

    stores(Item::Id999, &[0, 0]);
    stores(Item::Id0, &[0xE7, 0x03]);
    for rank in 0..1000_u16 {
        let item = Item::from_bytes(&rank.to_le_bytes()).unwrap();
        assert_eq!(item as u16, 2003 + 3 * rank);
    }
    refuses::<Item>(&[0xE8, 0x03], ErrorKind::InvalidValue, "");
}

#[test]
#[allow(
    clippy::identity_op,
    clippy::erasing_op,
    reason = "one of the numbers is 0"
)]
fn a_struct_of_300_fields() {
    seq!(N in 0..300 {
        #[derive(BitPack, Debug, PartialEq)]
        struct Stats { #(#[bits(4)] stat~N: u16,)* }

        let stats = Stats { #(stat~N: (1 + N) & 15,)* };
    });

    let bytes = [0x21, 0x43, 0x65, 0x87, 0xA9, 0xCB, 0xED, 0x0F].repeat(19);
    stores(stats, &bytes[..150]);
    refuses::<Stats>(&bytes[..149], ErrorKind::UnexpectedEnd, "stat298");
    let mut stats = Stats::from_bytes(&bytes[..150]).unwrap();
    stats.stat200 = 16;
    cannot_store(stats, ErrorKind::OutOfRange, "stat200");
}
