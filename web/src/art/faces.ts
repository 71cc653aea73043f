import type { Item } from "./item.ts";
import { darker, mix } from "./paint.ts";
import { box, fill, flat, line, oval, pair, solid, transformed } from "./svg.ts";

const ROUND_EAR = oval(82, 20, 13, 16);
const POINTED_EAR = "M76 4Q100 0 122-14Q116 30 76 40Z";

/** `jaw` runs from the right temple, at (80, 0), to the left one. */
function head(skin: string, jaw: string, marks = "", ear = ROUND_EAR): string {
  const blush = pair(() => fill(oval(52, 45, 14, 9), mix(skin, "#ff4f6d", 0.5), 0.45));
  return (
    pair(() => flat(ear, skin, line("M90 14Q83 16 85 27", darker(skin, 0.3), 2))) +
    solid(`M-80 0C-84-116 84-116 80 0${jaw}Z`, skin, blush + marks)
  );
}

const round = (skin: string) => head(skin, "C82 58 48 88 0 88C-48 88-82 58-80 0");

function oblong(skin: string): string {
  const mole = fill(oval(36, 62, 2.6), darker(skin, 0.6));
  return head(skin, "C78 52 50 101 0 101C-50 101-78 52-80 0", mole);
}

const square = (skin: string) =>
  head(skin, "L77 50Q74 90 32 91H-32Q-74 90-77 50", line("M-7 80q7 3 14 0", darker(skin), 2));

function heart(skin: string): string {
  const spots = oval(42, 42, 1.8) + oval(52, 40, 1.8) + oval(60, 45, 1.8) + oval(49, 49, 1.8);
  const freckles = pair(() => fill(spots, darker(skin, 0.4)));
  return head(skin, "C82 50 34 78 9 92Q0 97-9 92C-34 78-82 50-80 0", freckles);
}

function cheeky(skin: string): string {
  const cheeks = pair(() => fill(oval(58, 52, 17, 14), mix(skin, "#ff4f6d", 0.45), 0.45));
  return head(skin, "Q80 16 86 30C100 70 56 92 0 92C-56 92-100 70-86 30Q-80 16-80 0", cheeks);
}

function chiselled(skin: string): string {
  const stubble = "M-90 30Q-56 66-30 54Q0 40 30 54Q56 66 90 30V110H-90Z";
  const marks = fill(stubble, darker(skin, 0.6), 0.25) + line("M0 86v8", darker(skin, 0.4), 2);
  return head(skin, "L74 54L30 94Q0 99-30 94L-74 54", marks);
}

const elfin = (skin: string) =>
  head(skin, "Q78 32 62 52Q30 88 0 99Q-30 88-62 52Q-78 32-80 0", "", POINTED_EAR);

function scrappy(skin: string): string {
  const plaster = flat(box(-15, -6, 30, 12, 5), "#f6dfc0", fill(box(-5, -6, 10, 12, 0), "#e0b58c"));
  const marks =
    transformed("translate(50 50) rotate(-22)", plaster) +
    line("M-60 38L-46 58M-59 48l8-5M-54 55l8-5", darker(skin, 0.35), 2);
  return head(skin, "L84 40Q84 52 72 61L44 80Q0 92-44 80L-72 61Q-84 52-84 40", marks);
}

export const FACES: readonly Item<(skin: string) => string>[] = [
  { name: "Round", draw: round },
  { name: "Oval", draw: oblong },
  { name: "Square", draw: square },
  { name: "Heart", draw: heart },
  { name: "Cheeky", draw: cheeky },
  { name: "Rugged", draw: chiselled },
  { name: "Elfin", draw: elfin },
  { name: "Scrappy", draw: scrappy },
];
