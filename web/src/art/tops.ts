import { contours } from "./body.ts";
import type { Item } from "./item.ts";
import { contrast, darker, lighter, outline, PAPER } from "./paint.ts";
import { armPath, around, type Shape, torsoPath, WRIST, Y } from "./shape.ts";
import { at, band, box, each, fill, flat, line, oval, pair, solid, star } from "./svg.ts";

const GOLD = "#f2c14e";

function sleeves(shape: Shape, color: string, length: number, ease: number, inside = ""): string {
  const path = armPath(shape, length, () => ease);
  return shape.onArms(() => solid(path, color, inside));
}

const bodice = (shape: Shape, color: string, hem: number, dip: number, inside = "") =>
  solid(torsoPath(shape, hem, 4, dip), color, inside + contours(shape, color));

const stripe = (y: number, color: string, width: number) =>
  line(`M-110 ${y - 6}Q0 ${y + 18} 110 ${y - 6}`, color, width);

const cuff = (color: string) => fill(band(WRIST - 15, WRIST + 9), color);

function tank(shape: Shape, color: string): string {
  const chest = shape.side(150) + 3;
  const path = `M23 103L35 106Q35 142 ${chest} 150L${around((y) => shape.side(y) + 3, 150, 234, 12)}
    Q-35 142-35 106L-23 103C-25 146 25 146 23 103Z`;
  const trim = line("M-23 103C-25 146 25 146 23 103", contrast(color), 9);
  return solid(path, color, trim + contours(shape, color));
}

function tee(shape: Shape, color: string): string {
  const collar = line("M-19 102C-19 124 19 124 19 102", lighter(color, 0.4), 11);
  return (
    sleeves(shape, color, 48, 4, fill(band(42, 60), lighter(color, 0.4))) +
    bodice(shape, color, 240, 22, collar + stripe(235, darker(color, 0.15), 2))
  );
}

function hoodie(shape: Shape, color: string): string {
  const rib = darker(color);
  const pocket = flat("M-22 196H22Q24 212 35 218V232H-35V218Q-24 212-22 196Z", lighter(color, 0.1));
  const string = () => line("M11 124Q15 142 12 160", contrast(color), 3);
  return (
    sleeves(shape, color, WRIST - 3, 6, cuff(rib)) +
    bodice(shape, color, 252, 22, stripe(247, rib, 13) + pocket) +
    pair(string) +
    pair(() => solid("M0 118Q18 108 20 84Q52 76 54 102Q44 130 0 131Z", lighter(color, 0.12)))
  );
}

function jacket(shape: Shape, color: string): string {
  const shirt = flat("M-19 96H19L23 260H-23Z", PAPER) + at(0, 176, fill(star(11), color));
  const details = () =>
    line("M29 206l11 12", outline(color)) + fill(oval(28, 186, 2.6) + oval(29, 228, 2.6), GOLD);
  return (
    sleeves(shape, color, WRIST - 3, 4, cuff(contrast(color))) +
    bodice(shape, color, 244, 24, shirt + pair(details)) +
    pair(() => flat("M18 98L39 112L33 124L42 131L20 166Z", darker(color, 0.18)))
  );
}

function sailor(shape: Shape, color: string): string {
  const pale = contrast(color);
  const bars = each([14, 34, 54, 74], (y) => fill(band(y, y + 9), pale));
  const stripes = each([142, 161, 180, 199, 218], (y) => stripe(y, pale, 9));
  return (
    sleeves(shape, color, 96, 3, bars) +
    bodice(shape, color, 234, 34, stripes) +
    pair(() => flat("M18 100L50 111Q38 140 0 150V132Q16 122 18 100Z", darker(color))) +
    flat("M0 146L-13 170L-3 167L0 156L3 167L13 170Z", "#e2504c") +
    flat(oval(0, 146, 5.5), "#e2504c")
  );
}

function waistcoat(shape: Shape, color: string): string {
  const shirt = flat("M-27 96H27L0 168Z", PAPER) + line("M0 168V250", outline(color));
  const buttons = each([182, 200, 218], (y) => fill(oval(6, y, 3), GOLD));
  const pockets = pair(() => line("M19 208h15", outline(color), 3));
  return (
    sleeves(shape, PAPER, WRIST - 3, 4, cuff(color)) +
    bodice(shape, color, 238, 14, shirt + buttons + pockets) +
    pair(() => flat("M0 114L18 97L26 107L14 125Z", PAPER)) +
    pair(() => flat("M0 121L16 113V132Z", darker(color))) +
    flat(oval(0, 122, 4), color)
  );
}

function crop(shape: Shape, color: string): string {
  const spots = [-36, -18, 0, 18, 36].flatMap((x, column) =>
    [128, 148, 168].map((y) => oval(x, y + (column % 2) * 10, 3)),
  );
  const puff = () => solid(oval(1, 10, shape.arm(0) + 9, 27), color);
  return shape.onArms(puff) + bodice(shape, color, 184, 40, fill(spots.join(""), contrast(color)));
}

function armour(shape: Shape, color: string): string {
  const mail = darker(color, 0.4);
  const plates = each([186, 202], (y) => stripe(y, outline(color), 2));
  const shine = line("M-33 140Q-36 152-31 164", lighter(color, 0.7), 4);
  const belt = stripe(223, "#5b3a29", 13) + flat(box(-9, 220, 18, 17, 3), GOLD);
  const crest = flat("M-13 134H13V150Q13 162 0 168Q-13 162-13 150Z", GOLD);
  const pauldron = (y: number) =>
    at(2, y, solid("M-22 12C-26-28 28-28 25 12Q0 4-22 12Z", lighter(color, 0.2)));
  return (
    sleeves(shape, mail, WRIST - 3, 3, flat(band(84, 140), color)) +
    bodice(shape, color, 250, 14, plates + shine + belt + crest) +
    shape.onArms(() => pauldron(16) + pauldron(-1) + fill(oval(2, -6, 3), GOLD)) +
    line(`M-19 103Q0 ${Y.shoulder + 2} 19 103`, GOLD, 5)
  );
}

export const TOPS: readonly Item<(shape: Shape, color: string) => string>[] = [
  { name: "Tank", draw: tank },
  { name: "T-shirt", draw: tee },
  { name: "Hoodie", draw: hoodie },
  { name: "Jacket", draw: jacket },
  { name: "Sailor", draw: sailor },
  { name: "Waistcoat", draw: waistcoat },
  { name: "Crop top", draw: crop },
  { name: "Armour", draw: armour },
];
