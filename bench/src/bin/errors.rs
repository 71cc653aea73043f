//! Prints what each crate says to the same mistakes, on a kart with a 4-bit body and two tyres.

use std::fmt::Display;

use codec_core::BitPack;
use deku::prelude::*;
use modular_bitfield::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(
    BitPack, DekuRead, DekuWrite, bitcode::Encode, bitcode::Decode, Serialize, Deserialize,
)]
struct Kart {
    #[bits(4)]
    #[deku(bits = 4)]
    body: u8,
    tyres: [Tyre; 2],
}

#[derive(
    BitPack, DekuRead, DekuWrite, bitcode::Encode, bitcode::Decode, Serialize, Deserialize,
)]
#[deku(id_type = "u8", bits = 2)]
#[repr(u8)]
enum Tyre {
    Soft = 0,
    Hard = 1,
    Wet = 2,
}

#[bitfield]
struct KartBits {
    body: B4,
    #[skip]
    front: B2,
    #[skip(setters)]
    rear: TyreBits,
}

#[derive(Specifier)]
#[bits = 2]
enum TyreBits {
    Soft,
    Hard,
    Wet,
}

fn kart(body: u8) -> Kart {
    let tyres = [Tyre::Soft, Tyre::Wet];
    Kart { body, tyres }
}

fn report<T>(name: &str, result: Result<T, impl Display>) {
    match result {
        Ok(_) => println!("| {name} | No error |"),
        Err(error) => println!("| {name} | {error} |"),
    }
}

/// Decodes each crate's own bytes for a sound kart, after `spoil` has had them.
fn decode_spoiled(spoil: fn(&mut Vec<u8>)) {
    let spoiled = |mut bytes: Vec<u8>| {
        spoil(&mut bytes);
        bytes
    };
    let bytes = spoiled(BitPack::to_bytes(&kart(5)).unwrap());
    report("BitPack", <Kart as BitPack>::from_bytes(&bytes));
    let bytes = spoiled(DekuContainerWrite::to_bytes(&kart(5)).unwrap());
    report("deku", Kart::try_from(&bytes[..]));
    let bytes = spoiled(bitcode::encode(&kart(5)));
    report("bitcode", bitcode::decode::<Kart>(&bytes));
    let bytes = spoiled(postcard::to_allocvec(&kart(5)).unwrap());
    report("postcard", postcard::from_bytes::<Kart>(&bytes));
}

fn main() {
    println!("| Saving a body of 16 | |\n| --- | --- |");
    report("BitPack", BitPack::to_bytes(&kart(16)));
    report("deku", DekuContainerWrite::to_bytes(&kart(16)));
    let bits = KartBits::new().with_body_checked(16);
    report("modular-bitfield", bits.map(|bits| bits.body()));

    println!("\n| Loading a last byte of 0x7F, which no kart has | |\n| --- | --- |");
    // The last byte holds a tyre in every format.
    decode_spoiled(|bytes| *bytes.last_mut().unwrap() = 0x7F);
    let bits = KartBits::from_bytes([0b1100_0101]);
    report("modular-bitfield", bits.rear_or_err().map(|_| bits.rear()));

    println!("\n| Loading with the last byte missing | |\n| --- | --- |");
    decode_spoiled(|bytes| bytes.truncate(bytes.len() - 1));
}
