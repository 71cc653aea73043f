import type { Item } from "./item.ts";
import { darker, lighter } from "./paint.ts";
import { band, clipped, fill, line, oval } from "./svg.ts";

const THROAT = "#4a1526";
const TONGUE = "#f2798a";

const closed = (lips: string, parting: string, color: string) =>
  fill(lips, color) + line(lips, color, 1.5) + line(parting, darker(color, 0.55), 2);

const open = (d: string, color: string, inside: string) =>
  fill(d, THROAT) + clipped(d, inside) + line(d, color, 3.6);

const gloss = (y: number, color: string) => line(`M-5 ${y}h6`, lighter(color, 0.55), 2);

const smile = (color: string) =>
  closed("M-17 57Q0 61 17 57Q0 79-17 57Z", "M-18 56Q0 70 18 56", color);

const full = (color: string) =>
  closed("M-19 61Q-8 49 0 55Q8 49 19 61C10 77-10 77-19 61Z", "M-19 61Q0 65 19 61", color) +
  gloss(68, color);

const grin = (color: string) =>
  open(
    "M-23 55Q0 60 23 55C18 76-18 76-23 55Z",
    color,
    fill(band(50, 80), "#ffffff") + line("M-22 61Q0 68 22 61", "#c9bcc4", 1.2),
  );

const laugh = (color: string) =>
  open(
    "M-17 54H17C18 85-18 85-17 54Z",
    color,
    fill(band(50, 60), "#ffffff") + fill(oval(0, 76, 11, 8), TONGUE),
  );

const smirk = (color: string) =>
  closed("M-12 63Q4 60 19 55Q10 75-12 63Z", "M-13 63Q8 68 20 54M17 52l6 4", color);

const pout = (color: string) =>
  closed("M-10 62Q-6 49 0 55Q6 49 10 62Q9 73 0 73Q-9 73-10 62Z", "M-9 62Q0 60 9 62", color) +
  gloss(67, color);

const gasp = (color: string) => open(oval(0, 64, 8, 10), color, fill(oval(0, 73, 7, 5), TONGUE));

const fangs = (color: string) =>
  fill("M-15 61L-11 72L-6 62ZM15 61L11 72L6 62Z", "#ffffff") +
  line("M-15 61L-11 72L-6 62M15 61L11 72L6 62", darker(color, 0.5), 1) +
  line("M-20 55Q-12 68 0 57Q12 68 20 55", color, 4.5);

export const LIPS: readonly Item<(color: string) => string>[] = [
  { name: "Smile", draw: smile },
  { name: "Full", draw: full },
  { name: "Grin", draw: grin },
  { name: "Laugh", draw: laugh },
  { name: "Smirk", draw: smirk },
  { name: "Pout", draw: pout },
  { name: "Gasp", draw: gasp },
  { name: "Fangs", draw: fangs },
];
