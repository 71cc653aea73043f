// JSON as a tree, and the readers for its plain types. `JSON.parse` would hide a repeated key.

import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { TOP_LEVEL } from "../avatar/fields.ts";
import { JsonError } from "./error.ts";

/** A value, with the keys that lead to it. */
export interface Value {
  node: Node;
  path: string;
  /** The text that names the value, unless it is the root or an item of a list. */
  key?: Node;
}

const START = { path: "", node: { offset: 0, length: 0 } };

export function parse(text: string): Value {
  const errors: ParseError[] = [];
  let node: Node | undefined;
  try {
    node = parseTree(text, errors, { disallowComments: true });
  } catch (error) {
    throw new JsonError(START, `the JSON is nested too deeply to be an avatar (${error})`);
  }
  const [error] = errors;
  if (node && !error) return { node, path: "" };

  const lines = text.slice(0, error?.offset).split(/\r\n?|\n/);
  const place = `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
  const words = error ? printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&") : "";
  throw new JsonError(
    error ? { path: "", node: error } : START,
    `not valid JSON at ${place} (${words.toLowerCase()}); ` +
      "JSON takes straight double quotes, and no comments or trailing commas",
  );
}

export const child = (parent: Value, key: string, node: Node): Value => ({
  node,
  path: parent.path === "" ? key : `${parent.path}.${key}`,
});

/** An object's keys and values, without the `$id` and `$type` that Newtonsoft's Json.NET adds. */
export function entries(value: Value, expected: string): [string, Value][] {
  if (value.node.type !== "object") throw isNot(value, expected);
  return (value.node.children ?? []).flatMap(({ children: [key, node] = [] }) => {
    if (!key || !node) return [];
    const entry = { ...child(value, key.value, node), key };
    if (node.type === "string" && ["$id", "$type"].includes(key.value)) return [];
    if (node.type === "string" && key.value === "$ref") {
      const advice = "write the value out, or save with PreserveReferencesHandling.None";
      throw new JsonError(entry, `references are not followed; ${advice}`);
    }
    return [[key.value, entry]];
  });
}

/** A list's items. To give a list an `$id` or a `$type`, Json.NET puts it under `$values`. */
export function items(value: Value): Node[] | undefined {
  let list = value.node;
  if (list.type === "object") {
    const [first, second] = entries(value, "a list");
    if (first?.[0] === "$values" && !second) list = first[1].node;
  }
  return list.type === "array" ? (list.children ?? []) : undefined;
}

export function flag(value: Value): boolean {
  if (value.node.type !== "boolean") throw isNot(value, "true or false");
  return value.node.value;
}

export function whole(value: Value, min: number, max: number, expected: string): number {
  const number = value.node.value;
  if (!Number.isInteger(number) || number < min || number > max) throw isNot(value, expected);
  // Adding zero turns -0 into 0.
  return number + 0;
}

/** A blendshape's weight. Unity's own run to 100. */
export const weight = (value: Value): number => fraction(value, "weights", 100);

/** A colour's channel. Those of Unity's `Color32` run to 255. */
export const channel = (value: Value): number => fraction(value, "channels", 255);

/**
 * As in a code, a fraction may pass an end by half a step. Other programs count the same `things`
 * up to `otherTop`.
 */
function fraction(value: Value, things: string, otherTop: number): number {
  const number = value.node.type === "number" ? Math.fround(value.node.value) : Number.NaN;
  const level = number * TOP_LEVEL;
  if (level >= -0.5 && level <= TOP_LEVEL + 0.5) return number;
  const advice = `; if your ${things} run to ${otherTop}, divide them by ${otherTop}`;
  throw isNot(value, "a number from 0.0 to 1.0", number > 1 && number <= otherTop ? advice : "");
}

export function isNot(value: Value, expected: string, advice = ""): JsonError {
  return new JsonError(value, `expected ${expected}, found ${describe(value.node)}${advice}`);
}

function describe(node: Node): string {
  if (node.type === "object") return "an object";
  if (node.type === "array") return `a list of ${node.children?.length ?? 0}`;
  if (node.type !== "string") return String(node.value);
  return node.value.length > 40 ? "a long text" : `the text ${JSON.stringify(node.value)}`;
}
