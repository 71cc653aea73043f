// Replays: key states, and the input that arrives between two ticks.

/** What a key is doing, which follows from up or down in each frame. Keep both of its fields in snapshots. */
export class KeyState {
  /** For how many ticks the key has been down, counting this one. It is 0 if the key is up. */
  ticksDown = 0;
  /** Whether the key is up for its first tick. */
  justReleased = false;

  get isDown(): boolean {
    return this.ticksDown > 0;
  }

  /** Whether the key is down for its first tick. */
  get justPressed(): boolean {
    return this.ticksDown === 1;
  }

  /** Whether the key is down, as it was on the tick before. */
  get isHeld(): boolean {
    return this.ticksDown > 1;
  }

  /** Whether the key is up, as it was on the tick before. */
  get isAtRest(): boolean {
    return !this.isDown && !this.justReleased;
  }

  /** Moves on by one tick, on which the key is down or not. */
  update(isDown: boolean): void {
    this.justReleased = this.isDown && !isDown;
    this.ticksDown = isDown ? this.ticksDown + 1 : 0;
  }
}

/** A button whose every press reaches a tick, however short the press is. Two presses have a tick up between them. */
export class PressLatch {
  private isDown = false;
  private wasDownLastTick = false;
  private waitingPresses = 0;

  /** Notes whether the button is down now. Call it for each key event. A key's auto-repeat is no new press. */
  set(isDown: boolean): void {
    if (isDown && !this.isDown) this.press();
    this.isDown = isDown;
  }

  /** Notes a new press, for an engine that says "just pressed". Call `set` after it, as the button may be up again. */
  press(): void {
    this.isDown = true;
    // Each press takes two ticks to play, so a longer queue would keep a button going long after it is let go.
    this.waitingPresses = Math.min(this.waitingPresses + 1, 8);
  }

  /** Whether the button is down in this tick's frame. Call it once for each tick. */
  tick(): boolean {
    // The game sees a new press only after a tick on which the button is up.
    const isDown = this.waitingPresses === 0 ? this.isDown : !this.wasDownLastTick;
    if (isDown && this.waitingPresses > 0) this.waitingPresses--;
    this.wasDownLastTick = isDown;
    return isDown;
  }
}

/** A relative axis, such as mouse look, that keeps what quantizing and clamping leave out of one tick for the next. */
export class AxisCarry {
  private remainder = 0;
  /** The last tick rounded up. Paying that back at once would never end for half a step, which rounds up both ways. */
  private hasOvershot = false;

  /** The movement to put in the frame that you record. */
  get pending(): number {
    return this.hasOvershot ? 0 : this.remainder;
  }

  /** Adds a movement. Call it for each event. NaN and the infinities are ignored. */
  add(movement: number): void {
    const sum = Math.fround(this.remainder + movement);
    if (movement === 0 || !Number.isFinite(sum)) return;
    this.remainder = sum;
    this.hasOvershot = false;
  }

  /** Takes off the movement that a tick played, which is the axis in the frame that `record` returned. */
  spend(played: number): void {
    const overshoots = Math.abs(played) > Math.abs(this.remainder);
    this.add(-played);
    if (overshoots) this.hasOvershot = true;
  }
}
