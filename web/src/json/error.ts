import type { Span } from "../refusal.ts";

/** A part of a JSON text, with the keys that lead to it. */
interface Place {
  path: string;
  node: { offset: number; length: number };
}

/** JSON that is not an avatar. The message names the key at fault and can be shown to a player. */
export class JsonError extends Error {
  override readonly name = "JsonError";
  readonly span: Span;

  constructor({ path, node }: Place, problem: string) {
    super(path === "" ? problem : `\`${path}\`: ${problem}`);
    this.span = [node.offset, node.offset + node.length];
  }
}
