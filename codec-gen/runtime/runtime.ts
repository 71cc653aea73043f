// ---- Options and errors ----

/** The characters of a code. A custom alphabet is 2 to 62 ASCII letters and digits, with 0 first. */
export type CodeAlphabet = "base36" | "base62" | "crockford" | { readonly custom: string };

/** How a code is read. */
export interface DecodeOptions {
  /** The alphabet that the code is written in. The default is `"base36"`. */
  readonly alphabet?: CodeAlphabet | undefined;
  /** The most characters in a code, not counting separators. The default is 10,000. */
  readonly limit?: number | undefined;
}

/** How a code is written. */
export interface EncodeOptions extends DecodeOptions {
  /** Writes a hyphen after every this many characters. The default, 0, writes none. */
  readonly groups?: number | undefined;
  /** An older version to write, for players who have not updated. */
  readonly version?: number | undefined;
}

/** What went wrong. All but `NeedsMigration` are named as in Rust's `ErrorKind`. */
export type CodeErrorKind =
  | "EmptyCode"
  | "InvalidCharacter"
  | "Mistyped"
  | "CodeTooLong"
  | "NewerVersion"
  | "UnknownVariant"
  | "NeedsMigration"
  | "OutOfRange"
  | "TooManyElements"
  | "InvalidValue"
  | "NotInVersion"
  | "InvalidAlphabet"
  | "InvalidModel";

/** A failure to write or read a code. The message of a failure to read can be shown to a player. */
export class CodeError extends Error {
  override readonly name = "CodeError";
  /** What went wrong. */
  readonly kind: CodeErrorKind;
  /** The field at fault, such as `party[2].hat`. Empty when no one field is. */
  readonly path: string;
  /** With `InvalidCharacter`: the character, as it was given. */
  declare readonly character?: string;
  /** With `InvalidCharacter`: its place in the text, counting code points from 1. */
  declare readonly position?: number;
  /** With `NewerVersion` and `NeedsMigration`: the version that the code names. */
  declare readonly found?: number;
  /** With `NewerVersion`: the newest version that this file reads. */
  declare readonly supported?: number;
  /** With `CodeTooLong`: the limit, in characters. */
  declare readonly limit?: number;

  constructor(kind: CodeErrorKind, path: string, message: string) {
    super(path === "" ? message : `${path}: ${message}`);
    this.kind = kind;
    this.path = path;
  }
}

/** The choices need more room than the code has, or are not spelled the one right way. */
class Exhausted extends Error {}

function newerVersion(path: string, found: number, supported: number): CodeError {
  const message =
    `the code was made by version ${found}, and only up to ${supported} can be read; ` +
    "update to load it, or check it for typos if there is no update";
  return Object.assign(new CodeError("NewerVersion", path, message), { found, supported });
}

function unknownVariant(path: string, tag: bigint): CodeError {
  const message = `no variant has the tag ${tag}; a newer release may have added it, so update to load this`;
  return new CodeError("UnknownVariant", path, message);
}

function tooLong(limit: number, message: string): CodeError {
  return Object.assign(new CodeError("CodeTooLong", "", message), { limit });
}

/** An element that is known to be there. */
function nth<T>(items: readonly T[], index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`there is no element ${index}`);
  return item;
}

// ---- Layouts: what the tables say about a type ----

interface Schema {
  readonly root: Layout;
  readonly kind: number;
  /** The lines of each version's model. */
  readonly models: { readonly [version: number]: readonly string[] };
}

type Layout =
  | { type: "bool" }
  | IntegerLayout
  | { type: "float"; bits: 32 | 64 }
  | QuantizedLayout
  | { type: "string"; maxLen: number }
  | { type: "option"; boxed?: true; item: Layout }
  | { type: "tuple"; items: Layout[] }
  | SequenceLayout
  | { type: "map"; maxLen: number; key: Layout; value: Layout }
  | { type: "struct"; fields: Field[] }
  | EnumLayout
  | { type: "versioned"; version: number; previous?: Layout; body: Layout };

type IntegerLayout = {
  type: "integer";
  min: bigint;
  max: bigint;
  as?: "bigint" | "char";
  nonZero?: true;
  clamp?: true;
};
type QuantizedLayout = { type: "quantized"; bits: 32 | 64; min: number; max: number; levels: number; clamp?: true };
type SequenceLayout =
  | { type: "array"; length: number; unordered?: true; item: Layout }
  | { type: "list"; maxLen: number; unordered?: true; item: Layout }
  | { type: "set"; maxLen: number; item: Layout };
type EnumLayout = { type: "enum"; tagBits?: number; variants: Variant[] };

interface Field {
  name: string;
  /** The version that added it, the choices of its value before that, and that value's quantized floats. */
  since?: { version: number; default: bigint[]; floats?: number[] };
  layout: Layout;
  was?: { version: number; layout: Layout }[];
}

interface Variant {
  name: string;
  since?: number;
  tag?: bigint;
  fields?: Field[];
}

/** As the current version, this selects every newest layout. */
const MAX_VERSION = 127;

function newestVersion(layout: Layout): number {
  return layout.type === "versioned" ? layout.version : 1;
}

/** The oldest version that needs no migration. */
function firstVersion(layout: Layout): number {
  return layout.type === "versioned" && layout.previous ? newestVersion(layout.previous) + 1 : 1;
}

/** What follows the version, when that is `version`. */
function bodyAt(layout: Layout, version: number): Layout {
  if (layout.type !== "versioned") return layout;
  return layout.previous && version < firstVersion(layout) ? bodyAt(layout.previous, version) : layout.body;
}

function layoutAt(field: Field, version: number): Layout {
  return (field.was?.find((was) => version <= was.version) ?? field).layout;
}

function variantsAt(layout: EnumLayout, version: number): Map<bigint, Variant> {
  const present = layout.variants.filter((variant) => (variant.since ?? 1) <= version);
  return new Map(present.map((variant, rank) => [variant.tag ?? BigInt(rank), variant]));
}

function isSorted(layout: SequenceLayout): boolean {
  return layout.type === "set" || layout.unordered === true;
}

/** Whether the fields have no names. Their value is then an array, or the only one's own value. */
function isPositional(fields: Field[]): boolean {
  return fields.length > 0 && fields.every((field, index) => field.name === `${index}`);
}

