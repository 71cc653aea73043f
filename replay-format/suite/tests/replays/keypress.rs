//! Keypress text and keypress CSV.

use std::io::{self, Read};

use replay_format::keypress::{Format, Reader, Writer};
use replay_format::{Error, ErrorKind, Limit, Limits, SixKeys};

const TEXT_SAMPLE: &str = "191J192Q200p201'202'203'204'205W300L";
const CSV_SAMPLE: &str = ",,1,1,0,0,0,0,0,0,,2,2,0,0,0,-1,10,0,,3,3,0,0,0,23,0,0";

/// The first key is the lowest bit.
fn keys(bits: u8) -> SixKeys {
    std::array::from_fn(|key| bits & (1 << key) != 0).into()
}

fn read(text: impl AsRef<[u8]>, format: Format) -> Result<Vec<SixKeys>, Error> {
    Reader::new(text.as_ref(), format, Limits::default()).collect()
}

fn write(frames: &[SixKeys], format: Format) -> String {
    let mut writer = Writer::new(Vec::new(), format);
    frames.iter().for_each(|&keys| writer.write(keys).unwrap());
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

#[track_caller]
fn assert_refused(text: &str, format: Format, start: &str) {
    let error = read(text, format).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidInput);
    assert!(error.to_string().starts_with(start), "{text:?}: {error}");
}

#[test]
fn reads_and_writes_the_text_sample() {
    let mut frames = vec![SixKeys::default(); 300];
    for (tick, bits) in [(191, 11), (192, 18), (200, 49), (205, 24), (300, 13)] {
        frames[tick - 1] = keys(bits);
    }
    frames[200..204].fill(keys(33));
    assert_eq!(read(TEXT_SAMPLE, Format::TEXT).unwrap(), frames);
    assert_eq!(write(&frames, Format::TEXT), TEXT_SAMPLE.replace('\'', "`"));
}

#[test]
fn reads_the_csv_sample_and_says_that_its_states_do_not_follow() {
    let mut reader = Reader::new(CSV_SAMPLE.as_bytes(), Format::CSV, Limits::default());
    let frames: Vec<_> = reader.by_ref().map(Result::unwrap).collect();
    assert_eq!(frames, [keys(0), keys(0b01_0000), keys(0b00_1000)]);
    assert_eq!(reader.first_irregular_tick(), Some(1));
}

#[test]
fn csv_has_the_states_that_playback_derives() {
    assert_eq!(
        write(&[1, 33, 32, 32, 0].map(keys), Format::CSV),
        ",,1,1,1,0,0,0,0,0,,2,2,2,0,0,0,0,1,,3,3,-1,0,0,0,0,2,,4,4,0,0,0,0,0,3,,5,5,0,0,0,0,0,-1"
    );
}

#[test]
fn the_first_character_is_an_option() {
    let colon = Format::text_from(58).unwrap();
    assert_eq!(write(&[keys(1), keys(63)], colon), "1;2y");
    assert_eq!(write(&[keys(1), keys(63)], Format::TEXT), "1@2~");
    assert_eq!(read(TEXT_SAMPLE, colon).unwrap()[190], keys(16));
    assert_eq!(Format::text_from(63).unwrap(), Format::TEXT);
    for first in [0, 57, 64, 255] {
        let error = Format::text_from(first).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput);
    }
}

#[test]
fn only_the_idle_ticks_that_end_a_text_are_lost_and_they_are_counted() {
    let mut random = fastrand::Rng::with_seed(6);
    let texts = (58..=63).map(|first| Format::text_from(first).unwrap());
    for format in texts.chain([Format::CSV]).cycle().take(280) {
        let frame = |_| keys(if random.bool() { random.u8(..64) } else { 0 });
        let frames: Vec<_> = (0..40).map(frame).collect();
        let mut writer = Writer::new(Vec::new(), format);
        frames.iter().for_each(|&keys| writer.write(keys).unwrap());
        let idle = frames.iter().rev().take_while(|&&frame| frame == keys(0));
        let lost = if format == Format::CSV {
            0
        } else {
            idle.count()
        };
        assert_eq!(writer.unwritten_ticks(), lost as u64);

        let text = writer.finish().unwrap();
        let mut reader = Reader::new(&text[..], format, Limits::default());
        let read: Vec<_> = reader.by_ref().map(Result::unwrap).collect();
        assert_eq!(read, frames[..frames.len() - lost]);
        assert_eq!(reader.first_irregular_tick(), None);
    }
}

