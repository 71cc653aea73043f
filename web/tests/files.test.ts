// Files that are chosen, dropped or pasted, and the exported one.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { codeOn, drop, importFile, paste, press, shows, toastOn, visit } from "./browser.ts";
import { avatar, codeOf, SAMPLE, SAMPLE_CODE } from "./program.ts";

const OTHER_CODE = codeOf({ hair: 7, top_color: "#123456" });

const utf16 = (text: string): Buffer => Buffer.from(text, "utf16le");
const utf32 = (text: string): Buffer =>
  Buffer.from(Uint32Array.from(text, (letter) => letter.charCodeAt(0)).buffer);

test("JSON files go in and out as they do with the program", async (t) => {
  const page = await visit(t);
  assert.match(await importFile(page, "me.json", SAMPLE), /^Loaded me\.json/);
  assert.match(
    await importFile(page, "me.json", '{"body_blends": {"Tail": 1}}'),
    /^Could not load me\.json\. `body_blends.Tail`: a code has no slot/,
  );

  const download = page.waitForEvent("download");
  await press(page, "Export JSON");
  const saved = readFileSync(await (await download).path(), "utf8");
  assert.equal(saved.trim(), avatar(["decode", SAMPLE_CODE]));
});

test("UTF-8 loads, and so does UTF-16 with a byte order mark", async (t) => {
  const page = await visit(t);
  for (const text of [SAMPLE.replaceAll("\n", "\r\n"), `Mój awatar:\r\n${SAMPLE_CODE}\r\n`]) {
    const marked = `\uFEFF${text}`;
    for (const content of [text, marked, utf16(marked), utf16(marked).swap16()]) {
      await press(page, "Reset");
      assert.match(await importFile(page, "me.txt", content), /^Loaded me\.txt/);
      assert.equal(await codeOn(page), SAMPLE_CODE);
    }
  }
});

test("other text is refused with its line and the advice to save it as UTF-8", async (t) => {
  const page = await visit(t);
  for (const [encoding, content, line] of [
    ["Windows-1252", Buffer.from(`${SAMPLE_CODE}\r\n\r\nvoilà!`, "latin1"), 3],
    ["damaged UTF-16", utf16("\uFEFF{\n\uD800}"), 2],
    ["unmarked UTF-16LE", utf16(SAMPLE), 1],
    ["unmarked UTF-16BE", utf16(SAMPLE).swap16(), 1],
    ["UTF-32LE", utf32(`\uFEFF${SAMPLE}`), 1],
    ["UTF-32BE", utf32(`\uFEFF${SAMPLE}`).swap32(), 1],
    ["unmarked UTF-32", utf32(SAMPLE), 1],
  ] as const) {
    const advice = new RegExp(`Line ${line} is not UTF-8 text.* save it as UTF-8`);
    assert.match(await importFile(page, "me.json", content), advice, encoding);
  }
});

test("an empty file, a picture and a huge file each get advice that fits", async (t) => {
  const page = await visit(t);
  const picture = readFileSync(new URL("../../docs/editor.png", import.meta.url));
  const huge = Buffer.alloc(4 * 1024 * 1024 + 1);
  for (const [name, content, advice] of [
    ["me.json", "", /It is empty; choose a file/],
    ["me.txt", "\uFEFF \r\n", /It is empty; choose a file/],
    ["me.png", picture, /It is a picture/],
    ["photo.jpg", huge, /It is a picture/],
    ["me.svg", `<svg id="${SAMPLE_CODE}"/>`, /It is a picture/],
    ["me.json", huge, /over 4 MiB/],
  ] as const) {
    assert.match(await importFile(page, name, content), advice, name);
  }
});

test("dropping loads a JSON file, and refuses several files", async (t) => {
  const page = await visit(t);
  await drop(page, [SAMPLE]);
  await page.getByText("Loaded 0.txt").waitFor();
  await drop(page, ["{}", "{}"]);
  await page.getByText("drop one file at a time").waitFor();
  assert.equal(await codeOn(page), SAMPLE_CODE);
});

test("a pasted file wins over its name, and pasted text over a picture of it", async (t) => {
  const page = await visit(t);
  for (const [type, expected] of [
    ["application/json", SAMPLE_CODE],
    ["image/png", OTHER_CODE],
  ] as const) {
    await page.evaluate(
      ({ type, name, content }) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", name);
        clipboardData.items.add(new File([content], name, { type }));
        document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
      },
      { type, name: OTHER_CODE, content: SAMPLE },
    );
    await shows(page, expected);
  }
});

test("a slow file does not replace what was pasted after it", async (t) => {
  const page = await visit(t);
  await page.evaluate(`{
    const { readAsText } = FileReader.prototype;
    FileReader.prototype.readAsText = function (...given) {
      window.finishReading = () => new Promise((done) => {
        this.onloadend = () => setTimeout(done);
        readAsText.apply(this, given);
      });
    };
    0;
  }`);
  await drop(page, [SAMPLE]);
  await paste(page, OTHER_CODE);
  await page.evaluate("finishReading()");
  assert.equal(await codeOn(page), OTHER_CODE);
  assert.doesNotMatch(await toastOn(page), /0\.txt/);
});
