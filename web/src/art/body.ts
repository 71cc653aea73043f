// The bare body, and the shoes.

import { darker, lighter, outline, PAPER } from "./paint.ts";
import { armPath, legsPath, type Shape, torsoPath, WRIST, Y } from "./shape.ts";
import { at, band, box, fill, flat, line, oval, pair, solid } from "./svg.ts";

const HAND = "M-9-4C-13 2-20 8-18 13C-16 16-12 14-10 11C-11 30 13 31 13 12Q13 3 9-4Z";
const SHOE = "M17 424Q30 431 43 424C45 434 61 436 62 452Q62 459 55 459H19Q12 459 12 451Z";

export const arms = (shape: Shape, skin: string) =>
  shape.onArms(() => {
    const wrist = fill(box(-7.5, WRIST - 6, 15, 12, 3), skin);
    const arm = armPath(shape, WRIST, () => 0);
    return at(0, WRIST, flat(HAND, skin)) + solid(arm, skin) + wrist;
  });

export function legs(shape: Shape, skin: string): string {
  const knee = (shape.side(Y.knee) + shape.inseam(Y.knee)) / 2;
  const knees = pair(() => line(`M${knee - 6} ${Y.knee}q6 4 12 0`, darker(skin), 2));
  const outlineOfLegs = legsPath(shape, Y.ankle, () => 0);
  return solid(outlineOfLegs, skin, knees);
}

export function torso(shape: Shape, skin: string): string {
  const navel = line(`M0 ${Y.waist + 11}v4`, darker(skin, 0.35));
  const neck = "M-16 60V94Q-16 103-24 104L0 124L24 104Q16 103 16 94V60Z";
  return (
    solid(torsoPath(shape, Y.belly + 4, 0, 0), skin, navel + contours(shape, skin)) +
    fill(neck, skin) +
    fill("M-16 60V94Q0 106 16 94V60Z", darker(skin, 0.18)) +
    pair(() => line("M16 60V94Q16 102 23 103", outline(skin)))
  );
}

/** The curves of the chest and belly, on whatever covers them. */
export function contours({ gender, blends, side }: Shape, color: string): string {
  const bust = gender ? 0.3 + 0.7 * blends.Chest : 0.6 * blends.Chest;
  const [chest, belly] = [side(Y.chest), side(Y.belly) * 0.72];
  const y = Y.chest + 2 + 6 * bust;
  const curve = `M7 ${y}Q${chest * 0.5} ${y + (gender ? 20 : 14) * bust} ${chest - 7} ${y - 5}`;
  const shadow = darker(color, 0.4);
  return (
    pair(() => line(curve, shadow, 2.5, bust)) +
    line(`M${-belly} 221Q0 ${228 + 18 * blends.Belly} ${belly} 221`, shadow, 2.5, blends.Belly) +
    fill(oval(-10, 204, belly * 0.7, 17), lighter(color), 0.18 * blends.Belly)
  );
}

export const shoes = (color: string) =>
  pair(() =>
    solid(
      SHOE,
      color,
      fill(oval(58, 452, 15, 12), PAPER) +
        fill(band(451, 460), PAPER) +
        line("M10 451H64", outline(color), 1.5) +
        line("M31 438l9-4M36 443l9-5", PAPER, 2),
    ),
  );
