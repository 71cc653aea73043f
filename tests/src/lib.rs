//! Runs the examples in the manual as doctests. The tests that span several crates are in `tests/` and `crates/`.

#![forbid(unsafe_code)]

#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../README.md")]
    struct Readme;

    #[doc = include_str!("../../docs/attributes.md")]
    struct Attributes;

    #[doc = include_str!("../../docs/avatar.md")]
    struct Avatar;

    #[doc = include_str!("../../docs/codes.md")]
    struct Codes;

    #[doc = include_str!("../../docs/extending.md")]
    struct Extending;

    #[doc = include_str!("../../docs/format-bytes.md")]
    struct FormatBytes;

    #[doc = include_str!("../../docs/format-codes.md")]
    struct FormatCodes;

    #[doc = include_str!("../../docs/format-inherited.md")]
    struct FormatInherited;

    #[doc = include_str!("../../docs/format-learned.md")]
    struct FormatLearned;

    #[doc = include_str!("../../docs/format-schema.md")]
    struct FormatSchema;

    #[doc = include_str!("../../docs/format-text.md")]
    struct FormatText;

    #[doc = include_str!("../../docs/getting-started.md")]
    struct GettingStarted;

    #[doc = include_str!("../../docs/replays.md")]
    struct Replays;
}
