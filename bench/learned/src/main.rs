//! Measures learned models on real faces, designs, decks, levels, teams and Miis, beside deflate and zstd.
//!
//! Needs `../shared/corpus`. The models hold other people's data, so they are never saved.
//! `docs/performance.md` has the results.

mod coder;
mod peers;
mod sets;
mod unedited;

use std::error::Error;

use codec_core::Model;
use cpu_time::ProcessTime;
use test_support::Table;

use coder::Coder;
use sets::{Deck, Design, Face, Halves, Mii, Set};
use unedited::Unedited;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// How many random texts are tried as codes.
const RANDOM_TEXTS: usize = 200_000;

fn main() {
    if let Err(error) = print_tables() {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

fn print_tables() -> Result<()> {
    if cfg!(debug_assertions) {
        return Err("a debug build's times mean nothing; add `--release`".into());
    }
    println!("{}", from_json()?);
    let mut lengths = Table::new([
        "Mean characters",
        "The game's own",
        "deflate",
        "zstd, trained dictionary",
        "No model",
        "`Model::fit`",
        "Learned",
    ]);
    let mut costs = Table::new([
        "Learned model",
        "Samples",
        "KiB",
        "Learn, s",
        "Load, ms",
        "Encode and decode, ms",
        "Slowest random text, ms",
    ]);
    measure::<Face>(&mut lengths, &mut costs)?;
    let (designs, coder) = measure::<Design>(&mut lengths, &mut costs)?;
    measure::<Deck>(&mut lengths, &mut costs)?;
    measure::<Mii>(&mut lengths, &mut costs)?;
    print!("{lengths}\n{costs}\n{}", sizes(&designs, &coder)?);
    Ok(())
}

/// The lengths that a stranger gets from `schema init` and `code learn`.
fn from_json() -> Result<Table<7>> {
    let mut table = Table::new([
        "Mean characters, from JSON",
        "The game's own",
        "deflate",
        "zstd, trained dictionary",
        "No model",
        "Learned",
        "Learn, s",
    ]);
    for (name, own) in unedited::SETS {
        let set = Unedited::read(name)?;
        let (model, learning) = timed(|| set.learn());
        table.push([
            name.to_owned(),
            own.to_string(),
            format!("{:.1}", peers::deflate(&set.lines)?),
            format!("{:.1}", peers::zstd(&set.lines)?),
            format!("{:.1}", set.mean_length(None)?),
            format!("{:.1}", set.mean_length(Some(&model?))?),
            format!("{:.0}", learning / 1e3),
        ]);
    }
    Ok(table)
}

/// Adds a row for `T` to each table. Returns the measured values and their learned coder.
fn measure<T: Set>(lengths: &mut Table<7>, costs: &mut Table<7>) -> Result<(Vec<T>, Coder)> {
    let set = Halves::<T>::read()?;
    let (model, learning) = timed(|| codec_learn::learn(&set.learning));
    let model = model?.to_string();
    let (coder, loading) = timed(|| Coder::load::<T>(Some(&model)));
    let coder = coder?;
    let (learned, coding) = timed(|| coder.mean_length(&set.measured));
    let fitted = Model::fit(&set.learning)?.to_string();
    let length = |model| Coder::load::<T>(model)?.mean_length(&set.measured);
    lengths.push([
        T::NAME.to_owned(),
        T::OWN_CODE.to_string(),
        format!("{:.1}", peers::deflate(&set)?),
        format!("{:.1}", peers::zstd(&set)?),
        format!("{:.1}", length(None)?),
        format!("{:.1}", length(Some(&fitted))?),
        format!("{:.1}", learned?),
    ]);
    costs.push([
        T::NAME.to_owned(),
        set.learning.len().to_string(),
        model.len().div_ceil(1024).to_string(),
        format!("{:.1}", learning / 1e3),
        format!("{loading:.0}"),
        format!("{:.2}", coding / set.measured.len() as f64),
        format!("{:.1}", slowest_random_text(&coder)),
    ]);
    Ok((set.measured, coder))
}

/// The most milliseconds that reading or refusing a text of up to 16 characters took.
fn slowest_random_text(coder: &Coder) -> f64 {
    let mut random = fastrand::Rng::with_seed(1);
    let mut slowest = 0.0;
    for _ in 0..RANDOM_TEXTS {
        let text = String::from_iter((0..random.usize(3..=16)).map(|_| random.alphanumeric()));
        let time = || timed(|| coder.decode(&text)).1;
        // One slow reading may be the machine's fault, so a new record is timed again.
        if time() > slowest {
            slowest = time().min(time()).max(slowest);
        }
    }
    slowest
}

/// How the time grows with the elements of a design.
fn sizes(designs: &[Design], coder: &Coder) -> Result<Table<4>> {
    let tiles = Vec::from_iter(designs.iter().flat_map(|it| it.tiles.iter().copied()));
    let links = Vec::from_iter(designs.iter().flat_map(|it| it.links.iter().copied()));
    let design = |tiles, links| Design {
        width: 64,
        height: 64,
        tiles,
        links,
    };
    let cut = |scale: usize| {
        let parts = tiles
            .chunks_exact(25 * scale)
            .zip(links.chunks_exact(5 * scale));
        Vec::from_iter(parts.map(|(tiles, links)| design(tiles.to_vec(), links.to_vec())))
    };
    // Elements that repeat are nearly free, so these ask for the most work with few characters.
    let repeats = |at: usize| design(vec![tiles[at]; 255], vec![links[at]; 2000]);
    let mut table = Table::new([
        "Design",
        "Characters",
        "Encode and decode, ms",
        "Decode, ms",
    ]);
    for (name, designs) in [
        ("25 tiles and 5 links", cut(1)),
        ("250 tiles and 50 links", cut(10)),
        (
            "255 equal tiles and 2,000 equal links",
            (0..10).map(repeats).collect(),
        ),
    ] {
        let round_trips = designs.iter().map(|it| coder.round_trip(it));
        let (codes, both) = timed(|| round_trips.collect::<Result<Vec<_>>>());
        let codes = codes?;
        let (length, decoding) = timed(|| mean(&codes, |it| coder.decode(it).map(|_| it.len())));
        let each = |total: f64| format!("{:.2}", total / codes.len() as f64);
        table.push([
            name.to_owned(),
            format!("{:.0}", length?),
            each(both),
            each(decoding),
        ]);
    }
    Ok(table)
}

/// The result of `work`, and the milliseconds of processor time that it took on all threads.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ProcessTime::now();
    (work(), start.elapsed().as_secs_f64() * 1e3)
}

fn mean<T>(values: &[T], length: impl FnMut(&T) -> Result<usize>) -> Result<f64> {
    let total = values.iter().map(length).sum::<Result<usize>>()?;
    Ok(total as f64 / values.len() as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Asserts that the mean length is within 3% of the one in `docs/performance.md`.
    fn assert_near<T: Set>(published: f64) {
        let set = Halves::<T>::read().unwrap();
        let model = codec_learn::learn(&set.learning).unwrap().to_string();
        let coder = Coder::load::<T>(Some(&model)).unwrap();
        let length = coder.mean_length(&set.measured).unwrap();
        let message = format!("{} take {length:.1} characters, not {published}", T::NAME);
        assert!((length / published - 1.0).abs() <= 0.03, "{message}");
    }

    #[test]
    #[ignore = "reads ../shared"]
    fn real_levels_and_teams_get_short_codes_with_no_editing() {
        for (name, published) in [("sokoban", 25.6), ("pokemon", 30.7), ("xmoto", 594.1)] {
            let set = Unedited::read(name).unwrap();
            let length = set.mean_length(Some(&set.learn().unwrap())).unwrap();
            assert!(
                (length / published - 1.0).abs() <= 0.03,
                "{name}: {length:.1}"
            );
        }
    }

    #[test]
    #[ignore = "reads ../shared"]
    fn real_values_get_short_codes() {
        assert_near::<Face>(126.6);
        assert_near::<Design>(82.3);
        assert_near::<Deck>(10.1);
        assert_near::<Mii>(18.9);
    }
}
