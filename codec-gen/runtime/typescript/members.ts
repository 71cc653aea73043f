// Finding the elements, entries, fields or variant in a value, in each form that JSON may have.

import { Failure, unknownName, wrongType } from "./errors.js";
import {
  type AnyMap,
  type EnumLayout,
  type Field,
  isNewtype,
  isPositional,
  join,
  type Layout,
  type MapLayout,
  type Variant,
} from "./layout.js";
import { isDigits } from "./leaves.js";
import { nth } from "./nth.js";

type Properties = { readonly [name: string]: unknown };

/** A `Set` or a `Date` is no such object, as it would pass for an empty one. */
function isObject(value: unknown): value is Properties {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** As in JSON, a property that is `undefined` is absent. */
function propertiesOf(object: Properties): [string, unknown][] {
  return Object.entries(object).filter(([, value]) => value !== undefined);
}

/** A class may give a field through a getter, but what every object inherits, such as `constructor`, is no field. */
function propertyOf(object: Properties, name: string): unknown {
  return name in Object.prototype && !Object.keys(object).includes(name) ? undefined : object[name];
}

export function asArray(value: unknown, path: string, length?: number): unknown[] {
  // Lua has one kind of table, and writes an empty one as an object.
  const items = isObject(value) && propertiesOf(value).length === 0 ? [] : value;
  if (Array.isArray(items) && items.length === (length ?? items.length)) return Array.from(items);
  throw wrongType(path, length === undefined ? "an array" : `an array of ${length}`, value);
}

/** The value of `layout` that `name` stands for as the key of an object. */
function unquoted(layout: Layout, name: string): unknown {
  switch (layout.type) {
    case "integer":
      if (layout.as === "char" || !isDigits(name)) return name;
      return layout.as === "bigint" ? BigInt(name) : Number(name);
    case "bool":
    case "float":
    case "quantized":
      try {
        return JSON.parse(name);
      } catch {
        return name;
      }
    case "option":
      return unquoted(layout.item, name);
    case "versioned":
      return unquoted(layout.body, name);
    case "struct":
      return isNewtype(layout.fields) ? unquoted(nth(layout.fields, 0).layout, name) : name;
    default:
      return name;
  }
}

/** The entries of a map that is given as pairs, a `Map` or an object, each with its path. */
export function entriesOf(layout: MapLayout, map: AnyMap<unknown, unknown>, path: string) {
  if (!isObject(map)) {
    return asArray(map instanceof Map ? [...map] : map, path).map((entry, index) => {
      const [key, value] = asArray(entry, `${path}[${index}]`, 2);
      return { key, value, path: `${path}[${index}]` };
    });
  }
  const entries = propertiesOf(map).map(([name, value]) => ({ name, value, key: unquoted(layout.key, name) as never }));
  // An object has no order, so an index in a path counts its entries by rising key.
  entries.sort((a, b) => (a.key < b.key ? -1 : a.key > b.key ? 1 : 0));
  return entries.map(({ name, key, value }, index) => {
    return { key, value, path: layout.object ? join(path, name) : `${path}[${index}]` };
  });
}

function byPosition(fields: Field[], value: unknown, path: string): unknown[] {
  // The JSON of an older version ends before the fields that were added since.
  const fewest = fields.map((field) => !field.since).lastIndexOf(true) + 1;
  if (fields.length === 1 || (fewest === 1 && !Array.isArray(value))) return [value];
  const isOlder = Array.isArray(value) && value.length >= fewest && value.length < fields.length;
  return isOlder ? value : asArray(value, path, fields.length);
}

/** What `value` gives each of `fields`, which is `undefined` for one that it leaves out. */
export function fieldsOf(fields: Field[], value: unknown, path: string, tagKey?: string): unknown[] {
  if (isPositional(fields)) return byPosition(fields, value, path);
  // Serde writes a unit struct as `null`, and the data of the variant `Soft()` as `[]`.
  if (fields.length === 0 && (value === null || (Array.isArray(value) && value.length === 0))) return [];
  if (!isObject(value)) throw wrongType(path, "an object", value);
  // Most values have only current names, in the order of the schema, and so need no search.
  if (Object.keys(value).every((name, index) => name === fields[index]?.name)) {
    return fields.map((field) => propertyOf(value, field.name));
  }
  const known = new Set([tagKey]);
  const parts = fields.map((field) => {
    const names = [field.name, ...(field.formerNames ?? [])];
    for (const name of names) known.add(name);
    const [name, twice] = names.filter((each) => propertyOf(value, each) !== undefined);
    if (twice === undefined) return name === undefined ? undefined : value[name];
    throw new Failure("InvalidValue", join(path, field.name), `it is given twice, once as "${twice}"; remove one`);
  });
  const stray = propertiesOf(value).find(([name]) => !known.has(name));
  if (!stray) return parts;
  const kept = fields.filter((field) => !field.removed);
  throw unknownName(path, "field", stray[0], kept);
}

/** The name of a variant, and its data if `value` is more than the name. */
function nameAndData({ tagKey }: EnumLayout, value: unknown): [unknown, unknown] {
  if (!isObject(value)) return [value, undefined];
  if (tagKey !== undefined && propertyOf(value, tagKey) !== undefined) return [value[tagKey], value];
  const [only, other] = propertiesOf(value);
  return only && !other && (tagKey === undefined || isObject(only[1])) ? only : [undefined, undefined];
}

/** The variant that `value` names, and its data unless `value` is only the name. */
export function variantOf(layout: EnumLayout, value: unknown, path: string): [Variant, unknown] {
  const { variants, tagKey } = layout;
  const [name, data] = nameAndData(layout, value);
  if (typeof name !== "string") {
    const names = `one of ${variants.map((each) => `"${each.name}"`).join(", ")}`;
    if (tagKey !== undefined && data !== undefined) throw wrongType(join(path, tagKey), names, name);
    throw wrongType(path, tagKey === undefined ? names : `an object whose "${tagKey}" is ${names}`, value);
  }
  const variant = variants.find((each) => each.name === name || each.formerNames?.includes(name));
  if (!variant) throw unknownName(path, "variant", name, variants);
  // In the JSON of an older version, a variant whose fields were all added since is a name.
  if (data === undefined && variant.fields?.some((field) => !(field.since || field.optional || field.removed))) {
    throw wrongType(path, `{ ${variant.name}: ... }`, value);
  }
  return [variant, data];
}
