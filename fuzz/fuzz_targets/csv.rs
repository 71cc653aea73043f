//! CSV that can be read is written back with the same names and rows.

#![no_main]

use bitpack_cli::fuzzing::{read_csv, write_csv};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok((names, rows)) = read_csv(data) else {
        return;
    };
    let written = write_csv(&names, &rows).unwrap();
    assert_eq!(read_csv(&written).unwrap(), (names, rows));
});
