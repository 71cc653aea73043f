//! Holds the C# and TypeScript runtimes for replays against Rust, on rows of integers and with no generated type.

mod clips;
mod damage;
mod golden;
mod inputs;
mod limits;
mod pad;
mod playback;
mod script;
mod sharing;
mod tables;
