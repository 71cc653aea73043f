// The simulation, which the page and the Node script share. It uses only integers, so that the
// same keys give the same run in every JavaScript engine.

import type { Keys, Kind, Level } from "../game.generated.ts";

export const TICKS_A_SECOND = 60;
/** Positions count 256ths of a tile, and y grows downward. Speeds are per tick. */
export const TILE = 256;
export const ROWS = 12;
export const HERO = { width: 160, height: 400 };

const SPEED = { walk: 24, run: 40, climb: 20, jump: 68, fall: 90 };
const GRIP = 4;
/** A held jump rises higher. */
const GRAVITY = { jumping: 3, usual: 6 };

export interface World {
  tick: number;
  /** The hero's top left corner. */
  x: number;
  y: number;
  vx: number;
  vy: number;
  facing: number;
  climbing: boolean;
  jumpWasDown: boolean;
  finished: boolean;
}

export const START: Readonly<World> = {
  tick: 0,
  x: 2 * TILE,
  y: 10 * TILE - HERO.height,
  vx: 0,
  vy: 0,
  facing: 1,
  climbing: false,
  jumpWasDown: false,
  finished: false,
};

/** The world one tick later. */
export function step(level: Level, before: World, keys: Keys): World {
  const world = { ...before, tick: before.tick + 1, jumpWasDown: keys.jump };
  /** The part that the hero would touch, if moved down by `drop`. */
  const touched = (kind: Kind, drop = 0) =>
    level.parts.find(
      (part) =>
        part.kind === kind &&
        world.x < (part.x + part.width) * TILE &&
        world.x + HERO.width > part.x * TILE &&
        world.y + drop < (part.y + part.height) * TILE &&
        world.y + drop + HERO.height > part.y * TILE,
    );

  const across = Number(keys.right) - Number(keys.left);
  const wanted = across * (keys.run ? SPEED.run : SPEED.walk);
  world.vx += Math.sign(wanted - world.vx) * GRIP;
  world.facing = across || world.facing;

  world.climbing = (world.climbing || keys.up) && touched("Ladder") !== undefined;
  if (keys.jump && !before.jumpWasDown && (world.climbing || touched("Ground", 1))) {
    world.vy = -SPEED.jump;
    world.climbing = false;
  } else if (world.climbing) {
    world.vy = (Number(keys.down) - Number(keys.up)) * SPEED.climb;
  } else {
    world.vy = Math.min(world.vy + (keys.jump ? GRAVITY.jumping : GRAVITY.usual), SPEED.fall);
  }

  world.x = Math.max(world.x + world.vx, 0);
  const wall = touched("Ground");
  if (wall) {
    world.x = world.vx > 0 ? wall.x * TILE - HERO.width : (wall.x + wall.width) * TILE;
    world.vx = 0;
  }
  world.y += world.vy;
  const floor = touched("Ground");
  if (floor) {
    world.y = world.vy > 0 ? floor.y * TILE - HERO.height : (floor.y + floor.height) * TILE;
    world.vy = 0;
  }

  // Spikes fill only the lower half of their top row. After a fall, the clock runs on.
  if (world.y > ROWS * TILE || touched("Spikes", -TILE / 2)) return { ...START, tick: world.tick };
  world.finished = touched("Flag") !== undefined;
  return world;
}

/** FNV-1a, over the values as text. */
function hash(values: (number | boolean | string)[]): number {
  let sum = 0x811c9dc5;
  for (const character of values.join()) sum = Math.imul(sum ^ character.charCodeAt(0), 0x01000193);
  return sum >>> 0;
}

export const hashWorld = (it: World): number =>
  hash([it.tick, it.x, it.y, it.vx, it.vy, it.facing, it.climbing, it.jumpWasDown, it.finished]);

/** Hashes the parts and not the level's code, which changes with the schema's version. */
export const hashLevel = (level: Level): number =>
  hash(level.parts.flatMap((it) => [it.kind, it.x, it.y, it.width, it.height]));

export const timeOf = (world: World): string => `${(world.tick / TICKS_A_SECOND).toFixed(2)} s`;
