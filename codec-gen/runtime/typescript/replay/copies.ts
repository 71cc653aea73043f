// Replays: copying and comparing frames, which spares most ticks the work of packing one.

type PlainObject = Record<string, unknown>;

function isPlainObject(value: unknown): value is PlainObject {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** A deep copy of the arrays and plain objects in `value`. */
export function copyOfFrame(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copyOfFrame);
  if (!isPlainObject(value)) return value;
  const copy = { ...value };
  for (const key in copy) if (typeof copy[key] === "object") copy[key] = copyOfFrame(copy[key]);
  return copy;
}

/** Whether `value` is surely what `copy` was made from. A `Map` or an instance of a class may have changed unseen. */
export function isSameFrame(value: unknown, copy: unknown): boolean {
  if (typeof value !== "object" || value === null) return Object.is(value, copy);
  if (Array.isArray(value)) {
    if (!Array.isArray(copy) || value.length !== copy.length) return false;
    for (let at = 0; at < value.length; at++) if (!isSameFrame(value[at], copy[at])) return false;
    return true;
  }
  if (!isPlainObject(value) || !isPlainObject(copy)) return false;
  let keys = 0;
  for (const key in value) {
    const part = value[key];
    if (part === undefined ? !(key in copy) || copy[key] !== undefined : !isSameFrame(part, copy[key])) return false;
    keys++;
  }
  for (const _ in copy) keys--;
  return keys === 0;
}
