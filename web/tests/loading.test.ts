import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { codeOn, HOME, paste, press, problemOn, visit } from "./browser.ts";
import { avatar, SAMPLE, SAMPLE_CODE } from "./program.ts";

test("pasting loads a code, a link or JSON", async (t) => {
  const page = await visit(t);
  const grouped = avatar(["encode", "--grouped"], SAMPLE).toLowerCase();
  for (const text of [SAMPLE_CODE, `**${grouped}**\n`, `${HOME}#${SAMPLE_CODE}`, SAMPLE]) {
    await press(page, "Reset");
    await paste(page, text);
    assert.equal(await codeOn(page), SAMPLE_CODE, text);
  }
});

test("bad input is explained and leaves the avatar alone", async (t) => {
  const page = await visit(t, `${HOME}#${SAMPLE_CODE}`);
  const box = page.getByRole("textbox", { name: "Code, link or JSON" });
  const cases = [
    ["", /no code|empty/],
    [SAMPLE_CODE.slice(0, -1), /mistyped or incomplete/],
    [avatar(["encode", "--format", "base62"], SAMPLE), /may be a base 62 code/],
    [HOME, /link has no code/],
    ['{"hair": 9}', /`hair`: expected a whole number from 0 to 7, found 9/],
    ["76F!40", /position 4/],
  ] as const;
  for (const [text, problem] of cases) {
    await box.fill(text);
    await box.press("Enter");
    assert.match(await problemOn(page), problem);
    assert.equal(await box.inputValue(), text);
    assert.equal(await codeOn(page), SAMPLE_CODE);
  }
  assert.equal(await page.evaluate(() => getSelection()?.toString()), "!");
});

test("a broken link is explained and stays in the address bar", async (t) => {
  for (const fragment of [SAMPLE_CODE.slice(0, -1), "%"]) {
    const page = await visit(t, `${HOME}#${fragment}`);
    assert.match(await problemOn(page), /^Could not load the link\./);
    assert.equal(page.url(), `${HOME}#${fragment}`);
  }
});

test("JSON files go in and out as they do with the program", async (t) => {
  const page = await visit(t);
  const open = async (text: string) => {
    const chooser = page.waitForEvent("filechooser");
    await press(page, "Import JSON");
    await (await chooser).setFiles({
      name: "me.json",
      mimeType: "application/json",
      buffer: Buffer.from(text),
    });
  };
  await open(SAMPLE);
  await page.getByText("Loaded me.json").waitFor();
  assert.equal(await codeOn(page), SAMPLE_CODE);

  await open('{"body_blends": {"Tail": 1}}');
  await page.getByText("Could not load me.json. `body_blends.Tail`: a code has no slot").waitFor();

  const download = page.waitForEvent("download");
  await press(page, "Export JSON");
  const saved = readFileSync(await (await download).path(), "utf8");
  assert.equal(saved.trim(), avatar(["decode", SAMPLE_CODE]));
});
