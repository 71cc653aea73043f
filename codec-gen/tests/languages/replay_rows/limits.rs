//! Limits refuse the same calls and files.

use replay_format::{Limits, Player, Recorder, TickRate, to_bare};

use crate::replay_rows::damage::heading;
use crate::replay_rows::pad::{Pad, record, small_replay};
use crate::replay_rows::script::Script;

fn limits(change: impl FnOnce(&mut Limits)) -> Limits {
    let mut limits = Limits::default();
    change(&mut limits);
    limits
}

#[test]
#[ignore = "needs Node, Mono and .NET"]
fn each_limit_bites_at_the_same_point() {
    let mut script = Script::default();
    let replay = small_replay(&mut script);
    let bare = to_bare(&replay[..], script.limits).unwrap();
    for most in 0..90 {
        for limits in [
            limits(|it| it.ticks = most as u64),
            limits(|it| it.columns = most % 5),
            limits(|it| it.block_bytes = most),
            limits(|it| it.snapshot_bytes = most % 21),
            limits(|it| it.work = 151 * most as u64),
        ] {
            script.set_limits(limits);
            record(&mut script, most as u64, 90);
            script.examine(&replay);
            script.examine(&[&replay[..], &[0; 60]].concat());
            script.examine(&bare);
            let player = Player::<_, (), Pad>::with_limits(&bare[..], limits);
            if limits.columns >= 3 {
                script.done(format!("open {}", Pad::columns()), &player);
            }
        }
    }
    let all = ["Ticks", "Columns", "BlockBytes", "SnapshotBytes", "Work"];
    script.assert_reaches(&all);
    script.check();
}

#[test]
#[ignore = "needs Node, Mono and .NET"]
fn the_upload_limits_are_the_same() {
    let mut script = Script::default();
    script.expect("limits uploads", "ok");
    script.expect(format!("write {}", Pad::head()), "ok");
    let (rate, pad) = (TickRate::HZ_60, Pad::default());
    let mut recorder = Recorder::with_limits(Vec::new(), &(), rate, Limits::for_uploads()).unwrap();
    for _ in 0..25_000 {
        script.done(format!("row {}", pad.row()), &recorder.record(&pad));
    }
    script.assert_reaches(&["LimitExceeded(Work)"]);

    script.limits = Limits::for_uploads();
    for (kind, most) in [(2, 1 << 20), (4, 16 << 20)] {
        for len in [most, most + 1] {
            let head = Recorder::<_, Pad>::new(Vec::new(), &(), rate).unwrap();
            let mut replay = head.finish().unwrap();
            // The heading takes the place of the last block, which has 8 bytes.
            replay.truncate(replay.len() - 8);
            script.examine(&[replay, heading(kind, 0, len)].concat());
        }
    }
    script.assert_reaches(&["Unfinished", "(BlockBytes)", "(SnapshotBytes)"]);
    script.check();
}
