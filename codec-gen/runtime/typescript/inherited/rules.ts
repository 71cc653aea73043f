// Inherited models: matching the lines of a section to the slots of two versions.

import type { Slot } from "../model.js";
import { nth } from "../nth.js";
import type { RankedKeys, Step } from "../plan.js";
import { Runs } from "./runs.js";

/** A slot that has a line in the old section. */
export interface OldSlot {
  slot: Slot;
  ranked?: RankedKeys;
}

/** How one slot is coded, in some elements of the lists around it. */
export interface SlotRule {
  /** The elements that it is for, in each list from the outermost on. */
  elements: { start: number; end: number }[];
  /** The old slots that the model is taken past first. */
  passed: Slot[];
  old: OldSlot | undefined;
  /** None if every index is usual. Otherwise one set, or for ranked keys one for each part. */
  usual: Runs[];
}

function oldSlotsIn(steps: Step[]): OldSlot[] {
  return steps.flatMap((step) => {
    if (step.type === "leaf") return [step];
    if (step.type !== "list") {
      return [step, ...(step.slot.cases ?? []).flatMap((tag) => oldSlotsIn(step.arms.get(tag) ?? []))];
    }
    const { length, keys, values } = step;
    const stored = typeof length === "number" ? [] : [{ slot: length }];
    return [
      ...stored,
      ...(Array.isArray(keys) ? oldSlotsIn(keys) : [{ slot: keys.slot, ranked: keys }]),
      ...oldSlotsIn(values),
    ];
  });
}

/** The generator has checked that the lines fit. */
export class RuleBook {
  private readonly rules = new Map<Slot, SlotRule[]>();
  private readonly oldSlots: OldSlot[];
  /** With their repeats written out, and with `@keep` and `@pass` for one slot each. */
  private readonly lines: string[] = [];
  private nextLine = 0;
  private nextOld = 0;

  constructor(lines: readonly string[], plan: Step[], oldPlan: Step[]) {
    this.oldSlots = oldSlotsIn(oldPlan);
    for (const line of lines) {
      const [kind, first, second] = line.split(" ");
      const times = kind === "@again" ? second : kind === "@keep" || kind === "@pass" ? first : 1;
      for (let left = Number(times); left > 0; left--) {
        this.lines.push(kind === "@again" ? nth(this.lines, this.lines.length - Number(first)) : line);
      }
    }
    this.matchSteps(plan, []);
  }

  /** The rule of `slot` within the list elements at `indices`. */
  find(slot: Slot, indices: number[]): SlotRule | undefined {
    const holds = ({ start, end }: { start: number; end: number }, depth: number) =>
      start <= nth(indices, depth) && nth(indices, depth) < end;
    return this.rules.get(slot)?.find((rule) => rule.elements.every(holds));
  }

  private matchSteps(steps: Step[], elements: SlotRule["elements"]): void {
    for (const step of steps) {
      if (step.type === "leaf") {
        this.matchSlot(step.slot, elements);
      } else if (step.type === "list") {
        if (typeof step.length !== "number") this.matchSlot(step.length, elements);
        if (Array.isArray(step.keys)) this.matchElements(step.keys, elements);
        else this.matchSlot(step.keys.slot, elements);
        this.matchElements(step.values, elements);
      } else {
        const isCase = this.matchSlot(step.slot, elements);
        for (const [tag, arm] of step.arms) if (isCase(tag)) this.matchSteps(arm, elements);
      }
    }
  }

  /** Matches the `steps` of an element once for each `@for`, and then for the other elements. */
  private matchElements(steps: Step[], elements: SlotRule["elements"]): void {
    for (let start = 0; start < Infinity && steps.length > 0; ) {
      const [kind, depth, count] = this.lines[this.nextLine]?.split(" ") ?? [];
      const isSplit = kind === "@for" && Number(depth) === elements.length;
      if (isSplit) this.nextLine++;
      const end = isSplit ? start + Number(count) : Infinity;
      this.matchSteps(steps, [...elements, { start, end }]);
      start = end;
    }
  }

  /** Takes the lines of `slot`, and returns the test for the outcomes whose lines follow. */
  private matchSlot(slot: Slot, elements: SlotRule["elements"]): (tag: bigint) => boolean {
    const passed: Slot[] = [];
    for (;;) {
      const [start = "", ...usual] = nth(this.lines, this.nextLine++).split(" usual ");
      const [kind, number, , ...cases] = start.split(" ");
      const old = kind === "@skip" || kind === "@new" ? undefined : nth(this.oldSlots, this.nextOld++);
      if (kind === "@skip") {
        this.nextOld += Number(number);
      } else if (old && kind === "@pass") {
        passed.push(old.slot);
      } else {
        const rule = { elements, passed, old, usual: usual.map((text) => new Runs(text)) };
        this.rules.set(slot, [...(this.rules.get(slot) ?? []), rule]);
        if (kind === "@keep") return (tag) => old?.slot.cases?.includes(tag) === true;
        const listed = cases.length > 0 ? new Runs(cases.join(" ")) : undefined;
        return (tag) => listed?.has(tag) === true;
      }
    }
  }
}
