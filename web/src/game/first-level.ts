import type { Level } from "../game.generated.ts";

export const FIRST_LEVEL: Level = {
  parts: [
    { kind: "Ladder", x: 20, y: 5, width: 1, height: 5 },
    { kind: "Ground", x: 0, y: 10, width: 11, height: 2 },
    { kind: "Ground", x: 6, y: 9, width: 2, height: 1 },
    { kind: "Ground", x: 13, y: 10, width: 8, height: 2 },
    { kind: "Spikes", x: 16, y: 9, width: 1, height: 1 },
    { kind: "Ground", x: 21, y: 5, width: 4, height: 7 },
    { kind: "Ground", x: 27, y: 6, width: 3, height: 1 },
    { kind: "Ground", x: 25, y: 11, width: 9, height: 1 },
    { kind: "Spikes", x: 25, y: 10, width: 9, height: 1 },
    { kind: "Ground", x: 34, y: 8, width: 12, height: 4 },
    { kind: "Flag", x: 42, y: 5, width: 1, height: 3 },
  ],
};
