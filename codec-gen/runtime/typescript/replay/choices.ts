// Replays: the choices of a type, with the names and scales that columns and fingerprints need.

import {
  bodyAt,
  type Field,
  isNewtype,
  isSorted,
  isStored,
  join,
  type Layout,
  layoutAt,
  variantsAt,
} from "../layout.js";
import { floatIndex, levelIndex } from "../leaves.js";
import { compareNumbers } from "../order.js";
import { Planner } from "../plan.js";
import { type IntegerSpan, varintParts } from "../varint.js";
import { littleEndian } from "./bits.js";
import type { ReplayColumn } from "./column.js";

/** The type of a frame, a header or a summary. */
export interface ReplayType {
  readonly layout: Layout;
  readonly kind: number;
}

/** One choice. Its name has `[]` for the index in each list. */
export interface TypeChoice extends ReplayColumn {
  /** What the choice adds to a fingerprint. */
  readonly shape: number[];
  /** What follows each tag that the type knows, by rising tag. The other tags of a "word" are words. */
  readonly arms?: Map<bigint, TypePart[]>;
  readonly selects?: "variant" | "openVariant" | "version" | "word";
}

export interface TypeList {
  /** An array has none. */
  readonly length: TypeChoice | undefined;
  readonly most: number;
  readonly keys: TypePart[];
  readonly values: TypePart[];
}

export type TypePart = TypeChoice | TypeList;

interface TypePlace {
  readonly path: string;
  readonly version: number;
  /** The product of the lengths of the arrays around it that have separate slots. */
  readonly copies: number;
  readonly isInRankedKey: boolean;
}

function typeChoice(name: string, count: bigint | number, lowest = 0n, letter = "v", ends = lowest): TypeChoice {
  const last = BigInt(count) - 1n;
  const shape = [letter.charCodeAt(0), ...littleEndian(last, 16), ...littleEndian(ends, 16)];
  return { name, last, lowest: BigInt.asIntN(128, lowest), shape };
}

function typeBranch(
  name: string,
  count: bigint | number,
  arms: [bigint, TypePart[]][],
  selects: TypeChoice["selects"] = "variant",
): TypePart[] {
  return [{ ...typeChoice(name, count), arms: new Map(arms.sort(([a], [b]) => compareNumbers(a, b))), selects }];
}

function typeList(path: string, most: number, keys: TypePart[], values: TypePart[], isArray = false): TypePart[] {
  return [{ length: isArray ? undefined : typeChoice(join(path, "(length)"), most + 1), most, keys, values }];
}

function integerParts(span: IntegerSpan, path: string, isVarint: boolean): TypePart[] {
  const parts = isVarint ? varintParts(span) : [];
  if (parts.length === 0) return [typeChoice(path, span.max - span.min + 1n, span.min)];
  return typeBranch(
    join(path, "(part)"),
    parts.length,
    parts.map((part, tag) => [BigInt(tag), integerParts(part, join(path, `(part${tag})`), true)]),
  );
}

function fieldParts(fields: Field[], place: TypePlace): TypePart[] {
  const stored = fields.filter((field) => isStored(field, place.version));
  return stored.flatMap((field) => {
    const path = isNewtype(fields) ? place.path : join(place.path, field.name);
    return layoutParts(layoutAt(field, place.version), { ...place, path });
  });
}

function keyParts(item: Layout, place: TypePlace): TypePart[] {
  const [step] = Planner.plan({ type: "set", maxLen: 1, item }, place.version, undefined);
  return layoutParts(item, { ...place, isInRankedKey: step?.type === "list" && !Array.isArray(step.keys) });
}

function layoutParts(layout: Layout, place: TypePlace): TypePart[] {
  const { path, version } = place;
  const element = { ...place, path: `${path}[]` };
  switch (layout.type) {
    case "bool":
      return [typeChoice(path, 2)];
    case "integer":
      return integerParts(layout, path, layout.varint === true);
    case "float":
      return [typeChoice(path, 1n << BigInt(layout.bits), 0n, "f")];
    case "quantized": {
      const zero = levelIndex(layout.wrap ? layout : { ...layout, clamp: true }, 0, path);
      const bits = (end: number) => floatIndex(32, Math.fround(end) + 0, path);
      return [
        typeChoice(path, layout.levels, -zero, layout.wrap ? "w" : "q", bits(layout.min) | (bits(layout.max) << 32n)),
      ];
    }
    case "string": {
      const text = (at: string) => typeList(at, layout.maxLen, [], [typeChoice(`${at}[]`, 256)]);
      return layout.words
        ? typeBranch(path, layout.words.count + 1, [[0n, text(join(path, "(text)"))]], "word")
        : text(path);
    }
    case "option":
      return typeBranch(`${path}?`, 2, [
        [0n, []],
        [1n, layoutParts(layout.item, place)],
      ]);
    case "tuple":
      return layout.items.flatMap((item, index) => layoutParts(item, { ...place, path: join(path, `${index}`) }));
    case "array":
    case "list":
    case "set": {
      const isArray = layout.type === "array";
      const most = isArray ? layout.length : layout.maxLen;
      const copies = place.copies * most;
      if (isSorted(layout)) return typeList(path, most, keyParts(layout.item, element), [], isArray);
      if (!isArray || copies > 64) {
        const values = layoutParts(layout.item, element);
        // The columns of a ranked key keep `[]` in their names.
        return place.isInRankedKey ? Array(most).fill(values).flat() : typeList(path, most, [], values, isArray);
      }
      return Array.from({ length: most }, (_, index) =>
        layoutParts(layout.item, { ...place, path: `${path}[${index}]`, copies }),
      ).flat();
    }
    case "map":
      return typeList(
        path,
        layout.maxLen,
        keyParts(layout.key, { ...place, path: `${path}[].(key)` }),
        layoutParts(layout.value, element),
      );
    case "struct":
      return fieldParts(layout.fields, place);
    case "enum": {
      const arms = [...variantsAt(layout, version)].map(([tag, { name, fields = [] }]): [bigint, TypePart[]] => [
        tag,
        fieldParts(fields, { ...place, path: join(path, name) }),
      ]);
      if (!layout.tagBits) return typeBranch(path, Math.max(arms.length, 1), arms);
      return typeBranch(path, 1n << BigInt(layout.tagBits), arms, place.isInRankedKey ? "variant" : "openVariant");
    }
    case "versioned": {
      const arms = Array.from({ length: layout.version }, (_, index): [bigint, TypePart[]] => [
        BigInt(index + 1),
        layoutParts(bodyAt(layout, index + 1), { ...place, version: index + 1 }),
      ]);
      return typeBranch(path, 128, arms, "version");
    }
  }
}

/** The choices that follow the version of a type. */
export function typeParts({ layout }: ReplayType, version: number): TypePart[] {
  return layoutParts(bodyAt(layout, version), { path: "", version, copies: 1, isInRankedKey: false });
}
