//! Sections that are written by hand, with nets and samples filled in.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::learned::reference::{DIGITS, Reference};
use crate::learned::saves::Save;
use crate::learned::support::{choices, plan};

/// `region` and `is_done` are dense, a `Dragon` has no lines, and many slots share columns.
const SLOTS: &str = "\
[version 3]
level 0..=199 learned 0
edition 0..=0 learned 0
gold 0..=20000000 learned 1
region 0..=0
id 0..=340282366920938463463374607431768211455 learned 1
name.(length) 0..=8 learned 7
name[] 0..=255 learned 6
pet? 0..=1 cases 1 learned 7
pet.(version) 0..=127 cases 2 learned 5
pet 0..=2 cases 1 learned 4
pet.Dog 0..=255 learned 0
deck.(length) 0..=8 learned 7
deck[] 0..=29 learned 3 keys 7 2 9 8 10 0
stock.(length) 0..=4 learned 7
stock[].(key) 0..=255 learned 3 keys 4 1 3
stock[] 0..=1 learned 5
spots.(length) 0..=3 learned 7
spots[] 0..=8589934591 learned 0
runes.(length) 0..=4 learned 7
runes[] 0..=3 learned 4
route.(length) 0..=20000 learned 7
route[] 0..=49 learned 8
is_done 0..=1
";

/// Every word of a formula is here, with operands that are missing, negative or wrap around.
const COLUMNS: &str = "\
@column 0 0 count 8 sum -3 *
@counts 4 0 0 count
@votes 8 0 16 2
@votes 8 1 65535 0
@recent 4 3 0
@column 0 0 0 at 9 count
@counts 4 0 1 count
@votes 9 0 64 0
@votes 0 2 0 0
@recent 1 1024 1 -1 at
@column 0 -2147483648 2147483647 1 sum +
@counts 65535 0 2 count
@votes 65535 1 40 16777215
@votes 3 2 8 100
@recent 4 2 2 -2 at 0 max
@column 0 7 -1 at 3 sum - -1 sum
@counts 4 0 3 count
@votes 8 0 16 0
@votes 8 1 16 1
@recent 0 5 0 3 count 2 %
@column 1
@counts 4 0 4 count 0 0 at 60 /
@counts 2 2147483647
@column 1
@counts 4 0 5 count
@recent 4 9 -2147483648 5 count -7 * 3 /
@column 2 6 count pick:3,-1,2
@column 0 7 count 4 -9 at
@counts 4 0 7 count
@votes 8 0 16 1
@votes 2 2 300 0
@recent 1 64 7 -1 at 3 min 1 sum 2 sum * -5 0 - 0 /
@column 3 7 -1 at 8 count - 8 count -4 * 5 %
@counts 4 8 -1 at 8 count 1 min
@votes 8 0 16 0
@votes 8 1 65535 0
@recent 12 4 8 -1 at
";

/// For each mixer, its guesses, its gauges and its tables.
const MIXERS: [(usize, usize, usize); 4] = [(2, 2, 4), (4, 0, 2), (0, 1, 0), (1, 2, 4)];

fn digit(value: i64) -> char {
    DIGITS.as_bytes()[value as usize].into()
}

pub fn net(weights: impl IntoIterator<Item = i64>) -> String {
    let digits = |weight: i64| [(weight + 2048) / 64, (weight + 2048) % 64].map(digit);
    weights.into_iter().flat_map(digits).collect()
}

/// A net whose first unit believes the tables, with up to `noise` added to every weight of each unit.
fn noisy_net(gauges: usize, tables: usize, noise: i64, rng: &mut Rng) -> String {
    let sound = [
        vec![0, 0, 0, 100, -100, 0],
        vec![0; gauges],
        [200, 0, 0, 0, 0].repeat(tables),
        vec![512],
    ]
    .concat();
    let others = vec![0; sound.len() * rng.usize(..4)];
    net((sound.into_iter().chain(others))
        .map(|weight| (weight + rng.i64(-noise..=noise)).clamp(-2048, 2047)))
}

/// The data of a sample with these columns and values.
pub fn sample(values: &[(usize, i64)]) -> String {
    let (mut numbers, mut followers, mut before) = (Vec::new(), BTreeMap::new(), None);
    let mut is_in_run = false;
    for &(column, value) in values {
        let usual = before.map_or(0, |before| before + 1);
        if followers.insert(before, column).unwrap_or(usual) != column {
            numbers.extend([0, column as i64]);
            is_in_run = false;
        }
        match value {
            0 if is_in_run => *numbers.last_mut().unwrap() += 1,
            0 => numbers.extend([1, 1]),
            _ => numbers.push(value + 2),
        }
        (before, is_in_run) = (Some(column), value == 0);
    }
    let spell = |number: i64| {
        let leading = (1..5)
            .rev()
            .map(move |place| number >> (5 * place))
            .filter(|&it| it > 0);
        leading
            .map(|it| 32 + it % 32)
            .chain([number % 32])
            .map(digit)
    };
    numbers.into_iter().flat_map(spell).collect()
}

/// A section for `Save` that stores so many `samples`, with `noise` in its nets.
pub fn by_hand(budget: usize, samples: usize, noise: i64) -> String {
    let mut rng = Rng::with_seed(noise as u64);
    let mut head = "@likeness 12\n@likeness 24\n@likeness 0\n".to_string();
    for (guesses, gauges, tables) in MIXERS {
        let [guessing, halving] = [(); 2].map(|()| noisy_net(gauges, tables, noise, &mut rng));
        head += &format!(
            "@mixer {guesses} {} {guessing} {halving}\n",
            6 + gauges + 5 * tables
        );
    }
    let mut text = format!("{SLOTS}@budget 1000\n{head}{COLUMNS}");
    let plan = plan::<Save>();
    let bare = Reference::new(&text, &plan);
    text += &format!("@budget {budget}\n");
    for _ in 0..samples {
        let values = bare.values(&choices(&Save::usual(&mut rng)));
        text += &format!("@sample {}\n", sample(&values));
    }
    text
}
