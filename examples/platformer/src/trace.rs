//! Where things were during a run, for the picture.

use std::collections::BTreeMap;

use rapier2d::prelude::*;

use crate::game::Game;

pub struct Trace {
    /// The hero's position and facing at each tick.
    pub hero: Vec<(Vector, f32)>,
    /// The path of each shot, by the tick on which it was fired.
    pub shots: BTreeMap<u64, Vec<Vector>>,
    /// The colliders at the start.
    pub start: ColliderSet,
}

impl Trace {
    pub fn new(game: &Game) -> Self {
        let mut trace = Self {
            hero: Vec::new(),
            shots: BTreeMap::new(),
            start: game.world.colliders.clone(),
        };
        trace.add(game);
        trace
    }

    pub fn add(&mut self, game: &Game) {
        self.hero
            .push((game.position(game.hero.body), game.hero.facing));
        for shot in &game.hero.shots {
            let path = self.shots.entry(shot.fired_at).or_default();
            path.push(game.position(shot.body));
        }
    }
}
