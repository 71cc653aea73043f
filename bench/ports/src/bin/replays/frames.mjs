// A replay of typed frames.

import { playReplay, recordReplay } from "./generated.js";

export function open(replay) {
  const ticks = [];
  const player = playReplay(replay);
  for (let frame = player.read(); frame; frame = player.read()) ticks.push(frame);
  return {
    ticks,
    record() {
      const recorder = recordReplay();
      for (const frame of ticks) recorder.record(frame);
      return recorder.finish();
    },
    play() {
      let played = 0;
      for (const player = playReplay(replay); player.read(); ) played++;
      return played;
    },
  };
}
