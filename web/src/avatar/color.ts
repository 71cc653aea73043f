import { type Color, TOP_LEVEL } from "./fields.ts";

/** Reads `#RRGGBB`. */
export function fromHex(hex: string): Color {
  const channel = (at: number) => Math.fround(Number.parseInt(hex.slice(at, at + 2), 16) / 255);
  return { r: channel(1), g: channel(3), b: channel(5) };
}

export function toHex({ r, g, b }: Color): string {
  const byte = (channel: number) => Math.round(channel * 255).toString(16);
  return `#${[r, g, b].map((channel) => byte(channel).padStart(2, "0")).join("")}`;
}

/** Whether a code stores both colours as the same levels. */
export function sameColor(a: Color, b: Color): boolean {
  return (["r", "g", "b"] as const).every(
    (channel) => Math.round(a[channel] * TOP_LEVEL) === Math.round(b[channel] * TOP_LEVEL),
  );
}