function isNewtype(fields: Field[]): boolean {
  return fields.length === 1 && isPositional(fields);
}

function join(path: string, name: string): string {
  return path === "" ? name : `${path}.${name}`;
}

function compareNumbers(a: bigint, b: bigint): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** The order of sorted collections: the first choice that differs decides. */
function compareChoices(a: bigint[], b: bigint[]): number {
  const first = a.findIndex((choice, index) => index < b.length && choice !== b[index]);
  return first < 0 ? a.length - b.length : compareNumbers(nth(a, first), nth(b, first));
}

function isCharacter(codePoint: bigint): boolean {
  return codePoint < 0xd800n || codePoint > 0xdfffn;
}

// ---- From a value to its choices ----

function wrongType(path: string, wanted: string, value: unknown): CodeError {
  const isPlain = value === undefined || value === null || typeof value === "number";
  const found = isPlain ? `${value}` : Array.isArray(value) ? `an array of ${value.length}` : `this ${typeof value}`;
  return new CodeError("InvalidValue", path, `expected ${wanted}, not ${found}`);
}

function outOfRange(path: string, value: bigint | number, layout: IntegerLayout | QuantizedLayout): CodeError {
  return new CodeError(
    "OutOfRange",
    path,
    `${value} is outside ${layout.min}..=${layout.max}; keep the value in range`,
  );
}

function asArray(value: unknown, path: string, length?: number): unknown[] {
  if (Array.isArray(value) && value.length === (length ?? value.length)) return Array.from(value);
  throw wrongType(path, length === undefined ? "an array" : `an array of ${length}`, value);
}

function asObject(value: unknown, path: string): { readonly [name: string]: unknown } {
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw wrongType(path, "an object", value);
  return value as { readonly [name: string]: unknown };
}

function asNumber(value: unknown, path: string): number {
  if (typeof value !== "number") throw wrongType(path, "a number", value);
  return value;
}

function integerIndex(layout: IntegerLayout, value: unknown, path: string): bigint {
  let given: bigint;
  if (layout.as === "char") {
    const codePoint = typeof value === "string" && [...value].length === 1 ? value.codePointAt(0) : undefined;
    if (codePoint === undefined || !isCharacter(BigInt(codePoint))) throw wrongType(path, "one character", value);
    given = BigInt(codePoint);
  } else if (layout.as === "bigint") {
    if (typeof value !== "bigint") throw wrongType(path, "a bigint", value);
    given = value;
  } else {
    if (typeof value !== "number" || !Number.isInteger(value)) throw wrongType(path, "a whole number", value);
    given = BigInt(value);
  }
  if (layout.nonZero && given === 0n) throw wrongType(path, "any other number", 0);
  const nearest = given < layout.min ? layout.min : given > layout.max ? layout.max : given;
  if (nearest !== given && !(layout.clamp && isAllowed(layout, nearest))) throw outOfRange(path, given, layout);
  return nearest - layout.min;
}

function isAllowed(layout: IntegerLayout, value: bigint): boolean {
  return layout.as === "char" ? isCharacter(value) : !(layout.nonZero && value === 0n);
}

function floatIndex(bits: 32 | 64, value: number): bigint {
  // Engines disagree on the bits of a NaN.
  if (Number.isNaN(value)) return bits === 32 ? 0x7fc00000n : 0x7ff8000000000000n;
  const view = new DataView(new ArrayBuffer(8));
  if (bits === 32) view.setFloat32(4, value);
  else view.setFloat64(0, value);
  return view.getBigUint64(0);
}

function levelIndex(layout: QuantizedLayout, given: number, path: string): bigint {
  const { min, max } = layout;
  const last = layout.levels - 1;
  const stored = layout.bits === 32 ? Math.fround(given) : given;
  const value = layout.clamp ? Math.min(Math.max(stored, min), max) : stored;
  const position = (value - min) * (last / (max - min));
  if (!(position >= -0.5 && position <= last + 0.5)) throw outOfRange(path, given, layout);
  const below = Math.floor(position);
  const roundsUp = position - below > 0.5 || (position - below === 0.5 && below % 2 !== 0);
  return BigInt(Math.min(roundsUp ? below + 1 : below, last));
}

function utf8Bytes(value: unknown, path: string): bigint[] {
  if (typeof value !== "string") throw wrongType(path, "a string", value);
  let escaped: string;
  try {
    escaped = encodeURIComponent(value);
  } catch {
    throw new CodeError("InvalidValue", path, "the text holds half of a surrogate pair; remove it");
  }
  const bytes = escaped.match(/%..|./g) ?? [];
  return bytes.map((byte) => BigInt(byte.length === 1 ? byte.charCodeAt(0) : `0x${byte.slice(1)}`));
}

class Packer {
  readonly choices: bigint[] = [];

  static choicesOf(layout: Layout, value: unknown, version: number, path: string): bigint[] {
    const packer = new Packer();
    packer.pack(layout, value, version, path);
    return packer.choices;
  }

  private pack(layout: Layout, value: unknown, version: number, path: string): void {
    switch (layout.type) {
      case "bool":
        if (typeof value !== "boolean") throw wrongType(path, "true or false", value);
        this.choices.push(BigInt(value));
        break;
      case "integer":
        this.choices.push(integerIndex(layout, value, path));
        break;
      case "float":
        this.choices.push(floatIndex(layout.bits, asNumber(value, path)));
        break;
      case "quantized":
        this.choices.push(levelIndex(layout, asNumber(value, path), path));
        break;
      case "string": {
        const bytes = utf8Bytes(value, path);
        this.length(bytes.length, layout.maxLen, "bytes of UTF-8", path);
        for (const byte of bytes) this.choices.push(byte);
        break;
      }
      case "option":
        this.choices.push(BigInt(value !== null));
        if (value !== null) this.pack(layout.item, layout.boxed ? asArray(value, path, 1)[0] : value, version, path);
        break;
      case "tuple": {
        const parts = asArray(value, path, layout.items.length);
        for (const [index, item] of layout.items.entries())
          this.pack(item, parts[index], version, join(path, `${index}`));
        break;
      }
      case "array":
      case "list":
      case "set": {
        const elements = asArray(value, path, layout.type === "array" ? layout.length : undefined);
        if (layout.type !== "array") this.length(elements.length, layout.maxLen, "elements", path);
        if (isSorted(layout)) this.sorted(layout.item, elements, layout.type !== "set", version, path);
        else
          for (const [index, element] of elements.entries())
            this.pack(layout.item, element, version, `${path}[${index}]`);
        break;
      }
      case "map": {
        const entries = asArray(value, path).map((entry, index) => asArray(entry, `${path}[${index}]`, 2));
        this.length(entries.length, layout.maxLen, "elements", path);
        const keys = entries.map(([key]) => key);
        for (const index of this.sorted(layout.key, keys, false, version, path)) {
          this.pack(layout.value, nth(entries, index)[1], version, `${path}[${index}]`);
        }
        break;
      }
      case "struct":
        this.fields(layout.fields, value, version, path);
        break;
      case "enum":
        this.variant(layout, value, version, path);
        break;
      case "versioned":
        this.choices.push(BigInt(layout.version));
        this.pack(layout.body, value, layout.version, path);
        break;
    }
  }

