// Reads the values that `json.rs` writes.

function tagged(variant) {
  const [type, data] = typeof variant === "string" ? [variant] : Object.entries(variant)[0];
  return { type, ...data };
}

/** `adjust` is given each `f32`. */
export function parse(line, adjust = (value) => value) {
  return JSON.parse(line, (_, value) => {
    if (typeof value !== "object" || value === null) return value;
    if ("$bigint" in value) return BigInt(value.$bigint);
    if ("$double" in value) return Buffer.from(value.$double, "hex").readDoubleBE();
    if ("$single" in value) return adjust(value.$single);
    if ("$newtype" in value) return value.$newtype;
    if ("$absent" in value) return undefined;
    if ("$object" in value) return Object.fromEntries(value.$object);
    if ("$tagged" in value) return tagged(value.$tagged);
    if (!("$variant" in value)) return value;
    const [, name, data] = value.$variant;
    return data === undefined ? name : { [name]: data };
  });
}
