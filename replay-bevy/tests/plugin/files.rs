//! Recording never costs the file that was there, and keeps to the game's limits.

use std::fs;
use std::path::Path;
use std::time::Duration;

use replay_bevy::{Status, TickRate};
use replay_format::{ErrorKind, Limit, Limits, inspect};

use crate::rig::Rig;

fn names(folder: &Path) -> Vec<String> {
    let name = |entry: fs::DirEntry| entry.file_name().into_string().unwrap();
    let mut names = Vec::from_iter(fs::read_dir(folder).unwrap().flatten().map(name));
    names.sort();
    names
}

fn seed_and_ticks(path: &Path) -> (u32, u64) {
    let info = inspect(fs::File::open(path).unwrap(), Limits::default()).unwrap();
    assert_eq!(info.problem, None);
    (info.header_as().unwrap(), info.ticks)
}

#[test]
fn earlier_runs_are_kept_under_numbered_names() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("run.2.replay"), "notes").unwrap();
    let mut rig = Rig::new(30);
    for seed in [10, 20, 30] {
        rig.replay()
            .record(path("run.replay"), seed, TickRate::HZ_60);
        rig.play_for(1);
    }
    rig.close();
    let runs = ["run.1.replay", "run.3.replay", "run.replay"];
    assert_eq!(runs.map(|name| seed_and_ticks(&path(name)).0), [10, 20, 30]);
    assert_eq!(fs::read(path("run.2.replay")).unwrap(), b"notes");
    assert_eq!((names(folder.path()).len(), rig.error_kinds()), (4, vec![]));
}

#[test]
fn a_run_that_cannot_be_recorded_touches_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let old = folder.path().join("old.replay");
    fs::write(&old, "the best run").unwrap();
    let mut rig = Rig::new(30);
    rig.replay().settings.recording_limits.columns = 1;
    for path in [old.clone(), folder.path().join("new.replay")] {
        rig.replay().record(path, 7, TickRate::HZ_60);
    }
    rig.play_for(1);
    assert_eq!(
        rig.error_kinds(),
        [ErrorKind::LimitExceeded(Limit::Columns); 2]
    );
    assert_eq!(names(folder.path()), ["old.replay"]);
    assert_eq!(fs::read(old).unwrap(), b"the best run");
    assert!(rig.replay().status() == Status::Idle && rig.log().ticks_run > 50);
}

#[test]
fn the_limits_of_the_settings_hold_for_the_replay_and_its_clips() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut rig = Rig::new(30);
    rig.replay().settings.recording_limits.ticks = 20;
    rig.replay().settings.clip_length = Some(Duration::from_secs(1));
    rig.replay().record(file.path(), 7, TickRate::HZ_60);
    rig.play_for(1);
    assert_eq!(
        rig.error_kinds(),
        [ErrorKind::LimitExceeded(Limit::Ticks); 2]
    );
    assert_eq!(seed_and_ticks(file.path()), (7, 20));
}
