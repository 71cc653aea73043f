//! Counts the codes that `find` sees in prose that holds none. Each line of standard input is one
//! message. "False finds" in `docs/performance.md` has the results.

use std::io::{self, Read};

use avatar_schema::Avatar;
use codec_core::{Alphabet, BitPack, CodeFormat, ErrorKind};

/// Its codes have three or four characters, and start with a digit in base 36.
#[derive(BitPack)]
#[bitpack(version = 1)]
struct Kart {
    #[range(1..=99)]
    number: u8,
    turbo: bool,
}

/// A hard case: its base 36 codes have four characters and start with a letter, as words do.
#[derive(BitPack)]
#[bitpack(version = 3)]
struct Level(#[range(0..1500)] u16);

fn measure<T: BitPack>(name: &str, messages: &[&str]) {
    for (base, alphabet) in [(36, Alphabet::BASE36), (62, Alphabet::BASE62)] {
        let (mut found, mut blamed) = (0, 0);
        for message in messages {
            let outcome = CodeFormat::new(alphabet).find::<T>(message);
            match outcome.map_err(|error| error.kind()) {
                Err(ErrorKind::EmptyCode) => {}
                Ok(_) | Err(ErrorKind::SeveralCodes) => {
                    eprintln!("{name}, base {base}: {message}");
                    found += 1;
                }
                Err(_) => blamed += 1,
            }
        }
        let blamed = 100.0 * f64::from(blamed) / messages.len() as f64;
        println!("| {name} | {base} | {found} | {blamed:.1}% |");
    }
}

fn main() -> io::Result<()> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    let is_message = |line: &&str| line.chars().any(char::is_alphanumeric);
    let messages = Vec::from_iter(text.lines().filter(is_message));
    println!("{} messages, {} bytes\n", messages.len(), bytes.len());
    println!("| Type | Base | False finds | Called a bad code |\n| --- | --: | --: | --: |");
    measure::<Avatar>("`Avatar`", &messages);
    measure::<Kart>("198 values, version 1", &messages);
    measure::<Level>("1,500 values, version 3", &messages);
    Ok(())
}
