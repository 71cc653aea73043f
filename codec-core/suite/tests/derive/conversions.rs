//! `each`, `store` and `load`.

use std::net::Ipv4Addr;

use codec_core::{BitPack, ErrorKind};

type Letters = Vec<char>;

#[derive(BitPack, Debug, PartialEq)]
#[bitpack(version = 2)]
struct Lobby {
    #[bits(4)]
    #[bitpack(max_len = 3, with = u32, each, store = |it| it.to_bits(), load = Ipv4Addr::from_bits)]
    hosts: Vec<Option<[Ipv4Addr; 2]>>,
    #[bitpack(since = 2, default = vec!['a'], max_len = 1, with = u8, each)]
    letters: Letters,
    #[bitpack(since = 2, with = u8, store = |it| *it as u8 - b'0')]
    #[bitpack(load = |it| char::from_digit(it.into(), 10))]
    digit: char,
}

#[derive(BitPack, Debug, PartialEq)]
struct Wide<T>(#[bitpack(with = u16, each)] [T; 2]);

#[derive(BitPack, Debug, PartialEq)]
struct Small(#[bitpack(with = u16, each, store = |&it| it.into(), load = u8::try_from)] [u8; 2]);

fn lobby(second: u32) -> Lobby {
    Lobby {
        hosts: vec![Some([1, second].map(Ipv4Addr::from_bits))],
        letters: vec!['a'],
        digit: '0',
    }
}

#[test]
fn elements_are_stored_as_the_type_of_with() {
    let older = [0x81, 0x86, 0x00];
    assert_eq!(lobby(2).to_bytes_at_version(1).unwrap(), older);
    assert_eq!(Lobby::from_bytes(&older).unwrap(), lobby(2));
    assert_eq!(Wide([1u8, 2]).to_bytes().unwrap(), [1, 0, 2, 0]);
    assert_eq!(Small::from_bytes(&[1, 0, 2, 0]).unwrap(), Small([1, 2]));
}

#[test]
fn errors_name_the_element() {
    let too_wide = Lobby {
        letters: vec!['€'],
        ..lobby(2)
    };
    let errors = [
        lobby(16).to_bytes().unwrap_err(),
        too_wide.to_bytes().unwrap_err(),
        Small::from_bytes(&[1, 0, 0, 1]).unwrap_err(),
        Lobby::from_bytes(&[2, 10 << 2, 0]).unwrap_err(),
    ];
    assert_eq!(
        errors.each_ref().map(|it| (it.kind(), it.path())),
        [
            (ErrorKind::OutOfRange, "hosts[0][1]"),
            (ErrorKind::Rejected, "letters[0]"),
            (ErrorKind::Rejected, "[1]"),
            (ErrorKind::Rejected, "digit"),
        ]
    );
}
