// The page in headless Chromium.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, type TestContext } from "node:test";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { serve } from "../scripts/site.ts";

function findChromium(): string {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) =>
      ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
    );
  const path = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert(path, "Chromium is not on PATH; install it, or set CHROMIUM to its path");
  return path;
}

const browser = await chromium.launch({ executablePath: findChromium() });
const site = await serve(0);
after(() => Promise.all([browser.close(), site.stop()]));

export const HOME = site.url;

/** A new visitor's page. The test fails if it throws or asks another site for anything. */
export async function visit(
  test: TestContext,
  url = HOME,
  options: BrowserContextOptions = {},
): Promise<Page> {
  const context = await browser.newContext({
    permissions: ["clipboard-read", "clipboard-write"],
    reducedMotion: "reduce",
    ...options,
  });
  const faults: string[] = [];
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => request.url().startsWith(HOME) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** Another tab of the same browser. */
export async function tabBeside(page: Page, url = HOME): Promise<Page> {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

export const codeOn = (page: Page) => page.locator("#code").innerText();
export const boxOn = (page: Page) => page.getByRole("textbox", { name: "Code, link or JSON" });
export const selectionOn = (page: Page) => page.evaluate(() => getSelection()?.toString());
export const problemOn = (page: Page) => page.getByRole("alert").innerText();
export const toastOn = (page: Page) => page.locator("#toast").innerText();
export const shows = (page: Page, code: string) =>
  page.locator("#code").getByText(code, { exact: true }).waitFor();
export const press = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).click();
export const openTab = (page: Page, name: string) => page.getByRole("tab", { name }).click();

export const choose = (page: Page, group: string, name: string) =>
  page
    .getByRole("group", { name: group, exact: true })
    .getByRole("radio", { name, exact: true })
    .check();

export async function copied(page: Page, button: string): Promise<string> {
  await press(page, `Copy ${button.toLowerCase()}`);
  await page.getByText(`${button} copied.`).waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function paste(page: Page, text: string): Promise<void> {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+V");
}

/** Drops text files named `0.txt`, `1.txt` and so on. The browser must not open them itself. */
export async function drop(page: Page, texts: string[], text?: string): Promise<void> {
  const leftToBrowser = await page.evaluate(
    ({ texts, text }) => {
      const dataTransfer = new DataTransfer();
      if (text) dataTransfer.setData("text/plain", text);
      for (const [index, text] of texts.entries())
        dataTransfer.items.add(new File([text], `${index}.txt`));
      const init = { dataTransfer, bubbles: true, cancelable: true };
      return ["dragover", "drop"].filter((type) =>
        document.body.dispatchEvent(new DragEvent(type, init)),
      );
    },
    { texts, text },
  );
  assert.deepEqual(leftToBrowser, []);
}

/** Drops selected text or a link. */
export const dropText = (page: Page, text: string) => drop(page, [], text);

/** Imports a file, and returns what the page says of it. The browser takes its type from `name`. */
export async function importFile(
  page: Page,
  name: string,
  content: string | Buffer,
): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "bitpack-editor-"));
  try {
    writeFileSync(join(folder, name), content);
    // An input takes the last notice away, so the next one is about this file.
    await boxOn(page).dispatchEvent("input");
    const chooser = page.waitForEvent("filechooser");
    await press(page, "Import file");
    await (await chooser).setFiles(join(folder, name));
    return await page.locator(":is(#toast, #problem):not(:empty)").innerText();
  } finally {
    rmSync(folder, { recursive: true });
  }
}
