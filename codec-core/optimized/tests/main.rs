//! The tests that `.ci/run` repeats in a release build. They stand apart because optimizing the
//! hundreds of types in `codec-core/suite` takes minutes.

mod levels;
mod long_lists;
mod overflow;
