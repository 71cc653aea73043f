// How the keys that someone typed are matched with the avatar's.

import { JsonError } from "./error.ts";
import { nearest } from "./nearest.ts";
import type { Value } from "./tree.ts";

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
  entries: [string, Value][],
  keys: readonly Key[],
  unknown = "unknown key",
): Map<Key, Value> {
  const found = new Map<Key, Value>();
  const find = (spelling: string) => keys.find((key) => spells(spelling, key));
  for (const [spelling, value] of entries) {
    const key = find(spelling);
    const place = { path: value.path, node: value.key ?? value.node };
    if (key === undefined) {
      const meant = nearest(spelling, keys);
      const advice = meant ? `did you mean \`${meant}\`?` : `the keys here are ${keys.join(", ")}`;
      throw new JsonError(place, `${unknown}; ${advice}`);
    }
    if (found.has(key)) throw new JsonError(place, `this key repeats \`${key}\`; keep one`);
    found.set(key, value);
  }
  return found;
}

export const keysOf = <T extends object>(object: T) => Object.keys(object) as (keyof T & string)[];
