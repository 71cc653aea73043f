// The large figure.

import { drawFigure, ITEMS } from "../art/figure.ts";
import { pick } from "../art/item.ts";
import { lighter } from "../art/paint.ts";
import { toHex } from "../avatar/color.ts";
import type { EditHistory } from "../history.ts";
import { keysOf } from "../json/keys.ts";
import { byId } from "./dom.ts";

export function mountStage(history: EditHistory): void {
  const figure = byId("figure", HTMLElement);
  history.watch(() => {
    const { avatar } = history;
    figure.innerHTML = drawFigure(avatar, "whole");
    const parts = keysOf(ITEMS).map(
      (field) => `${field}: ${pick(ITEMS[field], avatar[field]).name}`,
    );
    figure.setAttribute("aria-label", `Your avatar. ${parts.join(", ")}`);
    byId("stage", HTMLElement).style.setProperty(
      "--backdrop",
      lighter(toHex(avatar.top_color), 0.62),
    );
  });
}
