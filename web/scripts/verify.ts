// Checks an uploaded run with the game's own simulation, and prints its time.

import { readLink } from "../src/game/run.ts";
import { hashLevel, hashWorld, timeOf } from "../src/game/world.ts";

try {
  const link = process.argv[2];
  if (!link) throw new Error("Give the run's link, in quotes.");
  const { level, run } = readLink(link);
  if (!run) throw new Error("The link has a level but no run.");
  // The link names its own level, so a leaderboard must rank times by the level's hash.
  console.log(`Level ${hashLevel(level)}`);
  console.log(`Finished in ${timeOf(run.end)}, hash ${hashWorld(run.end)}`);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
