//! The tables that each kind of column gets.

use std::fmt::Write;

use crate::columns::Kind;
use crate::corpus::Corpus;
use crate::grids::Grid;
use crate::lines::{Likeness, Table};
use crate::links::{Cell, Links};
use crate::trend::MAX_TERMS;
use crate::{records, search};

/// The tables of a column that shares its mixer, so that each table must have one role in all.
pub(crate) fn shared(corpus: &Corpus<'_>, column: usize, links: &[Links]) -> Vec<Table> {
    let place = corpus.place(column);
    let twin = link(&place, links, |links| links.twin);
    let mut tables = voting_tables(
        corpus,
        column,
        links,
        &[Likeness::Overall, Likeness::Lately, Likeness::Roughly],
    );
    tables.push(Table::counts(8, &format!("{twin} {place}")));
    tables.extend((0..2).map(|number| hint_table(corpus, column, links, number)));
    tables.push(trend_table(corpus, column, links));
    tables.push(Table::recent(4, 64, &twin));
    tables
}

/// The same for a column in a list, whose elements can come and go.
pub(crate) fn shared_in_list(corpus: &Corpus<'_>, column: usize) -> Vec<Table> {
    let previous = format!("{column} -1 at");
    let mut tables = voting_tables(corpus, column, &[], &[Likeness::Overall]);
    tables.extend(records::by_predecessors(corpus, column));
    tables.push(Table::counts(2, &previous));
    tables.push(Table::recent(4, 64, "0"));
    tables.push(Table::recent(4, 64, &previous));
    tables
}

/// The tables of a grid's cells. A level that players start from is followed place by place.
pub(crate) fn of_grid(
    corpus: &Corpus<'_>,
    column: usize,
    grid: &Grid,
    has_presets: bool,
) -> Vec<Table> {
    let mut tables = grid.tables(corpus);
    if has_presets {
        tables.extend(voting_tables(corpus, column, &[], &[Likeness::Overall]));
    }
    tables
}

/// The tables of a column that has a mixer to itself. `keys` has the key of each column's record.
pub(crate) fn own(
    corpus: &Corpus<'_>,
    column: usize,
    links: &[Links],
    keys: &[Option<usize>],
    has_presets: bool,
) -> Vec<Table> {
    if let Some(key) = keys[column] {
        let mut tables = records::by_key(corpus, column, key);
        tables.extend(search::tables(corpus, column, "0", false, 5));
        return tables;
    }
    let twin = link(&corpus.place(column), links, |links| links.twin);
    // Votes take most of the time of a code, so a column gets only those that are likely to pay.
    let likenesses: &[_] = if is_echo(links) || !corpus.facts[column].is_regular {
        &[Likeness::Overall]
    } else if corpus.facts[column].last < 8 {
        &[Likeness::Overall, Likeness::Lately]
    } else {
        &[Likeness::Overall, Likeness::Lately, Likeness::Roughly]
    };
    let mut tables = voting_tables(corpus, column, links, likenesses);
    if links.iter().any(|links| links.twin.is_some()) {
        let base = if is_echo(links) { "0" } else { &twin };
        tables.push(Table::counts(
            8,
            &format!("{base} {}", corpus.place(column)),
        ));
    }
    let hinted = (0..2).filter(|&number| links.iter().any(|links| links.hints[number].is_some()));
    tables.extend(hinted.map(|number| hint_table(corpus, column, links, number)));
    // A trend of few terms says little that the twin and the hints do not.
    let long_trends = links.iter().filter(|links| links.trend[2].is_some());
    if 2 * long_trends.count() > links.len() {
        tables.push(trend_table(corpus, column, links));
    }
    if corpus.columns[column].kind == Kind::Copies {
        tables.extend(key_tables(corpus, column));
        return tables;
    }
    if keys.contains(&Some(column)) {
        tables.extend(records::of_key(corpus, column));
    }
    if has_presets && corpus.columns[column].length.is_some() {
        tables.extend(records::by_predecessors(corpus, column));
    }
    // Without places to go by, the search has to find everything.
    let count = if links.is_empty() { 11 } else { 3 };
    tables.extend(search::tables(
        corpus,
        column,
        &twin,
        !links.is_empty(),
        count,
    ));
    tables
}

