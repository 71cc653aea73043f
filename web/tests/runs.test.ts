import assert from "node:assert/strict";
import { test } from "node:test";
import { FIRST_LEVEL } from "../src/game/first-level.ts";
import { MOST_TICKS, readLink } from "../src/game/run.ts";
import { hashLevel, START, step } from "../src/game/world.ts";
import { encodeLevel, recordReplay, replayToCode } from "../src/game.generated.ts";
import { linkOf, ROUTE } from "./route.ts";

const LINK = linkOf(ROUTE);
const BASE_62 = { alphabet: "base62" } as const;

test("a link that is cut anywhere, or has one wrong character, is refused", () => {
  assert.equal(readLink(LINK).run?.end.tick, 304);
  for (let at = 0; at < LINK.length; at++) {
    const mistyped = LINK.slice(0, at) + (LINK[at] === "7" ? "8" : "7") + LINK.slice(at + 1);
    for (const link of [LINK.slice(0, at), mistyped]) {
      assert.throws(() => readLink(link), /^Error: The link/, link);
    }
  }
});

test("a level's code alone is a link", () => {
  assert.deepEqual(readLink(`#level=${encodeLevel(FIRST_LEVEL, BASE_62)}`), { level: FIRST_LEVEL });
});

test("a run must end at the flag of its own level, in time and with its hash", () => {
  assert.throws(() => readLink(linkOf(ROUTE.slice(0, -1))), /does not reach the flag/);
  assert.throws(() => readLink(linkOf([...ROUTE, ...ROUTE])), /goes on after the flag/);
  assert.throws(() => readLink(linkOf(Array(MOST_TICKS + 1).fill(ROUTE[0]))), /limit/);

  const other = encodeLevel({ parts: FIRST_LEVEL.parts.slice(1) }, BASE_62);
  assert.throws(() => readLink(LINK.replace(/level=.*/, `level=${other}`)), /another level/);

  const recorder = recordReplay({ level: hashLevel(FIRST_LEVEL) });
  for (const keys of ROUTE) recorder.record(keys);
  const run = replayToCode(recorder.finish({ hash: 1 }), BASE_62);
  assert.throws(() => readLink(LINK.replace(/run=\w+/, `run=${run}`)), /ends differently/);
});

test("spikes and pits send the hero back, and the clock runs on", () => {
  const keys = ROUTE[0];
  assert(keys);
  for (const place of [{ x: 16 * 256 }, { x: 11 * 256, y: 12 * 256 }]) {
    assert.deepEqual(step(FIRST_LEVEL, { ...START, ...place, tick: 9 }, keys), {
      ...START,
      tick: 10,
    });
  }
});
