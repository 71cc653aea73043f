/** Where a fault starts and ends in a text, in UTF-16 units. */
export type Span = readonly [start: number, end: number];

/** Input that was refused, with the reason in words for the player. */
export class Refusal extends Error {
  /** The fault's place in the pasted text, if that is known. */
  readonly span: Span | undefined;

  constructor(message: string, span?: Span) {
    super(
      `${message.charAt(0).toUpperCase()}${message.slice(1)}${message.endsWith("?") ? "" : "."}`,
    );
    this.span = span;
  }
}

/** For a `catch` that handles only refusals. Any other error is thrown again. */
export function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  throw error;
}
