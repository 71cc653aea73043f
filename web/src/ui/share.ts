// The ways out: the code, the link and the JSON file.

import { writeCode } from "../avatar-code.ts";
import type { EditHistory } from "../history.ts";
import { writeAvatar } from "../json/avatar.ts";
import { linkTo } from "./address.ts";
import { byId, element, onClick } from "./dom.ts";
import { announce, type Shown, watchShown } from "./notice.ts";

const HEADINGS: Record<Shown, string> = {
  own: "Your code",
  link: "This link's code",
  "broken link": "This link has no code to share",
};

export function mountShare(history: EditHistory): void {
  let code = "";
  watchShown(history, (shown) => {
    const isBroken = shown === "broken link";
    code = isBroken ? "" : writeCode(history.avatar);
    const length = code && `${code.length} characters`;
    byId("whose", HTMLElement).textContent = HEADINGS[shown];
    byId("code", HTMLElement).textContent = code;
    byId("length", HTMLElement).textContent = length;
    byId("glance", HTMLElement).textContent = code && `${length}: ${code}`;
    for (const id of ["copy-code", "copy-link", "export"]) {
      byId(id, HTMLButtonElement).disabled = isBroken;
    }
  });
  onClick("copy-code", () => copy("Code", code));
  onClick("copy-link", () => copy("Link", linkTo(code)));
  onClick("export", () => {
    const href = `data:application/json,${encodeURIComponent(writeAvatar(history.avatar))}`;
    element("a", { href, download: "avatar.json" }).click();
  });
}

async function copy(what: string, text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    announce(`${what} copied.`);
  } catch {
    // Plain HTTP has no clipboard, and a browser may refuse it.
    window.prompt(`Copy the ${what.toLowerCase()} from here:`, text);
  }
}
