//! Levels: grids in every form, remixes of a preset, large ones, and records that are found by key.

use codec_core::{BitPack, Model};
use codec_learn::{Learner, learn};
use fastrand::Rng;

use crate::search::likeliest;
use crate::support::Coder;

type Grid = Vec<Vec<u8>>;

/// Upright stripes of three kinds, one of which changes in each row. Only the row above tells a cell.
fn stripes(random: &mut Rng, width: usize, height: usize) -> Grid {
    let mut row = Vec::from_iter((0..width / 2).map(|_| random.u8(..3)));
    let rows = (0..height).map(|_| {
        row[random.usize(..width / 2)] = random.u8(..3);
        row.iter().flat_map(|&it| [it; 2]).collect()
    });
    rows.collect()
}

/// The mean length of ten new values, by a model of `count` others.
fn mean_length<T: BitPack>(count: usize, mut make: impl FnMut(&mut Rng) -> T) -> f64 {
    let mut random = Rng::with_seed(1);
    let samples = Vec::from_iter((0..count).map(|_| make(&mut random)));
    let coder = Coder::new::<T>(&learn(&samples).unwrap());
    (0..10)
        .map(|_| coder.measure(&make(&mut random)).0 as f64)
        .sum::<f64>()
        / 10.0
}

#[derive(BitPack)]
struct Listed(
    #[bits(2)]
    #[bitpack(max_len = 30)]
    Grid,
);