  private length(length: number, maxLen: number, unit: string, path: string): void {
    if (length > maxLen) {
      throw new CodeError("TooManyElements", path, `${length} ${unit} are more than the ${maxLen} allowed; shorten it`);
    }
    this.choices.push(BigInt(length));
  }

  /** Packs `keys` in rising order, and returns their indices in that order. */
  private sorted(layout: Layout, keys: unknown[], repeats: boolean, version: number, path: string): number[] {
    const packed = keys.map((key, index) => ({
      index,
      choices: Packer.choicesOf(layout, key, version, `${path}[${index}]`),
    }));
    packed.sort((a, b) => compareChoices(a.choices, b.choices));
    return packed.map(({ index, choices }, rank) => {
      if (!repeats && rank > 0 && compareChoices(nth(packed, rank - 1).choices, choices) === 0) {
        throw new CodeError("InvalidValue", `${path}[${index}]`, "two keys are stored alike; remove one");
      }
      for (const choice of choices) this.choices.push(choice);
      return index;
    });
  }

  private fields(fields: Field[], value: unknown, version: number, path: string): void {
    let parts: unknown[];
    if (isPositional(fields)) {
      parts = isNewtype(fields) ? [value] : asArray(value, path, fields.length);
    } else {
      const object = asObject(value, path);
      parts = fields.map((field) => object[field.name]);
    }
    for (const [index, field] of fields.entries()) {
      const inner = isNewtype(fields) ? path : join(path, field.name);
      if (!field.since || field.since.version <= version) {
        this.pack(layoutAt(field, version), parts[index], version, inner);
        continue;
      }
      const choices = Packer.choicesOf(field.layout, parts[index], MAX_VERSION, inner);
      if (compareChoices(choices, field.since.default) !== 0) {
        const message = `only its default fits a version before ${field.since.version}; write a newer version`;
        throw new CodeError("NotInVersion", inner, message);
      }
    }
  }

  private variant(layout: EnumLayout, value: unknown, version: number, path: string): void {
    const entries = typeof value === "object" && value !== null ? Object.entries(value) : [];
    const [name, data]: [unknown, unknown] = entries.length === 1 ? nth(entries, 0) : [value, undefined];
    const variant = layout.variants.find((each) => each.name === name && !each.fields === (name === value));
    if (!variant) {
      const forms = layout.variants.map((each) => (each.fields ? `{ ${each.name}: ... }` : `"${each.name}"`));
      throw wrongType(path, `one of ${forms.join(", ")}`, value);
    }
    const tagged = [...variantsAt(layout, version)].find(([, each]) => each === variant);
    if (!tagged) {
      throw new CodeError(
        "NotInVersion",
        path,
        `\`${variant.name}\` needs version ${variant.since}; write that version`,
      );
    }
    this.choices.push(tagged[0]);
    if (variant.fields) this.fields(variant.fields, data, version, join(path, variant.name));
  }
}

// ---- From choices to a value ----

function levelValue(layout: QuantizedLayout, level: number): number {
  const { min, max } = layout;
  const last = layout.levels - 1;
  const value = level === 0 ? min : level === last ? max : (min * (last - level) + max * level) / last;
  return layout.bits === 32 ? Math.fround(value) : value;
}

class Unpacker {
  private readonly choices: bigint[];
  /** What to load in place of the levels, in turn, since a default need not lie on one. */
  private readonly floats: number[];
  private position = 0;

  constructor(choices: bigint[], floats: number[] = []) {
    this.choices = choices;
    this.floats = [...floats];
  }

  /** Unpacks what follows the version of a type. */
  body(layout: Layout, version: number, path: string): unknown {
    const value = this.unpack(bodyAt(layout, version), version, path);
    if (version >= firstVersion(layout)) return value;
    const message =
      `the code was made by version ${version}, which only the game can convert; ` +
      "load it in the game and share it again";
    throw Object.assign(new CodeError("NeedsMigration", path, message), { found: version });
  }

  private take(): bigint {
    return nth(this.choices, this.position++);
  }

  private unpack(layout: Layout, version: number, path: string): unknown {
    switch (layout.type) {
      case "bool":
        return this.take() === 1n;
      case "integer": {
        const value = layout.min + this.take();
        if (!isAllowed(layout, value)) throw new Exhausted();
        if (layout.as === "char") return String.fromCodePoint(Number(value));
        return layout.as === "bigint" ? value : Number(value);
      }
      case "float": {
        const view = new DataView(new ArrayBuffer(8));
        view.setBigUint64(0, this.take());
        return layout.bits === 32 ? view.getFloat32(4) : view.getFloat64(0);
      }
      case "quantized": {
        const level = Number(this.take());
        return this.floats.shift() ?? levelValue(layout, level);
      }
      case "string":
        return this.text();
      case "option": {
        if (this.take() === 0n) return null;
        const item = this.unpack(layout.item, version, path);
        return layout.boxed ? [item] : item;
      }
      case "tuple":
        return layout.items.map((item, index) => this.unpack(item, version, join(path, `${index}`)));
      case "array":
      case "list":
      case "set": {
        const length = layout.type === "array" ? layout.length : Number(this.take());
        if (isSorted(layout)) return this.sorted(layout.item, length, layout.type !== "set", version, path);
        return Array.from({ length }, (_, index) => this.unpack(layout.item, version, `${path}[${index}]`));
      }
      case "map": {
        const keys = this.sorted(layout.key, Number(this.take()), false, version, path);
        return keys.map((key, index) => [key, this.unpack(layout.value, version, `${path}[${index}]`)]);
      }
      case "struct":
        return this.fields(layout.fields, version, path);
      case "enum": {
        const tag = this.take();
        const variant = variantsAt(layout, version).get(tag);
        if (!variant) throw unknownVariant(path, tag);
        if (!variant.fields) return variant.name;
        return { [variant.name]: this.fields(variant.fields, version, join(path, variant.name)) };
      }
      case "versioned":
        return this.body(layout, Number(this.take()), path);
    }
  }

