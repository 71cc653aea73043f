// The ways in: the text box, a chosen file, and a paste or a drop anywhere on the page. Each is read
// alone, so that nothing which came earlier can decide which avatar loads.

import type { Avatar } from "../avatar.generated.ts";
import { isPicture, textOf } from "../file.ts";
import type { EditHistory } from "../history.ts";
import { holdsAvatar, readPasted } from "../pasted.ts";
import { asRefusal, Refusal } from "../refusal.ts";
import { TextBox } from "./box.ts";
import { byId, onClick } from "./dom.ts";
import { announce, clearNotices, showProblem } from "./notice.ts";

/** Makes `avatar` the player's own. The notice starts with `done`, such as "Loaded". */
export function loadAvatar(history: EditHistory, avatar: Avatar, done: string): void {
  const canUndo = history.edit(avatar);
  clearNotices();
  announce(canUndo ? `${done}. Undo brings the last avatar back.` : "That is already your avatar.");
}

export function mountLoad(history: EditHistory): void {
  const box = new TextBox();
  const picker = byId("file", HTMLInputElement);
  /** The file that is being read. Anything that arrives later takes its place. */
  let awaited: File | undefined;

  function load(text: string, done: string): void {
    loadAvatar(history, readPasted(text), done);
    box.put("");
  }

  function loadBox(): void {
    awaited = undefined;
    try {
      load(box.field.value, "Loaded");
    } catch (error) {
      box.refuse(asRefusal(error));
    }
  }

  async function loadFiles([file, ...others]: File[]): Promise<void> {
    if (!file) return;
    awaited = file;
    try {
      if (others.length > 0) throw new Refusal("it came with other files; drop one file at a time");
      const text = await textOf(file);
      if (awaited === file) load(text, `Loaded ${file.name}`);
    } catch (error) {
      const { message } = asRefusal(error);
      if (awaited === file) showProblem(`Could not load ${file.name}. ${message}`);
    }
  }

  function receive(event: Event, data: DataTransfer | null): void {
    event.preventDefault();
    const text = data?.getData("text/plain");
    const files = [...(data?.files ?? [])];
    // Office programs copy text with a picture of it, and file managers copy a file with its name.
    const isText = event.type === "paste" ? files.every(isPicture) : files.length === 0;
    if (text && isText) {
      box.put(text);
      loadBox();
    } else {
      void loadFiles(files);
    }
  }

  byId("load", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    loadBox();
  });
  box.field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    loadBox();
  });
  // A phone's keyboard pastes by typing all of the text at once, with no `paste` event.
  box.field.addEventListener("beforeinput", ({ inputType, data }) => {
    if (inputType === "insertText" && data && holdsAvatar(data)) box.field.select();
  });
  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  // Without this, the browser would leave the page to show the dropped file.
  document.addEventListener("dragover", (event) => event.preventDefault());

  onClick("import", () => picker.click());
  picker.addEventListener("change", () => {
    const files = [...(picker.files ?? [])];
    // Otherwise the same file, once mended, could not be chosen again.
    picker.value = "";
    void loadFiles(files);
  });
}
