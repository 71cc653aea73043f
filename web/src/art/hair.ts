import type { Item } from "./item.ts";
import { darker, lighter, mix, outline } from "./paint.ts";
import { at, cloud, each, fade, fill, flat, line, oval, pair, ring, solid } from "./svg.ts";

interface Hair {
  /** Behind the body. */
  back?: string;
  /** Over the face. */
  front: string;
}

const shine = (color: string) =>
  line("M-58-62Q-46-80-26-86M-14-88h7", lighter(color, 0.55), 5, 0.55);

const strands = (d: string, color: string) => line(d, outline(color), 2, 0.45);

function buzz(main: string, tips: string): Hair {
  const cap = `M-82 10C-94-60-56-96 0-96C56-96 94-60 82 10L74 6Q73-22 62-32Q64-50 52-54
    Q0-62-52-54Q-64-50-62-32Q-73-22-74 6Z`;
  const shaved = line("M44-84L58-64L66-68L76-44", tips, 4);
  return { front: solid(cap, main, fade(tips, -56, 4) + shaved + shine(main)) };
}

function swoop(main: string, tips: string): Hair {
  const top = `M-82 18C-102-20-100-62-74-84Q-84-88-90-98Q-72-102-58-97C-34-118 10-120 38-102
    C84-102 104-46 82 18L74 2Q70-30 48-54Q34-28-2-20Q10-32 12-42Q-22-18-56-22Q-48-28-44-36
    Q-62-24-72-18Z`;
  const locks =
    fill("M40-92Q10-52-40-44Q4-66 40-92ZM30-100Q-14-72-70-58Q-24-86 30-100Z", tips) +
    fill("M50-88Q80-64 84-24Q70-62 50-88Z", tips);
  return {
    front: solid(top, main, fade(tips, -40, 50) + locks + strands("M48-54Q48-78 38-102", main)),
  };
}

function spikes(main: string, tips: string): Hair {
  const top = `M-81 16L-104-18L-91-22L-118-62L-90-62L-100-108L-64-96L-54-140L-24-110L4-152L26-110
    L62-138L66-96L104-104L90-62L118-56L91-22L104-16L81 16L70-30L58-20L46-50L26-24L12-54L-8-22
    L-22-54L-44-24L-52-48L-68-22L-71-28Z`;
  const parts = strands("M-24-110L-18-80M26-110L20-82M-64-96L-50-72M66-96L52-72", main);
  return { front: solid(top, main, fade(tips, -66, -126) + parts) };
}

function bob(main: string, tips: string): Hair {
  const back = "M-90-20C-110 50-104 92-60 94H60C104 92 110 50 90-20Z";
  const front = `M0-104C70-104 104-56 103 20Q104 80 62 88Q78 50 70-20L40-22L36-38L31-22H-22L-27-40
    L-32-22L-70-20Q-78 50-62 88Q-104 80-103 20C-104-56-70-104 0-104Z`;
  const parts = pair(() => strands("M70-20Q66-56 46-80M88 0Q92 40 82 66", main));
  return {
    back: flat(back, darker(main), fade(darker(tips), 0, 80)),
    front: solid(front, main, fade(tips, -6, 74) + parts + shine(main)),
  };
}

function waves(main: string, tips: string): Hair {
  const back = `M-90-30C-118 20-94 50-112 92C-126 126-100 146-110 176Q-112 206-76 214Q-60 216-50 206
    H50Q60 216 76 214Q112 206 110 176C100 146 126 126 112 92C94 50 118 20 90-30Z`;
  const front = `M0-98C60-118 104-66 99 0C96 40 108 62 98 92C90 116 98 132 76 156C78 130 60 116 68 86
    C76 60 78 30 70 0Q20-18 0-62Q-20-18-70 0C-78 30-76 60-68 86C-60 116-78 130-76 156
    C-98 132-90 116-98 92C-108 62-96 40-99 0C-104-66-60-118 0-98Z`;
  const parts = pair(() => strands("M0-98V-62M14-76Q40-36 80-22M86 20Q92 56 82 96", main));
  return {
    back: solid(back, darker(main, 0.15), fade(darker(tips, 0.1), 30, 190)),
    front: solid(front, main, fade(tips, 0, 150) + parts + shine(main)),
  };
}

function curls(main: string, tips: string): Hair {
  const curl = (x: number, y: number) => line(`M${x - 7} ${y}a7 7 0 1 1 9 7`, tips, 3);
  const coils = each(ring(15, 104, 92), ([x, y]) => curl(x, y));
  const hairline = `M-80 4A14 14 0 0 0-68-22A15 15 0 0 0-48-40A16 16 0 0 0-18-48A20 20 0 0 0 18-48
    A16 16 0 0 0 48-40A15 15 0 0 0 68-22A14 14 0 0 0 80 4`;
  const halo = solid(cloud(17, 120, 106), main, fade(mix(main, tips, 0.6), -60, -130) + coils);
  return {
    back: at(0, -34, halo),
    front:
      fill(`${hairline}L88 0C96-124-96-124-88 0Z`, main) +
      line(hairline, outline(main)) +
      curl(-44, -66) +
      curl(2, -78) +
      curl(46, -66),
  };
}

function buns(main: string, tips: string): Hair {
  const swirl = strands("M-4 2a7 7 0 1 1 10 6a16 16 0 1 1 14-24", main);
  const front = `M0-100C66-100 98-56 90 6Q90 44 74 64Q80 20 68-20Q50-26 40-48Q34-28 14-22Q4-36 0-52
    Q-4-36-14-22Q-34-28-40-48Q-50-26-68-20Q-80 20-74 64Q-90 44-90 6C-98-56-66-100 0-100Z`;
  const parts = pair(() => strands("M0-100V-52M40-48Q38-70 26-86", main));
  return {
    back: pair(() => at(74, -96, solid(oval(0, 0, 37), main, fade(tips, 26, -24) + swirl))),
    front: solid(front, main, fade(tips, -24, 50) + parts + shine(main)),
  };
}

function braids(main: string, tips: string): Hair {
  const link = (y: number, index: number) =>
    at(
      80 - (4 - index) * 2 + (index % 2) * 5,
      y,
      solid("M-15-14Q0-22 15-14Q21 6 0 18Q-21 6-15-14Z", mix(tips, main, index / 4)),
    );
  const braid = () =>
    solid("M72 136Q50 164 72 186Q74 176 80 172Q82 178 88 180Q94 156 72 136Z", tips) +
    each([128, 106, 84, 62, 40], link) +
    flat(oval(73, 145, 10, 5), lighter(tips, 0.6));
  const front = `M-20-100C60-116 102-58 93 4Q92 26 80 34Q76 6 68-10Q4-20-26-60Q-40-26-70-10
    Q-76 6-80 34Q-92 26-93 4C-100-50-72-98-20-100Z`;
  const streak = fill("M-20-88Q20-44 84-28Q30-58-20-88Z", tips);
  const parts = strands("M-20-100Q-28-80-26-60M-36-74Q-56-40-84-24", main);
  return { front: pair(braid) + solid(front, main, streak + parts) };
}

export const HAIR: readonly Item<(main: string, tips: string) => Hair>[] = [
  { name: "Buzz", draw: buzz },
  { name: "Swoop", draw: swoop },
  { name: "Spikes", draw: spikes },
  { name: "Bob", draw: bob },
  { name: "Waves", draw: waves },
  { name: "Curls", draw: curls },
  { name: "Buns", draw: buns },
  { name: "Braids", draw: braids },
];
