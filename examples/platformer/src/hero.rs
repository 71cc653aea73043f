//! The character, who runs, jumps and fires.

use std::collections::VecDeque;

use rapier2d::prelude::*;
use replay_format::{KeyState, SixKeyStates};
use serde::{Deserialize, Serialize};

pub const HALF_HEIGHT: f32 = 0.7;
const RADIUS: f32 = 0.3;

// Speeds are in metres per second.
const RUN_SPEED: f32 = 6.0;
const JUMP_SPEED: f32 = 10.5;
const GLIDE_SPEED: f32 = 2.5;
const DIVE_SPEED: f32 = 14.0;
const SHOT_SPEED: f32 = 24.0;

// Times are in ticks, never by a clock.
const RELOAD_TICKS: u32 = 14;
const SHOT_TICKS: u64 = 26;

#[derive(Serialize, Deserialize)]
pub struct Hero {
    pub body: RigidBodyHandle,
    /// 1 for right, -1 for left.
    pub facing: f32,
    /// The shots in flight, oldest first.
    pub shots: VecDeque<Shot>,
}

#[derive(Serialize, Deserialize)]
pub struct Shot {
    pub body: RigidBodyHandle,
    pub fired_at: u64,
}

impl Hero {
    pub fn new(world: &mut PhysicsWorld, position: Vector) -> Self {
        let body = RigidBodyBuilder::dynamic()
            .translation(position)
            .lock_rotations();
        let shape = ColliderBuilder::capsule_y(HALF_HEIGHT - RADIUS, RADIUS)
            .density(2.0)
            .friction(0.0)
            .friction_combine_rule(CoefficientCombineRule::Min);
        Self {
            body: world.insert(body, shape).0,
            facing: 1.0,
            shots: VecDeque::new(),
        }
    }

    /// Whether anything is at `offset` from the hero's centre.
    pub fn touches(&self, world: &PhysicsWorld, offset: Vector) -> bool {
        let place = Pose::from_translation(world.bodies[self.body].translation() + offset);
        let others = QueryFilter::default().exclude_rigid_body(self.body);
        world
            .intersect_shape(place, &Ball::new(0.2), others)
            .next()
            .is_some()
    }

    pub fn is_standing(&self, world: &PhysicsWorld) -> bool {
        self.touches(world, Vector::new(0.0, 0.1 - HALF_HEIGHT))
    }

    pub fn steer(&mut self, world: &mut PhysicsWorld, keys: &SixKeyStates) {
        let way = f32::from(keys.right.is_down()) - f32::from(keys.left.is_down());
        if way != 0.0 {
            self.facing = way;
        }
        let mut velocity = world.bodies[self.body].linvel();
        velocity.x += (way * RUN_SPEED - velocity.x) * 0.2;
        match keys.a {
            KeyState::JustPressed if self.is_standing(world) => velocity.y = JUMP_SPEED,
            // A tap is a low jump.
            KeyState::JustReleased if velocity.y > 0.0 => velocity.y /= 2.0,
            _ if keys.down == KeyState::JustPressed => velocity.y = -DIVE_SPEED,
            _ if keys.up.is_down() => velocity.y = velocity.y.max(-GLIDE_SPEED),
            _ => {}
        }
        world.bodies[self.body].set_linvel(velocity, true);
    }

    /// Fires at once when `trigger` is pressed, and again and again while it is held.
    pub fn shoot(&mut self, world: &mut PhysicsWorld, trigger: KeyState, aim: f32, tick: u64) {
        if let Some(oldest) = self.shots.front()
            && tick - oldest.fired_at >= SHOT_TICKS
        {
            world.remove_body(oldest.body);
            self.shots.pop_front();
        }
        if trigger.ticks_down() % RELOAD_TICKS != 1 {
            return;
        }
        // The aim is a slope and not an angle, since `f32::sin` differs between platforms.
        // Arithmetic and square roots are the same on all of them.
        let direction = Vector::new(self.facing, aim).normalize();
        let body = RigidBodyBuilder::dynamic()
            .translation(world.bodies[self.body].translation() + direction * 0.8)
            .linvel(direction * SHOT_SPEED)
            .gravity_scale(0.2)
            .ccd_enabled(true);
        let shape = ColliderBuilder::ball(0.1).mass(0.1).restitution(0.4);
        self.shots.push_back(Shot {
            body: world.insert(body, shape).0,
            fired_at: tick,
        });
    }
}