#[derive(BitPack)]
struct Drawn(#[bitpack(max_len = 30)] Vec<String>);

fn drawn(rows: &Grid) -> Drawn {
    let text = |row: &Vec<u8>| row.iter().map(|&it| ['#', 'W', ' '][it as usize]).collect();
    Drawn(rows.iter().map(text).collect())
}

#[test]
fn a_cell_is_predicted_from_the_row_above_in_every_form_of_grid() {
    #[derive(BitPack)]
    struct Nested(#[bits(2)] [[u8; 20]; 12]);
    #[derive(BitPack)]
    struct Flat(#[bits(2)] [u8; 240]);
    #[derive(BitPack)]
    struct Measured {
        #[range(10..=30)]
        width: u8,
        #[bits(2)]
        #[bitpack(max_len = 400)]
        cells: Vec<u8>,
    }
    let fixed = |random: &mut Rng| stripes(random, 20, 12);
    let any = |random: &mut Rng| {
        let width = 2 * random.usize(7..=13);
        stripes(random, width, 12)
    };
    let lengths = [
        mean_length(40, |it| {
            let rows = fixed(it);
            Nested(std::array::from_fn(|y| rows[y][..].try_into().unwrap()))
        }),
        mean_length(40, |it| Flat(fixed(it).concat().try_into().unwrap())),
        mean_length(40, |it| {
            let rows = any(it);
            let (width, cells) = (rows[0].len() as u8, rows.concat());
            Measured { width, cells }
        }),
        mean_length(40, |it| Listed(any(it))),
        mean_length(40, |it| drawn(&any(it))),
    ];
    // A grid holds about 65 bits, which is 13 characters with the check. Its 120 stripes alone are 34.
    assert!(lengths.iter().all(|&it| it < 22.0), "{lengths:?}");
}

#[test]
fn a_mirror_image_costs_little() {
    let halves = |random: &mut Rng, is_mirrored: bool| {
        let mut rows = stripes(random, 14, 12);
        for (row, other) in rows.iter_mut().zip(stripes(random, 14, 12)) {
            let right = if is_mirrored { row.clone() } else { other };
            row.extend(right.into_iter().rev());
        }
        Listed(rows)
    };
    let [mirrored, other] = [true, false].map(|is| mean_length(40, |it| halves(it, is)));
    assert!(mirrored < 0.7 * other, "{mirrored} against {other}");
}

#[test]
fn narrow_rows_of_symbols_are_a_drawing_too() {
    let length = mean_length(40, |random| {
        let mut row = || String::from_iter((0..6).map(|_| ['$', ' ', '.', '#'][random.usize(..4)]));
        Drawn((0..6).map(|_| format!("#{}#", row())).collect())
    });
    // The 36 inner cells are 72 bits. As text, the rows would take 50 characters.
    assert!(length < 18.0, "{length}");
}

#[test]
fn words_among_the_rows_of_a_drawing_stay_hidden() {
    let model = |title: &str| {
        let mut random = Rng::with_seed(1);
        let samples = (0..20).map(|_| {
            let mut level = drawn(&stripes(&mut random, 20, 8));
            level.0.push(title.to_owned());
            level
        });
        learn(&Vec::from_iter(samples)).unwrap()
    };
    assert!(model("by Marigold           ") == model("Level 7 of the set WWW"));

    let names = ["Aaaaaaaaron", "zzzzzzzzzoe", "Mooooooooo!"];
    let samples = Vec::from_iter((0..60).map(|it| Drawn(vec![names[it % 3].to_owned(); 8])));
    let found = likeliest::<Drawn>(&learn(&samples).unwrap(), 50);
    let spells = |name: &str| {
        let letters = Vec::from_iter(name.bytes().map(u128::from));
        found
            .iter()
            .any(|it| it.windows(6).any(|run| letters.ends_with(run)))
    };
    assert_eq!(names.map(spells), [false; 3]);
}

#[derive(BitPack, Clone, Copy)]
struct Part {
    #[range(0..1000)]
    x: u16,
    #[range(0..100)]
    y: u8,
}

#[derive(BitPack, Clone)]
struct Parts(#[bitpack(max_len = 20_000)] Vec<Part>);

fn part(random: &mut Rng) -> Part {
    Part {
        x: random.u16(..1000),
        y: random.u8(..100),
    }
}

#[test]
fn a_remix_costs_about_its_edits_wherever_they_are() {
    let mut random = Rng::with_seed(1);
    let preset = Parts((0..300).map(|_| part(&mut random)).collect());
    let model = Learner::new()
        .learn(&[], std::slice::from_ref(&preset))
        .unwrap()
        .model;
    let coder = Coder::new::<Parts>(&model);
    let edit = |level: &mut Parts, kind: usize, at: usize, random: &mut Rng| match kind % 3 {
        0 => drop(level.0.remove(at)),
        1 => level.0.insert(at, part(random)),
        _ => level.0[at] = part(random),
    };
    // 21 and 130 characters of base 62 hold what 25 and 150 of base 36 do.
    for (kind, at) in (0..3).flat_map(|kind| [0, 1, 150, 299].map(|at| (kind, at))) {
        let mut level = preset.clone();
        edit(&mut level, kind, at, &mut random);
        let (length, _) = coder.measure(&level);
        assert!(length <= 21, "{length} for edit {kind} at {at}");
    }
    let mut level = preset.clone();
    (0..10).for_each(|kind| edit(&mut level, kind, 29 * kind, &mut random));
    let (length, _) = coder.measure(&level);
    assert!(length <= 130, "{length}");
}

#[test]
fn a_model_covers_the_largest_value_of_its_type() {
    let line = |count: usize, y: u8| {
        Parts(
            (0..count)
                .map(|at| Part {
                    x: (at % 1000) as u16,
                    y,
                })
                .collect(),
        )
    };
    let samples = Vec::from_iter((0..7).map(|it| line(100 + it, it as u8)));
    let learned = Learner::new().learn(&samples, &[]).unwrap();
    assert_eq!(learned.covered, None);
    assert!(learned.model.to_string().contains("\n@budget 40001\n"));
    // Dense, the parts after the first 8,000 would take 30,000 characters.
    let (length, _) = Coder::new::<Parts>(&learned.model).measure(&line(20_000, 3));
    assert!(length < 2000, "{length}");

    #[derive(BitPack)]
    struct Endless(#[bitpack(max_len = 4_000_000_000)] Vec<u8>);
    let learned = Learner::new()
        .learn(&[Endless(vec![1, 2, 3])], &[])
        .unwrap();
    let budget = format!("\n@budget {}\n", learned.covered.unwrap());
    assert!(learned.model.to_string().contains(&budget));
    Coder::new::<Endless>(&learned.model).measure(&Endless(vec![3]));
}

#[test]
fn a_record_is_found_by_its_key_at_any_place() {
    #[derive(BitPack)]
    struct Member {
        #[range(0..30)]
        species: u8,
        item: Option<u8>,
        #[bitpack(max_len = 4)]
        moves: Vec<u8>,
    }
    #[derive(BitPack)]
    struct Team([Member; 6]);
    let member = |random: &mut Rng| {
        let species = random.u8(..30);
        let mut own = Rng::with_seed(species.into());
        let (item, moves) = (
            own.bool().then(|| own.u8(..)),
            (0..4).map(|_| own.u8(..)).collect(),
        );
        Member {
            species,
            item,
            moves,
        }
    };
    // The six species are 30 bits, and all else follows from them.
    let length = mean_length(120, |it| Team([(); 6].map(|()| member(it))));
    assert!(length < 10.0, "{length}");
}

#[test]
fn fields_of_one_name_and_layout_share_a_column_across_variants() {
    #[derive(BitPack)]
    enum Piece {
        Spike { x: u8, size: u8 },
        Coin { x: u8, size: u16 },
        Hat(u8),
        Pet(u8),
    }
    #[derive(BitPack)]
    struct Pieces(#[bitpack(max_len = 9)] Vec<Piece>);
    let model: Model = learn(&[Pieces(vec![
        Piece::Spike { x: 1, size: 1 },
        Piece::Coin { x: 2, size: 1 },
        Piece::Hat(1),
        Piece::Pet(1),
    ])])
    .unwrap();
    let text = model.to_string();
    let column = |label: &str| {
        text.lines()
            .find(|it| it.contains(label))
            .unwrap()
            .rsplit(' ')
            .next()
    };
    assert_eq!(column("Spike.x "), column("Coin.x "));
    assert_ne!(column("Spike.size "), column("Coin.size "));
    assert_ne!(column("Hat "), column("Pet "));
}
