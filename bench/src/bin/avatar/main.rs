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

use bytes::enter;
use contenders::hand_written::HandWritten;
use plain::Plain;

const DURATION: Duration = Duration::from_secs(20);

/// Enough for any contender's bytes.
const ROOM: usize = 64;

fn main() {
    bitpack_bench::refuse_debug_build();
    let avatars = samples::avatars();
    let mut race = Race::default();
    let bytes = [
        enter::<contenders::bitpack::BitPack>(&mut race, &avatars),
        enter::<HandWritten>(&mut race, &avatars),
        enter::<contenders::modular_bitfield::ModularBitfield>(&mut race, &avatars),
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
        codes::enter::<Plain>(&mut race, "BitPack, dense", &avatars),
        codes::enter::<Avatar>(&mut race, "BitPack, model tried too", &avatars),
    ];
    let [dense, modelled] = &codes;
    assert!(
        dense.encoded == modelled.encoded,
        "the dense codes differ from the avatar's"
    );

    let times = race.run(DURATION);
    println!("{}", row::bytes_table(&bytes, &times));
    print!("{}", row::codes_table(&codes, &times));
}
