import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  boxOn,
  choose,
  codeOn,
  copied,
  drop,
  HOME,
  paste,
  press,
  problemOn,
  selectionOn,
  toastOn,
  visit,
} from "./browser.ts";
import { avatar, codeOf, SAMPLE, SAMPLE_CODE } from "./program.ts";

test("pasting loads a code, a link or JSON", async (t) => {
  const page = await visit(t);
  const grouped = avatar(["encode", "--grouped"], SAMPLE).toLowerCase();
  for (const text of [
    SAMPLE_CODE,
    `**${grouped}**\n`,
    `${HOME}#%E2%80%8B${SAMPLE_CODE}`,
    `{${SAMPLE_CODE}}`,
    SAMPLE,
    `\`\`\`json\n${SAMPLE}\`\`\``,
  ]) {
    await press(page, "Reset");
    await paste(page, text);
    assert.equal(await codeOn(page), SAMPLE_CODE, text);
  }
});

test("bad input is explained and leaves the avatar alone", async (t) => {
  const page = await visit(t, `${HOME}#${SAMPLE_CODE}`);
  const box = boxOn(page);
  const cases = [
    ["", /The box is empty/],
    [SAMPLE_CODE.slice(0, -1), /mistyped or incomplete/],
    [avatar(["encode", "--format", "base62"], SAMPLE), /may be a base 62 code/],
    [HOME, /link has no code/],
    ['{"hair": 9}', /`hair`: expected a whole number from 0 to 7, found 9/],
    ['\n\n{\n"hair": 1\n"top": 2}', /line 5, column 1/],
    ['{"hiar": 1}', /did you mean `hair`\?$/],
    ["see you at noon", /holds no code/],
    [`${SAMPLE_CODE} or 76FF40O9SWH`, /different codes/],
    ["76F!40", /position 4/],
  ] as const;
  for (const [text, problem] of cases) {
    await box.fill(text);
    await box.press("Enter");
    assert.match(await problemOn(page), problem);
    assert.equal(await box.inputValue(), text);
    assert.equal(await codeOn(page), SAMPLE_CODE);
  }
  assert.equal(await selectionOn(page), "!");
});

test("a broken link is explained and stays in the address bar", async (t) => {
  for (const fragment of [SAMPLE_CODE.slice(0, -1), "%"]) {
    const page = await visit(t, `${HOME}#${fragment}`);
    assert.match(await problemOn(page), /^Could not load the link\./);
    assert.equal(page.url(), `${HOME}#${fragment}`);
  }
});

test("a code is headed by whose it is, and a broken link has none to copy", async (t) => {
  const page = await visit(t);
  const heading = () => page.locator("#whose").innerText();
  const figure = () => page.locator("#figure").getAttribute("aria-label");
  await press(page, "Randomize");
  const mine = await codeOn(page);

  await page.goto(`${HOME}#${SAMPLE_CODE}`);
  assert.equal(await heading(), "This link's code");
  assert.match((await figure()) ?? "", /^This link's avatar/);
  assert.equal(await copied(page, "Code"), SAMPLE_CODE);

  await page.goto(`${HOME}#${SAMPLE_CODE.slice(0, -1)}`);
  for (const when of ["opened in the page", "opened afresh"]) {
    assert.equal(await heading(), "This link has no code to share", when);
    assert.equal(await figure(), "No avatar", when);
    assert(!(await page.locator("main").textContent())?.includes(mine), when);
    for (const name of ["Copy code", "Copy link", "Export JSON"]) {
      assert(await page.getByRole("button", { name }).isDisabled(), `${name}, ${when}`);
    }
    await page.reload();
  }

  await press(page, "Back to mine");
  assert.equal(await heading(), "Your code");
  assert.match((await figure()) ?? "", /^Your avatar/);
  assert.equal(await copied(page, "Code"), mine);
  await page.goto(`${HOME}#${SAMPLE_CODE}`);
  await press(page, "Keep this one");
  assert.equal(await heading(), "Your code");
});

test("the code is found in each chat message, pasted or in a dropped file", async (t) => {
  const cases = new URL("../../tests/pastes.json", import.meta.url);
  const { code, messages }: { code: string; messages: string[] } = JSON.parse(
    readFileSync(cases, "utf8"),
  );
  assert(messages.length >= 30);
  const expected = codeOf(JSON.parse(avatar(["decode", code])));
  const page = await visit(t);
  for (const message of messages) {
    await paste(page, message);
    assert.equal(await codeOn(page), expected, message);
    await page.keyboard.press("ControlOrMeta+z");
    await drop(page, [message]);
    await page.getByText("Loaded 0.txt").waitFor();
    assert.equal(await codeOn(page), expected, message);
    await page.keyboard.press("ControlOrMeta+z");
  }
});

test("a link loads whatever a chat left at its end", async (t) => {
  const page = await visit(t);
  for (const end of [".", ")", "||", " try it", "\u200b"]) {
    await page.goto(HOME);
    await page.goto(`${HOME}#${SAMPLE_CODE}${end}`);
    assert.equal(await codeOn(page), SAMPLE_CODE, end);
  }
});

test("a message leaves when it stops being true, and promises only a real undo step", async (t) => {
  const page = await visit(t, `${HOME}#${SAMPLE_CODE.slice(0, -1)}`);
  await choose(page, "Hair style", "Curls");
  assert.equal(await problemOn(page), "");

  await paste(page, SAMPLE_CODE);
  assert.match(await toastOn(page), /^Loaded\. Undo/);
  await paste(page, SAMPLE_CODE);
  assert.equal(await toastOn(page), "That is already your avatar.");
  await paste(page, "nothing");
  assert.equal(await toastOn(page), "");
  await press(page, "Reset");
  assert.equal(await problemOn(page), "");
  assert.equal(await page.locator("#pasted").getAttribute("aria-invalid"), null);
  await press(page, "Reset");
  assert.equal(await toastOn(page), "That is already your avatar.");
  await press(page, "Undo");
  assert.equal(await toastOn(page), "");
  assert.equal(await codeOn(page), SAMPLE_CODE);
});
