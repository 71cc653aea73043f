//! A level from a seed: floors that lead down in a zigzag, with walls to jump and boxes to shoot.
//!
//! Lengths are in metres, and y points up.

use fastrand::Rng;
use rapier2d::prelude::*;

pub const WIDTH: f32 = 48.0;
pub const HEIGHT: f32 = FLOORS as f32 * FLOOR_HEIGHT;
pub const START: Vector = Vector::new(2.0, HEIGHT - FLOOR_HEIGHT + 1.0);
/// The foot of the flag.
pub const GOAL: Vector = Vector::new(1.8, 0.0);

const FLOORS: u32 = 4;
const FLOOR_HEIGHT: f32 = 7.0;
/// The width of the hole at the end of a floor.
const HOLE: f32 = 4.5;
const BOX_SIZE: f32 = 0.8;

/// The floor at a height, counting from 0 at the bottom.
pub fn floor_at(y: f32) -> u32 {
    (y / FLOOR_HEIGHT) as u32
}

/// The way to the goal along a floor: 1 for right, -1 for left.
pub fn way_along(floor: u32) -> f32 {
    if floor % 2 == 1 { 1.0 } else { -1.0 }
}

/// Adds the level to `world`, and returns its boxes.
pub fn build(world: &mut PhysicsWorld, seed: u32) -> Vec<RigidBodyHandle> {
    // The generator is part of the game's rules: another algorithm would desync every replay.
    let mut rng = Rng::with_seed(seed.into());
    let mut boxes = Vec::new();
    add_solid(world, -0.5, -0.6, 1.0, HEIGHT + 0.6);
    add_solid(world, WIDTH + 0.5, -0.6, 1.0, HEIGHT + 0.6);
    for floor in 0..FLOORS {
        let y = floor as f32 * FLOOR_HEIGHT;
        let hole = if floor == 0 { 0.0 } else { HOLE };
        let middle = (WIDTH - way_along(floor) * hole) / 2.0;
        add_solid(world, middle, y - 0.6, WIDTH - hole, 0.6);

        let mut obstacles = [
            Obstacle::Wall,
            Obstacle::Stack,
            Obstacle::Wall,
            Obstacle::Shelf,
        ];
        // Not `rng.shuffle`, which draws a `usize` and so differs on 32-bit platforms.
        obstacles.sort_by_cached_key(|_| rng.u32(..));
        for (obstacle, x) in obstacles.into_iter().zip([10.5, 19.5, 28.5, 37.5]) {
            let x = x + between(&mut rng, -1.0, 1.0);
            match obstacle {
                Obstacle::Wall => {
                    let height = between(&mut rng, 0.8, 1.8);
                    add_solid(world, x, y, between(&mut rng, 1.5, 3.5), height);
                }
                Obstacle::Stack => boxes.extend(add_stack(world, x, y, rng.u32(3..=4))),
                Obstacle::Shelf => {
                    add_solid(world, x, y + 2.8, 1.6, 0.3);
                    boxes.extend(add_stack(world, x, y + 3.1, rng.u32(2..=3)));
                }
            }
        }
    }
    boxes
}

enum Obstacle {
    Wall,
    Stack,
    Shelf,
}

fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

/// A fixed rectangle that stands on (`x`, `y`).
fn add_solid(world: &mut PhysicsWorld, x: f32, y: f32, width: f32, height: f32) {
    let shape = ColliderBuilder::cuboid(width / 2.0, height / 2.0);
    world.insert_collider(shape.translation(Vector::new(x, y + height / 2.0)), None);
}

/// Loose boxes that stand on (`x`, `y`).
fn add_stack(world: &mut PhysicsWorld, x: f32, y: f32, count: u32) -> Vec<RigidBodyHandle> {
    let add_box = |row: u32| {
        let centre = Vector::new(x, y + (row as f32 + 0.5) * BOX_SIZE);
        let shape = ColliderBuilder::cuboid(BOX_SIZE / 2.0, BOX_SIZE / 2.0).density(0.5);
        world
            .insert(RigidBodyBuilder::dynamic().translation(centre), shape)
            .0
    };
    (0..count).map(add_box).collect()
}
