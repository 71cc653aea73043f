// No tab, link or reload may lose a player's work.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { readCode, writeCode } from "../src/avatar-code.ts";
import { choose, codeOn, HOME, press, problemOn, shows, tabBeside, visit } from "./browser.ts";

const KEY = "bitpack-avatar-history";
/** A version 1 code, as the page stores it and as old links hold it. */
const OLD_FRIEND = "76FF40O9SWH";
const FRIEND = writeCode(readCode(OLD_FRIEND));

const storedOn = (page: Page) => page.evaluate((key) => localStorage.getItem(key), KEY);
const store = (page: Page, text: string) =>
  page.evaluate(({ key, text }) => localStorage.setItem(key, text), { key: KEY, text });

async function after(page: Page, button: string): Promise<string> {
  await press(page, button);
  return codeOn(page);
}

test("an edit in one tab does not overwrite the work of another", async (t) => {
  for (const hearsOfChanges of [true, false]) {
    const a = await visit(t);
    const b = await a.context().newPage();
    if (!hearsOfChanges) {
      await b.addInitScript('addEventListener("storage", (e) => e.stopImmediatePropagation())');
    }
    await b.goto(HOME);
    const workOfA = await after(a, "Randomize");
    await a.close();
    if (hearsOfChanges) await shows(b, workOfA);
    const workOfB = await after(b, "Randomize");
    const later = await tabBeside(b);
    await b.close();
    assert.equal(await codeOn(later), workOfB);
    assert.equal(await after(later, "Undo"), workOfA);
  }
});

test("the first release's steps open, and unreadable codes stay stored", async (t) => {
  const page = await visit(t);
  const first = await codeOn(page);
  const released = `6RV ${OLD_FRIEND}`;
  await store(page, released);
  await page.reload();
  assert.equal(await codeOn(page), FRIEND);
  assert(await page.locator("#unreadable").isHidden());

  const mixed = `OLD1 ${released} NEW2`;
  await store(page, mixed);
  await page.reload();
  assert.equal(await storedOn(page), mixed);
  assert(await page.getByText("cannot read your last saved avatar").isVisible());
  assert.equal(await after(page, "Undo"), first);
  assert.equal(await storedOn(page), `OLD1 NEW2 6RV > ${OLD_FRIEND}`);
});

test("redo steps outlast a reload", async (t) => {
  const page = await visit(t);
  const codes = [await after(page, "Randomize"), await after(page, "Randomize")];
  await press(page, "Undo");
  const first = await after(page, "Undo");
  // The fourth change of address in a second is put off, and must not come during the reload.
  await page.waitForURL(`${HOME}#${first}`);
  await page.reload();
  assert.deepEqual([await after(page, "Redo"), await after(page, "Redo")], codes);
});

test("a reload straight after quick edits shows the last one", async (t) => {
  const page = await visit(t);
  const last = await page.evaluate(() => {
    for (let count = 0; count < 8; count++) document.getElementById("randomize")?.click();
    return document.getElementById("code")?.textContent;
  });
  await page.reload();
  assert.equal(await codeOn(page), last);
  assert(await page.locator("#shared").isHidden());
  await page.waitForURL(`${HOME}#${last}`);
});

test("viewing a friend's link stores nothing, and says so", async (t) => {
  const page = await visit(t);
  const mine = await after(page, "Randomize");
  const stored = await storedOn(page);
  const viewer = await tabBeside(page, `${HOME}#${OLD_FRIEND}`);
  await viewer.reload();
  assert.equal(await codeOn(viewer), FRIEND);
  assert(await viewer.getByText("This avatar is from a link").isVisible());
  assert.equal(await after(viewer, "Back to mine"), mine);
  await viewer.waitForURL(`${HOME}#${mine}`);
  assert.equal(await storedOn(viewer), stored);
});

test("editing a friend's avatar leaves theirs and the player's to undo", async (t) => {
  const page = await visit(t);
  const mine = await after(page, "Randomize");
  await page.goto(`${HOME}#${FRIEND}`);
  await choose(page, "Hair colour", "Mint");
  assert(await page.locator("#shared").isHidden());
  assert.deepEqual([await after(page, "Undo"), await after(page, "Undo")], [FRIEND, mine]);
});

test("going back from a link, good or cut, shows the player's avatar", async (t) => {
  const first = await visit(t);
  const mine = await after(first, "Randomize");
  const page = await tabBeside(first);
  for (const fragment of [FRIEND, FRIEND.slice(0, -1)]) {
    await page.goto(`${HOME}#${fragment}`);
    await page.getByRole("button", { name: "Back to mine" }).waitFor();
    await page.goBack();
    await page.locator("#leave").waitFor({ state: "hidden" });
    assert.equal(await codeOn(page), mine);
    assert.equal(await problemOn(page), "");
    await page.reload();
    assert.equal(await codeOn(page), mine);
    assert.equal(page.url(), HOME);
  }
});

test("when storage is full the page says so, and the address keeps the avatar", async (t) => {
  const page = await visit(t);
  const saved = await after(page, "Randomize");
  await page.evaluate('Storage.prototype.setItem = () => { throw new Error("full"); }; 0');
  const unsaved = await after(page, "Randomize");
  assert(await page.getByText("not saving your avatar").isVisible());
  await page.reload();
  assert.equal(await codeOn(page), unsaved);
  assert.equal(await after(page, "Undo"), saved);
});
