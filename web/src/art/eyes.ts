import type { Item } from "./item.ts";
import { darker, INK, lighter } from "./paint.ts";
import { at, clipped, fill, flipped, line, oval, star, transformed } from "./svg.ts";

interface Look {
  iris: string;
  brows: string;
  lashes: boolean;
}

/** The eye on the right of the picture, around its own centre. */
interface Eye {
  /** The upper lid, from the inner corner to the outer. */
  lid: string;
  /** Back to the inner corner. */
  under: string;
  /** The outer corner, where the lashes are. */
  corner: string;
  brow: string;
  iris: number;
  pupil?: string;
}

const ROUND: Eye = {
  lid: "M-15 2C-15-20 16-20 16 2",
  under: "C16 19-15 19-15 2",
  corner: "M14-6",
  brow: "M-12-25Q2-32 16-24",
  iris: 13,
};
const ALMOND: Eye = {
  lid: "M-17 4Q-2-18 19-1",
  under: "Q4 17-17 4",
  corner: "M17-3",
  brow: "M-14-20Q6-28 19-19",
  iris: 9.5,
};
const STARRY: Eye = {
  lid: "M-18 3C-19-25 19-25 19 3",
  under: "C18 23-17 23-18 3",
  corner: "M16-8",
  brow: "M-11-29Q2-35 14-29",
  iris: 15.5,
  pupil: fill(star(10), "#fff6c9"),
};
const SLEEPY: Eye = {
  lid: "M-17 0Q0-4 18 1",
  under: "C14 18-14 18-17 0",
  corner: "M17 0",
  brow: "M-13-17Q2-20 17-14",
  iris: 10.5,
};
const FIERCE: Eye = {
  lid: "M-16 4L18-9",
  under: "C20 15-8 18-16 4",
  corner: "M17-8",
  brow: "M-16-11L18-25",
  iris: 9,
};
const GENTLE: Eye = {
  lid: "M-14-2C-10-20 14-10 19 8",
  under: "C6 18-17 17-14-2",
  corner: "M17 3",
  brow: "M-13-29Q0-22 18-18",
  iris: 12.5,
};
const FELINE: Eye = {
  lid: "M-16 7C-12-16 8-14 23-10",
  under: "C16 14 0 16-16 7",
  corner: "M20-10",
  brow: "M-10-21L8-28L20-25",
  iris: 12.5,
  pupil: fill(oval(0, 0, 2.8, 11), INK),
};

function frame({ lid, corner, brow }: Pick<Eye, "lid" | "corner" | "brow">, look: Look): string {
  const lashes = look.lashes ? line(`${corner}l8-4m-11 0l6-7`, INK, 2.5) : "";
  return line(lid, INK, 3.6) + lashes + line(brow, look.brows, look.lashes ? 3 : 4.6);
}

/** `side` is 1 or -1, so that both glints face the same light. */
function open(eye: Eye, look: Look, side: number): string {
  const white = `${eye.lid}${eye.under}Z`;
  const size = eye.iris;
  const iris =
    fill(oval(0, 0, size, size * 1.12), darker(look.iris, 0.35)) +
    fill(oval(0, 1, size - 1.3, size), look.iris) +
    fill(oval(0, size * 0.6, size * 0.6, size * 0.35), lighter(look.iris, 0.35)) +
    (eye.pupil ?? fill(oval(0, -0.5, size * 0.48), INK)) +
    transformed(`scale(${side} 1)`, fill(oval(-size * 0.4, -size * 0.35, size * 0.28), "#ffffff"));
  return (
    fill(white, "#ffffff") +
    clipped(white, at(-1, 0.5, iris)) +
    line(white, INK, 1.2, 0.6) +
    frame(eye, look)
  );
}

const place = (right: string, left: string) => at(34, 16, right) + flipped(at(34, 16, left));

const both = (eye: Eye) => (look: Look) => place(open(eye, look, 1), open(eye, look, -1));

function wink(look: Look): string {
  const shut = { lid: "M-14 6Q0-10 17 5", corner: "M15 3", brow: "M-13-17Q2-24 17-16" };
  return place(frame(shut, look), open(ROUND, look, -1));
}

export const EYES: readonly Item<(look: Look) => string>[] = [
  { name: "Bright", draw: both(ROUND) },
  { name: "Almond", draw: both(ALMOND) },
  { name: "Starry", draw: both(STARRY) },
  { name: "Sleepy", draw: both(SLEEPY) },
  { name: "Fierce", draw: both(FIERCE) },
  { name: "Gentle", draw: both(GENTLE) },
  { name: "Feline", draw: both(FELINE) },
  { name: "Wink", draw: wink },
];
