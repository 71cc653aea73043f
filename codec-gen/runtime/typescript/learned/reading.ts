// Learned models: what is known about one code while it is written or read.

import { nth } from "../nth.js";
import type { Block } from "./block.js";
import { History } from "./formula.js";
import { NO_ENTRIES, Recent } from "./histogram.js";
import { Likeness } from "./likeness.js";
import { Questioner } from "./questions.js";
import type { Column, Section } from "./section.js";

export class Reading {
  private readonly columns: Column[];
  private readonly history: History;
  private readonly recent: Recent[];
  private readonly likenesses: Likeness[];
  private readonly questioners: Questioner[];

  constructor({ columns, keeps, memories, mixers, samples }: Section, block: Block) {
    this.columns = columns;
    this.history = new History(columns.length);
    this.recent = keeps.map((keep) => new Recent(keep));
    this.likenesses = memories.map((memory) => new Likeness(samples, memory));
    this.questioners = mixers.map((mixer) => new Questioner(mixer, block));
  }

  /** Codes the next value of `column`, from 0 to `last`. It is `known` unless it is being decoded. */
  value(column: number, last: number, known: number): number {
    const value = last === 0 ? 0 : this.predicted(nth(this.columns, column), last, known);
    this.history.push(column, value);
    return value;
  }

  private predicted(column: Column, last: number, known: number): number {
    const { formulas, tables } = column;
    formulas.run(this.history);
    // A `votes` table looks where the table before it did, and weighs what that table found.
    let base = 0;
    let found = NO_ENTRIES;
    for (const table of tables) {
      const { results, counts, likeness, tally } = table;
      if (likeness < 0) {
        const context = formulas.context(results);
        base = formulas.base(results);
        found = counts ? counts.find(context) : nth(this.recent, table.recent).find(context);
      }
      table.found = found;
      tally.begin(base, likeness < 0 ? found : nth(this.likenesses, likeness).vote(found, table.votes), last);
    }
    const value = nth(this.questioners, column.mixer).value(column, last, known);
    for (const { recent, likeness, found, tally, reach, gain } of tables) {
      const offset = value - tally.base;
      if (recent >= 0) nth(this.recent, recent).add(found, offset);
      if (likeness >= 0) nth(this.likenesses, likeness).reward(found, offset - reach, offset + reach, gain);
    }
    return value;
  }
}
