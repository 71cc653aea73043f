// Alphabets.

import { Failure } from "./errors.js";
import type { CodeAlphabet } from "./options.js";

export interface Radix {
  characters: string;
  base: bigint;
  prime: bigint;
  /** The digit that each character is read as. */
  digits: Map<string, number>;
}

const BASE36 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

function makeRadix(characters: string, prime: number, aliases = ""): Radix {
  const digits = new Map([...characters].map((character, digit) => [character, digit]));
  for (const alias of aliases) digits.set(alias, alias === "O" ? 0 : 1);
  if (new Set(characters.toUpperCase()).size === characters.length) {
    for (const [character, digit] of [...digits])
      digits.set(character.toLowerCase(), digit).set(character.toUpperCase(), digit);
  }
  return { characters, base: BigInt(characters.length), prime: BigInt(prime), digits };
}

export function radixOf(alphabet: CodeAlphabet = "base36"): Radix {
  if (alphabet === "base36") return makeRadix(BASE36, 53);
  if (alphabet === "base62") return makeRadix(BASE36 + BASE36.slice(10).toLowerCase(), 71);
  if (alphabet === "crockford") return makeRadix(BASE36.replace(/[ILOU]/g, ""), 251, "OIL");
  const custom: unknown = alphabet?.custom;
  if (typeof custom !== "string" || !/^[0-9A-Za-z]{2,}$/.test(custom) || new Set(custom).size < custom.length) {
    const message =
      'an alphabet is "base36", "base62", "crockford", or { custom } with 2 or more different ASCII letters and digits';
    throw new Failure("InvalidAlphabet", "", message);
  }
  return makeRadix(custom, [53, 59, 61].find((prime) => prime > custom.length) ?? 67);
}
