// Checked indexing.

/** An element that is known to be there. */
export function nth<T>(items: readonly T[], index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`there is no element ${index}`);
  return item;
}
