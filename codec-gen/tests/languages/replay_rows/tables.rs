//! The same rows give the same file, so that each language plays the other's.

use std::ops::RangeInclusive;

use fastrand::Rng;
use replay_format::{Column, Limits, TickRate, table};
use test_support::recordings::recordings;

use crate::replay_rows::pad::Pad;
use crate::replay_rows::script::{Script, described, hex, indices, spaced};

/// Writes the rows in both languages, and plays the file in both. Returns its size.
fn compare(script: &mut Script, columns: &[Column], rate: TickRate, rows: &[Vec<i128>]) -> usize {
    let limits = Limits::default();
    let mut writer = table::Writer::new(Vec::new(), columns.to_vec(), rate, limits).unwrap();
    let (ticks, seconds) = (rate.ticks(), rate.seconds());
    let command = format!("write {ticks} {seconds} {}", described(columns));
    script.expect(command, "ok");
    script.expect("interval none", "ok");
    for row in rows {
        writer.write_row(row).unwrap();
        script.expect(format!("row {}", spaced(indices(columns, row))), "ok");
    }
    let replay = writer.finish().unwrap();
    script.expect("finish", "ok");
    script.expect("bytes", hex(&replay));
    script.drain(&replay);
    script.inspect(&replay);
    replay.len()
}

#[test]
#[ignore = "needs ../shared, Node, Mono and .NET"]
fn every_real_recording_gives_the_same_file() {
    let recordings = recordings();
    assert_eq!(recordings.len(), 44);
    let mut script = Script::default();
    for it in recordings {
        let bytes = compare(&mut script, &it.columns, TickRate::HZ_60, &it.rows);
        assert!(bytes > 0, "{}", it.name);
    }
    script.check();
}

fn columns(ranges: impl IntoIterator<Item = RangeInclusive<i128>>) -> Vec<Column> {
    let names = ["x_1", "", "Größe (px)", "a\0b", "\u{FEFF}🎮"];
    let named = names.into_iter().cycle().zip(ranges);
    Vec::from_iter(named.map(|(name, range)| Column::new(name, range).unwrap()))
}

/// Holds, ramps, jumps, ends and earlier values. Each column changes about once in `calm` ticks.
fn rows(rng: &mut Rng, columns: &[Column], ticks: usize, calm: u32) -> Vec<Vec<i128>> {
    let mut rows = vec![Vec::from_iter(columns.iter().map(|it| *it.range().start()))];
    for tick in 1..ticks {
        let value = |(at, column): (usize, &Column)| {
            let (min, max) = column.range().into_inner();
            let (now, before) = (rows[tick - 1][at], rows[tick.saturating_sub(2)][at]);
            let value = match rng.u32(..8 * calm) {
                0 => [min, max, 0][rng.usize(..3)],
                1 => rng.i128(min..=max),
                2 => rows[rng.usize(..tick)][at],
                3 | 4 => now.saturating_add(now - before),
                5 => now.saturating_add(rng.i128(-3..=3)),
                6 => now.saturating_add(i128::from(rng.i64(..) >> rng.u32(..64))),
                7 => now.saturating_neg(),
                _ => now,
            };
            value.clamp(min, max)
        };
        let row = columns.iter().enumerate().map(value).collect();
        rows.push(row);
    }
    rows
}

#[test]
#[ignore = "needs Node, Mono and .NET"]
fn extreme_columns_give_the_same_file() {
    let wide = i128::from(u64::MAX);
    let extremes = [
        0..=wide,
        -wide..=0,
        i64::MIN.into()..=i64::MAX.into(),
        -1..=wide - 1,
        1 - wide..=1,
        i128::MIN..=i128::MIN + wide,
        i128::MAX - wide..=i128::MAX,
        0..=1 << 53,
        -(1 << 59)..=1 << 60,
        7..=7,
        0..=1,
        -1..=0,
        5..=6,
        -1..=1,
        -1..=1,
        0..=2,
        -128..=127,
        0..=255,
    ];
    let rates = [(1, 1), (240, 1), (241, 1), (24_000, 1001), (u32::MAX, 7)];
    let mut rates = rates.iter().cycle().map(|it| TickRate::new(it.0, it.1));
    let (mut script, mut rng) = (Script::default(), Rng::with_seed(1));
    let mut try_out = |columns: &[Column], ticks, calm| {
        let rows = rows(&mut rng, columns, ticks, calm);
        compare(&mut script, columns, rates.next().unwrap().unwrap(), &rows)
    };
    for range in extremes.clone() {
        try_out(&columns([range]), 1200, 1);
    }
    try_out(&columns(extremes.clone()), 1500, 6);
    try_out(&columns([]), 10, 1);
    try_out(&columns([0..=1, -9..=9]), 80_000, 600);
    // Many axes remember fewer moves each, and many buttons fill several words of a run's ending.
    try_out(&columns(vec![-3..=3; 4096]), 12, 1);
    try_out(&columns(vec![0..=1; 70]), 1200, 40);
    let bytes = try_out(&columns(vec![0..=wide; 12]), 2400, 1);
    assert!(bytes > 64 << 10, "{bytes} bytes fill no block");
    script.check();
}

#[test]
#[ignore = "needs Node, Mono and .NET"]
fn a_tick_allocates_nothing() {
    let mut script = Script::default();
    script.expect(format!("allocations {}", Pad::head()), "0 0 True");
    script.check_csharp();
}
