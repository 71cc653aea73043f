import type { Item } from "./item.ts";
import { contrast, darker, lighter, outline } from "./paint.ts";
import { around, edge, legsPath, type Profile, type Shape, Y } from "./shape.ts";
import { at, band, box, each, fill, flat, line, pair, solid, star, stitches } from "./svg.ts";

const TOP = Y.belly - 4;

function trousers(shape: Shape, color: string, hem: number, ease: Profile, inside: string): string {
  const belt = line(`M-110 ${TOP - 5}Q0 ${TOP + 21} 110 ${TOP - 5}`, darker(color), 12);
  return solid(legsPath(shape, hem, ease), color, belt + inside);
}

/** Room that starts at the height `from` and grows by `rate`. */
const widening = (from: number, rate: number) => (y: number) => 2 + Math.max(0, y - from) * rate;

function pockets({ side }: Shape, color: string): string {
  const hip = side(Y.hip);
  return (
    pair(() => line(`M${hip - 24} 236Q${hip - 22} 260 ${hip + 2} 262`, color, 2)) +
    line("M0 232V270Q8 268 8 258V234", color, 2)
  );
}

/** A skirt's edge: it follows the hips, then hangs clear of the thighs. */
function skirtSide({ side }: Shape, flare: number): Profile {
  return (y) => Math.max(side(y), side(Math.min(y, Y.hip))) + 2 + Math.max(0, y - 236) * flare;
}

function skirt(side: Profile, color: string, hem: number, inside: string): string {
  return solid(`M${around(side, TOP, hem, 20)}Q0 ${TOP + 12} ${side(TOP)} ${TOP}Z`, color, inside);
}

function shorts(shape: Shape, color: string): string {
  const cuffs = flat(band(308, 330), lighter(color));
  return trousers(shape, color, 320, widening(Y.hip, 0.05), cuffs + pockets(shape, outline(color)));
}

function jeans(shape: Shape, color: string): string {
  const seam = pair(() =>
    stitches(`M${edge((y) => shape.side(y) - 5, 268, 410)}`, lighter(color, 0.45)),
  );
  const details = seam + pockets(shape, lighter(color)) + flat(band(411, 440), lighter(color, 0.4));
  return trousers(shape, color, 425, widening(Y.knee, 0.04), details);
}

function pleats(shape: Shape, color: string): string {
  const side = skirtSide(shape, 0.22);
  const folds = each([-0.85, -0.45, -0.05, 0.35, 0.75], (x) =>
    fill(`M${x * side(TOP)} ${TOP}L${x * side(340)} 340h13Z`, darker(color, 0.3)),
  );
  return skirt(side, color, 322, folds + line("M-130 304Q0 334 130 304", contrast(color), 3));
}

function cargo(shape: Shape, color: string): string {
  const x = shape.side(322) - 15;
  const pocket = () =>
    flat(box(x, 308, 26, 34, 5), color) + flat(box(x - 1, 304, 28, 12, 4), darker(color));
  const ease = (y: number) => 2 + 8 * Math.sin((Math.PI * Math.max(0, y - 240)) / 180) ** 0.6;
  const details = flat(band(402, 430), darker(color)) + pockets(shape, outline(color));
  return trousers(shape, color, 416, ease, details) + pair(pocket);
}

function maxi(shape: Shape, color: string): string {
  const side = skirtSide(shape, 0.17);
  const stars = each([272, 304, 336, 368], (y, row) =>
    each([-2, -1, 0, 1, 2], (column) =>
      at((column + (row % 2) * 0.5 - 0.25) * 38, y, fill(star(6), contrast(color))),
    ),
  );
  return skirt(side, color, 418, stars + line("M-150 388Q0 426 150 388", contrast(color), 7));
}

function flares(shape: Shape, color: string): string {
  const middle = (y: number) => (shape.side(y) + shape.inseam(y)) / 2;
  const crease = () =>
    line(`M${edge(middle, 290, 376)}`, lighter(color), 2) +
    flat("M31 376L50 444H14Z", lighter(color, 0.45));
  return trousers(shape, color, 438, widening(345, 0.27), pair(crease));
}

function leggings(shape: Shape, color: string): string {
  const stripe = (inset: number) =>
    line(`M${edge((y) => shape.side(y) - inset, 230, 392)}`, contrast(color), 3);
  const stripes = pair(() => stripe(5) + stripe(11));
  return trousers(shape, color, 388, () => 1, stripes);
}

function ruffles(shape: Shape, color: string): string {
  const side = skirtSide(shape, 0.36);
  const tier = (hem: number, index: number) => {
    const step = (2 * side(hem)) / 7;
    const frill = each([6, 4, 2, 0, -2, -4, -6], (sag) => `q${-step / 2} 18 ${-step} ${sag}`);
    const path = `M${edge(side, TOP, hem)}${frill}L${edge((y) => -side(y), hem, TOP)}
      Q0 ${TOP + 12} ${side(TOP)} ${TOP}Z`;
    return solid(path, lighter(color, 0.4 - 0.2 * index));
  };
  return each([326, 296, 266], tier);
}

export const BOTTOMS: readonly Item<(shape: Shape, color: string) => string>[] = [
  { name: "Shorts", draw: shorts },
  { name: "Jeans", draw: jeans },
  { name: "Pleats", draw: pleats },
  { name: "Cargo", draw: cargo },
  { name: "Maxi", draw: maxi },
  { name: "Flares", draw: flares },
  { name: "Leggings", draw: leggings },
  { name: "Ruffles", draw: ruffles },
];
