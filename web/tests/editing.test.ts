import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, codeOn, copied, HOME, openTab, press, visit } from "./browser.ts";
import { codeOf, SAMPLE_CODE } from "./program.ts";

test("an edited avatar reloads from its link, with the program's code", async (t) => {
  const page = await visit(t);
  assert.equal(await codeOn(page), codeOf({}));

  await choose(page, "Hair style", "Curls");
  await page.getByLabel("Hair colour: any colour").fill("#ff4000");
  await openTab(page, "Body");
  await choose(page, "Body type", "Curvy");
  await page.getByRole("slider", { name: "Belly" }).fill("64");
  await openTab(page, "Outfit");
  await choose(page, "Top", "Hoodie");
  await choose(page, "Top colour", "Red");

  const expected = codeOf({
    hair: 5,
    hair_color: "#ff4000",
    gender: true,
    body_blends: { Belly: 64 / 127 },
    top: 2,
    top_color: "#e2504c",
  });
  assert.equal(await codeOn(page), expected);
  assert.equal(await page.locator("#length").innerText(), `${expected.length} characters`);
  assert.equal(await copied(page, "Code"), expected);
  const link = await copied(page, "Link");
  assert.equal(link, `${HOME}#${expected}`);
  await page.waitForURL(link);

  const friend = await visit(t, link);
  assert.equal(await codeOn(friend), expected);
  assert(await friend.getByRole("radio", { name: "Curls" }).isChecked());
});

test("undo takes back a reset, a random avatar and another link, even after closing", async (t) => {
  const page = await visit(t, `${HOME}#${SAMPLE_CODE}`);
  await press(page, "Keep this one");
  for (const slip of ["Reset", "Randomize"]) {
    await press(page, slip);
    const slipped = await codeOn(page);
    assert.notEqual(slipped, SAMPLE_CODE);
    await press(page, "Undo");
    assert.equal(await codeOn(page), SAMPLE_CODE);
    await press(page, "Redo");
    assert.equal(await codeOn(page), slipped);
    await press(page, "Undo");
  }

  const other = codeOf({ hair: 7 });
  await page.goto(`${HOME}#${other}`);
  await page.locator("#code", { hasText: other }).waitFor();
  await press(page, "Keep this one");
  const later = await page.context().newPage();
  await page.close();
  await later.goto(HOME);
  assert.equal(await codeOn(later), other);
  await press(later, "Undo");
  assert.equal(await codeOn(later), SAMPLE_CODE);
});

test("the keyboard alone edits, and one slide is one undo step", async (t) => {
  const page = await visit(t);
  const keys = async (...names: string[]) => {
    for (const name of names) await page.keyboard.press(name);
  };
  // Past the link and the four buttons to the tabs, then into the hair styles.
  await keys("Tab", "Tab", "Tab", "Tab", "Tab", "Tab", "Tab", "ArrowRight");
  assert.equal(await codeOn(page), codeOf({ hair: 2 }));
  await keys("Shift+Tab", "End", "ArrowLeft", "ArrowLeft", "Tab", "Tab", "ArrowRight", "End");
  assert.equal(await codeOn(page), codeOf({ hair: 2, body_blends: { Belly: 1 } }));
  await keys("ControlOrMeta+z");
  assert.equal(await codeOn(page), codeOf({ hair: 2 }));
});

test("on a small phone every tab fits, names its controls and keeps the figure in view", async (t) => {
  const page = await visit(t, `${HOME}#${SAMPLE_CODE}`, { viewport: { width: 320, height: 640 } });
  const tabs = await page.getByRole("tab").all();
  assert.equal(tabs.length, 7);
  for (const tab of tabs) {
    await tab.click();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    assert.doesNotMatch(
      await page.locator("body").ariaSnapshot(),
      /- (radio|slider|button|textbox|group|img)(?! ")/,
    );
    await page.locator("#panel input").last().focus();
    const stage = await page.locator("#stage").boundingBox();
    assert(stage && stage.y >= 0);
  }
});

test("undo and redo keys follow the letter, or its place on a layout without Latin", async (t) => {
  const page = await visit(t);
  const first = await codeOn(page);
  await choose(page, "Hair style", "Curls");
  const second = await codeOn(page);
  for (const [layout, key, code, shiftKey, expected] of [
    ["Russian", "я", "KeyZ", false, first],
    ["Russian", "Я", "KeyZ", true, second],
    ["French", "w", "KeyZ", false, second],
    ["German", "z", "KeyY", false, first],
    ["Greek", "υ", "KeyY", false, second],
  ] as const) {
    await page.dispatchEvent("body", "keydown", { key, code, shiftKey, ctrlKey: true });
    assert.equal(await codeOn(page), expected, `${layout} ${key}`);
  }
});

test("the default and random avatars have a swatch for each colour, and a short code", async (t) => {
  const page = await visit(t);
  for (let round = 0; round < 2; round++) {
    let checked = 0;
    for (const tab of await page.getByRole("tab").all()) {
      await tab.dispatchEvent("click");
      checked += await page.locator(".swatches :checked").count();
    }
    assert.equal(checked, 8);
    assert((await codeOn(page)).length <= 22);
    await press(page, "Randomize");
  }
});
