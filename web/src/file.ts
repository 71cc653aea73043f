// From a chosen, dropped or pasted file to its text.

import { Refusal } from "./refusal.ts";

const MOST_BYTES = 4 * 1024 * 1024;
const WANTED = "a code, a link or JSON";

/** The mark of bytes that did not decode, or a zero that does more than pad the file's end. */
const NOT_TEXT = /\uFFFD|\0[^\0]/;

export const isPicture = (file: File): boolean => file.type.startsWith("image/");

/** Rejects with a `Refusal` unless the file holds text. */
export async function textOf(file: File): Promise<string> {
  if (isPicture(file)) {
    throw new Refusal(`it is a picture, not ${WANTED}. If it shows a code, type that in the box`);
  }
  if (file.size > MOST_BYTES) throw new Refusal("it is over 4 MiB, far more than an avatar takes");
  const text = await read(file);
  if (text.trim() === "") throw new Refusal(`it is empty; choose a file that holds ${WANTED}`);
  const fault = text.search(NOT_TEXT);
  if (fault < 0) return text;
  const line = text.slice(0, fault).split(/\r\n?|\n/).length;
  throw new Refusal(
    `line ${line} is not UTF-8 text. If the file holds ${WANTED}, save it as UTF-8`,
  );
}

/** `FileReader` honours a byte order mark, which `File.text` and `TextDecoder` do not. */
function read(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Refusal("it is a folder, or could not be read"));
    reader.readAsText(file, "utf-8");
  });
}
