// How the keys that someone typed are matched with the avatar's.

import { JsonError } from "./error.ts";
import { entries, type Value } from "./tree.ts";

const ALIASES = new Map([
  ["versioncode", "version"],
  ["acccolor", "accessorycolor"],
]);

/** Keys match in any ASCII letter case, with or without underscores. */
export function spells(spelling: string, key: string): boolean {
  const plain = (name: string) =>
    name.replaceAll("_", "").replace(/[A-Z]/g, (c) => c.toLowerCase());
  return (ALIASES.get(plain(spelling)) ?? plain(spelling)) === plain(key);
}

/** An object's values by the key that each stands for. Refuses unknown and repeated keys. */
export function byKey<Key extends string>(
  object: Value,
  keys: readonly Key[],
  expected: string,
  unknown = "unknown key",
): Map<Key, Value> {
  const found = new Map<Key, Value>();
  for (const [spelling, value] of entries(object, expected)) {
    const key = keys.find((candidate) => spells(spelling, candidate));
    if (key === undefined) {
      throw new JsonError(value.path, `${unknown}; remove it or use one of ${keys.join(", ")}`);
    }
    if (found.has(key)) throw new JsonError(value.path, `this key repeats \`${key}\`; keep one`);
    found.set(key, value);
  }
  return found;
}

export const keysOf = <T extends object>(object: T) => Object.keys(object) as (keyof T & string)[];
