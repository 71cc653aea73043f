//! What the benchmarks in `src/bin` share. `docs/performance.md` has their results.

mod race;

pub use race::{Entry, Race, Times};
pub use test_support::Table;

/// Ends the program with a failure unless it is optimized.
pub fn refuse_debug_build() {
    if cfg!(debug_assertions) {
        eprintln!("a debug build's times mean nothing; add `--release` or `--profile fat-lto`");
        std::process::exit(1);
    }
}
