//! What the coder promises any predictor, and any caller that sets `max_choices`.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::{format, vec};

use super::*;
use crate::engine::code::interval::Encoder;
use crate::engine::{Opened, choices_at, encode_choices};
use crate::{BitPack, CodeFormat, ErrorKind};

#[derive(BitPack)]
#[bitpack(crate = crate, version = 2)]
struct Pet(bool);

#[derive(BitPack)]
#[bitpack(crate = crate)]
struct Player {
    #[bitpack(max_len = 3)]
    pets: Vec<Pet>,
    #[bitpack(max_len = 3)]
    cards: BTreeSet<u8>,
}

fn prepared<T: BitPack>(max_choices: usize) -> Prepared {
    Prepared {
        kind: 0,
        version: 1,
        declares_version: false,
        plan: Plan::new(T::SCHEMA, 1),
        model: Ok(None),
        max_choices,
    }
}

/// Codes every choice evenly, asks for the keys 9, 8 and 5 in that order, and logs what it sees.
struct Logger<'a>(&'a mut Vec<String>);

impl<C: Channel> Predictor<C> for Logger<'_> {
    fn choice(
        &mut self,
        channel: &mut C,
        slot: usize,
        last: u128,
        known: u128,
    ) -> Result<u128, Halt> {
        let index = channel.up_to(known, last)?;
        self.0.push(format!("slot {slot}: {index}"));
        Ok(index)
    }

    fn likely_keys(
        &mut self,
        channel: &mut C,
        _: &Ranked,
        keys: &mut AskedKeys,
    ) -> Result<(), Halt> {
        for key in [9, 8, 5] {
            keys.ask(key, |is_absent| Ok(channel.even(is_absent.into(), 2)? == 1))?;
        }
        Ok(())
    }

    fn version(&mut self, channel: &mut C, _: usize, known: u8) -> Result<u8, Halt> {
        let version = channel.version(known)?;
        self.0.push(format!("version {version}"));
        Ok(version)
    }

    fn enter(&mut self, _: usize) {
        self.0.push("enter".into());
    }
}

#[test]
fn a_predictor_sees_every_choice_in_order_in_both_directions() {
    let player = Player {
        pets: vec![Pet(true)],
        cards: [3, 8, 200].into(),
    };
    let (prepared, mut choices) = (prepared::<Player>(100), choices_at(&player, 1).unwrap());
    let (mut written, mut read, mut decoded) = (Vec::new(), Vec::new(), Vec::new());

    let mut encoder = Encoder::new(1000);
    let logger = Box::new(Logger(&mut written));
    let coder = Coder::new(&mut encoder, &prepared, Some(logger), &mut choices, 100);
    coder.encode().unwrap();
    encoder.flush().unwrap();
    let radix = CodeFormat::DEFAULT.alphabet.radix;
    let digits = radix.write(&encoder, 0, 100).unwrap();
    let mut decoder = radix.read(&digits, 0).unwrap();
    let logger = Box::new(Logger(&mut read));
    let mut coder = Coder::new(&mut decoder, &prepared, Some(logger), &mut decoded, 100);
    prepared.plan.walk(&mut coder).unwrap();
    drop(coder);

    let expected = "slot 0: 1, enter, version 2, slot 3: 1, slot 4: 3";
    assert_eq!([written.join(", "), read.join(", ")], [expected; 2]);
    assert_eq!(decoded, [1, 2, 1, 3, 3, 8, 200]);
}

#[test]
fn elements_that_take_no_bits_count_towards_max_choices() {
    type Empty = [[[(); 100]; 100]; 100];
    let format = CodeFormat::DEFAULT;
    let (roomy, tight) = (prepared::<Empty>(20_000), prepared::<Empty>(5_000));
    let code = encode_choices(&format, &roomy, Vec::new()).unwrap();
    let read = |prepared| Opened::new(&format, 0, 1, &code).unwrap().choices(prepared);
    assert_eq!(read(&roomy), Ok(Vec::new()));
    assert_eq!(read(&tight).unwrap_err().kind(), ErrorKind::Mistyped);
    let refused = encode_choices(&format, &tight, Vec::new()).unwrap_err();
    assert_eq!(refused.kind(), ErrorKind::CodeTooLong { limit: 10_000 });
}
