import type { Item } from "./item.ts";
import { darker, lighter, mix, outline } from "./paint.ts";
import { fill, flat, line, oval } from "./svg.ts";

const shaded = (d: string, skin: string) => fill(d, darker(skin, 0.12)) + stroke(d, skin);
const stroke = (d: string, skin: string) => line(d, outline(skin), 2.2);

function bulb(skin: string): string {
  const tip = oval(0, 37, 10, 8.5);
  return (
    fill(tip, mix(skin, "#f0505a", 0.35)) +
    stroke(tip, skin) +
    fill(oval(-3, 34, 3, 2), lighter(skin, 0.6))
  );
}

const snub = (skin: string) =>
  stroke("M-7 35Q0 28 7 35", skin) + fill(oval(-4, 41, 2.2) + oval(4, 41, 2.2), darker(skin, 0.55));

const kitten = (skin: string) =>
  flat("M-8 35Q0 32 8 35L0 44Z", mix(skin, "#f0708a", 0.6)) + stroke("M0 44v5", skin);

export const NOSES: readonly Item<(skin: string) => string>[] = [
  { name: "Button", draw: (skin) => shaded("M-6 39Q0 47 6 39", skin) },
  { name: "Pointed", draw: (skin) => shaded("M1 24L10 41L-1 44", skin) },
  { name: "Bulb", draw: bulb },
  {
    name: "Wide",
    draw: (skin) => shaded("M-10 33C-19 38-14 45-7 42Q0 48 7 42C14 45 19 38 10 33", skin),
  },
  { name: "Snub", draw: snub },
  { name: "Roman", draw: (skin) => shaded("M-2 10C-2 22-15 28-13 41Q-9 47 3 43", skin) },
  { name: "Long", draw: (skin) => shaded("M-4 14L-7 39Q0 51 7 39L4 14", skin) },
  { name: "Kitten", draw: kitten },
];
