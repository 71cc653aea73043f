//! Replays as a game and its tools use them.

mod between_ticks;
mod clips;
mod crashes;
mod desyncs;
mod errors;
mod frames;
mod header;
mod hooks;
mod keypress;
mod layout;
mod limits;
mod live;
mod rates;
mod repair;
mod samples;
mod seeking;
mod sharing;
mod summaries;
mod tables;
mod trimming;
mod versions;
mod words;
mod work;
