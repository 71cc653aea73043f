import type { Item } from "./item.ts";
import { contrast, darker, lighter, outline } from "./paint.ts";
import {
  at,
  box,
  each,
  fill,
  flat,
  line,
  oval,
  pair,
  ring,
  solid,
  star,
  transformed,
} from "./svg.ts";

interface Accessory {
  /** Behind everything. */
  back?: string;
  /** Over the top, under the chin and hair. */
  worn?: string;
  /** Over everything. */
  front?: string;
}

const pin = (color: string): Accessory => ({ worn: at(-27, 146, flat(star(11), color)) });

function glasses(color: string): Accessory {
  const lens = oval(35, 17, 25, 23);
  const rim = `${lens}M0 11Q6 11 10 14M60 12L81 7`;
  const half = () => fill(lens, "#ffffff", 0.16) + line(rim, outline(color), 6);
  return { front: pair(half) + pair(() => line(rim, color, 3.6)) };
}

function headphones(color: string): Accessory {
  const arch = "M-97 4C-112-146 112-146 97 4";
  const cup = () =>
    solid(box(88, -6, 25, 50, 12), color) + flat(box(78, -12, 17, 62, 8), darker(color, 0.45));
  return { front: line(arch, outline(color), 14) + line(arch, color, 9) + pair(cup) };
}

function catEars(color: string): Accessory {
  const inner = fill("M46-92Q58-114 76-124Q80-100 73-76Z", "#ffc2cf");
  return {
    front: pair(() => solid("M28-94Q48-128 84-140Q96-100 80-60Q60-86 28-94Z", color, inner)),
  };
}

function crown(color: string): Accessory {
  const points = "M-42 0L-52-46L-24-26L0-56L24-26L52-46L42 0Q0 10-42 0Z";
  const jewels =
    flat(oval(0, -15, 6, 8), "#e2405c") + pair(() => flat(oval(26, -11, 4), "#58c4dd"));
  const pearls = flat(oval(-52, -47, 5) + oval(0, -57, 5) + oval(52, -47, 5), lighter(color));
  return {
    front: transformed("translate(10 -88) rotate(8)", solid(points, color, jewels) + pearls),
  };
}

function scarf(color: string): Accessory {
  const stripes = line("M0 166l60-8M0 180l60-8", contrast(color), 6);
  const fringe = line("M19 196l1 9M27 195l1 9M35 194l1 9M43 193l1 9", darker(color), 4);
  const folds = line("M-34 106Q0 126 36 102", outline(color), 2, 0.5);
  return {
    worn:
      fringe +
      solid("M10 112H36Q46 150 47 192L15 197Q16 150 10 112Z", color, stripes) +
      solid("M-36 86Q0 104 36 86Q52 102 42 118Q0 144-42 118Q-52 102-36 86Z", color, folds),
  };
}

function flower(color: string): Accessory {
  const leaf = flat("M0 0Q-4 36-34 42Q-40 12 0 0Z", "#5aa860");
  const petals = each(ring(6, 17, 17), ([x, y]) => flat(oval(x, y, 12), color));
  return { front: at(-64, -60, leaf + petals + flat(oval(0, 0, 10), "#ffe08a")) };
}

function wings(color: string): Accessory {
  const wing = `M30 150C70 130 110 70 172 62Q182 96 156 118Q168 118 174 116Q172 148 142 160
    Q152 164 158 164Q146 192 116 192Q120 200 126 204Q84 226 30 190Z`;
  const feathers =
    fill("M30 150C70 130 110 70 172 62Q130 100 110 140Q80 180 30 180Z", lighter(color, 0.4)) +
    line("M156 118L120 134M142 160L108 162M116 192L92 184", outline(color), 2);
  return { back: pair(() => solid(wing, color, feathers)) };
}

export const ACCESSORIES: readonly Item<(color: string) => Accessory>[] = [
  { name: "Pin", draw: pin },
  { name: "Glasses", draw: glasses },
  { name: "Headset", draw: headphones },
  { name: "Cat ears", draw: catEars },
  { name: "Crown", draw: crown },
  { name: "Scarf", draw: scarf },
  { name: "Flower", draw: flower },
  { name: "Wings", draw: wings },
];
