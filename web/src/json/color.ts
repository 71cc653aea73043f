// A colour as JSON: `{"r", "g", "b"}`, `[r, g, b]` or `"#RRGGBB"`, each with an optional alpha.

import { fromHex } from "../avatar/color.ts";
import type { Color } from "../avatar/fields.ts";
import { byKey } from "./keys.ts";
import { child, fraction, isNot, type Value } from "./tree.ts";

const CHANNELS = ["r", "g", "b", "a"] as const;
const FORMS = 'an opaque colour as {"r": 1, "g": 0.5, "b": 0}, [1, 0.5, 0] or "#FF8000"';

/** A channel that is left out keeps its value from `base`. */
export function readColor(value: Value, base: Color): Color {
  if (value.node.type === "string") {
    if (!/^#[0-9a-f]{6}(ff)?$/i.test(value.node.value)) throw isNot(value, FORMS);
    return fromHex(value.node.value);
  }
  const color = { ...base };
  for (const [channel, given] of channels(value)) {
    if (channel !== "a") color[channel] = fraction(given);
    else if (given.node.value !== 1) throw isNot(given, "an alpha of 1, as colours are opaque");
  }
  return color;
}

function channels(value: Value): Iterable<readonly [(typeof CHANNELS)[number], Value]> {
  if (value.node.type !== "array") return byKey(value, CHANNELS, FORMS);
  const list = value.node.children ?? [];
  if (list.length !== 3 && list.length !== 4) throw isNot(value, FORMS);
  return CHANNELS.flatMap((channel, index) => {
    const node = list[index];
    return node ? [[channel, child(value, channel, node)] as const] : [];
  });
}
