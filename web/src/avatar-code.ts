// An avatar's share code.

import {
  type Avatar,
  type DecodeOptions,
  decodeAvatar,
  type EncodeOptions,
  encodeAvatar,
} from "./avatar.generated.ts";

/** The newest version that the page reads, in a code or in JSON. */
export const NEWEST_VERSION = 3;

/** The code of the newest version. */
export function writeCode(
  avatar: Avatar,
  format: Pick<EncodeOptions, "alphabet" | "groups"> = {},
): string {
  return encodeAvatar(avatar, format);
}

/** Reads a code of any version. Throws a `CodeError` that can be shown to a player. */
export function readCode(text: string, format: DecodeOptions = {}): Avatar {
  return decodeAvatar(text, format);
}
