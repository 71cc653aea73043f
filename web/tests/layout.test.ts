import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { boxOn, choose, HOME, openTab, paste, selectionOn, visit } from "./browser.ts";
import { SAMPLE } from "./program.ts";

const LINK = `${HOME}#76FF40O9SWH`;
const LAPTOP = { width: 1366, height: 650 };
const PHONE = { width: 375, height: 667 };

/** The edges of an element, which must lie wholly in the window. */
async function inView(page: Page, selector: string): Promise<{ top: number; bottom: number }> {
  const box = await page.locator(selector).boundingBox();
  const size = page.viewportSize();
  assert(box && size, `${selector} is hidden`);
  const bottom = box.y + box.height;
  assert(box.y >= 0 && bottom <= size.height, `${selector} spans ${box.y} to ${bottom}`);
  return { top: box.y, bottom };
}

test("a laptop's window holds the code, the buttons and each tab's controls", async (t) => {
  const page = await visit(t, LINK, { viewport: LAPTOP });
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    await inView(page, ".toolbar");
    const [panel, share] = [await inView(page, "#panel"), await inView(page, "#share")];
    assert(panel.bottom <= share.top, await tab.innerText());
  }
  assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), LAPTOP.height);
});

test("a phone shows a link's whole figure, clear of the notice, until an edit", async (t) => {
  const page = await visit(t, LINK, { viewport: PHONE });
  const figure = await inView(page, "#figure svg");
  assert(figure.top >= (await inView(page, "#stage-notices")).bottom);
  assert(figure.bottom <= (await inView(page, "#glance")).top + 1);
  await choose(page, "Hair colour", "Mint");
  assert.equal(await page.locator("#figure").getAttribute("data-focus"), "head");
});

test("an error is in view, and a cut link shows no avatar as the link's", async (t) => {
  for (const viewport of [LAPTOP, PHONE]) {
    const page = await visit(t, LINK.slice(0, -1), { viewport });
    await inView(page, "#problem");
    const filter = await page.locator("#figure").evaluate((it) => getComputedStyle(it).filter);
    assert.equal(filter, "brightness(0)");
    await paste(page, "no code here");
    await inView(page, "#problem");
    await inView(page, "#pasted");
  }
});

test("the pinned figure hides no focused control, whatever notice it carries", async (t) => {
  for (const url of [HOME, LINK, LINK.slice(0, -1)]) {
    const page = await visit(t, url, { viewport: PHONE });
    await openTab(page, "Body");
    await boxOn(page).focus();
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    const sliders = await page.getByRole("slider").all();
    for (const slider of sliders.reverse()) {
      await slider.focus();
      const [stage, control] = [await inView(page, "#stage"), await inView(page, ":focus")];
      assert(control.top >= stage.bottom, `${url}: ${control.top} is above ${stage.bottom}`);
    }
    assert.equal(sliders.length, 5);
  }
});

test("the box shows several rows of refused JSON, scrolled to the fault", async (t) => {
  const lines = SAMPLE.trim().split("\n");
  const json = [...lines.slice(0, 10), '  "hiar": 1,', ...lines.slice(10)].join("\n");
  for (const viewport of [LAPTOP, PHONE]) {
    for (const url of [HOME, LINK]) {
      const page = await visit(t, url, { viewport });
      const empty = await boxOn(page).boundingBox();
      await paste(page, json);
      assert.equal(await selectionOn(page), '"hiar"');
      const box = await inView(page, "#pasted");
      assert(empty && box.bottom - box.top > 2.5 * empty.height);
      if (viewport === PHONE) assert(box.top >= (await inView(page, "#stage")).bottom);
      await inView(page, "#clear");
      await inView(page, "#problem");
      // A click at each corner of the box tells which part of the text is in sight.
      const offsetAt = async (x: number, y: number): Promise<number> => {
        await page.mouse.click(empty.x + x, y);
        return boxOn(page).evaluate((it: HTMLTextAreaElement) => it.selectionStart);
      };
      const fault = json.indexOf('"hiar"');
      assert((await offsetAt(6, box.top + 12)) <= fault);
      assert((await offsetAt(150, box.bottom - 12)) >= fault);
    }
  }
});
