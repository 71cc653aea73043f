// Blendshapes as JSON: an object of names and weights, or a list of pairs, which is all that
// Unity's `JsonUtility` can write.

import type { Avatar } from "../avatar.generated.ts";
import { JsonError } from "./error.ts";
import { byKey, keysOf } from "./keys.ts";
import { child, entries, isNot, items, type Value, weight } from "./tree.ts";

const PAIR = 'a blendshape such as {"name": "Belly", "value": 0.3}';

export function readBlends(value: Value, blends: Avatar["body_blends"]): void {
  const pairs =
    items(value)?.map((node, index) => pair(value, child(value, String(index), node))) ??
    entries(value, "an object or a list of blendshape names and weights");
  const unknown = "a code has no slot for this blendshape";
  for (const [name, given] of byKey(pairs, keysOf(blends), unknown)) blends[name] = weight(given);
}

function pair(list: Value, item: Value): [string, Value] {
  const parts = byKey(entries(item, PAIR), ["name", "key", "value", "weight"]);
  const name = parts.get("name") ?? parts.get("key");
  const given = parts.get("value") ?? parts.get("weight");
  if (!name || !given || parts.size > 2) {
    throw new JsonError(item, `expected one name and one value, as in ${PAIR}`);
  }
  if (name.node.type !== "string") throw isNot(name, "a blendshape's name");
  return [name.node.value, { ...child(list, name.node.value, given.node), key: name.node }];
}
