// The large figure.

import { drawFigure, ITEMS } from "../art/figure.ts";
import { pick } from "../art/item.ts";
import { lighter } from "../art/paint.ts";
import { toHex } from "../avatar/color.ts";
import type { EditHistory } from "../history.ts";
import { keysOf } from "../json/keys.ts";
import { byId } from "./dom.ts";
import { watchShown } from "./notice.ts";

export function mountStage(history: EditHistory): void {
  const stage = byId("stage", HTMLElement);
  const figure = byId("figure", HTMLElement);
  history.watch(() => {
    const { avatar } = history;
    figure.innerHTML = drawFigure(avatar, "whole");
    stage.style.setProperty("--backdrop", lighter(toHex(avatar.top_color), 0.62));
  });
  watchShown(history, (shown) => {
    const { avatar } = history;
    const parts = keysOf(ITEMS)
      .map((field) => `${field}: ${pick(ITEMS[field], avatar[field]).name}`)
      .join(", ");
    const labels = {
      own: `Your avatar. ${parts}`,
      link: `This link's avatar. ${parts}`,
      "broken link": "No avatar",
    };
    figure.setAttribute("aria-label", labels[shown]);
    stage.setAttribute("data-shown", shown);
  });

  // A small screen pins the stage, whose height changes with its notices.
  new ResizeObserver(() => {
    document.documentElement.style.setProperty("--stage-height", `${stage.offsetHeight}px`);
  }).observe(stage);
}
