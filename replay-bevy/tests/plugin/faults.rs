//! Every failure is a message, and none is a panic.

use std::io::{self, Cursor};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use codec_core::BitPack;
use replay_bevy::{Replay, Status, TickRate};
use replay_format::{ErrorKind, Limit, Recorder};

use crate::arena::{Game, Input};
use crate::rig::{Rig, Run};

#[test]
fn a_desync_is_reported_once_at_its_tick_and_playback_goes_on() {
    let run = Run::at(TickRate::HZ_60);
    for bad_tick in [100, run.ticks() - 1] {
        let mut rig = Rig::playing(&run.replay);
        let cheat = move |replay: Res<Replay<u32>>, mut game: ResMut<Game>| {
            game.kills += u32::from(replay.tick() == bad_tick);
        };
        rig.app.add_systems(FixedPostUpdate, cheat);
        rig.draw_until(Status::Ended);
        let (last_good, first_bad) = (Some(bad_tick), bad_tick + 1);
        assert_eq!(
            rig.error_kinds(),
            [ErrorKind::Desync {
                last_good,
                first_bad
            }]
        );
        assert_eq!(rig.log().ticks_run, run.ticks());
    }
}

#[test]
fn a_cut_replay_plays_its_sound_ticks_and_can_still_seek() {
    let run = Run::at(TickRate::HZ_60);
    let mut rig = Rig::playing(&run.replay[..run.replay.len() - 1]);
    rig.draw_until(Status::Ended);
    assert_eq!(rig.error_kinds(), [ErrorKind::Unfinished]);
    assert_eq!((rig.replay().tick(), rig.game()), (600, &run.states[&600]));
    rig.replay().seek(250);
    rig.draw();
    assert_eq!(rig.game(), &run.states[&250]);
}

#[test]
fn what_cannot_be_played_is_reported() {
    let other_game = Recorder::<_, u8>::new(Vec::new(), &7_u32, TickRate::HZ_60);
    let no_time_step = TickRate::new(u32::MAX, 1).unwrap();
    let too_fast = Recorder::<_, Input>::new(Vec::new(), &7_u32, no_time_step);
    let mut rig = Rig::new(30);
    rig.replay().play("no such folder/run.replay");
    rig.replay().play_bytes(b"some other file".to_vec());
    rig.replay()
        .play_bytes(other_game.unwrap().finish().unwrap());
    rig.replay().seek(5);
    rig.replay().save_clip();
    rig.replay().play_bytes(too_fast.unwrap().finish().unwrap());
    rig.replay().settings.playback_limits.columns = 1;
    rig.replay().play_bytes(Run::at(TickRate::HZ_60).replay);
    rig.draw();
    let expected = [
        ErrorKind::Io(io::ErrorKind::NotFound),
        ErrorKind::NotAReplay,
        ErrorKind::WrongType,
        ErrorKind::InvalidInput,
        ErrorKind::InvalidInput,
        ErrorKind::InvalidInput,
        ErrorKind::LimitExceeded(Limit::Columns),
    ];
    assert_eq!(rig.error_kinds(), expected);
    assert!(rig.errors()[0].to_string().contains("run.replay"));
}

#[test]
fn the_game_goes_on_when_its_replay_cannot_be_written() {
    let starts: [fn(&mut Replay<u32>); 2] = [
        |replay| replay.record("no such folder/run.replay", 7, TickRate::HZ_60),
        |replay| replay.record_to(Cursor::new([0; 200]), 7, TickRate::HZ_60),
    ];
    let run = Run::at(TickRate::HZ_60);
    for start in starts {
        let mut rig = Rig::new(144);
        start(&mut rig.replay());
        rig.play_for(11);
        assert!(matches!(rig.error_kinds()[..], [ErrorKind::Io(_)]));
        assert_eq!(rig.replay().status(), Status::Idle);
        assert_eq!(rig.log().states[&650], run.states[&650]);
    }
}

#[test]
fn a_frame_that_does_not_fit_is_reported_once_and_runs_no_tick() {
    let mut rig = Rig::with(|plugin| plugin.carry(|input| &mut input.walk[0], || 9.0));
    rig.replay().record_to(io::sink(), 7, TickRate::HZ_60);
    rig.play_for(1);
    assert_eq!(rig.log().ticks_run, 0);
    assert!(matches!(rig.error_kinds()[..], [ErrorKind::Codec(_)]));
    assert!(rig.errors()[0].to_string().contains("walk[0]"));
}

#[test]
fn a_system_of_the_game_that_cannot_run_is_named() {
    #[derive(Resource)]
    struct Missing(u32);

    let mut rig = Rig::with(|plugin| plugin.summary(|missing: Res<Missing>| missing.0));
    let run = rig.record(TickRate::HZ_60);
    rig.draw();
    assert!(rig.errors()[0].to_string().contains("`summary`"));
    let info = replay_format::inspect(&run.replay[..], Default::default()).unwrap();
    assert_eq!((info.ticks, info.problem), (run.ticks(), None));
}

#[derive(BitPack, Resource)]
#[bitpack(validate = Self::check)]
struct Unloadable(u8);

impl Unloadable {
    fn check(&self) -> Result<(), &'static str> {
        Err("it never loads")
    }
}

/// Records the script, and asserts that the whole run is kept, with no summary and no snapshot.
fn errors_of_a_plain_recording(mut rig: Rig) -> Vec<String> {
    let run = rig.record(TickRate::HZ_60);
    rig.draw();
    let info = replay_format::inspect(&run.replay[..], Default::default()).unwrap();
    assert_eq!((info.ticks, info.problem), (run.ticks(), None));
    assert_eq!((info.summary, info.snapshots), (None, 0));
    rig.errors().iter().map(ToString::to_string).collect()
}

#[test]
fn a_summary_that_would_not_load_costs_only_itself() {
    let errors = errors_of_a_plain_recording(Rig::with(|plugin| plugin.summary(|| Unloadable(1))));
    assert!(
        matches!(&errors[..], [only] if only.contains("it never loads")),
        "{errors:?}"
    );
}

#[test]
fn a_state_that_would_not_load_is_never_a_snapshot() {
    let mut rig = Rig::with(|plugin| plugin.state::<Unloadable>());
    rig.app.insert_resource(Unloadable(1));
    let errors = errors_of_a_plain_recording(rig);
    let is_about_saving =
        |error: &String| error.contains("`save`") && error.contains("it never loads");
    assert!(errors.iter().any(is_about_saving), "{errors:?}");
}

#[test]
fn a_state_that_would_be_rounded_is_never_a_snapshot() {
    #[derive(BitPack, Resource, Default)]
    struct Rounded {
        #[quantize(0.0..1.0)]
        fuel: f32,
    }

    let mut rig = Rig::with(|plugin| plugin.state::<Rounded>());
    rig.app.init_resource::<Rounded>();
    let errors = errors_of_a_plain_recording(rig);
    assert!(
        matches!(&errors[..], [only] if only.contains("round `fuel`")),
        "{errors:?}"
    );
}
