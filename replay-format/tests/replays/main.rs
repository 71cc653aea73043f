//! Replays as a game and its tools use them.

mod clips;
mod crashes;
mod desyncs;
mod forged;
mod frames;
mod header;
mod hooks;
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
mod work;