  private text(): string {
    const bytes = Array.from({ length: Number(this.take()) }, () => `%${this.take().toString(16).padStart(2, "0")}`);
    try {
      return decodeURIComponent(bytes.join(""));
    } catch {
      throw new Exhausted();
    }
  }

  private sorted(layout: Layout, length: number, repeats: boolean, version: number, path: string): unknown[] {
    let before: bigint[] | undefined;
    return Array.from({ length }, (_, index) => {
      const start = this.position;
      const key = this.unpack(layout, version, `${path}[${index}]`);
      const choices = this.choices.slice(start, this.position);
      const order = before ? compareChoices(before, choices) : -1;
      if (order > 0 || (order === 0 && !repeats)) throw new Exhausted();
      before = choices;
      return key;
    });
  }

  private fields(fields: Field[], version: number, path: string): unknown {
    const parts = fields.map((field) => {
      const inner = isNewtype(fields) ? path : join(path, field.name);
      return field.since && version < field.since.version
        ? new Unpacker(field.since.default, field.since.floats).unpack(field.layout, MAX_VERSION, inner)
        : this.unpack(layoutAt(field, version), version, inner);
    });
    if (isPositional(fields)) return isNewtype(fields) ? parts[0] : parts;
    // Unlike an assignment, this also makes `__proto__` a plain property.
    return Object.fromEntries(fields.map((field, index) => [field.name, parts[index]]));
  }
}

// ---- Plans: the slots of one version, with the odds that its model gives them ----

/** A place where a choice is made. */
interface Slot {
  count: bigint;
  /** For a branch, the outcomes whose slots have lines in the model. */
  cases?: bigint[];
  base?: bigint[];
  /** The weights have one more entry than the listed indices, unless all are listed. */
  weights?: { listed: bigint[]; weights: bigint[] };
  keys?: { key: bigint; weights: bigint[] }[];
}

type Step =
  | { type: "leaf"; slot: Slot }
  | { type: "variant" | "option" | "version"; slot: Slot; path: string; arms: Map<bigint, Step[]> }
  | { type: "list"; length: number | Slot; keys: Step[] | RankedKeys; values: Step[] };

interface RankedKeys {
  slot: Slot;
  /** The counts of a key's choices, which are the digits of one number. */
  digits: bigint[];
  repeats: boolean;
}

const MAX_UNROLLED = 64;
const MAX_KEY_SIZE = 128;

function invalidModel(): CodeError {
  const message = "the model does not fit its version; export the schema file and generate this file again";
  return new CodeError("InvalidModel", "", message);
}

function parseLine(line: string): Slot {
  const [, last = "", cases = "", odds, rest = ""] =
    /^[^ ]+ 0\.\.=(\d+)(?: cases([ \d]*?))?(?: ([a-z]+)(.*))?$/.exec(line) ?? [];
  const words = (text: string) => text.split(" ").filter((word) => word !== "");
  const entries = words(rest).map((word) => word.split(/[:/]/));
  const firsts = entries.flatMap(([first = ""]) => (first === "other" ? [] : [BigInt(first)]));
  const weights = entries.map((entry) => entry.slice(1).map(BigInt));
  const slot: Slot = { count: BigInt(last) + 1n, cases: words(cases).map(BigInt) };
  if (odds === "base") slot.base = firsts;
  if (odds === "weights") slot.weights = { listed: firsts, weights: weights.flat() };
  if (odds === "keys") slot.keys = firsts.map((key, index) => ({ key, weights: nth(weights, index) }));
  return slot;
}

/** The counts of the choices in `steps`, if every value makes the same few. */
function fixedRun(steps: Step[]): bigint[] | undefined {
  const counts: bigint[] = [];
  for (const step of steps) {
    if (step.type === "list") {
      const { length, keys } = step;
      if (typeof length !== "number" || length > MAX_KEY_SIZE || !Array.isArray(keys)) return undefined;
      const element = fixedRun(step.values);
      if (keys.length > 0 || !element) return undefined;
      for (let index = 0; index < length; index++) counts.push(...element);
    } else if (step.type === "leaf" || (step.type === "variant" && [...step.arms.values()].flat().length === 0)) {
      counts.push(step.slot.count);
    } else {
      return undefined;
    }
    if (counts.length > MAX_KEY_SIZE) return undefined;
  }
  return counts;
}

interface Place {
  /** With `[]` for the index in each list. */
  path: string;
  version: number;
  /** The product of the lengths of the arrays around it that have separate slots. */
  copies: number;
}

class Planner {
  /** The lines that are still to come, the next one last. There are none where all is dense. */
  private readonly lines: string[] | undefined;

  private constructor(lines?: readonly string[]) {
    this.lines = lines && [...lines].reverse();
  }

  static plan(root: Layout, version: number, lines: readonly string[] | undefined): Step[] {
    const planner = new Planner(lines);
    const steps = planner.steps(bodyAt(root, version), { path: "", version, copies: 1 });
    if (planner.lines?.length) throw invalidModel();
    return steps;
  }

  private slot(count: bigint, holdsKeys = false): Slot {
    if (!this.lines) return { count };
    const line = this.lines.pop();
    const slot = line === undefined ? undefined : parseLine(line);
    if (slot?.count !== count || (holdsKeys ? (slot.base ?? slot.weights) : slot.keys)) throw invalidModel();
    return slot;
  }

