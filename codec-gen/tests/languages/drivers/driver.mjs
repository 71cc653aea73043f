// Answers the requests of `ports.rs`, one to a line.

import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { parse } from "./values.mjs";

/** A double that rounds to `value` as an f32, but not always to the same level as a double. */
function blurred(value) {
  return Math.fround(value * (1 + 2 ** -26)) === value ? value * (1 + 2 ** -26) : value;
}

function details(error) {
  if (error.kind === "InvalidCharacter") return `${error.character.codePointAt(0)} ${error.position}`;
  if (error.kind === "NewerVersion") return `${error.found} ${error.supported}`;
  if (error.kind === "CodeTooLong") return error.limit;
  return ["Mistyped", "SeveralCodes"].includes(error.kind) ? error.message : "";
}

async function answer(line) {
  const adjust = line.startsWith('["encode"') ? blurred : (value) => value;
  const [verb, type, characters, limit, groups, version, input, expected] = parse(line, adjust);
  const alphabet = ["base36", "base62", "crockford"].includes(characters) ? characters : { custom: characters };
  const module = await import(`./${type}.js`);
  try {
    const call = module[verb === "find" ? "findCode" : verb + type];
    const output = call(input, { alphabet, limit, groups, version: version ?? undefined });
    if (verb !== "decode") return output;
    return isDeepStrictEqual(output, expected) ? "same" : "another value";
  } catch (error) {
    if (!(error instanceof module.CodeError)) throw error;
    return `${error.kind}|${error.path}|${details(error)}`;
  }
}

for (const line of readFileSync(0, "utf8").split("\n")) console.log(await answer(line));
