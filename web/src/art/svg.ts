// The few SVG strokes that the figure is made of.
//
// The origin is the middle of the head, and y grows downward: the chin is near 88, the waist at
// 205 and the ground at 458.

import { outline } from "./paint.ts";

export type Point = readonly [x: number, y: number];

let lastId = 0;
/** Ids are shared by every drawing on the page. */
const newId = () => `art${++lastId}`;

export const fill = (d: string, color: string, opacity = 1) =>
  `<path d="${d}" fill="${color}" opacity="${opacity}"/>`;

export const line = (d: string, color: string, width = 2.5, opacity = 1) =>
  `<path d="${d}" fill="none" stroke="${color}" stroke-width="${width}" opacity="${opacity}"/>`;

export const stitches = (d: string, color: string) =>
  `<g stroke-dasharray="3 5">${line(d, color, 1.6)}</g>`;

export const transformed = (transform: string, content: string) =>
  `<g transform="${transform}">${content}</g>`;

export const at = (x: number, y: number, content: string) =>
  transformed(`translate(${x} ${y})`, content);

export const flipped = (content: string) => transformed("scale(-1 1)", content);

/** Draws a part on the right, and again in mirror image on the left. */
export const pair = (draw: () => string) => draw() + flipped(draw());

export const each = <T>(items: readonly T[], draw: (item: T, index: number) => string) =>
  items.map(draw).join("");

export function clipped(d: string, content: string): string {
  const id = newId();
  return `<clipPath id="${id}"><path d="${d}"/></clipPath><g clip-path="url(#${id})">${content}</g>`;
}

/** An outlined shape. `inside` is cut to it. */
export const flat = (d: string, color: string, inside = "") =>
  fill(d, color) + (inside && clipped(d, inside)) + line(d, outline(color));

/** An outlined shape with a shadow along its lower right edge. */
export function solid(d: string, color: string, inside = ""): string {
  const shadow = `<path d="M-400-400H400V600H-400Z${d}" transform="translate(-6 -4)"
    fill-rule="evenodd" fill="#3a1048" opacity=".15"/>`;
  return flat(d, color, inside + shadow);
}

/** A wash of `color` that is clear at the height `from` and full at `to`. */
export function fade(color: string, from: number, to: number): string {
  const id = newId();
  return `<linearGradient id="${id}" gradientUnits="userSpaceOnUse" x2="0" y1="${from}" y2="${to}">
    <stop stop-color="${color}" stop-opacity="0"/><stop offset="1" stop-color="${color}"/>
    </linearGradient>${fill(band(-400, 600), `url(#${id})`)}`;
}

export const band = (from: number, to: number) => `M-400 ${from}H400V${to}H-400Z`;

export const oval = (x: number, y: number, rx: number, ry = rx) =>
  `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0Z`;

export function box(x: number, y: number, width: number, height: number, radius: number): string {
  const corner = (dx: number, dy: number) =>
    `a${radius} ${radius} 0 0 1 ${dx * radius} ${dy * radius}`;
  const [across, down] = [width - 2 * radius, height - 2 * radius];
  return `M${x + radius} ${y}h${across}${corner(1, 1)}v${down}${corner(-1, 1)}
    h${-across}${corner(-1, -1)}v${-down}${corner(1, -1)}Z`;
}

export const through = (points: readonly Point[]) =>
  points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L");

/** `count` points round an ellipse, from the top, each pulled in or out by `scale`. */
export function ring(count: number, rx: number, ry: number, scale = (_: number) => 1): Point[] {
  return Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    return [rx * scale(index) * Math.sin(angle), -ry * scale(index) * Math.cos(angle)];
  });
}

export const star = (radius: number) =>
  `M${through(ring(10, radius, radius, (index) => (index % 2 ? 0.5 : 1)))}Z`;

export function cloud(count: number, rx: number, ry: number): string {
  const bump = (3.6 * Math.max(rx, ry)) / count;
  const arcs = each(ring(count, rx, ry).reverse(), ([x, y]) => `A${bump} ${bump} 0 0 0 ${x} ${y}`);
  return `M0 ${-ry}${arcs}Z`;
}
