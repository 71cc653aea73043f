//! What `repair` says that it dropped.

use replay_format::{Recorder, TickRate};

use crate::replay::support::Folder;

#[test]
fn repair_says_how_much_it_dropped_and_where_the_rest_is_sound() {
    let mut recorder = Recorder::new(Vec::new(), &(), TickRate::HZ_60).unwrap();
    for tick in 0..10_000 {
        if tick == 1200 || tick == 6000 {
            recorder.snapshot(b"state").unwrap();
        }
        recorder.record(&(tick % 7 == 0)).unwrap();
    }
    let mut replay = recorder.finish().unwrap();
    let folder = Folder::new();
    folder.write("whole", &replay);
    let state = replay
        .windows(5)
        .position(|bytes| bytes == b"state")
        .unwrap();
    replay[state] ^= 1;
    folder.write("bad", &replay);

    let bytes = replay.len() - (state - 4);
    assert_eq!(
        folder.run("repair bad -o out").stderr,
        format!(
            "note: bad was damaged; kept 1200 ticks\n\
             note: dropped at least 8800 ticks, in the last {bytes} bytes\n\
             note: the rest is sound from the snapshot at tick 6000 on, but a replay cannot have a \
             gap; keep the original if you need that part\n"
        )
    );
    assert_eq!(
        folder.run("repair whole -o copy").stderr,
        "note: whole was complete; kept 10000 ticks\n"
    );
}
