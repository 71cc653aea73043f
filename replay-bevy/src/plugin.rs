//! What a game tells the plugin, and where the plugin goes in Bevy's schedules.

use std::sync::Mutex;

use bevy_app::{App, Last, MainScheduleOrder, Plugin, RunFixedMainLoop, RunFixedMainLoopSystems};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use codec_core::engine::{Meaning, Plan};
use replay_format::{AxisCarry, PressLatch};
use xxhash_rust::xxh3::xxh3_64;

use crate::controls::{Controls, Gathered};
use crate::driver::Driver;
use crate::game::{Game, Hook, Snapshots};
use crate::message::report;
use crate::{Replay, ReplayMessage, Stored};

/// Any system up to the end of `Last` may still write `AppExit`.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct AfterLast;

/// Records and plays a game with a header of the type `H` and frames of the type `F`.
///
/// It needs Bevy's `TimePlugin`, and an app can have only one. Each system that it takes may also
/// return Bevy's `Result`, and a failure comes as a [`ReplayMessage`].
#[must_use]
pub struct ReplayPlugin<H: Stored, F: Stored> {
    /// `Plugin::build` gets only a shared reference, and has to move the systems out.
    driver: Mutex<Option<Driver<H, F>>>,
}

impl<H: Stored + Clone, F: Stored> ReplayPlugin<H, F> {
    /// `new_game` sets the game up from a header, and clears away any earlier game. It runs when
    /// recording or playback starts, and before a snapshot is restored.
    ///
    /// `read_controls` gives one tick's frame. It does not run during playback.
    pub fn new<M, N>(
        new_game: impl IntoSystem<In<H>, (), M>,
        read_controls: impl IntoSystem<(), F, N>,
    ) -> Self {
        let game = Game {
            new_game: Hook::new("new_game", new_game),
            hash: None,
            snapshots: None,
        };
        let controls = Controls {
            read: Hook::new("read_controls", read_controls),
            buttons: Vec::new(),
            axes: Vec::new(),
        };
        let driver = Mutex::new(Some(Driver::new(game, controls)));
        Self { driver }
    }

    fn with(mut self, change: impl FnOnce(&mut Driver<H, F>)) -> Self {
        if let Ok(Some(driver)) = self.driver.get_mut() {
            change(driver);
        }
        self
    }

    /// Keeps every tap of a button, with a [`PressLatch`]. `read_controls` says whether the button
    /// is held, and `just_pressed` runs in every drawn frame, as Bevy's `input_just_pressed` can.
    pub fn latch<M>(
        self,
        field: fn(&mut F) -> &mut bool,
        just_pressed: impl IntoSystem<(), bool, M>,
    ) -> Self {
        let (read, kept) = (Hook::new("latch", just_pressed), PressLatch::default());
        self.with(|it| it.controls.buttons.push(Gathered { field, read, kept }))
    }

    /// Keeps all the movement of a relative axis, with an [`AxisCarry`]. `movement` runs in every
    /// drawn frame, and is added to what `read_controls` puts in the field.
    pub fn carry<M>(
        self,
        field: fn(&mut F) -> &mut f32,
        movement: impl IntoSystem<(), f32, M>,
    ) -> Self {
        let (read, kept) = (Hook::new("carry", movement), AxisCarry::default());
        self.with(|it| it.controls.axes.push(Gathered { field, read, kept }))
    }

    /// Stores hashes of the game's state, and reports a desync when playback differs from them.
    pub fn hash<M>(self, hash: impl IntoSystem<(), u64, M>) -> Self {
        self.with(|it| it.game.hash = Some(Hook::new("hash", hash)))
    }

    /// Stores snapshots of the game's state, which make seeking quick and clips possible.
    pub fn snapshots<M, N>(
        self,
        save: impl IntoSystem<(), Vec<u8>, M>,
        restore: impl IntoSystem<In<Vec<u8>>, (), N>,
    ) -> Self {
        let (save, restore) = (Hook::new("save", save), Hook::new("restore", restore));
        self.with(|it| it.game.snapshots = Some(Snapshots { save, restore }))
    }

    /// [`hash`](Self::hash) and [`snapshots`](Self::snapshots) for a game whose whole state is the
    /// resource `S`. A snapshot is its bytes, and the hash is their XXH3. A state with a quantized
    /// field would be restored rounded, so its snapshots fail with an error that names the field.
    pub fn state<S: Resource + Stored>(self) -> Self {
        let hash = |state: Res<S>| -> Result<u64> { Ok(xxh3_64(&state.to_bytes()?)) };
        let rounded = quantized_field::<S>();
        let save = move |state: Res<S>| -> Result<Vec<u8>> {
            if let Some(field) = &rounded {
                let problem = format!("a snapshot would round `{field}`; remove its `#[quantize]`");
                return Err(problem.into());
            }
            Ok(state.to_bytes()?)
        };
        let restore = |In(bytes): In<Vec<u8>>, mut commands: Commands| -> Result {
            commands.insert_resource(S::from_bytes(&bytes)?);
            Ok(())
        };
        self.hash(hash).snapshots(save, restore)
    }

    /// Finishes each recording with a summary, such as the score, for
    /// [`Info::summary_as`](replay_format::Info::summary_as).
    pub fn summary<S: Stored, M>(self, summary: impl IntoSystem<(), S, M>) -> Self {
        let mut hook = Hook::new("summary", summary);
        self.with(|it| {
            it.finish = Box::new(move |recorder, world| {
                let summary = hook.run((), world);
                match report(world, summary) {
                    Some(summary) => recorder.finish_with(&summary)?,
                    None => recorder.finish()?,
                };
                Ok(())
            });
        })
    }
}

/// The path of a quantized float that `S` can hold.
fn quantized_field<S: Stored>() -> Option<String> {
    let plan = Plan::new(S::SCHEMA, S::SCHEMA.version());
    let slot = (plan.slots.iter()).find(|slot| matches!(slot.meaning, Meaning::Level(..)))?;
    Some(slot.label.clone())
}

impl<H: Stored + Clone, F: Stored> Plugin for ReplayPlugin<H, F> {
    fn build(&self, app: &mut App) {
        use RunFixedMainLoopSystems::{BeforeFixedMainLoop, FixedMainLoop};

        let Some(driver) = self.driver.lock().ok().and_then(|mut it| it.take()) else {
            return;
        };
        // The plugin's loop cannot be in the set that it turns off. It goes before that set, so
        // that systems which are ordered after `FixedMainLoop` still follow the ticks.
        let run_ticks = Driver::<H, F>::run_ticks
            .after(BeforeFixedMainLoop)
            .before(FixedMainLoop);
        app.insert_resource(driver)
            .insert_resource(Replay::<H>::new())
            .add_message::<ReplayMessage>()
            .configure_sets(RunFixedMainLoop, FixedMainLoop.run_if(|| false))
            .add_systems(RunFixedMainLoop, run_ticks)
            .add_systems(AfterLast, Driver::<H, F>::finish_on_exit);
        let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
        order.insert_after(Last, AfterLast);
    }
}
