// Which controls stand on which tab.

import type { ColorField, ItemField } from "../avatar/fields.ts";
import type { EditHistory } from "../history.ts";
import { keysOf } from "../json/keys.ts";
import {
  blendControl,
  type Control,
  colorControl,
  genderControl,
  itemControl,
} from "./controls.ts";

export interface Section {
  name: string;
  /** What a small screen zooms to while the tab is open. */
  focus: "head" | "whole";
  controls: Control[];
}

export function sections(history: EditHistory): Section[] {
  const item = (field: ItemField, label: string) => itemControl(history, field, label);
  const color = (field: ColorField, label: string) => colorControl(history, field, label);
  const blends = keysOf(history.avatar.body_blends).map((blend) => blendControl(history, blend));
  return [
    {
      name: "Hair",
      focus: "head",
      controls: [
        item("hair", "Hair style"),
        color("hair_color", "Hair colour"),
        color("hair_color2", "Highlights"),
      ],
    },
    {
      name: "Face",
      focus: "head",
      controls: [
        item("face", "Face shape"),
        color("skin_color", "Skin colour"),
        item("nose", "Nose"),
      ],
    },
    {
      name: "Eyes",
      focus: "head",
      controls: [item("eye", "Eye shape"), color("eye_color", "Eye colour")],
    },
    {
      name: "Lips",
      focus: "head",
      controls: [item("lips", "Lip shape"), color("lips_color", "Lip colour")],
    },
    { name: "Body", focus: "whole", controls: [genderControl(history), ...blends] },
    {
      name: "Outfit",
      focus: "whole",
      controls: [
        item("top", "Top"),
        color("top_color", "Top colour"),
        item("bottom", "Bottom"),
        color("bottom_color", "Bottom colour"),
      ],
    },
    {
      name: "Extras",
      focus: "whole",
      controls: [item("accessory", "Accessory"), color("accessory_color", "Accessory colour")],
    },
  ];
}
