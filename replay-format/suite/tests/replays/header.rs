//! Reading a header without the frame type.

use codec_core::BitPack;
use replay_format::{ErrorKind, Info, Limits, SixKeys, inspect, to_bare};

use crate::samples::{Level, level, pads, record};

fn info_of<H: BitPack>(header: &H) -> Info {
    inspect(&record(header, &pads(3))[..], Limits::default()).unwrap()
}

#[test]
fn a_header_reads_as_it_was_recorded_in_either_form() {
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 1)]
    struct Handicap(i8);

    assert_eq!(info_of(&Handicap(5)).header_as(), Ok(Handicap(5)));
    assert_eq!(info_of(&()).header_as(), Ok(()));
    let replay = record(&level(), &pads(3));
    let bare = to_bare(&replay[..], Limits::default()).unwrap();
    for form in [replay, bare] {
        let info = inspect(&form[..], Limits::default()).unwrap();
        assert_eq!((info.header_as(), info.format_version), (Ok(level()), 1));
    }
}

#[test]
fn an_older_header_is_upgraded_and_a_newer_or_other_one_is_refused() {
    #[derive(BitPack, Debug, PartialEq)]
    #[bitpack(version = 2)]
    struct Later {
        seed: u32,
        #[bitpack(since = 2)]
        is_hard: bool,
    }

    let later = Later {
        seed: 9,
        is_hard: false,
    };
    assert_eq!(
        info_of(&later).header_as::<u32>().unwrap_err().kind(),
        ErrorKind::TooNew
    );
    assert_eq!(info_of(&9_u32).header_as(), Ok(later));
    assert_eq!(
        info_of(&9_u8).header_as::<Level>().unwrap_err().kind(),
        ErrorKind::WrongType
    );
}

/// Asserts that beside such a `frame`, each header reads as its own type and not as its lookalike.
#[track_caller]
fn assert_lookalikes_are_refused<F: BitPack>(frame: F) {
    fn kinds<H: BitPack, Other: BitPack>(
        header: H,
        frames: &[impl BitPack],
    ) -> [Option<ErrorKind>; 2] {
        let info = inspect(&record(&header, frames)[..], Limits::default()).unwrap();
        let errors = [info.header_as::<H>().err(), info.header_as::<Other>().err()];
        errors.map(|error| error.map(|error| error.kind()))
    }
    let frames = [frame];
    let outcomes = [
        kinds::<_, u8>(-3_i8, &frames),
        kinds::<_, i8>(3_u8, &frames),
        kinds::<_, u32>(1.5_f32, &frames),
        kinds::<_, f64>(7_u64, &frames),
        kinds::<_, u128>(-7_i128, &frames),
        kinds::<_, (u8, u8)>(7_u16, &frames),
        kinds::<_, [u16; 3]>([-1_i16; 3], &frames),
        kinds::<_, (u32, bool, u32)>((7_u32, true, -7_i32), &frames),
    ];
    assert_eq!(outcomes, [[None, Some(ErrorKind::WrongType)]; 8]);
}

#[test]
fn a_type_with_as_many_bits_is_refused_where_the_columns_show_the_frames() {
    #[derive(BitPack, Default)]
    #[bitpack(version = 2, kind = 31)]
    struct Input {
        keys: SixKeys,
        #[quantize(-1.0..=1.0)]
        stick: [f32; 2],
        tool: Option<(u8, Option<bool>)>,
        #[bitpack(max_len = 12)]
        orders: Vec<Option<u16>>,
        zoom: f32,
    }

    assert_lookalikes_are_refused(SixKeys::default());
    assert_lookalikes_are_refused(true);
    assert_lookalikes_are_refused(());
    assert_lookalikes_are_refused((5_u32, -5_i8));
    assert_lookalikes_are_refused(Some(5_u8));
    assert_lookalikes_are_refused(Input::default());
}

#[test]
fn the_right_type_is_read_where_the_columns_hide_the_frames() {
    /// Its column is that of a `bool`.
    #[derive(BitPack)]
    struct Pedal(#[quantize(0.0..=5.0, step = 5.0)] f32);

    let replay = record(&-3_i8, &[Pedal(5.0)]);
    let bare = to_bare(&replay[..], Limits::default()).unwrap();
    for form in [replay, bare] {
        let info = inspect(&form[..], Limits::default()).unwrap();
        assert_eq!(info.header_as(), Ok(-3_i8));
    }
}

#[test]
fn stored_headers_can_be_compared() {
    let [seven, again, eight] = [7_u32, 7, 8].map(|seed| info_of(&seed).header);
    assert!(seven == again && seven != eight);
    assert_eq!((seven.len(), info_of(&()).header.is_empty()), (5, true));
}
