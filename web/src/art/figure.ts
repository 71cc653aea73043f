// The whole avatar, layer by layer.

import { toHex } from "../avatar/color.ts";
import type { ItemField } from "../avatar/fields.ts";
import type { Avatar } from "../avatar.generated.ts";
import { ACCESSORIES } from "./accessories.ts";
import { arms, legs, shoes, torso } from "./body.ts";
import { BOTTOMS } from "./bottoms.ts";
import { EYES } from "./eyes.ts";
import { FACES } from "./faces.ts";
import { HAIR } from "./hair.ts";
import { type Item, pick } from "./item.ts";
import { LIPS } from "./lips.ts";
import { NOSES } from "./noses.ts";
import { darker, INK } from "./paint.ts";
import { shapeOf } from "./shape.ts";
import { fill, oval } from "./svg.ts";
import { TOPS } from "./tops.ts";

export const ITEMS: Record<ItemField, readonly Item<unknown>[]> = {
  hair: HAIR,
  top: TOPS,
  bottom: BOTTOMS,
  accessory: ACCESSORIES,
  face: FACES,
  nose: NOSES,
  eye: EYES,
  lips: LIPS,
};

/** The part of the figure that a picture shows. */
const VIEWS = {
  whole: "-190 -165 380 645",
  body: "-125 62 250 250",
  accessory: "-185 -155 370 370",
  hair: "-160 -158 320 320",
  face: "-128 -122 256 256",
  eye: "-66 -48 132 132",
  nose: "-42 -8 84 84",
  lips: "-40 16 80 80",
  top: "-108 72 216 216",
  bottom: "-130 206 260 260",
} as const;
export type View = keyof typeof VIEWS;

export function drawFigure(avatar: Avatar, view: View): string {
  const shape = shapeOf(avatar);
  const skin = toHex(avatar.skin_color);
  const hairColor = toHex(avatar.hair_color);
  const topColor = toHex(avatar.top_color);
  const hair = pick(HAIR, avatar.hair).draw(hairColor, toHex(avatar.hair_color2));
  const accessory = pick(ACCESSORIES, avatar.accessory).draw(toHex(avatar.accessory_color));
  const look = {
    iris: toHex(avatar.eye_color),
    brows: darker(hairColor, 0.55),
    lashes: avatar.gender,
  };

  const layers = [
    fill(oval(0, 458, 104, 13), INK, 0.14),
    // Wings would only clutter a close-up of something else.
    view === "whole" || view === "accessory" ? accessory.back : "",
    hair.back,
    arms(shape, skin),
    legs(shape, skin),
    torso(shape, skin),
    shoes(topColor),
    pick(BOTTOMS, avatar.bottom).draw(shape, toHex(avatar.bottom_color)),
    pick(TOPS, avatar.top).draw(shape, topColor),
    accessory.worn,
    pick(FACES, avatar.face).draw(skin),
    pick(EYES, avatar.eye).draw(look),
    pick(NOSES, avatar.nose).draw(skin),
    pick(LIPS, avatar.lips).draw(toHex(avatar.lips_color)),
    hair.front,
    accessory.front,
  ];
  return `<svg viewBox="${VIEWS[view]}" stroke-linejoin="round" stroke-linecap="round"
    aria-hidden="true">${layers.join("")}</svg>`;
}
