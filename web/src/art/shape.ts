// The body's outline for a gender and its blendshapes. Clothes are cut from the same outline, so
// they fit every body.

import type { Avatar } from "../avatar.generated.ts";
import { type Point, pair, through, transformed } from "./svg.ts";

export const Y = {
  shoulder: 120,
  chest: 156,
  waist: 196,
  belly: 222,
  hip: 256,
  crotch: 284,
  thigh: 304,
  knee: 358,
  ankle: 432,
} as const;
export const WRIST = 132;

/** A distance from a part's centre line, at each height. */
export type Profile = (y: number) => number;

export interface Shape {
  gender: boolean;
  blends: Avatar["body_blends"];
  /** The outer edge, from the shoulder down the torso and leg to the ankle. */
  side: Profile;
  /** The inner edge of a leg. */
  inseam: Profile;
  /** Half an arm's width, by distance from the shoulder. */
  arm: Profile;
  /** Draws both arms from one that hangs straight down from the origin. */
  onArms(draw: () => string): string;
}

export function shapeOf({ gender, body_blends: blends }: Avatar): Shape {
  const { Belly, Chest, Waist, Thigh, Butt } = blends;
  const base = gender
    ? { shoulder: 47, chest: 45, waist: 34, belly: 41, hip: 54, arm: 12 }
    : { shoulder: 57, chest: 53, waist: 46, belly: 47, hip: 51, arm: 14 };
  const shoulder = base.shoulder + 7 * Chest;
  const side = smooth([
    [shoulder, Y.shoulder],
    [base.chest + 16 * Chest + 3 * Belly, Y.chest],
    [base.waist + 19 * Waist + 13 * Belly, Y.waist],
    [base.belly + 11 * Waist + 25 * Belly + 8 * Butt, Y.belly],
    [base.hip + 19 * Butt + 13 * Belly + 6 * Thigh + 3 * Waist, Y.hip],
    [52 + 17 * Thigh + 12 * Butt + 3 * Belly, Y.thigh],
    [46 + 11 * Thigh + 3 * Butt, Y.knee],
    [46 + 8 * Thigh, 386],
    [41, Y.ankle],
  ]);
  const inseam = smooth([
    [0, Y.crotch],
    [6 - 5 * Thigh, Y.thigh],
    [13 - 7 * Thigh, Y.knee],
    [13 - 4 * Thigh, 386],
    [19, Y.ankle],
  ]);
  const girth = base.arm + 2 * Chest + 2 * Belly;
  const arm = smooth([
    [girth + 1, 0],
    [girth, 60],
    [9, WRIST],
  ]);

  // The arms swing out just far enough to clear the body.
  const joint = { x: shoulder - 7, y: Y.shoulder + 10 };
  const slopes = [Y.waist, Y.belly, Y.hip].map((y) => (side(y) + 16 - joint.x) / (y - joint.y));
  const swing = (Math.atan(Math.max(0.28, ...slopes)) * 180) / Math.PI;
  const onArms = (draw: () => string) =>
    pair(() => transformed(`translate(${joint.x} ${joint.y}) rotate(${-swing})`, draw()));

  return { gender, blends, side, inseam, arm, onArms };
}

/** A curve through points that are in order of height. */
function smooth(points: readonly [Point, ...Point[]]): Profile {
  const point = (index: number) => points[Math.min(index, points.length - 1)] ?? points[0];
  const slope = (index: number) => {
    const [before, after] = [point(index - 1), point(index + 1)];
    return (after[0] - before[0]) / (after[1] - before[1]);
  };
  return (y) => {
    const next = points.findIndex((candidate) => candidate[1] > y);
    if (next <= 0) return point(next === 0 ? 0 : points.length)[0];
    const [[x0, y0], [x1, y1]] = [point(next - 1), point(next)];
    const t = (y - y0) / (y1 - y0);
    const bend = (y1 - y0) * t * (1 - t) * ((1 - t) * slope(next - 1) - t * slope(next));
    return x0 + (x1 - x0) * t * t * (3 - 2 * t) + bend;
  };
}

/** Path points along a profile, from one height to another. */
export function edge(profile: Profile, from: number, to: number): string {
  const steps = Math.ceil(Math.abs(to - from) / 5);
  return through(
    Array.from({ length: steps + 1 }, (_, step) => {
      const y = from + ((to - from) * step) / steps;
      return [profile(y), y];
    }),
  );
}

/** Down the right side, along a hem that sags, and up the left. */
export function around(profile: Profile, from: number, to: number, sag: number): string {
  return `${edge(profile, from, to)}Q0 ${to + sag} ${-profile(to)} ${to}
    L${edge((y) => -profile(y), to, from)}`;
}

/** The torso down to `hem`, `ease` wider than the skin, with a neckline that dips by `dip`. */
export function torsoPath({ side }: Shape, hem: number, ease: number, dip: number): string {
  const shoulder = side(Y.shoulder) + ease;
  return `M19 102Q${shoulder - 4} 106 ${shoulder} ${Y.shoulder}
    L${around((y) => side(y) + ease, Y.shoulder, hem, 12)}
    Q${4 - shoulder} 106 -19 102C-19 ${102 + dip} 19 ${102 + dip} 19 102Z`;
}

/** Both legs from the waist to `hem`, with `ease` more room at each height. */
export function legsPath({ side, inseam }: Shape, hem: number, ease: Profile): string {
  const outer = (y: number) => side(y) + ease(y);
  const inner = (y: number) => Math.max(inseam(y) - ease(y), (y - Y.crotch) / 45);
  const top = Y.belly - 4;
  return `M${edge(outer, top, hem)}L${edge(inner, hem, Y.crotch)}
    L${edge((y) => -inner(y), Y.crotch, hem)}L${edge((y) => -outer(y), hem, top)}
    Q0 ${top + 12} ${outer(top)} ${top}Z`;
}

/** An arm or a sleeve, from the shoulder to `length`. */
export function armPath({ arm }: Shape, length: number, ease: Profile): string {
  const width = (y: number) => arm(y) + ease(y);
  return `M${around(width, 0, length, 4)}A${width(0)} ${width(0)} 0 0 1 ${width(0)} 0Z`;
}
