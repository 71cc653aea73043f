// Replays: the columns of a frame type, and the way between its choices and a row.

import { Failure } from "../errors.js";
import { newestVersion } from "../layout.js";
import { nth } from "../nth.js";
import { crcOf, littleEndian } from "./bits.js";
import { type ReplayType, type TypeChoice, type TypeList, type TypePart, typeParts } from "./choices.js";
import { amountsOf, type ReplayColumn, restOf } from "./column.js";
import { inReplay, tooNew } from "./faults.js";
import type { ReplayHead } from "./head.js";
import { type AllLimits, checkLimit } from "./limits.js";
import type { Amount } from "./math.js";
import { rowAtRest } from "./model.js";
import { otherType, valueOfChoices } from "./stored.js";

/** So many nested versions count as one column towards the limit, though they take none. */
const VERSIONS_PER_COLUMN = 256;

/** A choice, and those that a frame reaches through it. */
interface RowNode {
  /** A nested version has no column, and is always `last`. A choice of over 64 bits has the next column too. */
  readonly column: number;
  readonly last: bigint;
  readonly isWide: boolean;
  /** What follows each tag with data. It is `null` if the replay has no columns for that variant. */
  arms: Map<bigint, RowNode[] | null> | undefined;
  /** After a length: the nodes of each key, and those of each value. */
  elements: RowNode[][][] | undefined;
}

export function noFrame(place: string): unknown {
  const message = "the row is no frame; if the type has changed since the recording, raise its `version`";
  return inReplay(place, new Failure("InvalidValue", "", message));
}

/** The columns and pins of a frame type, as it is now or as the `recorded` head names it. */
export class FrameColumns {
  readonly columns: ReplayColumn[] = [];
  readonly pins: bigint[] = [];
  readonly version: number;
  /** The CRC of all that the fingerprint covers before the header's choices. */
  readonly crc: number;
  private readonly type: ReplayType;
  private readonly limits: AllLimits;
  private readonly recorded: ReplayHead | undefined;
  private readonly nodes: RowNode[];
  private readonly atRest: Amount[];
  private readonly amounts: ((whole: bigint) => Amount)[];
  private readonly shape: number[];
  /** The tags whose arms have columns, for each version and open enum. The elements of a list share them. */
  private readonly pinned = new Map<TypeChoice, bigint[]>();
  /** The index in each list that the current part is in. */
  private readonly indices: number[] = [];
  private nestedVersions = 0;

  constructor(type: ReplayType, headerKind: number, limits: AllLimits, recorded?: ReplayHead) {
    this.type = type;
    this.limits = limits;
    this.recorded = recorded;
    this.version = recorded?.version ?? newestVersion(type.layout);
    if (this.version > newestVersion(type.layout)) throw tooNew(`its frames are version ${this.version}`);
    this.shape = [type.kind, headerKind];
    this.nodes = this.nodesOf(typeParts(type, this.version));
    this.mark("h");
    this.crc = crcOf(this.shape);
    this.atRest = rowAtRest(this.columns);
    this.amounts = this.columns.map(amountsOf);
  }

  fits({ pins, columns = this.columns }: ReplayHead): boolean {
    const isSame = (ours: ReplayColumn, at: number) =>
      ours.last === nth(columns, at).last && restOf(ours) === restOf(nth(columns, at));
    return pins.length === this.pins.length && columns.length === this.columns.length && this.columns.every(isSame);
  }

  rowOf(choices: bigint[]): Amount[] {
    const row = this.atRest.slice();
    let next = 0;
    this.visit(this.nodes, ({ column, isWide }) => {
      const index = choices[next++] as bigint;
      if (isWide) row[column + 1] = nth(this.amounts, column + 1)(BigInt.asUintN(64, index));
      if (column >= 0) row[column] = nth(this.amounts, column)(isWide ? index >> 64n : index);
      return index;
    });
    return row;
  }

  frameOf(row: Amount[], tick: number): unknown {
    const choices: bigint[] = [];
    const place = `tick ${tick}`;
    this.visit(this.nodes, ({ column, last, isWide, arms }) => {
      let index = column < 0 ? last : BigInt(row[column] as Amount);
      if (isWide) index = (index << 64n) | BigInt(row[column + 1] as Amount);
      if (index > last || arms?.get(index) === null) throw noFrame(place);
      choices.push(index);
      return index;
    });
    return valueOfChoices(this.type, this.version, choices, place, () => noFrame(place));
  }

