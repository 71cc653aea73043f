// Running the conversions that the game supplies for older types.

import { Failure } from "./errors.js";
import type { Previous } from "./layout.js";

/** Converts `old`, which a code of `version` holds at `path`. */
export function upgraded(previous: Previous, old: unknown, version: number, path: string): unknown {
  const convert = previous.supplied();
  if (!convert) {
    const message =
      `version ${version} needs an upgrade that the game has not set; ` +
      `before reading codes, run \`${previous.statement}\``;
    throw Object.assign(new Failure("NeedsMigration", path, message), { found: version });
  }
  try {
    const converted = convert(old as never);
    if (converted === undefined) throw new TypeError("the upgrade returned nothing");
    return converted;
  } catch (cause) {
    const message = `version ${version} cannot be upgraded: ${cause instanceof Error ? cause.message : String(cause)}`;
    throw Object.assign(new Failure("Rejected", path, message), { found: version, cause });
  }
}

/** Refuses the keys of a set or map if `pack` fails, as it does once an upgrade or a removed field has made two alike. */
export function checkChangedKeys(pack: () => void): void {
  try {
    pack();
  } catch (cause) {
    if (!(cause instanceof Failure)) throw cause;
    const message =
      "an upgrade or a removed field made keys that are alike or do not fit; " +
      "to merge keys, upgrade the type that holds them";
    throw Object.assign(new Failure("Rejected", cause.path, message), { cause });
  }
}