  private leaf(count: bigint): Step[] {
    return [{ type: "leaf", slot: this.slot(count) }];
  }

  private branch(
    type: "variant" | "option" | "version",
    count: bigint,
    path: string,
    tags: bigint[],
    arm: (planner: Planner, tag: bigint) => Step[],
  ): Step[] {
    const slot = this.slot(count);
    if (slot.cases?.some((tag) => !tags.includes(tag))) throw invalidModel();
    const arms = new Map(tags.map((tag) => [tag, arm(slot.cases?.includes(tag) ? this : new Planner(), tag)]));
    return [{ type, slot, path, arms }];
  }

  private steps(layout: Layout, place: Place): Step[] {
    const { path, version } = place;
    const element = { ...place, path: `${path}[]` };
    switch (layout.type) {
      case "bool":
        return this.leaf(2n);
      case "integer":
        return this.leaf(layout.max - layout.min + 1n);
      case "float":
        return this.leaf(1n << BigInt(layout.bits));
      case "quantized":
        return this.leaf(BigInt(layout.levels));
      case "string":
        return [{ type: "list", length: this.slot(BigInt(layout.maxLen + 1)), keys: [], values: this.leaf(256n) }];
      case "option":
        return this.branch("option", 2n, path, [0n, 1n], (planner, tag) =>
          tag ? planner.steps(layout.item, place) : [],
        );
      case "tuple":
        return layout.items.flatMap((item, index) => this.steps(item, { ...place, path: join(path, `${index}`) }));
      case "array":
      case "list":
      case "set": {
        const length = layout.type === "array" ? layout.length : this.slot(BigInt(layout.maxLen + 1));
        if (isSorted(layout)) {
          return [{ type: "list", length, keys: this.keys(layout.item, layout.type !== "set", element), values: [] }];
        }
        if (typeof length !== "number" || place.copies * length > MAX_UNROLLED) {
          return [{ type: "list", length, keys: [], values: this.steps(layout.item, element) }];
        }
        const copies = place.copies * length;
        return Array.from({ length }, (_, index) =>
          this.steps(layout.item, { path: `${path}[${index}]`, version, copies }),
        ).flat();
      }
      case "map": {
        const length = this.slot(BigInt(layout.maxLen + 1));
        const keys = this.keys(layout.key, false, { ...place, path: `${path}[].(key)` });
        return [{ type: "list", length, keys, values: this.steps(layout.value, element) }];
      }
      case "struct":
        return this.fields(layout.fields, place);
      case "enum": {
        const variants = variantsAt(layout, version);
        const count = layout.tagBits ? 1n << BigInt(layout.tagBits) : BigInt(Math.max(variants.size, 1));
        return this.branch("variant", count, path, [...variants.keys()], (planner, tag) => {
          const variant = variants.get(tag);
          return variant?.fields ? planner.fields(variant.fields, { ...place, path: join(path, variant.name) }) : [];
        });
      }
      case "versioned": {
        const tags = Array.from({ length: layout.version }, (_, index) => BigInt(index + 1));
        return this.branch("version", 128n, path, tags, (planner, tag) =>
          planner.steps(bodyAt(layout, Number(tag)), { ...place, version: Number(tag) }),
        );
      }
    }
  }

  private fields(fields: Field[], place: Place): Step[] {
    const present = fields.filter((field) => (field.since?.version ?? 1) <= place.version);
    return present.flatMap((field) => {
      const path = isNewtype(fields) ? place.path : join(place.path, field.name);
      return this.steps(layoutAt(field, place.version), { ...place, path });
    });
  }

  private keys(key: Layout, repeats: boolean, place: Place): Step[] | RankedKeys {
    const dense = new Planner().steps(key, place);
    const digits = fixedRun(dense);
    const bits = (count: bigint) => (count === 1n ? 0 : (count - 1n).toString(2).length);
    if (!digits || digits.reduce((sum, count) => sum + bits(count), 0) > MAX_KEY_SIZE) {
      return this.lines ? this.steps(key, place) : dense;
    }
    const count = digits.reduce((product, each) => product * each, 1n);
    return { slot: this.slot(count, true), digits, repeats };
  }
}

// ---- Intervals ----

/** No digit holds more bits than this. */
const DIGIT_BITS = 6;

/** A little under the logarithm for huge numbers. It only bounds work, so no code depends on it. */
function roughLog2(value: bigint): number {
  const near = Number(value);
  return Number.isFinite(near) ? Math.log2(near) : (value.toString(16).length - 1) * 4;
}

/** Makes choices. An encoder is told each outcome, and a decoder ignores what it is told. */
interface Channel {
  /** More bits than the code can hold. */
  readonly maxBits: number;
  even(known: bigint, count: bigint): bigint;
  weighted(known: number, weights: bigint[]): number;
}

function sumOf(numbers: bigint[]): bigint {
  return numbers.reduce((sum, each) => sum + each, 0n);
}

class IntervalEncoder implements Channel {
  readonly maxBits: number;
  private bits = 0;
  private low = 0n;
  private width = 1n;
  private total = 1n;

  constructor(limit: number) {
    this.maxBits = limit * DIGIT_BITS;
  }

  even(known: bigint, count: bigint): bigint {
    this.narrow(known, 1n, count);
    return known;
  }

  weighted(known: number, weights: bigint[]): number {
    this.narrow(sumOf(weights.slice(0, known)), nth(weights, known), sumOf(weights));
    return known;
  }

  private narrow(start: bigint, size: bigint, sum: bigint): void {
    this.bits += roughLog2(sum) - roughLog2(size);
    if (this.bits > this.maxBits) throw new Exhausted();
    this.low = this.low * sum + start * this.width;
    this.width *= size;
    this.total *= sum;
  }

  /** The digits of the shortest code in the interval. */
  digits({ base, prime }: Radix, kind: number): number[] {
    const needed = ((this.total + this.width - 1n) / this.width) * prime;
    let length = 0;
    let numbers = 1n;
    for (; numbers < needed; length++) numbers *= base;
    const point = (this.low * (numbers / prime) + this.total - 1n) / this.total;
    let number = point * prime + (BigInt(length + kind) % prime);
    const digits: number[] = [];
    for (; digits.length < length; number /= base) digits.push(Number(number % base));
    return digits.reverse();
  }
}