#[test]
fn a_byte_order_mark_spaces_and_wrapped_lines_change_nothing() {
    let plain = read("3@12A", Format::TEXT).unwrap();
    assert_eq!(read("\u{FEFF} 3 @ 1\r\n2A\n", Format::TEXT).unwrap(), plain);
    let lines = "\u{FEFF},,1,1, 1,0,0,0,0,0\r\n,,2,2, -1 ,0,0,0,0,0\r\n";
    assert_eq!(read(lines, Format::CSV).unwrap(), [keys(1), keys(0)]);
    for format in [Format::TEXT, Format::CSV] {
        assert_eq!(read("\n", format).unwrap(), []);
    }
}

#[test]
fn the_first_character_itself_is_an_idle_tick() {
    assert_eq!(read("1@3?", Format::TEXT).unwrap(), [1, 0, 0].map(keys));
}

#[test]
fn errors_in_text_say_where() {
    for (text, start) in [
        ("J", "line 1, column 1: expected a tick, found \"J\""),
        ("1JJ", "line 1, column 3: expected a tick"),
        ("-1J", "line 1, column 1: expected a tick"),
        ("1J\n 25", "line 2, column 4: expected the keys of tick 25"),
        ("1 2J", "line 1, column 3: expected the keys of tick 1,"),
        ("5;", "line 1, column 2: expected the keys of tick 5"),
        ("5é", "line 1, column 2: expected the keys of tick 5"),
        ("0J", "line 1, column 1: there is no tick 0"),
        ("5J5K", "line 1, column 3: tick 5 follows tick 5"),
        ("5J4K", "line 1, column 3: tick 4 follows tick 5"),
        ("\u{FF15}J", "line 1, column 1: the text is not ASCII"),
    ] {
        assert_refused(text, Format::TEXT, start);
    }
    let colon = Format::text_from(58).unwrap();
    assert_refused("5z", colon, "line 1, column 2: expected the keys");
}

#[test]
fn errors_in_csv_say_where() {
    for (text, start) in [
        ("1,1,0", "line 1, column 1: expected a comma in record 1"),
        (",,1,1,0,0,0,0,0", "line 1, column 16: expected a comma"),
        (",,1,1,0,0,0,0,0,,2", "line 1, column 17: expected a number"),
        (",,1,1,0,0,0,0,0,0,0", "line 1, column 19: expected a comma"),
        (",,1,1,0.5", "line 1, column 8: expected a comma"),
        (",,1,1,0,-2", "line 1, column 9: -2 is no key state"),
        (",,2,2,0", "line 1, column 3: the index is 2 where 1 is due"),
        (
            ",,1,1,0,0,0,0,0,0\n,,2,3",
            "line 2, column 5: the tick is 3",
        ),
    ] {
        assert_refused(text, Format::CSV, start);
    }
}

#[test]
fn a_huge_tick_is_refused_before_its_idle_ticks() {
    for text in ["100000001J", "99999999999999999999999999999999999999999J"] {
        let mut reader = Reader::new(text.as_bytes(), Format::TEXT, Limits::default());
        let error = reader.next().unwrap().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::LimitExceeded(Limit::Ticks));
        assert!(error.to_string().starts_with("line 1, column 1: "));
        assert!(reader.next().is_none());
    }
}

#[test]
fn the_limit_counts_ticks_in_both_formats() {
    for (text, format) in [("3J", Format::TEXT), (CSV_SAMPLE, Format::CSV)] {
        let count = |ticks| {
            let mut limits = Limits::default();
            limits.ticks = ticks;
            let frames: Result<Vec<_>, _> = Reader::new(text.as_bytes(), format, limits).collect();
            frames.map(|all| all.len()).map_err(|error| error.kind())
        };
        assert_eq!(
            (count(3), count(2)),
            (Ok(3), Err(ErrorKind::LimitExceeded(Limit::Ticks)))
        );
    }
}

#[test]
fn frames_come_before_the_rest_is_read_and_io_errors_reach_the_caller() {
    struct Unplugged;
    impl Read for Unplugged {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::TimedOut.into())
        }
    }
    let mut reader = Reader::new(b"1@".chain(Unplugged), Format::TEXT, Limits::default());
    assert_eq!(reader.next(), Some(Ok(keys(1))));
    let error = reader.next().unwrap().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io(io::ErrorKind::TimedOut));

    let mut room = [0; 4];
    let mut writer = Writer::new(&mut room[..], Format::CSV);
    writer.write(keys(1)).unwrap();
    let error = writer.finish().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io(io::ErrorKind::WriteZero));
}
