// Tints and shades, so that one chosen colour paints a whole garment.

import { fromHex, toHex } from "../avatar/color.ts";

export const INK = "#1f1226";
export const PAPER = "#fffaf2";

export function mix(from: string, to: string, amount: number): string {
  const [a, b] = [fromHex(from), fromHex(to)];
  const channel = (name: "r" | "g" | "b") => a[name] + (b[name] - a[name]) * amount;
  return toHex({ r: channel("r"), g: channel("g"), b: channel("b") });
}

export const darker = (color: string, amount = 0.22) => mix(color, "#1c0a24", amount);
export const lighter = (color: string, amount = 0.3) => mix(color, "#ffffff", amount);

/** Dark colours get a nearly black line, which keeps the features of a dark face clear. */
export const outline = (color: string) => mix(color, "#12050f", 0.9 - 0.42 * brightness(color));

function brightness(color: string): number {
  const { r, g, b } = fromHex(color);
  return 0.3 * r + 0.59 * g + 0.11 * b;
}

/** A colour for stripes and trims that stands out on `color`, even if that is white. */
export function contrast(color: string): string {
  return brightness(color) > 0.72 ? darker(color, 0.55) : lighter(color, 0.82);
}
