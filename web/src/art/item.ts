/** One of a field's choices. The names are this page's own: a code holds only the number. */
export interface Item<Draw> {
  name: string;
  draw: Draw;
}

export function pick<T>(items: readonly T[], index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`there is no item ${index}`);
  return item;
}
