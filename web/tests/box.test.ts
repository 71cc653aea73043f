// Refused text: what replaces it, and how a player mends or removes it.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  boxOn,
  choose,
  codeOn,
  drop,
  dropText,
  paste,
  press,
  problemOn,
  selectionOn,
  shows,
  toastOn,
  visit,
} from "./browser.ts";
import { codeOf, SAMPLE_CODE } from "./program.ts";

const FIRST = codeOf({ hair: 7, top_color: "#123456" });
const SECOND = SAMPLE_CODE;
const BOTH = `${FIRST} or ${SECOND}`;

test("a paste or a drop replaces refused text, and loads alone", async (t) => {
  const page = await visit(t);
  for (const send of [paste, dropText]) {
    for (const refused of [BOTH, FIRST.slice(0, -1), '{\n"hair": 1\n"top": 2}']) {
      await press(page, "Reset");
      await send(page, refused);
      assert.match(await problemOn(page), /^Could not load/);
      await send(page, SECOND);
      assert.equal(await codeOn(page), SECOND, refused);
      assert.match(await toastOn(page), /^Loaded/);
      assert.equal(await boxOn(page).inputValue(), "");
    }
  }
});

test("a refused paste loads nothing that the box held before", async (t) => {
  const page = await visit(t);
  const mine = await codeOn(page);
  for (const [held, pasted] of [
    [BOTH, "oops"],
    [`${FIRST} `, SECOND.slice(0, -1)],
    [FIRST.slice(0, 4), FIRST.slice(4)],
  ] as const) {
    await boxOn(page).fill(held);
    await paste(page, pasted);
    assert.equal(await boxOn(page).inputValue(), pasted);
    assert.match(await problemOn(page), /^Could not load/);
    assert.equal(await codeOn(page), mine);
  }
});

test("a phone keyboard's paste replaces refused text too", async (t) => {
  const page = await visit(t);
  await paste(page, BOTH);
  await page.keyboard.insertText(SECOND);
  assert.equal(await boxOn(page).inputValue(), SECOND);
  await press(page, "Load");
  assert.equal(await codeOn(page), SECOND);
});

test("a file that loads takes refused text away", async (t) => {
  const page = await visit(t);
  await paste(page, BOTH);
  await drop(page, [SECOND]);
  await shows(page, SECOND);
  assert.equal(await boxOn(page).inputValue(), "");
});

test("refused JSON is not searched for a code", async (t) => {
  const page = await visit(t);
  const mine = await codeOn(page);
  for (const json of [
    `{"hair": 9, "parent": "${FIRST}"}`,
    `{'hair': 2, 'parent': '${FIRST}'}`,
    `{hair: 2, parent: ${FIRST} }`,
    `mine is {"hair": 2}, made from ${FIRST}`,
  ]) {
    await paste(page, json);
    assert.match(await problemOn(page), /`parent`|Not valid JSON/);
    assert.equal(await codeOn(page), mine, json);
  }
});

test("the fault in JSON is selected, so typing mends it", async (t) => {
  const page = await visit(t);
  for (const [json, fault, mended] of [
    ['{\r\n"top": 2,\r\n"hair": 99}', "99", "5"],
    ['```json\n{"top": 2, "hiar": 5}```', '"hiar"', '"hair"'],
    ['{"top": 2, "hair": five}', "five", "5"],
  ] as const) {
    await press(page, "Reset");
    await paste(page, json);
    assert.equal(await selectionOn(page), fault);
    await page.keyboard.type(`${mended}\n`);
    assert.equal(await codeOn(page), codeOf({ top: 2, hair: 5 }));
  }
});

test("Clear and Escape empty the box and take its problem away", async (t) => {
  const page = await visit(t);
  for (const clear of [() => press(page, "Clear"), () => page.keyboard.press("Escape")]) {
    await paste(page, '{\n"hair": 9\n}');
    await clear();
    assert.equal(await page.locator("#pasted:focus:not([aria-invalid])").inputValue(), "");
    assert.equal(await problemOn(page), "");
    assert(await page.locator("#clear").isHidden());
  }
});

test("Ctrl+Z takes back typing, then a refused paste, and then the last edit", async (t) => {
  const page = await visit(t);
  const undo = async (): Promise<string[]> => {
    await page.keyboard.press("ControlOrMeta+z");
    return [await boxOn(page).inputValue(), await codeOn(page), await problemOn(page)];
  };
  const first = await codeOn(page);
  await choose(page, "Hair style", "Curls");
  const edited = await codeOn(page);

  await paste(page, "no code\r\nhere");
  assert.deepEqual(await undo(), ["", edited, ""]);

  await page.keyboard.type("my draft");
  await paste(page, "no code here");
  await page.keyboard.type("!");
  assert.deepEqual(await undo(), ["no code here", edited, ""]);
  assert.deepEqual(await undo(), ["my draft", edited, ""]);
  assert.deepEqual(await undo(), ["", edited, ""]);
  assert.deepEqual(await undo(), ["", first, ""]);
});
