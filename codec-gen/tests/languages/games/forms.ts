// Answers the `cases` that `forms.rs` puts before it, and then uses the forms that JSON lacks.

import { CodeError, decodeLevel, encodeLevel, type Level } from "./level.js";

declare const console: { log(...values: unknown[]): void };

for (const [text, version] of cases) {
  try {
    const code = encodeLevel(JSON.parse(text), { version });
    const level = decodeLevel(code);
    console.log(JSON.stringify([code, { ...level, seed: `${level.seed}` }]));
  } catch (error) {
    if (!(error instanceof CodeError)) throw error;
    console.log(JSON.stringify([error.kind, error.path]));
  }
}

const level: Level = {
  hint: null,
  gravity: 9.8,
  seed: 7n,
  stock: { Axe: 1 },
  pairs: [[5, 2]],
  paint: { Blue: 3 },
  parts: [{ type: "spike", x: 3 }],
  flags: [true, false],
  size: [1, 2],
};
const code = encodeLevel(level);
const undefinedKeys: object = { note: undefined, stray: undefined, stock: { Axe: 1, Bow: undefined } };
const alike = [
  encodeLevel({ ...level, seed: 7, stock: new Map([["Axe", 1]]), pairs: { 5: 2 } }),
  encodeLevel({ ...level, seed: "7", stock: [["Axe", 1]], pairs: new Map([[5, 2]]) }),
  encodeLevel({ ...level, ...undefinedKeys }),
];
console.log(alike.every((each) => each === code));

const mistakes: object[] = [{ Hint: 1 }, { parts: [{ type: "goal", x: 1 }] }, { parts: new Set(level.parts) }];
for (const mistake of mistakes) {
  try {
    console.log(encodeLevel({ ...level, ...mistake }));
  } catch (error) {
    console.log((error as CodeError).message);
  }
}

const loaded = decodeLevel(code);
const [part] = loaded.parts;
console.log(part?.type === "spike" && part.x, loaded.gravity, "note" in loaded);
