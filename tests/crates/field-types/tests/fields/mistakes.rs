//! The derive's compile-time checks on these types, called at run time to read their messages.

use std::time::Duration;

use arrayvec::ArrayVec;
use codec_core::engine::{Rules, Topic, check_field};
use codec_core::{BitPack, Field};
use glam::Quat;

const NONE: Rules = Rules::NONE;

#[track_caller]
fn advises<T: BitPack>(rules: Rules, topic: Topic, advice: &str) {
    let check = || check_field(&Field::new("it", T::SCHEMA).rules(rules), topic);
    let panic = std::panic::catch_unwind(std::panic::AssertUnwindSafe(check)).unwrap_err();
    let message = panic.downcast::<String>().unwrap();
    assert!(message.contains(advice), "{message}");
}

#[test]
fn each_mistake_says_what_to_write() {
    advises::<Quat>(NONE.bits(32), Topic::Bits, "4 to 24 bits");
    advises::<Quat>(
        NONE.quantize(-1.0, 1.0),
        Topic::Quantize,
        "write only `#[bits(10)]`",
    );
    advises::<Option<Duration>>(NONE.bits(16), Topic::Bits, "limited in seconds");
    advises::<Duration>(NONE.range(0, 60), Topic::Range, "limited in seconds");
    advises::<Duration>(
        NONE.quantize(-1.0, 1.0),
        Topic::Quantize,
        "must lie in 0.0..",
    );
    advises::<Result<u8, bool>>(NONE.bits(4), Topic::Bits, "derived newtype");
    advises::<Result<u8, String>>(NONE, Topic::Type(1), "derived newtype");
    advises::<Result<usize, bool>>(NONE, Topic::Type(1), "derived newtype");
    advises::<ArrayVec<String, 300>>(NONE, Topic::Type(1), "`String` needs a limit");
    advises::<ArrayVec<(), 300>>(NONE, Topic::Type(1), "take no bits");
}