  /** Asks for each choice of one frame, in wire order. */
  private visit(nodes: RowNode[], choose: (node: RowNode) => bigint): void {
    for (const node of nodes) {
      const index = choose(node);
      if (node.arms) this.visit(node.arms.get(index) ?? [], choose);
      if (node.elements) for (const each of node.elements) this.visit(each.slice(0, Number(index)).flat(), choose);
    }
  }

  private mark(character: string): void {
    this.shape.push(character.charCodeAt(0));
  }

  private nodesOf(parts: TypePart[]): RowNode[] {
    return parts.flatMap((part) => {
      if ("most" in part) return this.listNodes(part);
      if (part.selects !== "version") return [this.choiceNode(part)];
      const last = nth(this.pinnedTags(part), 0);
      checkLimit(this.limits, "columns", Math.floor(++this.nestedVersions / VERSIONS_PER_COLUMN));
      const node = { column: -1, last, isWide: false, arms: undefined, elements: undefined };
      return [node, ...this.nodesOf(part.arms?.get(last) ?? [])];
    });
  }

  private listNodes(list: TypeList): RowNode[] {
    const node = list.length && this.choiceNode(list.length);
    const elements = [this.elementNodes(list, list.keys), this.elementNodes(list, list.values)];
    return node ? [{ ...node, elements }] : elements.flat(2);
  }

  /** The nodes of each element that the list can hold, or none if the elements make no choices. */
  private elementNodes(list: TypeList, parts: TypePart[]): RowNode[][] {
    const { shape, indices } = this;
    const elements: RowNode[][] = [];
    while (elements.length < list.most) {
      const start = shape.length;
      if (list.length) this.mark("[");
      indices.push(elements.length);
      const nodes = this.nodesOf(parts);
      indices.pop();
      if (list.length) this.mark("]");
      // After a length, the fingerprint has the shape of only one element.
      if (list.length && (elements.length > 0 || nodes.length === 0)) shape.length = start;
      if (nodes.length === 0) break;
      checkLimit(this.limits, "columns", elements.push(nodes));
    }
    return elements;
  }

  private choiceNode(choice: TypeChoice): RowNode {
    const { columns } = this;
    const { lowest, last } = choice;
    const tags = this.pinnedTags(choice);
    const name = this.indices.reduce((outer, index) => outer.replace("[]", `[${index}]`), choice.name || "value");
    const node: RowNode = {
      column: columns.length,
      last,
      isWide: last >> 64n > 0n,
      arms: undefined,
      elements: undefined,
    };
    this.shape.push(...choice.shape);
    if (node.isWide) columns.push({ name: `${name}.(high)`, lowest: 0n, last: last >> 64n });
    columns.push(node.isWide ? { name: `${name}.(low)`, lowest: 0n, last: (1n << 64n) - 1n } : { name, lowest, last });
    checkLimit(this.limits, "columns", columns.length);
    for (const [tag, parts] of choice.arms ?? []) {
      if (parts.length === 0 && !tags.includes(tag)) continue;
      node.arms ??= new Map();
      node.arms.set(tag, tags.includes(tag) ? this.variantNodes(tag, parts) : null);
    }
    return node;
  }

  private variantNodes(tag: bigint, parts: TypePart[]): RowNode[] {
    this.mark("(");
    this.shape.push(...littleEndian(tag, 8));
    const nodes = this.nodesOf(parts);
    this.mark(")");
    return nodes;
  }

  /** The tags whose arms have columns. */
  private pinnedTags(choice: TypeChoice): bigint[] {
    const { name, selects, arms = new Map<bigint, TypePart[]>() } = choice;
    const known = this.pinned.get(choice);
    if (known) return known;
    const withData = [...arms].filter(([, parts]) => parts.length > 0).map(([tag]) => tag);
    if (selects !== "version" && selects !== "openVariant") return withData;
    const tags = selects === "version" ? [this.pin(arms.size)] : [];
    for (const count = selects === "version" ? 1n : this.pin(withData.length); tags.length < count; ) {
      const tag = this.pin(withData[tags.length] ?? 0);
      if (tag <= (tags[tags.length - 1] ?? -1n)) throw otherType("header or frame");
      tags.push(tag);
    }
    if (!tags.every((tag) => arms.has(tag))) throw tooNew(`\`${name}\` in its frames has a new version or variant`);
    this.pinned.set(choice, tags);
    return tags;
  }

  /** The replay's next pin, or the newest when recording. */
  private pin(newest: bigint | number): bigint {
    const pin = this.recorded ? this.recorded.pins[this.pins.length] : BigInt(newest);
    if (pin === undefined) throw otherType("header or frame");
    this.pins.push(pin);
    return pin;
  }
}
