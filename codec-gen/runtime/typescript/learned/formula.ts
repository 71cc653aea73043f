// Learned models: formulas, which read numbers from the values so far.

/** What a formula reads where there is no value. */
const MISSING = -1;
const MAX_BASE = 1 << 25;

/** The values of one code or sample so far, by column. */
export class History {
  /** Only as many values of a column count as `counts` says. */
  readonly columns: number[][];
  readonly counts: Int32Array;
  /** The sum of each column, which wraps at 32 bits. */
  readonly sums: Int32Array;

  constructor(columns: number) {
    this.columns = Array.from({ length: columns }, () => []);
    this.counts = new Int32Array(columns);
    this.sums = new Int32Array(columns);
  }

  /** Empties every column, and keeps its memory. */
  clear(): void {
    this.counts.fill(0);
    this.sums.fill(0);
  }

  push(column: number, value: number): void {
    const values = this.columns[column] ?? [];
    const count = this.counts[column] ?? 0;
    values[count] = value;
    this.counts[column] = count + 1;
    this.sums[column] = (this.sums[column] ?? 0) + value;
  }
}

const OPERATIONS = ["count", "sum", "pick", "at", "+", "-", "*", "/", "%", "min", "max"];
const UNARY_OPERATIONS = 3;
const NO_NUMBERS = /* @__PURE__ */ new Int32Array(0);

/** `a`, `b` and `result` are registers. An operation with one operand takes `b`. */
interface FormulaStep {
  readonly operation: string;
  readonly picks: Int32Array;
  readonly a: number;
  readonly b: number;
  readonly result: number;
}

/** The formulas of one column, joined so that what they have in common is worked out once. */
export class Formulas {
  /** For each formula, the registers of its results. */
  readonly results: number[][];
  /** One for each different number of the formulas. They wrap at 32 bits. */
  readonly registers: Int32Array;
  private readonly steps: FormulaStep[] = [];
  /** For the constructor: the first number in each register, and the register of each word with its operands. */
  private readonly constants: number[] = [];
  private readonly known = new Map<string, number>();

  constructor(formulas: string[][]) {
    this.results = formulas.map((words) => {
      const stack: number[] = [];
      for (let at = 0; at < words.length; at++) {
        const word = words[at] ?? "";
        const kind = OPERATIONS.indexOf(word[0] === "p" ? "pick" : word);
        const b = kind >= 0 ? (stack.pop() ?? 0) : 0;
        const a = kind >= UNARY_OPERATIONS ? (stack.pop() ?? 0) : 0;
        const key = `${word} ${a} ${b}`;
        stack.push(this.known.get(key) ?? this.add(key, word, OPERATIONS[kind], a, b));
      }
      return stack;
    });
    this.registers = new Int32Array(this.constants);
  }

  /** Returns a new register for the result of `word`, which is a number unless it has an `operation`. */
  private add(key: string, word: string, operation: string | undefined, a: number, b: number): number {
    const result = this.constants.push(operation ? 0 : Number(word)) - 1;
    const picks = operation === "pick" ? new Int32Array(word.slice("pick:".length).split(",").map(Number)) : NO_NUMBERS;
    if (operation) this.steps.push({ operation, picks, a, b, result });
    this.known.set(key, result);
    return result;
  }

  /**
   * This is one long method on purpose. Engines compile a short method again inside each of its callers, and that would
   * slow the first call. They are also slow to read past the ends of an array, so the ends are tested first.
   */
  run({ columns, counts, sums }: History): void {
    const { registers, steps } = this;
    for (let at = 0; at < steps.length; at++) {
      const step = steps[at] as FormulaStep;
      const { operation } = step;
      const a = registers[step.a] ?? 0;
      const b = registers[step.b] ?? 0;
      let result: number | undefined = MISSING;
      if (operation === "at") {
        const count = a >= 0 && a < counts.length ? (counts[a] ?? 0) : 0;
        // A negative index counts back from the end.
        const place = b < 0 ? count + b : b;
        if (place >= 0 && place < count) result = columns[a]?.[place];
      } else if (operation === "count" || operation === "pick" || operation === "sum") {
        const numbers = operation === "count" ? counts : operation === "sum" ? sums : step.picks;
        if (b >= 0 && b < numbers.length) result = numbers[b];
      } else if (operation === "-") result = (a - b) | 0;
      else if (operation === "min") result = Math.min(a, b);
      else if (operation === "max") result = Math.max(a, b);
      else if (operation === "+") result = (a + b) | 0;
      else if (operation === "*") result = Math.imul(a, b);
      else {
        const divisor = Math.max(b, 1);
        const quotient = Math.floor(a / divisor) | 0;
        result = operation === "/" ? quotient : (a - Math.imul(quotient, divisor)) | 0;
      }
      registers[step.result] = result ?? MISSING;
    }
  }

  /** The first of a table's `results` in the last run. */
  base(results: number[]): number {
    return Math.max(Math.min(this.registers[results[0] ?? 0] ?? 0, MAX_BASE), -MAX_BASE);
  }

  /** A hash of the other `results`. */
  context(results: number[]): number {
    let context = 1;
    for (let at = 1; at < results.length; at++) {
      const product = Math.imul(context ^ (this.registers[results[at] ?? 0] ?? 0), 0x9e3779b1);
      context = (product << 15) | (product >>> 17);
    }
    return context;
  }
}
