// The share code, against the `bitpack` program.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fromHex } from "../src/avatar/color.ts";
import { defaultAvatar } from "../src/avatar/default.ts";
import type { ColorField } from "../src/avatar/fields.ts";
import { NEWEST_VERSION, readCode, writeCode } from "../src/avatar-code.ts";
import { PALETTES } from "../src/palettes.generated.ts";
import { avatar, SAMPLE, SAMPLE_CODE, tryAvatar } from "./program.ts";

test("the newest version is written, and every version is read", () => {
  assert.equal(writeCode(defaultAvatar()), "FRR");
  assert.equal(writeCode(readCode("76FF40O9SWH")), "GCUFTPOS20");
  for (let version = 1; version <= NEWEST_VERSION; version++) {
    const code = avatar(["encode", "--at", `${version}`], SAMPLE);
    assert.equal(writeCode(readCode(code)), SAMPLE_CODE);
  }
  assert.equal(tryAvatar(["encode", "--at", `${NEWEST_VERSION + 1}`], SAMPLE), undefined);
});

test("every swatch gives the program's code", () => {
  const longest = Math.max(...Object.values(PALETTES).map((each) => Object.keys(each).length));
  for (let turn = 0; turn < longest; turn++) {
    const made = defaultAvatar();
    made.body_blends.Chest = turn / longest;
    for (const [field, palette] of Object.entries(PALETTES)) {
      const swatches = Object.values(palette);
      made[field as ColorField] = fromHex(swatches[turn % swatches.length] as string);
    }
    const json = JSON.stringify(made);
    const alphabet = turn % 2 === 0 ? "base36" : "crockford";
    const code = writeCode(made, { alphabet });
    assert.equal(code, avatar(["encode", "--format", alphabet], json));
    assert.deepEqual(readCode(code, { alphabet }), readCode(avatar(["encode", "--at", "2"], json)));
  }
});
