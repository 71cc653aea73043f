// The avatar as JSON, by the rules of `docs/format-text.md`.

import { defaultAvatar, JSON_VERSION } from "../avatar/default.ts";
import { type ColorField, ITEM_COUNT, type ItemField } from "../avatar/fields.ts";
import type { Avatar } from "../avatar.generated.ts";
import { NEWEST_VERSION } from "../avatar-code.ts";
import { readBlends } from "./blends.ts";
import { readColor } from "./color.ts";
import { JsonError } from "./error.ts";
import { byKey, keysOf, spells } from "./keys.ts";
import { entries, flag, parse, type Value, whole } from "./tree.ts";

const AN_AVATAR = 'one avatar, as an object such as {"hair": 3}';

export function readAvatar(text: string): Avatar {
  const given = entries(parse(text), AN_AVATAR);
  // First, because a newer document's other keys would fail for the wrong reason.
  for (const [spelling, value] of given) {
    if (spells(spelling, "version")) checkVersion(value);
  }

  const avatar = defaultAvatar();
  const isItem = (key: ItemField | ColorField): key is ItemField => typeof avatar[key] === "number";
  const last = ITEM_COUNT - 1;
  for (const [key, value] of byKey(given, ["version", ...keysOf(avatar)])) {
    if (key === "version") continue;
    if (key === "gender") avatar.gender = flag(value);
    else if (key === "body_blends") readBlends(value, avatar.body_blends);
    else if (isItem(key)) avatar[key] = whole(value, 0, last, `a whole number from 0 to ${last}`);
    else avatar[key] = readColor(value, avatar[key]);
  }
  return avatar;
}

function checkVersion(value: Value): void {
  const found = whole(value, 1, Number.POSITIVE_INFINITY, "a version number, 1 or more");
  if (found > NEWEST_VERSION) {
    const problem = `this avatar was saved by a newer version (${found}), and this page reads up to version ${NEWEST_VERSION}`;
    throw new JsonError(value, problem);
  }
}

/** One line for each key, as `bitpack avatar decode` prints it. */
export function writeAvatar(avatar: Avatar): string {
  const lines = Object.entries({ version: JSON_VERSION, ...avatar }).map(([key, value]) => {
    if (typeof value !== "object") return `  "${key}": ${value}`;
    const parts = Object.entries<number>({ ...value }).map(
      ([name, part]) => `"${name}": ${f32Text(part)}`,
    );
    return `  "${key}": {${parts.join(", ")}}`;
  });
  return `{\n${lines.join(",\n")}\n}\n`;
}

/** The shortest decimal that reads back as the same `f32`. */
function f32Text(value: number): string {
  if (Number.isInteger(value)) return value.toFixed(1);
  const exact = Math.fround(value);
  let digits = 1;
  while (Math.fround(Number(exact.toPrecision(digits))) !== exact) digits++;
  return exact.toPrecision(digits);
}
