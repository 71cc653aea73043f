// A replay of rows of integers.

import { BlockReader } from "./replay/block-reader.js";
import { RowReader } from "./replay/row-reader.js";
import { RowWriter } from "./replay/row-writer.js";

export function open(replay) {
  const { head } = new BlockReader(replay);
  const start = () => new RowReader(new BlockReader(replay), head.columns);
  const ticks = [];
  const reader = start();
  for (let row = reader.next(); row; row = reader.next()) ticks.push([...row]);
  return {
    ticks,
    record() {
      const writer = new RowWriter(head, head.columns, { flushInterval: Infinity });
      for (const row of ticks) writer.row(row);
      return writer.finish();
    },
    play() {
      let played = 0;
      for (const reader = start(); reader.next(); ) played++;
      return played;
    },
  };
}