class IntervalDecoder implements Channel {
  readonly maxBits: number;
  /** The points that a code of one digit fewer has. */
  private readonly shorter: bigint;
  /** The code's point lies `offset / span` of the way through the interval. */
  private offset: bigint;
  private span: bigint;
  private width = 1n;
  private total = 1n;

  constructor(digits: number[], { base, prime }: Radix, kind: number) {
    const number = digits.reduce((high, digit) => high * base + BigInt(digit), 0n);
    this.maxBits = digits.length * DIGIT_BITS;
    this.offset = number / prime;
    this.span = base ** BigInt(digits.length) / prime;
    this.shorter = this.span / base;
    if (number % prime !== BigInt(digits.length + kind) % prime || this.offset >= this.span) throw new Exhausted();
  }

  even(_: bigint, count: bigint): bigint {
    const outcome = (this.offset * count) / this.span;
    this.narrow(outcome, 1n, count);
    return outcome;
  }

  weighted(_: number, weights: bigint[]): number {
    const sum = sumOf(weights);
    const unit = (this.offset * sum) / this.span;
    let outcome = 0;
    let start = 0n;
    while (start + nth(weights, outcome) <= unit) start += nth(weights, outcome++);
    this.narrow(start, nth(weights, outcome), sum);
    return outcome;
  }

  private narrow(start: bigint, size: bigint, sum: bigint): void {
    this.offset = this.offset * sum - start * this.span;
    this.span *= size;
    this.width *= size;
    this.total *= sum;
    if (this.span < this.total) throw new Exhausted();
  }

  /** Refuses the code unless an encoder would have written it for the choices that were read. */
  finish(): void {
    if (this.offset >= this.total || this.shorter * this.width >= this.total) throw new Exhausted();
  }
}

// ---- Ranked keys ----

/** Numbers the sorted lists of keys below `size`. */
class Ranking {
  private readonly size: bigint;
  private readonly repeats: boolean;

  constructor(size: bigint, repeats: boolean) {
    this.size = size;
    this.repeats = repeats;
  }

  /** How many lists of `length` keys there are. */
  lists(length: number, maxBits = Number.POSITIVE_INFINITY): bigint {
    const wanted = BigInt(length);
    const pool = this.repeats ? this.size + wanted - 1n : this.size;
    if (wanted > pool) return 0n;
    const steps = pool - wanted < wanted ? pool - wanted : wanted;
    let lists = 1n;
    let bits = 0;
    for (let step = 0n; step < steps; step++) {
      lists = (lists * (pool - step)) / (step + 1n);
      bits += roughLog2(pool - step) - roughLog2(step + 1n);
      if (bits > maxBits) throw new Exhausted();
    }
    return lists;
  }

  rank(keys: bigint[]): bigint {
    if (keys.length <= 1 || this.size === 1n) return keys[0] ?? 0n;
    const [lower, upper] = this.halves();
    const low = keys.filter((key) => key < lower.size);
    const high = keys.slice(low.length).map((key) => key - lower.size);
    const { before } = this.split(keys.length, (inUpper) => inUpper === high.length);
    return before + lower.rank(low) * upper.lists(high.length) + upper.rank(high);
  }

  unrank(rank: bigint, length: number): bigint[] {
    if (length <= 1 || this.size === 1n) return Array.from({ length }, () => rank);
    const [lower, upper] = this.halves();
    const { before, inUpper } = this.split(length, (_, end) => rank < end);
    const upperLists = upper.lists(inUpper);
    const high = upper.unrank((rank - before) % upperLists, inUpper).map((key) => key + lower.size);
    return lower.unrank((rank - before) / upperLists, length - inUpper).concat(high);
  }

  private halves(): [Ranking, Ranking] {
    return [new Ranking((this.size + 1n) / 2n, this.repeats), new Ranking(this.size / 2n, this.repeats)];
  }

  /** The factor by which one more key multiplies the lists, before dividing by their length. */
  private growth(length: number): bigint {
    return this.size + BigInt(this.repeats ? length : -length);
  }

  /** Moves keys to the upper half until `isFound`, and counts the lists that have fewer there. */
  private split(length: number, isFound: (inUpper: number, end: bigint) => boolean) {
    const [lower, upper] = this.halves();
    let inUpper = this.repeats ? 0 : Math.max(0, length - Number(lower.size));
    let lists = lower.lists(length - inUpper) * upper.lists(inUpper);
    let before = 0n;
    for (; !isFound(inUpper, before + lists); inUpper++) {
      before += lists;
      lists *= upper.growth(inUpper) * BigInt(length - inUpper);
      lists /= lower.growth(length - inUpper - 1) * BigInt(inUpper + 1);
    }
    return { before, inUpper };
  }
}

// ---- Between choices and an interval ----

const DEFAULT_LIMIT = 10_000;
const MAX_WEIGHTED = 16_384;
const KEYS_PER_DIGIT = 8;

function codeVersion(channel: Channel, known: bigint): bigint {
  const short = channel.even(known < 8n ? known : 0n, 8n);
  if (short !== 0n) return short;
  const long = channel.even(known, 128n);
  if (long < 8n) throw new Exhausted();
  return long;
}

/** Follows a plan through one value, in either direction. */
class Coder {
  /** The choices so far. */
  readonly choices: bigint[] = [];
  private readonly channel: Channel;
  /** All the choices, when encoding. */
  private readonly known: bigint[] | undefined;
  private readonly uses = new Map<Slot, number>();
  /** The weights of "same" and "changed". */
  private readonly changes = [1n, 1n];
  private weightedLeft = MAX_WEIGHTED;
  private keysLeft: number;

  constructor(channel: Channel, limit: number, known?: bigint[]) {
    this.channel = channel;
    this.known = known;
    this.keysLeft = Math.max(limit, DEFAULT_LIMIT) * KEYS_PER_DIGIT;
  }

