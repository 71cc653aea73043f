//! Tick rates as time steps.

use std::time::Duration;

use replay_format::TickRate;

#[test]
fn a_step_is_rounded_to_the_nearest_nanosecond() {
    for (ticks, seconds, nanos) in [
        (60, 1, 16_666_667),
        (30, 1, 33_333_333),
        (64, 1, 15_625_000),
        (60_000, 1001, 16_683_333),
        (1024, 1, 976_562),
        (1, u32::MAX, 4_294_967_295_000_000_000),
        (u32::MAX, 1, 0),
    ] {
        let step = TickRate::new(ticks, seconds).unwrap().step();
        assert_eq!(step, Duration::from_nanos(nanos), "{ticks}/{seconds}");
    }
}

#[test]
fn a_step_is_what_an_engine_works_out_from_the_rate() {
    for hz in 1..=2048 {
        let step = TickRate::new(hz, 1).unwrap().step();
        assert_eq!(step, Duration::from_secs_f64(1.0 / f64::from(hz)), "{hz}");
    }
}
