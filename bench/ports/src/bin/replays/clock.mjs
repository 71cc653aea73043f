// Prints the nanoseconds to record all the given replays, and then to play them, as `Clock.cs` does.

import { readFileSync } from "node:fs";
import { open } from "./run.mjs";

const [shortestRound, rounds, ...files] = process.argv.slice(2);
const runs = files.map((path) => readFileSync(path)).map((replay) => ({ replay, ...open(replay) }));

function used() {
  const { user, system } = process.cpuUsage();
  return (user + system) * 1000;
}

function record(run) {
  if (!run.replay.equals(run.record())) throw new Error("the bytes differ from Rust's");
}

function play(run) {
  if (run.play() !== run.ticks.length) throw new Error("the replay ends early");
}

for (const work of [record, play]) {
  let fastest = Infinity;
  for (let round = 0; round < rounds; round++) {
    const start = used();
    let calls = 0;
    for (; used() - start < shortestRound * 1e6; calls++) runs.forEach(work);
    fastest = Math.min(fastest, (used() - start) / calls);
  }
  console.log(`${fastest}`);
}
