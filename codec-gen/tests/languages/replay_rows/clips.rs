//! Keeping only the last seconds.

use std::time::Duration;

use fastrand::Rng;
use replay_format::{ClipRecorder, Limits, TickRate};

use crate::replay_rows::pad::Pad;
use crate::replay_rows::script::{Script, hex};

#[test]
#[ignore = "needs Node, Mono and .NET"]
fn the_same_calls_save_the_same_clips() {
    let (mut script, mut rng, mut pad) = (Script::default(), Rng::with_seed(6), Pad::default());
    let mut limits = Limits::default();
    limits.ticks = 70;
    script.set_limits(limits);
    for milliseconds in [0, 1, 17, 500, 1000, 1160, 1170] {
        let keep = Duration::from_millis(milliseconds);
        let made = ClipRecorder::with_limits(&(), TickRate::HZ_60, keep, limits);
        script.done(format!("clip {milliseconds} {}", Pad::head()), &made);
        let Ok(mut clip) = made else { continue };
        script.like("clip-save", clip.save(Vec::new()).map(|it| hex(&it)));
        for _ in 0..1500 {
            let number = rng.u64(..100);
            match rng.u16(..400) {
                0 => {
                    clip.restart_at(number);
                    script.expect(format!("clip-restart {number}"), "ok");
                }
                1 => {
                    clip.set_snapshot_interval(number);
                    script.expect(format!("clip-interval {number}"), "ok");
                }
                2..12 => script.like("clip-save", clip.save(Vec::new()).map(|it| hex(&it))),
                12..60 => script.done(format!("clip-hash {number}"), &clip.checkpoint(number)),
                _ => {
                    let state = clip.tick().to_le_bytes().to_vec();
                    let recorded = clip.record(&pad.step(&mut rng), || state);
                    script.done(format!("clip-row {}", pad.row()), &recorded);
                }
            }
        }
    }
    script.assert_reaches(&["InvalidInput", "LimitExceeded(Ticks)", "8942505201"]);
    script.check_csharp();
}
