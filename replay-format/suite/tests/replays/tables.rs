//! Replays without types.

use replay_format::{Column, ErrorKind, Limits, TickRate, table};
use test_support::forged::split;

use crate::samples::{Pad, play};

fn write(columns: &[Column], rows: &[Vec<i128>]) -> Vec<u8> {
    let mut writer = table::Writer::new(
        Vec::new(),
        columns.into(),
        TickRate::HZ_60,
        Limits::default(),
    )
    .unwrap();
    rows.iter().for_each(|row| writer.write_row(row).unwrap());
    writer.finish().unwrap()
}

#[test]
fn any_names_and_ranges_come_back() {
    let columns = [
        ("", 0..=0),
        ("Jump_2", 0..=1),
        ("スティック x", -128..=127),
        ("\0,\"\n", -128..=127),
        ("u64", 0..=u64::MAX.into()),
        ("i64", i64::MIN.into()..=i64::MAX.into()),
        ("low", i128::MIN..=i128::MIN + 5),
        ("high", i128::MAX - 5..=i128::MAX),
        ("negative", -9..=-2),
    ];
    let columns = columns.map(|(name, range)| Column::new(name, range).unwrap());
    let mut rng = fastrand::Rng::with_seed(5);
    let row = |_| {
        columns
            .iter()
            .map(|column| rng.i128(column.range()))
            .collect()
    };
    let rows: Vec<Vec<i128>> = (0..5000).map(row).collect();
    let replay = write(&columns, &rows);
    // Noise fills more than one block, even with no flush interval.
    assert_eq!(split(&replay).len(), 3);

    let mut reader = table::Reader::new(&replay[..], Limits::default()).unwrap();
    assert_eq!(reader.columns(), columns);
    for row in &rows {
        assert_eq!(reader.read_row().unwrap(), Some(&row[..]));
    }
    assert_eq!(reader.read_row(), Ok(None));
}

#[test]
fn a_struct_with_the_same_ranges_plays_a_table() {
    let columns = [0..=1, 0..=1, -7..=7].map(|range| Column::new("any", range).unwrap());
    let replay = write(&columns, &[vec![1, 0, -3]]);
    assert_eq!(
        play::<(), Pad>(&replay).unwrap(),
        [Pad {
            jump: true,
            fire: false,
            steer: -3
        }]
    );
}

#[test]
fn columns_and_rows_that_make_no_sense_are_refused() {
    for (min, max) in [(1, 0), (-1, u64::MAX.into()), (i128::MIN, i128::MAX)] {
        assert_eq!(
            Column::new("x", min..=max).unwrap_err().kind(),
            ErrorKind::InvalidInput
        );
    }
    let columns = vec![Column::new("x", -2..=2).unwrap()];
    let mut writer =
        table::Writer::new(Vec::new(), columns, TickRate::HZ_60, Limits::default()).unwrap();
    for (row, message) in [
        (&[3][..], "tick 0: 3 is outside -2..=2; widen column \"x\""),
        (&[0, 0], "tick 0: 2 values; give one for each of 1 columns"),
    ] {
        assert_eq!(writer.write_row(row).unwrap_err().to_string(), message);
    }
}
