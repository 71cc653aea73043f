//! Times the avatar as bytes and as a share code, beside hand-written shifts and other crates.

mod bytes;
mod codes;
mod contenders;
mod plain;
mod quantizer;
mod row;
mod samples;

use std::time::Duration;

use avatar_schema::Avatar;
use bitpack_bench::Race;
use codec_core::BitPack;

use bytes::enter;
use contenders::hand_written::HandWritten;
use plain::Plain;

const DURATION: Duration = Duration::from_secs(20);

/// Enough for any contender's bytes or text.
const ROOM: usize = 64;

fn main() {
    bitpack_bench::refuse_debug_build();
    let avatars = samples::avatars();
    let packed: Vec<_> = avatars
        .iter()
        .map(|avatar| avatar.to_bytes().unwrap())
        .collect();
    let mut race = Race::default();
    let bytes = [
        enter::<contenders::bitpack::BitPack>(&mut race, &avatars),
        enter::<HandWritten<true>>(&mut race, &avatars),
        enter::<HandWritten<false>>(&mut race, &avatars),
        enter::<contenders::bitfield_struct::BitfieldStruct>(&mut race, &avatars),
        enter::<contenders::modular_bitfield::ModularBitfield>(&mut race, &avatars),
        enter::<contenders::packed_struct::Packed>(&mut race, &avatars),
        enter::<contenders::postcard::Postcard>(&mut race, &avatars),
        enter::<contenders::bitcode::Bitcode>(&mut race, &avatars),
        enter::<contenders::deku::Deku>(&mut race, &avatars),
    ];
    let [bitpack, hand_written, ..] = &bytes;
    assert!(
        bitpack.encoded == hand_written.encoded,
        "the hand-written bytes differ from BitPack's"
    );
    let codes = [
        codes::enter_bitpack::<Plain>(&mut race, "BitPack, dense", &avatars),
        codes::enter_bitpack::<Avatar>(&mut race, "BitPack, model tried too", &avatars),
        codes::enter_bs58(&mut race, &packed),
    ];
    let [dense, modelled, _] = &codes;
    assert!(
        dense.encoded == modelled.encoded,
        "the dense codes differ from the avatar's"
    );

    let times = race.run(DURATION);
    println!("{}", row::bytes_table(&bytes, &times));
    print!("{}", row::codes_table(&codes, &times));
}
