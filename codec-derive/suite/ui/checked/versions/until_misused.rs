use std::marker::PhantomData;

use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(version = 3)]
struct Kart {
    #[bitpack(until = 1)]
    hat: u8,
    #[bitpack(until = 3)]
    horn: PhantomData<bool>,
    #[bitpack(since = 2, until = 1)]
    flag: PhantomData<bool>,
    #[bitpack(until = 1, was(version = 1, bits = 2))]
    body: PhantomData<u8>,
    #[bitpack(until = 1, with = u32)]
    paint: PhantomData<char>,
    #[bitpack(until = 1)]
    name: PhantomData<String>,
}

#[derive(BitPack)]
struct Pair(#[bitpack(until = 1)] PhantomData<u8>, u8);

#[derive(BitPack)]
struct Wheel {
    #[bitpack(until = 2)]
    spokes: PhantomData<u8>,
}

#[derive(BitPack)]
#[bitpack(version = 2)]
struct Cart(Wheel);

fn main() {}
