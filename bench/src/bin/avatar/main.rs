//! Times the avatar as bytes and as a share code, beside hand-written shifts and other crates.

mod bytes;
mod contenders;
mod plain;
mod quantizer;
mod samples;

use std::process::ExitCode;
use std::time::Duration;

use bitpack_bench::{Race, Table, Times};

use bytes::{Entered, enter};
use contenders::hand_written::HandWritten;

const DURATION: Duration = Duration::from_secs(10);

fn main() -> ExitCode {
    if cfg!(debug_assertions) {
        eprintln!("a debug build's times mean nothing; add `--release` or `--profile fat-lto`");
        return ExitCode::FAILURE;
    }
    let avatars = samples::avatars();
    let mut race = Race::default();
    let entered = [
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
    let [bitpack, hand_written, ..] = &entered;
    assert!(
        bitpack.encoded == hand_written.encoded,
        "the hand-written bytes differ from BitPack's"
    );

    let times = race.run(DURATION);
    println!("{}", bytes_table(&entered, bitpack, &times));
    ExitCode::SUCCESS
}

fn bytes_table(entered: &[Entered], bitpack: &Entered, times: &Times) -> Table<6> {
    let mut table = Table::new([
        "Bytes and back",
        "Size",
        "Encode, ns",
        "Decode, ns",
        "BitPack ÷ this, encode",
        "BitPack ÷ this, decode",
    ]);
    for row in entered {
        table.push([
            row.name.to_owned(),
            format!("{:.0}", row.mean_size()),
            format!("{:.1}", times[row.encode]),
            format!("{:.1}", times[row.decode]),
            ratio(times[bitpack.encode], times[row.encode]),
            ratio(times[bitpack.decode], times[row.decode]),
        ]);
    }
    table
}

fn ratio(ours: f64, theirs: f64) -> String {
    if ours * 20.0 < theirs {
        format!("1/{:.0}", theirs / ours)
    } else {
        format!("{:.2}", ours / theirs)
    }
}
