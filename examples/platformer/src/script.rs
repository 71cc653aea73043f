//! A seeded script in place of a person at the controls. Playback never uses it.

use fastrand::Rng;
use rapier2d::prelude::Vector;

use crate::game::Game;
use crate::input::Input;
use crate::level;

/// The script gives up after two minutes.
const MAX_TICKS: u64 = 7200;

pub struct Script {
    rng: Rng,
    input: Input,
    /// The ticks until which it holds jump, holds fire, stands still, and leaves fire alone.
    jump_until: u64,
    fire_until: u64,
    wait_until: u64,
    reload_until: u64,
}

impl Script {
    pub fn new(seed: u32) -> Self {
        Self {
            rng: Rng::with_seed(seed.into()),
            input: Input::default(),
            jump_until: 0,
            fire_until: 0,
            wait_until: 0,
            reload_until: 0,
        }
    }

    /// What the controls say on this tick, or `None` when the run is over.
    pub fn input(&mut self, game: &Game) -> Option<Input> {
        if game.is_won() || game.tick >= MAX_TICKS {
            return None;
        }
        let way = level::way_along(level::floor_at(game.position(game.hero.body).y));
        self.aim_and_fire(game, way);
        self.run_and_jump(game, way);
        Some(self.input)
    }

    fn aim_and_fire(&mut self, game: &Game, way: f32) {
        if let Some(slope) = slope_to_highest_box(game, way) {
            // Like a thumb, it gets there gradually, and then rests.
            let miss = slope - self.input.aim;
            let is_on_target = miss.abs() < 0.02;
            if !is_on_target {
                self.input.aim += miss * (0.1 + 0.1 * self.rng.f32());
            }
            if game.tick >= self.reload_until && game.hero.is_standing(&game.world) {
                self.wait_until = game.tick + 2;
                if is_on_target {
                    self.fire_until = game.tick + self.rng.u64(16..44);
                    self.wait_until = self.fire_until + self.rng.u64(5..25);
                    self.reload_until = self.wait_until + self.rng.u64(60..90);
                }
            }
        }
        self.input.keys.b = game.tick < self.fire_until;
    }

    fn run_and_jump(&mut self, game: &Game, way: f32) {
        let is_running = game.tick >= self.wait_until;
        let is_standing = game.hero.is_standing(&game.world);
        let is_blocked = [0.5, 1.0, 1.5].into_iter().any(|ahead| {
            game.hero
                .touches(&game.world, Vector::new(way * ahead, -0.3))
        });
        if is_running && is_standing && game.tick > self.jump_until {
            if is_blocked {
                self.jump_until = game.tick + self.rng.u64(22..32);
            } else if self.rng.u32(..240) == 0 {
                self.jump_until = game.tick + self.rng.u64(6..16);
            }
        }

        let keys = &mut self.input.keys;
        keys.left = is_running && way < 0.0;
        keys.right = is_running && way > 0.0;
        keys.a = game.tick < self.jump_until;
        if is_standing {
            (keys.up, keys.down) = (false, false);
        } else if !keys.up && !keys.down && game.world.bodies[game.hero.body].linvel().y < 0.0 {
            match self.rng.u32(..150) {
                0 | 1 => keys.up = true,
                2 => keys.down = true,
                _ => {}
            }
        }
    }
}

/// Among the boxes that are ahead, in range, on this floor and not below the hero.
fn slope_to_highest_box(game: &Game, way: f32) -> Option<f32> {
    let hero = game.position(game.hero.body);
    (game.boxes.iter().map(|&body| game.position(body)))
        .filter(|target| level::floor_at(target.y) == level::floor_at(hero.y))
        .map(|target| Vector::new((target.x - hero.x) * way, target.y - hero.y))
        .filter(|to| (2.0..7.0).contains(&to.x) && (0.0..to.x).contains(&to.y))
        .max_by(|a, b| a.y.total_cmp(&b.y))
        .map(|to| to.y / to.x)
}
