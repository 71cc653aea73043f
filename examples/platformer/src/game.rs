//! The game's whole state, and the one function that changes it. It knows nothing of files.

use codec_core::BitPack;
use rapier2d::prelude::*;
use replay_format::SixKeyStates;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::Result;
use crate::hero::Hero;
use crate::input::{Input, RATE, Setup};
use crate::level;

#[derive(Serialize, Deserialize)]
pub struct Game {
    pub tick: u64,
    pub world: PhysicsWorld,
    pub hero: Hero,
    pub boxes: Vec<RigidBodyHandle>,
    /// How long a key has been held depends on earlier ticks, so snapshots must hold it too.
    #[serde(skip)]
    keys: SixKeyStates,
}

impl Game {
    pub fn new(setup: &Setup) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::new(0.0, -22.0);
        world.integration_parameters.dt = RATE.step().as_secs_f32();
        Self {
            tick: 0,
            boxes: level::build(&mut world, setup.level_seed),
            hero: Hero::new(&mut world, level::START),
            world,
            keys: SixKeyStates::default(),
        }
    }

    /// Moves on by one tick. The result depends on nothing but `self` and `input`.
    pub fn step(&mut self, input: &Input) {
        self.keys.update(input.keys);
        self.hero.steer(&mut self.world, &self.keys);
        self.hero
            .shoot(&mut self.world, self.keys.b, input.aim, self.tick);
        self.world.step();
        self.tick += 1;
    }

    pub fn position(&self, body: RigidBodyHandle) -> Vector {
        self.world.bodies[body].translation()
    }

    pub fn is_won(&self) -> bool {
        let hero = self.position(self.hero.body);
        level::floor_at(hero.y) == 0 && hero.x < level::GOAL.x + 1.0
    }

    /// A hash of everything that moves. Any other difference that matters soon shows in that.
    pub fn hash(&self) -> u64 {
        // Not `DefaultHasher` or `#[derive(Hash)]`, which differ between compilers and platforms.
        let mut hasher = Xxh3::new();
        for (_, body) in self.world.rigid_bodies() {
            let (at, turn, speed) = (body.translation(), body.rotation(), body.linvel());
            for number in [
                at.x,
                at.y,
                turn.re,
                turn.im,
                speed.x,
                speed.y,
                body.angvel(),
            ] {
                hasher.update(&number.to_le_bytes());
            }
        }
        hasher.digest()
    }

    /// The whole state, down to the contacts that the solver remembers from the last tick.
    pub fn save(&self) -> Result<Vec<u8>> {
        Ok(postcard::to_stdvec(&(self, self.keys.to_bytes()?))?)
    }

    pub fn restore(snapshot: &[u8]) -> Result<Self> {
        let (game, keys): (Self, &[u8]) = postcard::from_bytes(snapshot)?;
        Ok(Self {
            keys: SixKeyStates::from_bytes(keys)?,
            ..game
        })
    }
}
