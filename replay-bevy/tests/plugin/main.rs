//! The plugin in the example game, through real calls of `App::update`.

#[path = "../../examples/arena/main.rs"]
#[expect(dead_code, reason = "the tests stand in for `main`")]
mod arena;
mod clips;
mod example;
mod faults;
mod files;
mod live;
mod playback;
mod rig;
mod schedules;
