//! What the plugin's loop means for the rest of a Bevy app.

use std::io;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use replay_bevy::{Replay, Status, TickRate};

use crate::rig::{Rig, Run};

#[derive(Message)]
struct Drawn;

fn send_one_in_each_drawn_frame(rig: &mut Rig) {
    let send = |mut messages: MessageWriter<Drawn>| {
        messages.write(Drawn);
    };
    rig.app.add_message::<Drawn>().add_systems(Update, send);
}

#[test]
fn messages_do_not_pile_up_while_no_tick_can_run() {
    let run = Run::at(TickRate::HZ_60);
    let empty = tempfile::NamedTempFile::new().unwrap();
    let holds: [&dyn Fn(&mut Rig); 4] = [
        &|rig| rig.replay().set_paused(true),
        &|rig| rig.replay().set_speed(0.0),
        &|rig| rig.draw_until(Status::Ended),
        &|rig| rig.replay().follow(empty.path()),
    ];
    let kept = holds.map(|hold| {
        let mut rig = Rig::playing(&run.replay);
        send_one_in_each_drawn_frame(&mut rig);
        rig.play_for(1);
        hold(&mut rig);
        rig.play_for(10);
        rig.app.world().resource::<Messages<Drawn>>().len()
    });
    assert_eq!(kept, [2; 4]);
}

#[test]
fn a_tick_still_gets_the_messages_of_every_drawn_frame_before_it() {
    #[derive(Resource, Default)]
    struct Seen(usize);

    let mut rig = Rig::new(240);
    send_one_in_each_drawn_frame(&mut rig);
    let count = |mut messages: MessageReader<Drawn>, mut seen: ResMut<Seen>| {
        seen.0 += messages.read().count();
    };
    rig.app
        .init_resource::<Seen>()
        .add_systems(FixedUpdate, count);
    rig.replay().record_to(io::sink(), 7, TickRate::HZ_60);
    rig.play_for(1);
    let seen = rig.app.world().resource::<Seen>().0;
    assert!((236..240).contains(&seen), "{seen}");
}

#[test]
fn a_tick_that_is_played_back_starts_and_stops_nothing() {
    let run = Run::at(TickRate::HZ_60);
    let mut rig = Rig::playing(&run.replay);
    let next_round = |mut replay: ResMut<Replay<u32>>| match replay.tick() {
        100 => replay.stop(),
        200 => replay.record_to(io::sink(), 8, TickRate::HZ_60),
        300 => replay.play_bytes(Vec::new()),
        _ => {}
    };
    rig.app.add_systems(FixedUpdate, next_round);
    rig.replay().set_speed(4.0);
    rig.draw_until(Status::Ended);
    assert!(rig.log().states == run.states);
    assert_eq!((rig.replay().speed(), rig.error_kinds()), (4.0, vec![]));
}

#[test]
fn the_time_step_of_a_run_is_that_of_its_rate() {
    let run = Run::at(TickRate::HZ_60);
    let meddle = |mut time: ResMut<Time<Fixed>>| time.set_timestep_hz(10.0);
    let (mut viewer, mut host) = (Rig::playing(&run.replay), Rig::new(144));
    viewer.app.add_systems(FixedLast, meddle);
    viewer.draw_until(Status::Ended);
    assert!(viewer.log().states == run.states);
    host.app.add_systems(Update, meddle);
    assert!(host.record(TickRate::HZ_60).states == run.states);
}
