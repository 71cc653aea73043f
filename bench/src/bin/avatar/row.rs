//! A contender's place in the race, and the tables of results.

use bitpack_bench::{Entry, Table, Times};

/// A contender that has passed its check.
pub struct Row {
    pub name: &'static str,
    /// What it wrote for each avatar.
    pub encoded: Vec<Vec<u8>>,
    pub encode: Entry,
    pub decode: Entry,
}

impl Row {
    fn mean_size(&self) -> f64 {
        self.encoded.iter().map(Vec::len).sum::<usize>() as f64 / self.encoded.len() as f64
    }
}

/// Sets BitPack, the first row, against each row in each direction.
pub fn bytes_table(rows: &[Row], times: &Times) -> Table<6> {
    let mut table = Table::new([
        "Avatar as bytes",
        "Bytes",
        "Encode, ns",
        "Decode, ns",
        "BitPack ÷ this, encode",
        "BitPack ÷ this, decode",
    ]);
    for row in rows {
        table.push([
            row.name.to_owned(),
            format!("{:.0}", row.mean_size()),
            format!("{:.1}", times[row.encode]),
            format!("{:.1}", times[row.decode]),
            ratio(times[rows[0].encode], times[row.encode]),
            ratio(times[rows[0].decode], times[row.decode]),
        ]);
    }
    table
}

pub fn codes_table(rows: &[Row], times: &Times) -> Table<4> {
    let mut table = Table::new(["Avatar as text", "Characters", "Encode, ns", "Decode, ns"]);
    for row in rows {
        table.push([
            row.name.to_owned(),
            format!("{:.0}", row.mean_size()),
            format!("{:.0}", times[row.encode]),
            format!("{:.0}", times[row.decode]),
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
