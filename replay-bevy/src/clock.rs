//! Bevy's fixed clock, which the plugin advances so that it shows the same time at the same tick in
//! play and in playback.

use std::time::Duration;

use bevy_app::FixedMain;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, Virtual};
use replay_format::TickRate;

use crate::message::{Error, Result};

/// Bevy panics on a time step of zero, and whoever made a replay chose its rate.
pub(crate) fn check(rate: TickRate) -> Result {
    if rate.step().is_zero() {
        let message = format_args!("a tick at {rate} Hz is under a nanosecond; use a lower rate");
        return Err(Error::invalid(message));
    }
    Ok(())
}

/// Sets the time step, and the time to that of the state before `tick`.
pub(crate) fn set(world: &mut World, rate: TickRate, tick: u64) {
    let nanos = (rate.step().as_nanos() as u64).saturating_mul(tick);
    let mut fixed = world.resource_mut::<Time<Fixed>>();
    let wrap_period = fixed.wrap_period();
    *fixed = Time::<Fixed>::from_duration(rate.step());
    fixed.set_wrap_period(wrap_period);
    fixed.advance_to(Duration::from_nanos(nanos));
}

pub(crate) fn set_step(world: &mut World, rate: TickRate) {
    world
        .resource_mut::<Time<Fixed>>()
        .set_timestep(rate.step());
}

/// Adds this drawn frame's time, and returns whether there was any.
pub(crate) fn accumulate(world: &mut World, speed: f64) -> bool {
    let delta = world.resource::<Time<Virtual>>().delta().mul_f64(speed);
    let mut fixed = world.resource_mut::<Time<Fixed>>();
    fixed.accumulate_overstep(delta);
    !delta.is_zero()
}

pub(crate) fn is_tick_due(world: &World) -> bool {
    let fixed = world.resource::<Time<Fixed>>();
    fixed.overstep() >= fixed.timestep()
}

/// Forgets the ticks that were due and did not run, so that they do not come in a rush later.
pub(crate) fn drop_backlog(world: &mut World) {
    if is_tick_due(world) {
        let mut fixed = world.resource_mut::<Time<Fixed>>();
        fixed.discard_overstep(Duration::MAX);
    }
}

/// Runs the fixed schedules once, as Bevy's own loop does.
pub(crate) fn run_tick(world: &mut World) {
    let mut fixed = world.resource_mut::<Time<Fixed>>();
    let step = fixed.timestep();
    fixed.discard_overstep(step);
    fixed.advance_by(step);
    *world.resource_mut::<Time>() = world.resource::<Time<Fixed>>().as_generic();
    world.run_schedule(FixedMain);
    *world.resource_mut::<Time>() = world.resource::<Time<Virtual>>().as_generic();
}
