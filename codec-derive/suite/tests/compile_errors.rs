//! One case in `ui/` for each mistake that the derive refuses, beside the message that it must give.
//!
//! After changing a message, run this with `TRYBUILD=overwrite` and read the difference.

// Above `#[test]`, which would not see an `ignore` that is added after it has expanded.
#[rustversion::attr(
    not(stable(1.95)),
    ignore = "other compilers word their part of the messages differently; use Rust 1.95"
)]
#[test]
fn each_mistake_gets_its_message() {
    // Without a passing case trybuild runs `cargo check`, so these also show up in an editor.
    let checked = trybuild::TestCases::new();
    checked.compile_fail("ui/checked/*/*.rs");
    drop(checked);

    let built = trybuild::TestCases::new();
    built.pass("ui/built/sound.rs");
    built.compile_fail("ui/built/*/*.rs");
}