  /** `indices` are those of the list elements that the steps are in. */
  walk(steps: Step[], indices: number[] = []): void {
    for (const step of steps) {
      if (step.type === "leaf") {
        this.choice(step.slot);
      } else if (step.type === "list") {
        const length = typeof step.length === "number" ? step.length : Number(this.choice(step.length));
        if (Array.isArray(step.keys)) this.elements(step.keys, length, indices);
        else this.ranked(step.keys, length);
        this.elements(step.values, length, indices);
      } else {
        const tag = this.choice(step.slot, step.type === "version");
        const arm = step.arms.get(tag);
        if (!arm) {
          const path = indices.reduce((outer, index) => outer.replace("[]", `[${index}]`), step.path);
          if (step.type === "version") throw newerVersion(path, Number(tag), step.arms.size);
          throw step.arms.size > 0 ? unknownVariant(path, tag) : new Exhausted();
        }
        this.walk(arm, indices);
      }
    }
  }

  private elements(steps: Step[], length: number, indices: number[]): void {
    for (let index = 0; index < length && steps.length > 0; index++) this.walk(steps, [...indices, index]);
  }

  private choice(slot: Slot, isVersion = false): bigint {
    const known = this.known?.[this.choices.length] ?? 0n;
    const index = isVersion ? codeVersion(this.channel, known) : this.byOdds(slot, known);
    this.choices.push(index);
    return index;
  }

  private byOdds(slot: Slot, known: bigint): bigint {
    if (this.weightedLeft > 0 && slot.count > 1n) {
      const use = this.uses.get(slot) ?? 0;
      const base = slot.base?.[use];
      if (base !== undefined) {
        this.uses.set(slot, use + 1);
        return this.changed(known !== base) ? this.unlisted(known, slot.count, [base]) : base;
      }
      if (slot.weights) {
        const { listed, weights } = slot.weights;
        const outcome = this.weighted(listed.includes(known) ? listed.indexOf(known) : listed.length, weights);
        return listed[outcome] ?? this.unlisted(known, slot.count, listed);
      }
    }
    return this.channel.even(known, slot.count);
  }

  /** An even choice among the indices that are not `listed`. */
  private unlisted(known: bigint, count: bigint, listed: bigint[]): bigint {
    const below = BigInt(listed.filter((index) => index < known).length);
    const rank = this.channel.even(known - below, count - BigInt(listed.length));
    return listed.reduce((index, skipped) => (skipped <= index ? index + 1n : index), rank);
  }

  private weighted(known: number, weights: bigint[]): number {
    this.weightedLeft--;
    return this.channel.weighted(known, weights);
  }

  private changed(known: boolean): boolean {
    const outcome = this.weighted(Number(known), this.changes);
    this.changes[outcome] = nth(this.changes, outcome) + 1n;
    return outcome === 1;
  }

  private ranked({ slot, digits, repeats }: RankedKeys, length: number): void {
    this.keysLeft -= length;
    if (this.keysLeft < 0) throw new Exhausted();
    const known = this.knownKeys(digits, length);
    const taken: bigint[] = [];
    const denied = new Set<bigint>();
    for (const { key, weights } of slot.keys ?? []) {
      if (taken.length === length || this.weightedLeft === 0) break;
      if (denied.has(key)) continue;
      const place = known.indexOf(key);
      if (place >= 0) known.splice(place, 1);
      const isAbsent = weights.length > 0 ? this.weighted(Number(place < 0), weights) === 1 : this.changed(place < 0);
      if (isAbsent) denied.add(key);
      else taken.push(key);
    }

    const ranking = new Ranking(slot.count, repeats);
    const lists = ranking.lists(length - taken.length, this.channel.maxBits);
    if (lists === 0n) throw new Exhausted();
    const rank = this.channel.even(ranking.rank(known), lists);
    const others = this.known ? known : ranking.unrank(rank, length - taken.length);
    if (others.some((key) => denied.has(key))) throw new Exhausted();
    for (const key of others.concat(taken).sort(compareNumbers)) {
      let unit = slot.count;
      for (const count of digits) {
        unit /= count;
        this.choices.push((key / unit) % count);
      }
    }
  }

  private knownKeys(digits: bigint[], length: number): bigint[] {
    const { known } = this;
    if (!known) return [];
    let position = this.choices.length;
    return Array.from({ length }, () => digits.reduce((key, count) => key * count + nth(known, position++), 0n));
  }
}

// ---- Text ----

interface Radix {
  characters: string;
  base: bigint;
  prime: bigint;
  /** The digit that each character is read as. */
  digits: Map<string, number>;
}

const BASE36 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

function makeRadix(characters: string, prime: number, aliases = ""): Radix {
  const digits = new Map([...characters].map((character, digit) => [character, digit]));
  for (const alias of aliases) digits.set(alias, alias === "O" ? 0 : 1);
  if (new Set(characters.toUpperCase()).size === characters.length) {
    for (const [character, digit] of [...digits])
      digits.set(character.toLowerCase(), digit).set(character.toUpperCase(), digit);
  }
  return { characters, base: BigInt(characters.length), prime: BigInt(prime), digits };
}

function radixOf(alphabet: CodeAlphabet = "base36"): Radix {
  if (alphabet === "base36") return makeRadix(BASE36, 53);
  if (alphabet === "base62") return makeRadix(BASE36 + BASE36.slice(10).toLowerCase(), 71);
  if (alphabet === "crockford") return makeRadix(BASE36.replace(/[ILOU]/g, ""), 251, "OIL");
  const custom: unknown = alphabet?.custom;
  if (typeof custom !== "string" || !/^[0-9A-Za-z]{2,}$/.test(custom) || new Set(custom).size < custom.length) {
    const message =
      'an alphabet is "base36", "base62", "crockford", or { custom } with 2 or more different ASCII letters and digits';
    throw new CodeError("InvalidAlphabet", "", message);
  }
  return makeRadix(custom, [53, 59, 61].find((prime) => prime > custom.length) ?? 67);
}

/** Spaces, hyphens and invisible characters, which are dropped anywhere. */
const IGNORED =
  /[-\p{White_Space}\u00ad\u061c\u180e\u200b-\u200f\u2010-\u2015\u202a-\u202e\u2060-\u2069\u2212\u30fc\ufe58\ufe63\ufeff]|\u034f|[\ufe00-\ufe0f]/u;
