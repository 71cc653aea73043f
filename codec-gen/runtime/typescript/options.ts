// Options.

/** The characters of a code. A custom alphabet is 2 to 62 different ASCII letters and digits, from zero up. */
export type CodeAlphabet = "base36" | "base62" | "crockford" | { readonly custom: string };

/** How a code is read. */
export interface DecodeOptions {
  /** The alphabet that the code is written in. The default is `"base36"`. */
  readonly alphabet?: CodeAlphabet | undefined;
  /** The most characters in a code, not counting separators. The default is 10,000. */
  readonly limit?: number | undefined;
}

/** How a code is written. */
export interface EncodeOptions extends DecodeOptions {
  /** Writes a hyphen after every this many characters. The default, 0, writes none. */
  readonly groups?: number | undefined;
  /** An older version to write, for players who have not updated. */
  readonly version?: number | undefined;
}
