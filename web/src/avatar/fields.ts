// The avatar's fields by kind. They follow the generated type, so a new field fails to compile
// wherever it is not yet handled.

import type { Avatar } from "../avatar.generated.ts";

export type Color = Avatar["skin_color"];
export type Blend = keyof Avatar["body_blends"];

type FieldOf<T> = { [K in keyof Avatar]: Avatar[K] extends T ? K : never }[keyof Avatar];
export type ItemField = FieldOf<number>;
export type ColorField = FieldOf<Color>;

export const ITEM_COUNT = 8;
/** Channels and weights are stored as the levels 0 to this. */
export const TOP_LEVEL = 127;