/** Quotes and the like, which may stand around a code but not inside it. */
const WRAPPER = /["'`*\u00ab\u00bb\u2018-\u201f\u2039\u203a\u300c-\u300f]/u;
const LOOK_ALIKES = ["0Oo", "1Il", "2Z", "5S", "8B"];
const MAX_LOOK_ALIKES = 20;

/** A full-width letter, digit or punctuation mark as ASCII. */
function narrowed(character: string): string {
  const unit = character.charCodeAt(0);
  return unit >= 0xff01 && unit <= 0xff5e ? String.fromCharCode(unit - 0xfee0) : character;
}

function invalidCharacter(character: string, position: number): CodeError {
  // A Cyrillic or Greek letter can look just like one that is allowed.
  const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
  const shown = /[!-~]/.test(character) ? `'${character}'` : `'${JSON.stringify(character).slice(1, -1)}' (U+${hex})`;
  const message = `${shown} at position ${position} cannot be in a code; correct or remove it`;
  return Object.assign(new CodeError("InvalidCharacter", "", message), { character, position });
}

function readDigits(text: string, radix: Radix, limit: number): number[] {
  const digits: number[] = [];
  let closing: [string, number] | undefined;
  let position = 0;
  for (const given of text) {
    position++;
    const character = narrowed(given);
    const digit = radix.digits.get(character);
    if (digit !== undefined) {
      if (closing) throw invalidCharacter(...closing);
      if (digits.length >= limit) {
        throw tooLong(limit, `the code is longer than the ${limit} characters allowed; paste only the code`);
      }
      digits.push(digit);
    } else if (WRAPPER.test(character)) {
      if (digits.length > 0) closing ??= [given, position];
    } else if (!IGNORED.test(character)) {
      throw invalidCharacter(given, position);
    }
  }
  if (digits.length === 0) throw new CodeError("EmptyCode", "", "the code is empty; paste or type one");
  return digits;
}

function mistyped(text: string, { digits }: Radix): CodeError {
  const positions = [...text].map(narrowed).flatMap((character, index) => {
    const group = LOOK_ALIKES.find((each) => each.includes(character)) ?? "";
    const readings = [...group].flatMap((each) => digits.get(each) ?? []);
    return digits.has(character) && new Set(readings).size > 1 ? [index + 1] : [];
  });
  let message = "the code is mistyped or incomplete, or is for something else; copy it again";
  if (positions.length > 0) {
    message += `, or check the look-alike ${positions.length === 1 ? "character at position" : "characters at positions"} `;
    message += positions.slice(0, MAX_LOOK_ALIKES).join(", ") + (positions.length > MAX_LOOK_ALIKES ? " and on" : "");
  }
  return new CodeError("Mistyped", "", message);
}

// ---- Whole codes ----

function countOption(name: string, value: number): number {
  if (!Number.isInteger(value) || value < 0) throw new RangeError(`\`${name}\` must be a whole number, 0 or more`);
  return value;
}

export class Codec {
  private readonly schema: Schema;
  private readonly plans = new Map<string, Step[]>();

  constructor(schema: Schema) {
    this.schema = schema;
  }

  encode(value: unknown, options: EncodeOptions = {}): string {
    const { root, models } = this.schema;
    const radix = radixOf(options.alphabet);
    const limit = countOption("limit", options.limit ?? DEFAULT_LIMIT);
    const groups = countOption("groups", options.groups ?? 0);
    const [first, newest] = [firstVersion(root), newestVersion(root)];
    const version = options.version ?? newest;
    if (!Number.isInteger(version) || version < first || version > newest) {
      throw new CodeError("NotInVersion", "", `versions ${first} to ${newest} can be written, not ${version}`);
    }
    const choices = Packer.choicesOf(bodyAt(root, version), value, version, "");
    const dense = this.digits(choices, version, false, radix, limit);
    const modelled = models[version] && this.digits(choices, version, true, radix, limit);
    const digits = modelled && (!dense || modelled.length < dense.length) ? modelled : dense;
    if (!digits) throw tooLong(limit, `the value needs more than the ${limit} characters allowed; raise \`limit\``);
    const separator = (index: number) => (groups > 0 && index > 0 && index % groups === 0 ? "-" : "");
    return digits.map((digit, index) => separator(index) + radix.characters.charAt(digit)).join("");
  }

  decode(text: string, options: DecodeOptions = {}): unknown {
    const { root, kind, models } = this.schema;
    const radix = radixOf(options.alphabet);
    const limit = countOption("limit", options.limit ?? DEFAULT_LIMIT);
    if (typeof text !== "string") throw wrongType("", "a code as a string", text);
    try {
      const decoder = new IntervalDecoder(readDigits(text, radix, limit), radix, kind);
      const version = Number(codeVersion(decoder, 0n));
      if (version > newestVersion(root)) throw newerVersion("", version, newestVersion(root));
      const modelled = decoder.even(0n, 2n) === 1n;
      if (modelled && !models[version]) {
        const message =
          "the code is mistyped, or needs a model that only a newer release has; copy it again, or update";
        throw new CodeError("Mistyped", "", message);
      }
      const coder = new Coder(decoder, limit);
      coder.walk(this.plan(version, modelled));
      decoder.finish();
      return new Unpacker(coder.choices).body(root, version, "");
    } catch (error) {
      throw error instanceof Exhausted ? mistyped(text, radix) : error;
    }
  }

  /** The code in one mode, unless it passes the limit. */
  private digits(choices: bigint[], version: number, modelled: boolean, radix: Radix, limit: number) {
    const encoder = new IntervalEncoder(limit);
    try {
      codeVersion(encoder, BigInt(version));
      encoder.even(BigInt(modelled), 2n);
      new Coder(encoder, limit, choices).walk(this.plan(version, modelled));
    } catch (error) {
      if (error instanceof Exhausted) return undefined;
      throw error;
    }
    const digits = encoder.digits(radix, this.schema.kind);
    return digits.length <= limit ? digits : undefined;
  }

  private plan(version: number, modelled: boolean): Step[] {
    const key = `${version} ${modelled}`;
    const { root, models } = this.schema;
    const plan = this.plans.get(key) ?? Planner.plan(root, version, modelled ? models[version] : undefined);
    this.plans.set(key, plan);
    return plan;
  }
}
