// Learned models: the lines of a section that start with `@`.

import { nth } from "../nth.js";
import { Formulas, History } from "./formula.js";
import { Counts, Histogram, NO_ENTRIES } from "./histogram.js";
import { Net } from "./net.js";
import { Tally } from "./tally.js";

const DATA_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
/** In a sample, this number is followed by the column of the next value. */
const JUMP = 0;
/** In a sample, this number is followed by a count of zeros. Any higher one is a value plus 2. */
const ZEROS = 1;

/** The nets that one or more columns share. */
export interface Mixer {
  guesses: number;
  /** Room for the inputs of a question. */
  inputs: Int32Array;
  guessing: Net;
  halving: Net;
}

/** All kinds of table have the same fields, which engines read fastest. */
export class Table {
  /** The words of its formula, and the registers of the results. A `votes` table has neither. */
  readonly words: string[];
  results: number[] = [];
  /** Only a `counts` table has these entries. */
  counts: Counts | undefined = undefined;
  /** The number of a `recent` table among those of the section, and otherwise -1. */
  recent = -1;
  /** The likeness of a `votes` table, and otherwise -1. */
  likeness = -1;
  gain = 0;
  reach = 0;
  /** These three are room for the value at hand. Codes share them, as no code interrupts a value of another. */
  found = NO_ENTRIES;
  readonly votes = new Histogram();
  readonly tally: Tally;

  constructor(say: number, words: string[]) {
    this.words = words;
    this.tally = new Tally(say);
  }
}

export class Column {
  readonly mixer: number;
  readonly tables: Table[];
  readonly tallies: Tally[];
  /** The formulas of all tables and of the gauges, and the registers of the gauges. */
  readonly formulas: Formulas;
  readonly gauges: number[];
  /** The formulas and the entries of the `counts` tables alone. */
  readonly counted: Formulas;
  readonly counts: Counts[];

  constructor(mixer: number, gauges: string[], tables: Table[]) {
    this.mixer = mixer;
    this.tables = tables;
    this.tallies = tables.map(({ tally }) => tally);
    this.formulas = new Formulas([...tables.map(({ words }) => words), gauges]);
    for (const [at, table] of tables.entries()) table.results = nth(this.formulas.results, at);
    this.gauges = nth(this.formulas.results, tables.length);
    this.counted = new Formulas(tables.filter(({ counts }) => counts).map(({ words }) => words));
    this.counts = tables.flatMap(({ counts }) => counts ?? []);
  }
}

/** The value of each character of `text` as a digit. */
function digitValues(text: string): Uint8Array {
  const values = new Uint8Array(128);
  for (const [value, digit] of [...DATA_DIGITS].entries()) values[digit.charCodeAt(0)] = value;
  const digits = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) digits[at] = values[text.charCodeAt(at)] ?? 0;
  return digits;
}

/** `digits` end with those of the line that has the `words`. */
function mixerOf([, guesses, inputs, guessing = "", halving = ""]: string[], digits: Uint8Array): Mixer {
  const space = digits.length - halving.length - 1;
  return {
    guesses: Number(guesses),
    inputs: new Int32Array(Number(inputs)),
    guessing: new Net(digits.subarray(space - guessing.length, space), Number(inputs)),
    halving: new Net(digits.subarray(space + 1), Number(inputs)),
  };
}

/** The generator has checked the lines, so they are read without checks. */
export class Section {
  /** How many values of one code the model predicts. The rest are dense. */
  budget = 0;
  samples = 0;
  /** For each likeness, how slowly it forgets. */
  readonly memories: number[] = [];
  /** For each `recent` table, how many values it keeps. */
  readonly keeps: number[] = [];
  readonly mixers: Mixer[] = [];
  readonly columns: Column[];

  /** `text` is the lines with nothing between them. */
  constructor(text: string) {
    const digits = digitValues(text);
    const columns: { mixer: number; gauges: string[]; tables: Table[] }[] = [];
    const samples: Uint8Array[] = [];
    let end = 0;
    for (const line of text.split("@").slice(1)) {
      end += 1 + line.length;
      const words = line.split(" ");
      const [kind, number] = [words[0], Number(words[1])];
      if (kind === "budget") this.budget = number;
      else if (kind === "likeness") this.memories.push(number);
      else if (kind === "mixer") this.mixers.push(mixerOf(words, digits.subarray(0, end)));
      else if (kind === "column") columns.push({ mixer: number, gauges: words.slice(2), tables: [] });
      else if (kind === "sample") samples.push(digits.subarray(end - nth(words, 1).length, end));
      else nth(columns, columns.length - 1).tables.push(this.table(words));
    }
    this.columns = columns.map(({ mixer, gauges, tables }) => new Column(mixer, gauges, tables));
    const history = new History(columns.length);
    for (const sample of samples) this.addSample(sample, history);
  }

  private table([kind, say, ...words]: string[]): Table {
    const table = new Table(Number(say), kind === "votes" ? [] : words.slice(kind === "recent" ? 1 : 0));
    if (kind === "counts") table.counts = new Counts();
    else if (kind === "recent") table.recent = this.keeps.push(Number(words[0])) - 1;
    else [table.likeness = 0, table.gain = 0, table.reach = 0] = words.map((word) => Number(word) | 0);
    return table;
  }

  /** Enters each value of a sample in the `@counts` tables of its column. */
  private addSample(digits: Uint8Array, history: History): void {
    history.clear();
    // The column that is expected first, and then the one after each column.
    const next = Array.from({ length: this.columns.length + 1 }, (_, place) => place);
    // `before` is the number before this one, if that needs an operand.
    for (let at = 0, place = 0, before = -1; at < digits.length; ) {
      // Each digit gives five bits, the highest first. One below 32 ends a number.
      let number = 0;
      for (let digit = 32; digit >= 32; number = (number << 5) | (digit & 31)) digit = digits[at++] ?? 0;
      if (before === JUMP) next[place] = number;
      const isValue = before < 0 && number > ZEROS;
      const value = isValue ? number - 2 : 0;
      for (let copies = isValue ? 1 : before === ZEROS ? number : 0; copies > 0; copies--) {
        const column = next[place] ?? 0;
        const { counted, counts } = this.columns[column] as Column;
        counted.run(history);
        for (let table = 0; table < counts.length; table++) {
          const results = counted.results[table] as number[];
          counts[table]?.add(counted.context(results), value - counted.base(results), this.samples);
        }
        history.push(column, value);
        place = column + 1;
      }
      before = before < 0 && !isValue ? number : -1;
    }
    this.samples++;
  }
}
