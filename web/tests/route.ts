// A way through the game's first level.

import { defaultAvatar } from "../src/avatar/default.ts";
import { FIRST_LEVEL } from "../src/game/first-level.ts";
import { Attempt } from "../src/game/run.ts";
import type { Keys } from "../src/game.generated.ts";

export const TICKS_A_MOVE = 18;
/** The keys that each move holds, beside `right`. */
export const MOVES =
  "run,run jump,,,run jump,run jump,run,run jump,up,run jump,run,run,run jump,run jump,run,run,run"
    .split(",")
    .map((move) => `right ${move}`.trim().split(" ") as (keyof Keys)[]);

const NO_KEYS = { up: false, down: false, left: false, right: false, jump: false, run: false };

/** The keys of each tick, up to the flag. */
export const ROUTE: Keys[] = MOVES.flatMap((move) =>
  Array(TICKS_A_MOVE).fill({ ...NO_KEYS, ...Object.fromEntries(move.map((key) => [key, true])) }),
).slice(0, 304);

export const RESULT = "Finished in 5.07 s, hash 1844053625";

/** The part of a link after its `#`. */
export function linkOf(route: Keys[], level = FIRST_LEVEL): string {
  const attempt = new Attempt(level);
  for (const keys of route) attempt.tick(keys);
  return attempt.finish(defaultAvatar());
}
