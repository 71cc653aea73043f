//! The schema of a `BitPack` type as a JSON file, and a lock that keeps saved codes readable.

#![forbid(unsafe_code)]
