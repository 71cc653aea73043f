//! The tick rate, key states, and input between ticks.

use fastrand::Rng;
use replay_format::{AxisCarry, KeyState, PressLatch, TickRate};

use crate::replay_rows::script::{Script, hex};

#[test]
#[ignore = "needs Node, Mono and .NET"]
fn rates_agree() {
    let mut script = Script::default();
    let numbers = [0, 1, 2, 60, 120, 1001, 60_000, u32::MAX - 1, u32::MAX];
    for (ticks, seconds) in numbers.iter().flat_map(|&a| numbers.map(|b| (a, b))) {
        for count in [0, 1, 59, 3601, 1 << 32, i64::MAX as u64] {
            let shown = TickRate::new(ticks, seconds).map(|rate| {
                let units = (rate.time_of(count).as_nanos() / 100).min(i64::MAX as u128);
                format!("{rate} {units} {}", rate == TickRate::HZ_60)
            });
            script.like(format!("rate {ticks} {seconds} {count}"), shown);
        }
    }
    script.check_csharp();
}

#[test]
#[ignore = "needs Node, Mono and .NET"]
fn keys_latches_and_carries_agree() {
    let (mut script, mut rng) = (Script::default(), Rng::with_seed(7));
    let (mut key, mut latch) = (KeyState::default(), PressLatch::default());
    let mut carry = AxisCarry::default();
    let bits = |float: f32| hex(&float.to_le_bytes());
    for step in 0..4000 {
        let is_down = rng.bool();
        script.expect(
            format!("key {is_down}"),
            format!("{:?}", key.update(is_down)),
        );

        // Presses pile up in some stretches, and drain in others.
        match rng.u8(..[3, 20][step / 200 % 2]) {
            0 => {
                latch.press();
                script.expect("latch-press", "ok");
            }
            1 => {
                latch.set(is_down);
                script.expect(format!("latch-set {is_down}"), "ok");
            }
            _ => script.expect("latch-tick", latch.tick()),
        }

        let movements = [0.0, 0.5, f32::NAN, f32::INFINITY, rng.f32() * 6.0 - 3.0];
        let movement = movements[rng.usize(..5)];
        carry.add(movement);
        script.expect(
            format!("carry-add {}", bits(movement)),
            bits(carry.pending()),
        );
        let played = carry.pending().round().clamp(-2.0, 2.0);
        carry.spend(played);
        script.expect(
            format!("carry-spend {}", bits(played)),
            bits(carry.pending()),
        );
    }
    script.check();
}