/// What else tells whether a set holds a key: the fields just before the set, such as the hero of a
/// deck, and whether an earlier set holds the key. The search is no good at such rare events.
fn key_tables(corpus: &Corpus<'_>, column: usize) -> Vec<Table> {
    let place = corpus.place(column);
    let is_field = |&other: &usize| {
        corpus.columns[other].kind == Kind::Plain && corpus.facts[other].places == 1
    };
    let fields = (0..column).rev().filter(is_field).take(2);
    let mut tables: Vec<_> = fields
        .map(|field| Table::counts(4, &format!("0 {place} {field} 0 at")))
        .collect();
    let is_rival = |&other: &usize| {
        corpus.columns[other].kind == Kind::Copies
            && corpus.facts[other].places == corpus.facts[column].places
    };
    if let Some(rival) = (0..column).rfind(is_rival) {
        tables.push(Table::counts(4, &format!("0 {rival} {column} count at")));
        tables.push(Table::counts(
            4,
            &format!("0 {place} {rival} {column} count at"),
        ));
        tables.push(Table::votes_only(Likeness::Overall));
    }
    tables
}

/// The counts of each place, and then the votes among them.
fn voting_tables(
    corpus: &Corpus<'_>,
    column: usize,
    links: &[Links],
    likenesses: &[Likeness],
) -> Vec<Table> {
    // A sample that agreed on a value would get credit twice for agreeing on its echo.
    let base = link(&corpus.place(column), links, |links| {
        links.twin.filter(|_| links.is_echo)
    });
    let mut tables = vec![Table::counts(
        4,
        &format!("{base} {}", corpus.place(column)),
    )];
    tables.extend(likenesses.iter().map(|&likeness| match likeness {
        Likeness::Roughly => Table::votes(4, likeness, corpus.facts[column].last / 24 + 1),
        _ => Table::votes(8, likeness, 0),
    }));
    tables
}

fn hint_table(corpus: &Corpus<'_>, column: usize, links: &[Links], number: usize) -> Table {
    let place = corpus.place(column);
    let hint = link(&place, links, |links| Some(links.hints[number]?.0));
    let divisor = pick(
        &place,
        links.iter().map(|links| Some(links.hints[number]?.1)),
        1,
    );
    Table::counts(6, &format!("0 {place} {hint} {divisor} /"))
}

fn trend_table(corpus: &Corpus<'_>, column: usize, links: &[Links]) -> Table {
    let place = corpus.place(column);
    let mut sum = "0".to_string();
    for term in (0..MAX_TERMS).filter(|&term| links.iter().any(|links| links.trend[term].is_some()))
    {
        let value = link(&place, links, |links| Some(links.trend[term]?.0));
        let factor = pick(
            &place,
            links.iter().map(|links| Some(links.trend[term]?.1)),
            0,
        );
        let _ = write!(sum, " {value} {factor} * +");
    }
    Table::counts(4, &format!("{sum} 64 / {place}"))
}

fn is_echo(links: &[Links]) -> bool {
    2 * links.iter().filter(|links| links.is_echo).count() > links.len()
}

/// The formula that reads the cell that each place is linked to.
fn link(place: &str, links: &[Links], cell: impl Fn(&Links) -> Option<Cell>) -> String {
    let cells: Vec<_> = links.iter().map(cell).collect();
    if cells.iter().all(Option::is_none) {
        return "0".to_string();
    }
    let columns = pick(
        place,
        cells
            .iter()
            .map(|cell| Some(cell.map_or(-1, |cell| cell.column as i32))),
        -1,
    );
    let places = pick(
        place,
        cells.iter().map(|cell| Some((*cell)?.place as i32)),
        0,
    );
    format!("{columns} {places} at")
}

/// The formula for one of `numbers` by `place`. Where a number is `None`, any will do.
fn pick(place: &str, numbers: impl Iterator<Item = Option<i32>>, usual: i32) -> String {
    let numbers: Vec<_> = numbers.collect();
    let first = numbers.iter().flatten().next().copied().unwrap_or(usual);
    if numbers.iter().flatten().all(|&number| number == first) {
        return first.to_string();
    }
    if (0..)
        .zip(&numbers)
        .all(|(place, number)| number.is_none_or(|number| number == place))
    {
        return place.to_string();
    }
    let numbers: Vec<_> = numbers
        .iter()
        .map(|number| number.unwrap_or(usual).to_string())
        .collect();
    format!("{place} pick:{}", numbers.join(","))
}
