// The avatar being edited, with undo and redo. Each step is a share code, so what is drawn is
// always exactly what the code holds.

import { type Avatar, decodeAvatar, encodeAvatar } from "./avatar.generated.ts";

const MOST_STEPS = 500;

export class EditHistory {
  #past: string[];
  #code: string;
  #future: string[] = [];
  #gesture: string | undefined;
  readonly #listeners: (() => void)[] = [];

  constructor(code: string, past: readonly string[] = []) {
    this.#code = code;
    this.#past = [...past];
  }

  get code(): string {
    return this.#code;
  }

  get avatar(): Avatar {
    return decodeAvatar(this.#code);
  }

  /** The codes that undo leads back through, oldest first. */
  get past(): readonly string[] {
    return this.#past;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Calls `listener` now and after every change. */
  watch(listener: () => void): void {
    this.#listeners.push(listener);
    listener();
  }

  /** Changes in a row that name the same `gesture`, such as one drag, are undone together. */
  edit(change: Partial<Avatar>, gesture?: string): void {
    const code = encodeAvatar({ ...this.avatar, ...change });
    if (code === this.#code) return;
    if (gesture === undefined || gesture !== this.#gesture) {
      this.#past = [...this.#past, this.#code].slice(-MOST_STEPS);
    }
    this.#future = [];
    this.#show(code, gesture);
  }

  endGesture(): void {
    this.#gesture = undefined;
  }

  undo(): void {
    this.#step(this.#past, this.#future);
  }

  redo(): void {
    this.#step(this.#future, this.#past);
  }

  #step(from: string[], to: string[]): void {
    const code = from.pop();
    if (code === undefined) return;
    to.push(this.#code);
    this.#show(code, undefined);
  }

  #show(code: string, gesture: string | undefined): void {
    this.#code = code;
    this.#gesture = gesture;
    for (const listener of this.#listeners) listener();
  }
}
