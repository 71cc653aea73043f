//! The recordings in `../shared`, as tables.

use std::fs;

use replay_format::Column;

pub struct Recording {
    /// Such as `doom/e1m1.csv`.
    pub name: String,
    /// With the ranges that `bitpack replay pack` infers.
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<i128>>,
}

pub fn recordings() -> Vec<Recording> {
    let read = |name: &str| {
        let path = crate::repository()
            .join("../shared/corpus/replays")
            .join(name);
        fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
    };
    let list = read("baselines.tsv");
    let names = list.lines().filter_map(|line| line.split('\t').next());
    let names = names.filter(|name| name.ends_with(".csv"));
    names.map(|name| parse(name, &read(name))).collect()
}

fn parse(name: &str, csv: &str) -> Recording {
    let (header, lines) = csv.split_once('\n').unwrap();
    let row = |line: &str| Vec::from_iter(line.split(',').map(|it| it.parse::<i128>().unwrap()));
    let rows = Vec::from_iter(lines.lines().map(row));
    let column = |(at, name): (usize, &str)| {
        let values = rows.iter().map(|row| row[at]);
        let range = match (values.clone().min().unwrap(), values.max().unwrap()) {
            (0.., ..=1) => 0..=1,
            (min, max) => min..=max,
        };
        Column::new(name, range).unwrap()
    };
    Recording {
        name: name.to_owned(),
        columns: header.split(',').enumerate().map(column).collect(),
        rows,
    }
}
