//! Times share codes in Rust and in the generated TypeScript and C#.
//!
//! Needs Node, Mono, .NET and `npm ci --prefix codec-gen`, and `../shared` for the learned cases. The
//! arguments select the cases whose names contain one of them.
//! `docs/performance.md` has the results.

mod cases;
mod levels;
mod ports;

use std::error::Error;
use std::hint::black_box;
use std::time::Duration;

use codec_core::BitPack;
use codec_schema::{Codec, SchemaFile};
use rustix::time::{ClockId, clock_gettime};
use serde_json::Value;
use test_support::Table;
use test_support::csharp::Runtime;

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Coded<T> = std::result::Result<T, codec_core::Error>;

/// The calls in a round double until it takes this long. The shorter rounds are the warm-up.
const SHORTEST_ROUND: Duration = Duration::from_millis(300);

/// Milliseconds to encode, and to decode.
type Times = [f64; 2];

/// What a driver measured.
struct PortTimes {
    usual: Times,
    /// Milliseconds for the program's first decode, which loads the model.
    first_call: f64,
    /// In C#, the bytes that encoding allocates, and decoding.
    allocated: Vec<f64>,
}

/// Means over the values of a case.
struct Figures {
    characters: usize,
    rust: Times,
    /// Node, Mono and .NET.
    ports: [PortTimes; 3],
}

struct Case {
    name: &'static str,
    measure: Box<dyn Fn() -> Result<Figures>>,
}

impl Case {
    fn new<T: BitPack + 'static>(name: &'static str, value: T) -> Self {
        let measure = Box::new(move || {
            let (file, values) = (SchemaFile::of::<T>()?, std::slice::from_ref(&value));
            measure(&file, name_of::<T>(), values, T::to_code, T::from_code)
        });
        Self { name, measure }
    }

    /// The values that `select` keeps of those that a model of the `set` was not learned from.
    /// That model exists only at run time, so Rust goes through a schema file and JSON.
    fn learned<T: BitPack + 'static>(
        name: &'static str,
        set: &'static str,
        select: fn(Vec<T>) -> Vec<T>,
    ) -> Self {
        let measure = Box::new(move || {
            let (file, values) = test_support::corpus::learned::<T>(set);
            let codec = Codec::new(&file)?;
            let json = |value: T| codec.from_bytes(&value.to_bytes()?);
            let values: Coded<Vec<_>> = select(values).into_iter().map(json).collect();
            measure_json(&file, name_of::<T>(), &values?)
        });
        Self { name, measure }
    }

    fn level(name: &'static str, parts: usize) -> Self {
        let measure = Box::new(move || {
            measure_json(
                levels::schema()?,
                levels::ROOT,
                &[levels::with_parts(parts)?],
            )
        });
        Self { name, measure }
    }
}

fn name_of<T>() -> &'static str {
    let name = std::any::type_name::<T>().rsplit("::").next();
    name.unwrap_or_default()
}

fn measure_json(file: &SchemaFile, root: &str, values: &[Value]) -> Result<Figures> {
    let codec = Codec::new(file)?;
    let (encode, decode) = (|it: &_| codec.to_code(it), |it: &_| codec.from_code(it));
    measure(file, root, values, encode, decode)
}

fn measure<T>(
    file: &SchemaFile,
    root: &str,
    values: &[T],
    encode: impl Fn(&T) -> Coded<String>,
    decode: impl Fn(&str) -> Coded<T>,
) -> Result<Figures> {
    let codes = values.iter().map(&encode).collect::<Coded<Vec<_>>>()?;
    let rust = [
        milliseconds(values, &encode)?,
        milliseconds(&codes, |code| decode(code))?,
    ];
    let joined = codes.join(",");
    Ok(Figures {
        characters: codes.concat().len() / codes.len(),
        rust,
        ports: [
            ports::node(file, root, &joined)?,
            ports::csharp(Runtime::Mono, file, root, &joined)?,
            ports::csharp(Runtime::DotNet, file, root, &joined)?,
        ],
    })
}

/// The processor time of one call, over all the `inputs`. The drivers measure in the same way.
fn milliseconds<I, O>(inputs: &[I], work: impl Fn(&I) -> Coded<O>) -> Result<f64> {
    let used = || Duration::try_from(clock_gettime(ClockId::ProcessCPUTime));
    let mut calls = 1_u32;
    loop {
        let start = used()?;
        for _ in 0..calls {
            for input in inputs {
                black_box(work(black_box(input))?);
            }
        }
        let round = used()? - start;
        if round >= SHORTEST_ROUND {
            return Ok(round.as_secs_f64() * 1e3 / f64::from(calls) / inputs.len() as f64);
        }
        calls *= 2;
    }
}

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
    let filters = Vec::from_iter(std::env::args().skip(1));
    let is_selected =
        |case: &&Case| filters.is_empty() || filters.iter().any(|it| case.name.contains(it));
    let mut tables = ["Encode, ms", "Decode, ms"]
        .map(|title| Table::new([title, "Characters", "Rust", "Node", "Mono", ".NET"]));
    let mut first_calls = Table::new(["First call, ms", "Node", "Mono", ".NET"]);
    let mut allocations = Table::new([
        "Allocated, kB",
        "Encode: Mono",
        ".NET",
        "Decode: Mono",
        ".NET",
    ]);
    for case in cases::all().iter().filter(is_selected) {
        let Figures {
            characters,
            rust,
            ports,
        } = (case.measure)()?;
        let name = || case.name.to_owned();
        let [node, mono, dotnet] = (ports.each_ref()).map(|it| format!("{:.0}", it.first_call));
        first_calls.push([name(), node, mono, dotnet]);
        let [node, mono, dotnet] = ports;
        let [a, b, c, d] = [(&mono, 0), (&dotnet, 0), (&mono, 1), (&dotnet, 1)]
            .map(|(port, direction)| format!("{:.1}", port.allocated[direction] / 1e3));
        allocations.push([name(), a, b, c, d]);
        let times = [rust, node.usual, mono.usual, dotnet.usual];
        for (direction, table) in tables.iter_mut().enumerate() {
            let shown = |time: f64| format!("{time:.0$}", if time < 0.1 { 4 } else { 1 });
            let [rust, node, mono, dotnet] = times.map(|times| shown(times[direction]));
            table.push([name(), characters.to_string(), rust, node, mono, dotnet]);
        }
    }
    print!("{}\n{}\n{first_calls}\n{allocations}", tables[0], tables[1]);
    Ok(())
}
