// Compares pixels, since markup can change where nobody sees it.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { codeOn, visit } from "./browser.ts";

/** The fewest pixels of the figure, drawn 380 by 645, that must clearly differ. */
const VISIBLE = 40;

const drawingOn = (page: Page) =>
  page.locator("#figure svg").evaluate((svg) => new XMLSerializer().serializeToString(svg));

/** How many pixels differ between the two most alike of `drawings`. */
const leastDifference = (page: Page, drawings: string[]) =>
  page.evaluate(async (drawings) => {
    const pictures: Uint8ClampedArray[] = [];
    let least = Number.POSITIVE_INFINITY;
    for (const drawing of drawings) {
      const image = new Image();
      image.src = `data:image/svg+xml,${encodeURIComponent(drawing)}`;
      await image.decode();
      const canvas = new OffscreenCanvas(380, 645).getContext("2d");
      if (!canvas) throw new Error("no canvas");
      canvas.drawImage(image, 0, 0, 380, 645);
      const picture = canvas.getImageData(0, 0, 380, 645).data;
      for (const other of pictures) {
        let count = 0;
        for (let pixel = 0; pixel < picture.length; pixel += 4) {
          let distance = 0;
          for (let at = pixel; at < pixel + 4; at++)
            distance += Math.abs((picture[at] ?? 0) - (other[at] ?? 0));
          if (distance > 24) count++;
        }
        least = Math.min(least, count);
      }
      pictures.push(picture);
    }
    return least;
  }, drawings);

async function assertAllDiffer(
  page: Page,
  name: string,
  edits: (() => Promise<void>)[],
): Promise<void> {
  const drawings = [];
  const codes = new Set<string>();
  for (const edit of edits) {
    await edit();
    drawings.push(await drawingOn(page));
    codes.add(await codeOn(page));
  }
  assert.equal(codes.size, edits.length, `${name}: two settings share a code`);
  const least = await leastDifference(page, drawings);
  assert(least >= VISIBLE, `${name}: two settings differ in only ${least} pixels`);
}

const filling = (input: Locator, values: string[]) =>
  values.map((value) => () => input.fill(value));
const clicking = (radios: Locator[]) => radios.map((radio) => () => radio.dispatchEvent("click"));

test("every control changes the drawing and the code", async (t) => {
  const page = await visit(t);
  const tried = { tiles: 0, colors: 0, sliders: 0 };
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    for (const group of await page.getByRole("group").all()) {
      const name = await group.locator("legend").innerText();
      const radios = await group.getByRole("radio").all();
      await assertAllDiffer(page, name, clicking(radios));
      const picker = group.locator("[type=color]");
      if (await picker.count()) {
        await assertAllDiffer(
          page,
          name,
          filling(picker, ["#000000", "#ff0000", "#00ff00", "#0000ff"]),
        );
        tried.colors++;
      } else {
        tried.tiles += radios.length;
      }
      await page.locator("#reset").dispatchEvent("click");
    }
    for (const slider of await page.getByRole("slider").all()) {
      await assertAllDiffer(page, await slider.ariaSnapshot(), filling(slider, ["127", "64", "0"]));
      tried.sliders++;
    }
  }
  assert.deepEqual(tried, { tiles: 8 * 8 + 2, colors: 8, sliders: 5 });
});
